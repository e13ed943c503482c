// Places shapes' records in `Region.Shapes`, and reuses the room of those that are freed.

import { Region } from "../../assembly/abi";
import type { Heap } from "./heap";
import type { Draft } from "./records";

export interface Block {
  readonly offset: number;
  readonly bytes: number;
}

/** Rounds up by at most an eighth, so that freed blocks come in few sizes and are soon reused. */
function blockSize(bytes: number): number {
  const step = 1 << Math.max(5, 28 - Math.clz32(bytes));
  return Math.ceil(bytes / step) * step;
}

export class ShapeBlocks {
  /** Offsets, by size. */
  private readonly freed: Map<number, number[]> = new Map();
  private end = 0;
  private count = 0;

  constructor(private readonly heap: Heap) {}

  write(draft: Draft): Block {
    const bytes = blockSize(draft.bytes);
    const offsets = this.freed.get(bytes);
    const offset = offsets?.length ? offsets[offsets.length - 1] : this.end;
    this.heap.ensure(Region.Work, draft.workBytes);
    this.heap.ensure(Region.Shapes, offset + bytes);
    draft.write(this.heap, offset);
    // The block is taken last, when nothing more can fail.
    if (offset === this.end) this.end += bytes;
    else offsets?.pop();
    this.count++;
    return { offset, bytes };
  }

  free({ offset, bytes }: Block): void {
    if (--this.count === 0) {
      this.freed.clear();
      this.end = 0;
    } else if (!this.freed.get(bytes)?.push(offset)) {
      this.freed.set(bytes, [offset]);
    }
  }
}
