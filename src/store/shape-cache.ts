// The records of shapes that are only passed to calls, so that a shape used every frame is written once.
// The oldest make way for new ones. The shapes themselves are held weakly.

import type { StoredGeometry } from "../shapes/geometry";
import type { Block, ShapeBlocks } from "./blocks";
import { draftRecord } from "./records";

interface Entry extends Block {
  isEvicted: boolean;
  newer: Entry | undefined;
}

/** The budget grows only by the shapes that come back after an eviction, so those used once take little room. */
const FIRST_BUDGET_BYTES = 64 << 10;
const MOST_BUDGET_BYTES = 128 << 20;

export class ShapeCache {
  private readonly entries: WeakMap<StoredGeometry, Entry> = new WeakMap();
  private oldest: Entry | undefined;
  private newest: Entry | undefined;
  /** The records of the two sides of a test, which are never evicted. */
  private readonly inUse: (Entry | undefined)[] = [undefined, undefined];
  private bytes = 0;
  private budget: number = FIRST_BUDGET_BYTES;

  constructor(private readonly blocks: ShapeBlocks) {}

  /** The offset of a shape's record. It holds until the next call for the same side, which is 0 or 1. */
  offsetOf(geometry: StoredGeometry, side: number): number {
    const known = this.entries.get(geometry);
    const entry = known && !known.isEvicted ? known : this.write(geometry, known);
    this.inUse[side] = entry;
    return entry.offset;
  }

  private write(geometry: StoredGeometry, evicted: Entry | undefined): Entry {
    if (evicted) this.budget = Math.min(this.budget + evicted.bytes, MOST_BUDGET_BYTES);
    const draft = draftRecord(geometry);
    this.evictDownTo(this.budget - draft.bytes);
    const { offset, bytes } = this.blocks.write(draft);
    const entry: Entry = { offset, bytes, isEvicted: false, newer: undefined };
    this.entries.set(geometry, entry);
    this.bytes += bytes;
    this.enqueue(entry);
    return entry;
  }

  private evictDownTo(bytes: number): void {
    const [first, second] = this.inUse;
    const least = Math.max(bytes, (first?.bytes ?? 0) + (second?.bytes ?? 0));
    while (this.oldest && this.bytes > least) {
      const entry = this.oldest;
      this.oldest = entry.newer;
      entry.newer = undefined;
      if (entry === first || entry === second) {
        this.enqueue(entry);
      } else {
        entry.isEvicted = true;
        this.bytes -= entry.bytes;
        this.blocks.free(entry);
      }
    }
  }

  private enqueue(entry: Entry): void {
    if (this.oldest && this.newest) this.newest.newer = entry;
    else this.oldest = entry;
    this.newest = entry;
  }
}
