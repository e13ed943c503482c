// Allocating and growing typed arrays.

import { inCall } from "./call";
import { isDetached } from "./check";
import { CollisionError } from "./errors";

/** Runs an allocation, and turns its failure into a `CollisionError`. */
export function allocating<T>(allocate: () => T): T {
  try {
    return allocate();
  } catch (cause) {
    if (cause instanceof CollisionError) throw cause;
    throw new CollisionError("OUT_OF_MEMORY", inCall(`out of memory: ${cause}`), { cause });
  }
}

/** The size to grow to: small things double, and large ones leave less slack. */
export function grownSize(size: number, needed: number, small: number): number {
  return Math.ceil(Math.max(needed, size * (size < small ? 2 : 1.25)));
}

/** A result column: a view of exactly the rows in use, over a buffer that is reused while they fit. */
type ResultColumn = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array;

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
