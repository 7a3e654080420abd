// The earlier path of reading.mjs.

export { readQuestion } from "./reading.mjs";
