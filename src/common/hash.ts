import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** Hashes the text's UTF-16 code units, low byte first, since Apps Script has no TextEncoder. */
export function digest(text: string): Uint8Array {
  // Filled byte by byte, since taking the buffer of a wider array costs more than the hash.
  const bytes = new Uint8Array(2 * text.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = text.charCodeAt(index >> 1) >> (8 * (index & 1));
  return sha256(bytes);
}

export function fingerprint(value: unknown): string {
  return bytesToHex(digest(JSON.stringify(value)).subarray(0, 6));
}

/** A 32-bit number that depends on every bit of both. The constants are those of MurmurHash3's finalizer. */
export function scrambled(first: number, second: number): number {
  let bits = Math.imul(first, 0x9e3779b1) ^ second;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** A short, fast hash (FNV-1a) for change detection. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}
