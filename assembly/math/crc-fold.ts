import { I32Array } from "../core/arrays";
import { addressOf } from "../core/simd";

function addTo(address: i32, block: v128): void {
  v128.store(address, v128.xor(v128.load(address), block));
}

/** Adds each of the first `count` blocks of four words to four later ones, as crc.ts explains. */
export function foldBlocks(words: I32Array, count: i32): void {
  for (let at = addressOf(words), end = at + 16 * count; at < end; at += 16) {
    const block = v128.load(at);
    addTo(at + 16 * 145, block);
    addTo(at + 16 * 183, block);
    addTo(at + 16 * 211, block);
    addTo(at + 16 * 300, block);
  }
}
