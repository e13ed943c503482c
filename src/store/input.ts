// Copies users' flat arrays into a heap, and explains a number that the kernels refuse.

import { checkCoordinate, checkList, invalid, isCoordinate, isNumberArray } from "../check";
import type { Heap } from "./heap";
import { addressOf, type Pointer } from "./slots";

/** How many records of `width` numbers a flat array holds. */
export function countRecords(values: ArrayLike<number>, width: number, what: string): number {
  const { length } = checkList(values, what);
  if (length % width !== 0) throw invalid(`${what}.length`, `a multiple of ${width}`, length);
  return length / width;
}

/** Anything but a number goes in as NaN, for the kernels to refuse. */
export function copyNumbers(heap: Heap, to: Pointer, values: ArrayLike<number>): void {
  const { f64 } = heap;
  const first = addressOf(to) >> 3;
  if (isNumberArray(values)) f64.set(values, first);
  else for (let i = 0; i < values.length; i++) f64[first + i] = typeof values[i] === "number" ? values[i] : Number.NaN;
}

/** Anything but an i32 goes in as -1, for the kernels to refuse. */
export function copyIndices(heap: Heap, to: Pointer, values: ArrayLike<number>): void {
  const { i32 } = heap;
  const first = addressOf(to) >> 2;
  if (values instanceof Int32Array || values instanceof Uint32Array) {
    i32.set(values, first);
    return;
  }
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    i32[first + i] = typeof value === "number" && value === (value | 0) ? value : -1;
  }
}

export function explainCoordinates(values: ArrayLike<number>, from: number, to: number, what: string): void {
  for (let i = from; i < to; i++) {
    if (!isCoordinate(values[i])) checkCoordinate(values[i], `${what}[${i}]`);
  }
}
