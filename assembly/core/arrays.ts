// Making and slicing arrays.

import { F32Array, F64Array, I32Array, PointerArray, StructArray, U16Array } from "./array-types";
import { copyBytes, fillBytes, loadBits, loadWord, storeWord } from "./memory";
import { allocRecord, stackTop } from "./stack";

export { F32Array, F64Array, I32Array, PointerArray, StructArray, U16Array };

const CACHE_LINE: i32 = 64;

export function allocI32s(count: i32): I32Array {
  return allocRecord<I32Array>(count * 4);
}

export function allocF64s(count: i32): F64Array {
  return allocRecord<F64Array>(count * 8);
}

export function allocPointers<T>(count: i32): PointerArray<T> {
  return allocRecord<PointerArray<T>>(count * 4);
}

export function allocStructs<T>(count: i32): StructArray<T> {
  return allocRecord<StructArray<T>>(count * offsetof<T>());
}

/** The rest of an array, from element `first` on. */
export function i32sFrom(array: I32Array, first: i32): I32Array {
  return changetype<I32Array>(changetype<i32>(array) + first * 4);
}

export function f64sFrom(array: F64Array, first: i32): F64Array {
  return changetype<F64Array>(changetype<i32>(array) + first * 8);
}

export function pointersFrom<T>(array: PointerArray<T>, first: i32): PointerArray<T> {
  return changetype<PointerArray<T>>(changetype<i32>(array) + first * 4);
}

export function structsFrom<T>(array: StructArray<T>, first: i32): StructArray<T> {
  return changetype<StructArray<T>>(changetype<i32>(array) + first * offsetof<T>());
}

/** The fields of structs that have only f64, as one run. */
export function asF64s<T>(array: StructArray<T>): F64Array {
  return changetype<F64Array>(array);
}

/** The 32 bits of an array from bit `first` on. It must have two words to spare. */
export function bitsFrom(array: I32Array, first: i32): i32 {
  return loadBits(changetype<i32>(array), first);
}

export function zeroI32s(array: I32Array, count: i32): void {
  fillBytes(changetype<i32>(array), 0, count * 4);
}

export function zeroStructs<T>(array: StructArray<T>, count: i32): void {
  fillBytes(changetype<i32>(array), 0, count * offsetof<T>());
}

export function copyI32s(to: I32Array, from: I32Array, count: i32): void {
  copyBytes(changetype<i32>(to), changetype<i32>(from), count * 4);
}

export function copyF64s(to: F64Array, from: F64Array, count: i32): void {
  copyBytes(changetype<i32>(to), changetype<i32>(from), count * 8);
}

export function copyStructs<T>(to: StructArray<T>, from: StructArray<T>, count: i32): void {
  copyBytes(changetype<i32>(to), changetype<i32>(from), count * offsetof<T>());
}

/** Reads an array in order. The processor streams it into cache, far faster than scattered accesses would fetch it. */
export function prefetch<T>(array: StructArray<T>, count: i32): void {
  const end = changetype<i32>(array) + count * offsetof<T>();
  let sum = 0;
  for (let address = changetype<i32>(array); address < end; address += CACHE_LINE) sum ^= loadWord(address);
  discard(sum);
}

/** Keeps the compiler from dropping loads that are made only to fill the cache. */
export function discard(value: i32): void {
  // The free stack, since threads would contend for a common address.
  storeWord(stackTop(), value);
}
