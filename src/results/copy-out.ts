// Copies columns of results out of a heap.

import type { Heap } from "../store/heap";
import { addressOf, type Pointer } from "../store/slots";

/** For fewer rows than this, a loop is quicker than making a view for a block copy. */
const FEW_ROWS = 48;

export type ResultColumn = Int32Array | Float64Array;

/** Fills as many of the columns as there are pointers. */
export function copyOut(heap: Heap, from: readonly Pointer[], columns: readonly ResultColumn[]): void {
  for (let i = 0; i < from.length; i++) {
    const column = columns[i];
    if (column instanceof Int32Array) copyIntegers(heap.i32, addressOf(from[i]) >> 2, column);
    else copyFloats(heap.f64, addressOf(from[i]) >> 3, column);
  }
}

// A loop that saw both kinds of array would be slow.

function copyIntegers(memory: Int32Array, first: number, column: Int32Array): void {
  const { length } = column;
  if (length >= FEW_ROWS) column.set(memory.subarray(first, first + length));
  else for (let i = 0; i < length; i++) column[i] = memory[first + i];
}

function copyFloats(memory: Float64Array, first: number, column: Float64Array): void {
  const { length } = column;
  if (length >= FEW_ROWS) column.set(memory.subarray(first, first + length));
  else for (let i = 0; i < length; i++) column[i] = memory[first + i];
}
