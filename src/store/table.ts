import { isDetached } from "../check";
import { allocating, grownSize, type Heap } from "./heap";
import type { Pointer } from "./slots";

/** A result column: a view of exactly the rows in use, over a buffer that is reused while they fit. */
type ResultColumn = Int32Array | Float64Array;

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

export function copyOut(heap: Heap, from: Pointer, column: ResultColumn): void {
  column.set(column instanceof Int32Array ? heap.i32s(from, column.length) : heap.f64s(from, column.length));
}
