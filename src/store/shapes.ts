// Keeps one record in `Region.Shapes` for each shape in use, however many bodies share it.

import { InlineShape, Region } from "../../assembly/abi";
import type { Geometry, StoredGeometry } from "../shapes/geometry";
import type { Heap } from "./heap";
import { draftRecord } from "./records";

interface Stored {
  readonly offset: number;
  readonly bytes: number;
  users: number;
}

const MOST_BORROWED = 8;

/** Rounds up by at most an eighth, so that freed blocks come in few sizes and are soon reused. */
function blockSize(bytes: number): number {
  const step = Math.max(32, 2 ** (28 - Math.clz32(bytes)));
  return Math.ceil(bytes / step) * step;
}

export class ShapeStore {
  private readonly stored: Map<Geometry, Stored> = new Map();
  private readonly freeBlocks: Map<number, number[]> = new Map();
  private readonly borrowed: Geometry[] = [];
  private end = 0;

  constructor(private readonly heap: Heap) {}

  /** The shape's offset in its region, or its `InlineShape`. Pair each call with a `release`. */
  acquire(geometry: Geometry): number {
    if (geometry.kind === "circle") return InlineShape.Circle;
    if (geometry.kind === "box") return InlineShape.Box;
    const stored = this.stored.get(geometry) ?? this.store(geometry);
    stored.users++;
    return stored.offset;
  }

  /** `acquire` for one query. The last few shapes stay, so that a probe used every frame is written once. */
  borrow(geometry: Geometry): number {
    const offset = this.acquire(geometry);
    if (offset < 0) return offset;
    if (this.borrowed.includes(geometry)) this.release(geometry);
    else if (this.borrowed.push(geometry) > MOST_BORROWED) this.release(this.borrowed.shift() as Geometry);
    return offset;
  }

  offsetOf(geometry: StoredGeometry): number {
    return (this.stored.get(geometry) as Stored).offset;
  }

  release(geometry: Geometry): void {
    if (geometry.kind === "circle" || geometry.kind === "box") return;
    const stored = this.stored.get(geometry) as Stored;
    if (--stored.users > 0) return;
    this.stored.delete(geometry);
    const blocks = this.freeBlocks.get(stored.bytes);
    if (this.stored.size === 0) {
      this.freeBlocks.clear();
      this.end = 0;
    } else if (blocks) {
      blocks.push(stored.offset);
    } else {
      this.freeBlocks.set(stored.bytes, [stored.offset]);
    }
  }

  private store(geometry: StoredGeometry): Stored {
    const draft = draftRecord(geometry);
    const bytes = blockSize(draft.bytes);
    const blocks = this.freeBlocks.get(bytes);
    const offset = blocks?.at(-1) ?? this.end;
    this.heap.ensure(Region.Work, draft.workBytes);
    this.heap.ensure(Region.Shapes, offset + bytes);
    draft.write(this.heap, offset);
    // The block is taken last, when nothing more can fail.
    if (offset === this.end) this.end += bytes;
    else blocks?.pop();
    const stored: Stored = { offset, bytes, users: 0 };
    this.stored.set(geometry, stored);
    return stored;
  }
}
