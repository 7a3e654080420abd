export { forward } from "./network.mjs";
