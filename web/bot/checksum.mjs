// The twin of Python's `checksum`. The browser's own digests are missing on pages that are not served by HTTPS.

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, remainder) => {
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  return remainder;
});

/** The CRC-32 of some arrays of bytes, one after another. */
export function checksumOf(parts) {
  let total = -1;
  for (const bytes of parts) {
    for (let place = 0; place < bytes.length; place++) total = CRC_TABLE[(total ^ bytes[place]) & 255] ^ (total >>> 8);
  }
  return `crc32:${(~total >>> 0).toString(16).padStart(8, "0")}`;
}
