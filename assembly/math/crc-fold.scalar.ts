// The scalar twin of crc-fold.ts.

import { I32Array } from "../core/arrays";

export function foldBlocks(words: I32Array, count: i32): void {
  for (let i = 0; i < 4 * count; i++) {
    const word = words[i];
    words[i + 4 * 145] = words[i + 4 * 145] ^ word;
    words[i + 4 * 183] = words[i + 4 * 183] ^ word;
    words[i + 4 * 211] = words[i + 4 * 211] ^ word;
    words[i + 4 * 300] = words[i + 4 * 300] ^ word;
  }
}
