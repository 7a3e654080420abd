// Gets the bytes of policy.bin, in a browser or in Node.

import { quote } from "./fields.mjs";

// Named through a constant, so that no bundler tries to resolve it
const NODE_FILES = "node:fs/promises";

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
