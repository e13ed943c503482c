// Operations on whole structs.

import { I32Array } from "./arrays";
import { copyStruct, copyWords } from "./memory";
import { Address } from "./memory-map";
import { alloc } from "./stack";

/**
 * The array or struct that lies `offset` bytes into a record. A stored record names its parts by offsets rather than
 * pointers, since its region may move.
 */
export function partAt<Record, Part>(record: Record, offset: i32): Part {
  return changetype<Part>(changetype<i32>(record) + offset);
}

/** The inverse of `partAt`. */
export function offsetIn<Record, Part>(record: Record, part: Part): i32 {
  return changetype<i32>(part) - changetype<i32>(record);
}

/** The struct at a fixed address. */
export function structAt<T>(address: Address): T {
  return changetype<T>(address);
}

/** The `index`th word of a record, for a loop that only fills the cache or compares bits. */
export function wordOf<T>(record: T, index: i32): i32 {
  return changetype<I32Array>(record)[index];
}

export function copy<T>(to: T, from: T): void {
  copyStruct<T>(changetype<i32>(to), changetype<i32>(from));
}

/** `out` gets the first `count` words of a record. */
export function readWords<T>(out: I32Array, record: T, count: i32): void {
  copyWords(changetype<i32>(out), changetype<i32>(record), 4 * count);
}

export function writeWords<T>(out: T, words: I32Array, count: i32): void {
  copyWords(changetype<i32>(out), changetype<i32>(words), 4 * count);
}

export function swap<T>(a: T, b: T): void {
  for (let i = 0; i * 4 < offsetof<T>(); i++) {
    const held = changetype<I32Array>(a)[i];
    changetype<I32Array>(a)[i] = changetype<I32Array>(b)[i];
    changetype<I32Array>(b)[i] = held;
  }
}

export function allocCopy<T>(original: T): T {
  const duplicate = alloc<T>();
  copy<T>(duplicate, original);
  return duplicate;
}
