// Keeps one record in `Region.Shapes` for each shape in use, however many bodies share it.

import { InlineShape } from "../../assembly/abi";
import { type Geometry, hasLayeredTiles, type StoredGeometry, storedForm } from "../shapes/geometry";
import { type Block, ShapeBlocks } from "./blocks";
import type { Heap } from "./heap";
import { draftRecord } from "./records";
import { ShapeCache } from "./shape-cache";

interface Stored extends Block {
  users: number;
}

export class ShapeStore {
  /** How many of the shapes are tile maps whose tiles have layers of their own. */
  layeredMapCount = 0;
  private readonly stored: Map<Geometry, Stored> = new Map();
  private readonly blocks: ShapeBlocks;
  private readonly cache: ShapeCache;

  constructor(heap: Heap) {
    this.blocks = new ShapeBlocks(heap);
    this.cache = new ShapeCache(this.blocks);
  }

  /** The shape's offset in its region, or its `InlineShape`. Each of the `users` is to `release` it. */
  acquire(shape: Geometry, users: number = 1): number {
    const geometry = storedForm(shape);
    if (geometry.kind === "circle") return InlineShape.Circle;
    if (geometry.kind === "box") return InlineShape.Box;
    const stored = this.stored.get(geometry) ?? this.store(geometry);
    stored.users += users;
    return stored.offset;
  }

  /** `acquire` for one query, with no `release`. A test of two shapes borrows one for each side, 0 and 1. */
  borrow(shape: Geometry, side: number = 0): number {
    const geometry = storedForm(shape);
    if (geometry.kind === "circle") return InlineShape.Circle;
    if (geometry.kind === "box") return InlineShape.Box;
    return this.stored.get(geometry)?.offset ?? this.cache.offsetOf(geometry, side);
  }

  offsetOf(geometry: StoredGeometry): number {
    return (this.stored.get(geometry) as Stored).offset;
  }

  release(shape: Geometry): void {
    const geometry = storedForm(shape);
    if (geometry.kind === "circle" || geometry.kind === "box") return;
    const stored = this.stored.get(geometry) as Stored;
    if (--stored.users > 0) return;
    this.stored.delete(geometry);
    if (hasLayeredTiles(geometry)) this.layeredMapCount--;
    this.blocks.free(stored);
  }

  private store(geometry: StoredGeometry): Stored {
    const { offset, bytes } = this.blocks.write(draftRecord(geometry));
    const stored: Stored = { offset, bytes, users: 0 };
    this.stored.set(geometry, stored);
    if (hasLayeredTiles(geometry)) this.layeredMapCount++;
    return stored;
  }
}
