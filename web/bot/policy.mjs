// Reads policy.bin: a safetensors file, which is a length, a JSON header and then the float32 weights.

import { checksumOf } from "./checksum.mjs";
import { FIRST_NETWORK, HEADER_KEY, OBSERVATION_VERSION, POLICY_VERSION } from "./constants.mjs";
import { quote } from "./fields.mjs";
import { Layer } from "./layer.mjs";
import { NETWORK } from "./network.mjs";

const HEADER_START = 8;

/** The header's fields, and `layers` by name. `address` is where the bytes came from, if they were fetched. */
export function readPolicy(bytes, address) {
  const { header, tensors, numbers } = split(bytes, address);
  if (!(header.version <= POLICY_VERSION) || header.observation_version !== OBSERVATION_VERSION) {
    throw new Error(`policy.bin has version ${header.version}, which this bot.mjs cannot read; export both again`);
  }
  const network = header.version === 1 ? FIRST_NETWORK : header.network;
  if (network !== NETWORK) {
    throw new Error(`policy.bin needs the network ${quote(network)}, but bot.mjs has ${NETWORK}; export both again`);
  }
  if (numbers.byteLength !== Math.max(...Object.values(tensors).map((tensor) => tensor.data_offsets[1]))) {
    throw new Error("policy.bin is truncated or damaged");
  }
  if (header.checksum && header.checksum !== checksumOf(tensorBytes(numbers, tensors))) {
    throw new Error("policy.bin is damaged: its weights do not match its checksum");
  }
  const names = Object.keys(tensors).flatMap((name) => (name.endsWith(".bias") ? [name.replace(".bias", "")] : []));
  const read = (name) => readTensor(numbers, tensors[name]);
  const layers = names.map((name) => [name, new Layer(read(`${name}.weight`), read(`${name}.bias`))]);
  return { ...header, layers: Object.fromEntries(layers) };
}

function split(bytes, address) {
  try {
    const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const end = HEADER_START + file.getUint32(0, true);
    const { __metadata__, ...tensors } = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_START, end)));
    const numbers = new DataView(bytes.buffer, bytes.byteOffset + end, bytes.byteLength - end);
    return { header: JSON.parse(__metadata__[HEADER_KEY]), tensors, numbers };
  } catch (cause) {
    throw new Error(whyUnreadable(bytes, address), { cause });
  }
}

function whyUnreadable(bytes, address) {
  if (!address) return "policy.bin is truncated, or is not a Crazy Eights policy";
  const start = new TextDecoder().decode(bytes.subarray(0, 200));
  if (start.startsWith('{"', HEADER_START) || start.includes("__metadata__")) return `${address} is truncated`;
  const found = /^\s*</.test(start) ? "a web page" : `${bytes.length} bytes of something else`;
  return `what was fetched from ${address} is not a Crazy Eights policy, but ${found}; check the address of policy.bin`;
}

function tensorBytes(numbers, tensors) {
  const bytes = new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
  return Object.keys(tensors)
    .sort()
    .map((name) => bytes.subarray(...tensors[name].data_offsets));
}

function readTensor(numbers, { data_offsets: [start, end] }) {
  const tensor = new Float32Array((end - start) / 4).map((_, place) => numbers.getFloat32(start + 4 * place, true));
  if (!tensor.every(Number.isFinite)) throw new Error("policy.bin is damaged");
  return tensor;
}
