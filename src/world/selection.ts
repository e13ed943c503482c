// Stages a bulk call: which bodies it means, and their values from the user's columns.

import { Head, Region } from "../../assembly/layout";
import { checkColumn, checkList, isNumberArray } from "../check";
import type { WorldState } from "./state";

/** Bodies listed in memory, with room in a scratch region for f64 columns indexed by id. */
export class Selection {
  readonly count: number;
  /** The highest id, or -1. */
  readonly highest: number;
  private readonly isExplicit: boolean;

  /** Without `ids`, selects every body that is not static. */
  constructor(
    private readonly state: WorldState,
    ids: ArrayLike<number> | undefined,
    private readonly region: Region,
    private readonly columns: number,
    call: string,
  ) {
    const { heap } = state;
    this.isExplicit = ids !== undefined;
    if (ids === undefined) {
      heap.kernel.listMovers();
      this.count = heap.int(Head.MoverCount);
      this.highest = this.count === 0 ? -1 : heap.int(heap.at(Region.Movers) + (this.count - 1) * 4);
    } else {
      this.count = checkList(ids, `${call}: ids`).length;
      let highest = -1;
      for (let i = 0; i < this.count; i++) {
        state.checkBody(ids[i], call);
        if (ids[i] > highest) highest = ids[i];
      }
      this.highest = highest;
    }
    heap.ensure(region, columns * (this.highest + 1) * 8 + (ids ? this.count * 4 : 0));
    if (ids) heap.i32.set(ids, this.idsAt >> 2);
  }

  /** The address of the id list. Like `columnAt`, it holds only until memory grows. */
  get idsAt(): number {
    return this.isExplicit ? this.columnAt(this.columns) : this.state.heap.at(Region.Movers);
  }

  columnAt(column: number): number {
    return this.state.heap.at(this.region) + column * (this.highest + 1) * 8;
  }

  /** Copies a column in, and returns its address. Anything but a number goes in as NaN, for the kernels to refuse. */
  copyIn(column: number, values: ArrayLike<number>, what: string): number {
    checkColumn(values, this.highest, what);
    const { f64, i32 } = this.state.heap;
    const address = this.columnAt(column);
    const length = this.highest + 1;
    // A block copy is about ten times as fast for each value as picking them out.
    if (isNumberArray(values) && this.count * 10 >= length) {
      f64.set(values.length === length ? values : values.subarray(0, length), address >> 3);
      return address;
    }
    for (let at = this.idsAt >> 2, end = at + this.count; at < end; at++) {
      const value = values[i32[at]];
      f64[(address >> 3) + i32[at]] = typeof value === "number" ? value : Number.NaN;
    }
    return address;
  }

  /** Writes the selected bodies' f64 values, which lie `stride` bytes apart from `address` on, to the user's column. */
  copyOut(address: number, stride: number, values: { [id: number]: number }): void {
    const { f64, i32 } = this.state.heap;
    for (let at = this.idsAt >> 2, end = at + this.count; at < end; at++) {
      values[i32[at]] = f64[(address + i32[at] * stride) >> 3];
    }
  }
}
