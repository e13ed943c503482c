// CRC-32, as in zip and PNG. It takes eight bytes at a time, and is a kernel since it is much of a snapshot's cost.

import { I32Array } from "./arrays";

export const enum CrcTable {
  /** Entry 256 × n + byte is the remainder of that byte followed by n zero bytes. */
  Entries = 8 * 256,
}

/** 0xedb88320. */
const POLYNOMIAL: i32 = -306674912;

export function makeCrcTable(out: I32Array): void {
  for (let byte = 0; byte < 256; byte++) {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (POLYNOMIAL & -(crc & 1));
    out[byte] = crc;
  }
  for (let i = 256; i < CrcTable.Entries; i++) out[i] = (out[i - 256] >>> 8) ^ out[out[i - 256] & 255];
}

/** The CRC of what gave `before`, followed by `count` words. That of nothing is 0. */
export function extendCrc(before: i32, words: I32Array, count: i32, table: I32Array): i32 {
  let crc = ~before;
  for (let i = 1; i < count; i += 2)
    crc = remainderOf(words[i], 0, table) ^ remainderOf(crc ^ words[i - 1], 1024, table);
  return ~((count & 1) === 0 ? crc : remainderOf(crc ^ words[count - 1], 0, table));
}

/** `first` is 256 × the number of bytes that follow the word. */
function remainderOf(word: i32, first: i32, table: I32Array): i32 {
  const low = table[first + 768 + (word & 255)] ^ table[first + 512 + ((word >>> 8) & 255)];
  return low ^ table[first + 256 + ((word >>> 16) & 255)] ^ table[first + (word >>> 24)];
}
