// Fetches and reads policy.bin: a safetensors file, which is a length, a JSON header and then the float32 weights.
/* global exported -- what depends on the policy, from crazy_eights/export/templates/bot.js */

import { FIRST_NETWORK, HEADER_KEY, POLICY_VERSION } from "./constants.mjs";
import { quote } from "./fields.mjs";
import { layersOf } from "./layer.mjs";

export const { NETWORK, OBSERVATION_VERSION, forward, usualSource } = exported;

const HEADER_START = 8;
const NODE_FILES = "node:fs/promises"; // named through a constant, so that no bundler tries to resolve it

/** `{bytes}`, and the `address` that they came from, for messages. */
export async function fetchBytes(source) {
  if (ArrayBuffer.isView(source)) return { bytes: new Uint8Array(source.buffer, source.byteOffset, source.byteLength) };
  if (source?.byteLength !== undefined) return { bytes: new Uint8Array(source) };
  if (typeof source !== "string" && !(source instanceof URL)) {
    throw new TypeError(`loadBot takes the bytes of policy.bin or its URL, not ${quote(source)}`);
  }
  const address = /^data:/i.test(source) ? "the data URL" : String(source);
  const isFile = globalThis.process?.versions?.node && !/^(https?|data|blob):/i.test(source);
  return { bytes: await (isFile ? fromFile(source) : fromWeb(source, address)), address };
}

/** Node's fetch reads no files. */
async function fromFile(source) {
  const files =
    globalThis.process.getBuiltinModule?.(NODE_FILES) ??
    (await import(/* @vite-ignore */ /* webpackIgnore: true */ NODE_FILES));
  return files.readFile(/^file:/i.test(source) ? new URL(source) : source);
}

async function fromWeb(source, address) {
  const response = await fetch(source).catch((cause) => {
    throw new TypeError(`cannot load ${address}: ${cause.message}`, { cause });
  });
  if (!response.ok) throw new Error(`cannot load ${address}: HTTP ${response.status}, which is not a policy`);
  return new Uint8Array(await response.arrayBuffer());
}

/** The header's fields, and `layers` by name. `address` is where the bytes came from, if they were fetched. */
export function readPolicy(bytes, address) {
  const { header, tensors, weights } = split(bytes, address);
  if (!(header.version <= POLICY_VERSION)) {
    throw new Error(`policy.bin has version ${header.version}, which this bot.mjs cannot read; export both again`);
  }
  const network = header.version === 1 ? FIRST_NETWORK : header.network;
  if (network !== NETWORK || header.observation_version !== OBSERVATION_VERSION) {
    throw new Error(`policy.bin needs the network ${quote(network)}, but bot.mjs has ${NETWORK}; export both again`);
  }
  if (weights.length !== Math.max(...Object.values(tensors).map((tensor) => tensor.data_offsets[1]))) {
    throw new Error("policy.bin is truncated or damaged");
  }
  const bytesOf = (name) => weights.subarray(...tensors[name].data_offsets);
  if (header.checksum && header.checksum !== checksumOf(Object.keys(tensors).sort().map(bytesOf))) {
    throw new Error("policy.bin is damaged: its weights do not match its checksum");
  }
  const names = Object.keys(tensors).flatMap((name) => (name.endsWith(".bias") ? [name.replace(".bias", "")] : []));
  const read = (name) => {
    const tensor = new Float32Array(new Uint8Array(bytesOf(name)).buffer); // a copy, which is aligned
    if (!tensor.every(Number.isFinite)) throw new Error("policy.bin is damaged");
    return tensor;
  };
  const layers = names.map((name) => [name, [read(`${name}.weight`), read(`${name}.bias`)]]);
  return { ...header, layers: layersOf(Object.fromEntries(layers)) };
}

const ascii = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""); // jsdom has no TextDecoder

function split(bytes, address) {
  try {
    const end = HEADER_START + new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(0, true);
    const { __metadata__, ...tensors } = JSON.parse(ascii(bytes.subarray(HEADER_START, end)));
    return { header: JSON.parse(__metadata__[HEADER_KEY]), tensors, weights: bytes.subarray(end) };
  } catch (cause) {
    throw new Error(whyUnreadable(bytes, address), { cause });
  }
}

function whyUnreadable(bytes, address) {
  if (!address) return "policy.bin is truncated, or is not a Crazy Eights policy";
  const start = ascii(bytes.subarray(0, 200));
  if (start.startsWith('{"', HEADER_START) || start.includes("__metadata__")) return `${address} is truncated`;
  const found = /^\s*</.test(start) ? "a web page" : `${bytes.length} bytes of something else`;
  return `what was fetched from ${address} is not a Crazy Eights policy, but ${found}; check the address of policy.bin`;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, remainder) => {
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  return remainder;
});

/** The CRC-32 of arrays of bytes, end to end. A browser's own digests are missing on pages not served by HTTPS. */
function checksumOf(parts) {
  let total = -1;
  for (const bytes of parts) {
    for (let place = 0; place < bytes.length; place++) total = CRC_TABLE[(total ^ bytes[place]) & 255] ^ (total >>> 8);
  }
  return `crc32:${(~total >>> 0).toString(16).padStart(8, "0")}`;
}
