// CRC-32, as in zip and PNG. It is a kernel because it is much of a snapshot's cost.
//
// x^300 + x^155 + x^117 + x^89 + 1 is a multiple of its polynomial, and so is the same in x^128. So a block of 128 bits
// can be cleared by adding it to the blocks 145, 183, 211 and 300 further on, and the CRC stays the same. That takes
// only XOR, and leaves just the last 300 blocks to be looked up byte by byte.

import { allocI32s, I32Array } from "../core/arrays";
import { release } from "../core/stack";
import { foldBlocks } from "./crc-fold";
import { maxInt } from "./math";

/** 0xedb88320. */
const POLYNOMIAL: i32 = -306674912;

function allocRemainders(): I32Array {
  const remainders = allocI32s(256);
  for (let byte = 0; byte < 256; byte++) {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (POLYNOMIAL & -(crc & 1));
    remainders[byte] = crc;
  }
  return remainders;
}

/** The CRC of what gave `before`, followed by one or more words, which it overwrites. That of nothing is 0. */
export function extendCrc(before: i32, words: I32Array, count: i32): i32 {
  const remainders = allocRemainders();
  const cleared = maxInt((count >> 2) - 300, 0);
  words[0] = words[0] ^ ~before;
  foldBlocks(words, cleared);
  let crc = 0;
  for (let i = 4 * cleared; i < count; i++) {
    crc ^= words[i];
    for (let byte = 0; byte < 4; byte++) crc = (crc >>> 8) ^ remainders[crc & 255];
  }
  release(remainders);
  return ~crc;
}
