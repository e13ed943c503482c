import { isDetached } from "../check";
import { allocating, grownSize, type Heap } from "./heap";
import { addressOf, type Pointer } from "./slots";

/** A result column: a view of exactly the rows in use, over a buffer that is reused while they fit. */
type ResultColumn = Uint8Array | Int32Array | Float64Array;

/** `column` cut or extended to `count` rows. The old view keeps its contents until the new one is filled. */
export function resized<T extends ResultColumn>(column: T, count: number): T {
  if (column.length === count && (count > 0 || !isDetached(column))) return column;
  const Type = column.constructor as new (buffer: ArrayBufferLike, offset: number, length: number) => T;
  const bytes = count * column.BYTES_PER_ELEMENT;
  const { buffer } = column;
  if (bytes <= buffer.byteLength && buffer.byteLength > 0) return new Type(buffer, 0, count);
  const room = grownSize(buffer.byteLength, bytes * 1.0625, 1 << 16);
  return allocating(() => new Type(new ArrayBuffer(room), 0, count));
}

/** For fewer rows than this, a loop is quicker than making a view for a block copy. */
const FEW_ROWS = 48;

export function copyOut(heap: Heap, from: Pointer, column: Int32Array | Float64Array): void {
  if (column instanceof Int32Array) copyIntegers(heap.i32, addressOf(from) >> 2, column);
  else copyFloats(heap.f64, addressOf(from) >> 3, column);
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
