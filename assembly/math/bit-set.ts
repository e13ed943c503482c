// A set of small whole numbers, as the bits of an array of words.

import { lowestBit } from "../core/arithmetic";
import { I32Array } from "../core/arrays";

/** The length of a set for the numbers below `end`. */
export function wordsFor(end: i32): i32 {
  return (end + 31) >> 5;
}

export function addBit(set: I32Array, number: i32): void {
  set[number >> 5] = set[number >> 5] | (1 << (number & 31));
}

export function removeBit(set: I32Array, number: i32): void {
  set[number >> 5] = set[number >> 5] & ~(1 << (number & 31));
}

/** 1 or 0. */
export function bitOf(set: I32Array, number: i32): i32 {
  return (set[number >> 5] >> (number & 31)) & 1;
}

/** Appends to `count` numbers those that `bits` stands for, as word `index` of a set. Returns the new count. */
export function appendBits(out: I32Array, count: i32, bits: i32, index: i32): i32 {
  let listed = count;
  for (let left = bits; left !== 0; left &= left - 1) out[listed++] = (index << 5) + lowestBit(left);
  return listed;
}
