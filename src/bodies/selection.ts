// Stages a bulk call: which bodies it means, and their values from the user's columns.

import { type BodyList, type F64Array, type I32Array, Region } from "../../assembly/abi";
import { checkColumn, checkList, isNumberArray } from "../check";
import { MAX_IDS } from "../limits";
import type { Heap } from "../store/heap";
import { addressOf, type Pointer } from "../store/slots";
import type { Column } from "../types";
import type { WorldState } from "./state";

/** Bodies listed in memory, with room in a region for f64 columns indexed by id. */
export class Selection {
  readonly count: number;
  /** The highest id, or -1. */
  readonly highest: number;
  private readonly lowest: number;
  private readonly isExplicit: boolean;
  private readonly heap: Heap;

  /** Without `ids`, selects every body that is enabled and not static. */
  constructor(
    state: WorldState,
    ids: ArrayLike<number> | undefined,
    private readonly region: Region,
    private readonly columns: number,
    call: string,
  ) {
    const { heap } = state;
    this.heap = heap;
    this.isExplicit = ids !== undefined;
    if (ids === undefined) {
      heap.kernel.listDynamicBodies(heap.slots.bodies);
      this.count = heap.view(heap.slots.bodies).count;
      this.highest = heap.view(heap.slots.bodies).idEnd - 1;
      this.lowest = this.count > 0 ? heap.i32[addressOf(this.ids) >> 2] : 0;
    } else {
      this.count = checkList(ids, `${call}: ids`).length;
      let highest = -1;
      let lowest = this.count > 0 ? MAX_IDS : 0;
      for (let i = 0; i < this.count; i++) {
        state.checkBody(ids[i], call);
        if (ids[i] > highest) highest = ids[i];
        if (ids[i] < lowest) lowest = ids[i];
      }
      this.lowest = lowest;
      this.highest = highest;
    }
    heap.ensure(region, columns * (this.highest + 1) * 8 + (ids ? this.count * 4 : 0));
    if (ids) heap.i32.set(ids, addressOf(this.ids) >> 2);
  }

  private get ids(): I32Array {
    return this.isExplicit
      ? this.heap.at(this.region, this.columns * (this.highest + 1) * 8)
      : this.heap.at(Region.DynamicIds);
  }

  /** For a kernel. Like `column`, it holds only until memory grows. */
  get bodies(): BodyList {
    const { heap } = this;
    const { bodies } = heap.slots;
    heap.view(bodies).ids = this.ids;
    heap.view(bodies).count = this.count;
    heap.view(bodies).idEnd = this.highest + 1;
    heap.view(bodies).isAllDynamic = !this.isExplicit;
    return bodies;
  }

  column<T extends Pointer = F64Array>(index: number): T {
    return this.heap.at(this.region, index * (this.highest + 1) * 8);
  }

  /** Fills a column, and returns it. Anything but a number goes in as NaN, for the kernels to refuse. */
  copyIn(index: number, values: ArrayLike<number>, what: string): F64Array {
    checkColumn(values, this.highest, what);
    const { f64, i32 } = this.heap;
    const column = this.column(index);
    const first = addressOf(column) >> 3;
    const { lowest } = this;
    const length = this.highest + 1 - lowest;
    // A block copy is about ten times as fast for each value as picking them out, but is slow to start.
    if (this.count * 10 >= length + 160 && isNumberArray(values)) {
      f64.set(values.length === length ? values : values.subarray(lowest, lowest + length), first + lowest);
      return column;
    }
    for (let at = addressOf(this.ids) >> 2, end = at + this.count; at < end; at++) {
      const value = values[i32[at]];
      f64[first + i32[at]] = typeof value === "number" ? value : Number.NaN;
    }
    return column;
  }

  /** Writes the selected bodies' values in a column to the user's. */
  copyOut(index: number, values: Column): void {
    const { f64, i32 } = this.heap;
    const first = addressOf(this.column(index)) >> 3;
    if (!this.isExplicit && this.count === this.highest + 1 - this.lowest && !Array.isArray(values)) {
      values.set(f64.subarray(first + this.lowest, first + this.highest + 1), this.lowest);
      return;
    }
    for (let at = addressOf(this.ids) >> 2, end = at + this.count; at < end; at++)
      values[i32[at]] = f64[first + i32[at]];
  }
}
