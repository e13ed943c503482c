// Sweeps a line over edges that may cross (Bentley and Ottmann), in O((n + crossings) log n) comparisons.
// Coordinates are integers below 2^53, so that the order of a crossing and a vertex is decided exactly.

import { bisect } from "../bisect";
import { MAX_VERTICES } from "../limits";
import type { Vector } from "../types";
import type { Edges } from "./edges";
import { side } from "./side";
import { cross, endOfStop, inOrder, Span, SweepLine, sideOf, sortEnds } from "./sweep-line";
import { MOST_TOUCHES } from "./weld";

/** Whether a fill rule takes a point with this winding number. */
export type FillRule = (winding: number) => boolean;

/** minX, minY, maxX, maxY. */
export type Window = readonly number[];

interface Windings {
  /** x, y, ... of each place where two edges cross, rounded down. */
  readonly crossings: number[];
  /** The edges with what is filled on their left. They mean nothing if any edges cross. */
  readonly boundary: number[];
}

/** A place on the line, and the edge that is there. Neighbours that cross exchange their edges. */
class Slot extends Span {
  /** The offset of the edge's left end. */
  left = 0;
  /** What it adds to the winding number, going up. */
  weight = 0;
  windingAbove = 0;
  /** Where its straight stretch of the boundary began. */
  fromX = 0.5;
  fromY = 0.5;
  below: Slot | undefined = undefined;
  above: Slot | undefined = undefined;
}

/** A crossing ahead. It is void if its edges are no longer in `slot` and the one above. */
interface Swap extends Vector {
  readonly slot: Slot;
  readonly lower: number;
  readonly upper: number;
}

/** Where two edges cross, rounded down, and whether x needed no rounding. `lower` starts below `upper`. */
function crossingOf(lower: Span, upper: Span): Vector & { isOnColumn: boolean } {
  const [x, y, otherX, otherY] = [lower.x1, lower.y1, upper.x1, upper.y1].map(BigInt);
  const [dx, dy] = [BigInt(lower.x2) - x, BigInt(lower.y2) - y];
  const [otherDx, otherDy] = [BigInt(upper.x2) - otherX, BigInt(upper.y2) - otherY];
  // The crossing is `part / whole` of the way along `lower`. Both are positive.
  const part = otherDx * (otherY - y) - otherDy * (otherX - x);
  const whole = otherDx * dy - otherDy * dx;
  const rise = dy < 0n ? dy * part - whole + 1n : dy * part;
  return { x: Number(x + (dx * part) / whole), y: Number(y + rise / whole), isOnColumn: (dx * part) % whole === 0n };
}

class WindingSweep implements Windings {
  readonly crossings: number[] = [];
  readonly boundary: number[] = [];
  /** How many times an edge has passed through a vertex. */
  touches = 0;
  private readonly line: SweepLine<Slot> = new SweepLine();
  /** By the index of the first of the sorted ends that is past them. */
  private readonly swaps: Map<number, Swap[]> = new Map();
  /** The stop, and the first `leavingCount` of these are the edges that leave it, from the bottom up. */
  private x = 0.5;
  private y = 0.5;
  private readonly leaving: Slot[] = [];
  private leavingCount = 0;
  private readonly unused: Slot[] = [];

  constructor(
    private readonly edges: Edges,
    private readonly ends: Int32Array,
    private readonly fills: FillRule,
    private readonly window: Window | undefined,
  ) {}

  /** Takes the crossings before a stop. Their order makes no difference, as in a bubble sort. */
  crossUpTo(first: number): void {
    const due = this.swaps.size > 0 ? this.swaps.get(first) : undefined;
    if (!due) return;
    for (let swap = due.pop(); swap && this.crossings.length <= 2 * MAX_VERTICES; swap = due.pop()) {
      const { slot, lower, upper } = swap;
      const { above, weight } = slot;
      if (slot.left !== lower || above?.left !== upper) continue;
      this.crossings.push(swap.x, swap.y);
      this.put(slot, upper, above.weight);
      this.put(above, lower, weight);
      this.watch(slot.below);
      this.watch(above);
    }
    this.swaps.delete(first);
  }

  /** Passes the stop that has a range of the sorted ends. */
  pass(first: number, end: number): void {
    const { line, leaving, ends } = this;
    this.x = this.edges[ends[first] & ~1];
    this.y = this.edges[ends[first] | 1];
    line.moveTo(this.x, this.y);
    const arrivals = this.endArriving();
    for (let i = first; i < end; i++) {
      if (ends[i] & 1) continue;
      const slot = this.unused.pop() ?? new Slot();
      this.put(slot, ends[i], ends[i] & 2 ? -1 : 1);
      leaving[this.leavingCount++] = slot;
    }
    if (this.leavingCount > 1) this.sortLeaving();
    line.replace(leaving, this.leavingCount);
    for (let i = line.low; i <= line.high; i++) {
      const below = line.at(i - 1);
      const above = line.at(i);
      if (below) below.above = above;
      if (above) above.below = below;
      this.watch(below);
    }
    this.beginLeaving(arrivals);
  }

  private put(slot: Slot, left: number, weight: number): void {
    slot.setTo(this.edges, left);
    slot.left = left;
    slot.weight = weight;
  }

  private isOnBoundary({ windingAbove, weight }: Slot): boolean {
    return this.crossings.length === 0 && this.fills(windingAbove) !== this.fills(windingAbove - weight);
  }

  /**
   * Lists the boundary up to the stop, and returns how many of its edges arrive there. Edges that go on are leaving.
   */
  private endArriving(): number {
    const { line, boundary, x, y } = this;
    const before = boundary.length;
    this.leavingCount = 0;
    for (let i = line.low; i < line.high; i++) {
      const slot = line.open[i];
      slot.above = undefined;
      if (this.isOnBoundary(slot)) {
        if (this.fills(slot.windingAbove)) boundary.push(slot.fromX, slot.fromY, x, y);
        else boundary.push(x, y, slot.fromX, slot.fromY);
      }
      if (slot.x2 === x && slot.y2 === y) this.unused.push(slot);
      else this.leaving[this.leavingCount++] = slot;
    }
    this.touches += this.leavingCount;
    return (boundary.length - before) / 4;
  }

  /** Equal edges are summed, and dropped if they then bound nothing. */
  private sortLeaving(): void {
    const { leaving, x, y } = this;
    const sorted = leaving.slice(0, this.leavingCount);
    sorted.sort((a, b) => side(x, y, b.x2, b.y2, a.x2, a.y2) || inOrder(a.x2, a.y2, b.x2, b.y2));
    this.leavingCount = 0;
    for (let i = 0; i < sorted.length; ) {
      const slot = sorted[i++];
      for (; i < sorted.length && sorted[i].x2 === slot.x2 && sorted[i].y2 === slot.y2; i++)
        slot.weight += sorted[i].weight;
      if (this.fills(Math.abs(slot.weight))) leaving[this.leavingCount++] = slot;
    }
  }

  /** Gives the edges that leave the stop their winding numbers. A boundary that goes straight on gets no vertex. */
  private beginLeaving(arrivals: number): void {
    const { leaving, boundary, window, x, y } = this;
    const isInWindow = !window || (x >= window[0] && y >= window[1] && x <= window[2] && y <= window[3]);
    let departures = 0;
    let onward: Slot | undefined;
    for (let i = 0; i < this.leavingCount; i++) {
      const slot = leaving[i];
      slot.windingAbove = isInWindow ? (slot.below?.windingAbove ?? 0) + slot.weight : Math.max(slot.weight, 0);
      slot.fromX = x;
      slot.fromY = y;
      if (!this.isOnBoundary(slot)) continue;
      departures++;
      onward = slot;
    }
    if (!onward || arrivals !== 1 || departures !== 1) return;
    // Had the edge that arrives the other side filled, this would be the stop itself.
    const from = boundary.length - (this.fills(onward.windingAbove) ? 4 : 2);
    if (inOrder(boundary[from], boundary[from + 1], x, y) === 0) return;
    if (sideOf(onward, boundary[from], boundary[from + 1]) !== 0) return;
    onward.fromX = boundary[from];
    onward.fromY = boundary[from + 1];
    boundary.length -= 4;
  }

  /** Plans the swap of a slot with the one above, if their edges have yet to cross. */
  private watch(slot: Slot | undefined): void {
    const above = slot?.above;
    if (!above || !cross(slot, above) || sideOf(above, slot.x2, slot.y2) <= 0) return;
    const { edges, swaps } = this;
    const { x, y, isOnColumn } = crossingOf(slot, above);
    const next = bisect(
      this.ends,
      (end) => edges[end & ~1] > x || (isOnColumn && edges[end & ~1] === x && edges[end | 1] > y),
    );
    const swap: Swap = { x, y, slot, lower: slot.left, upper: above.left };
    if (!swaps.get(next)?.push(swap)) swaps.set(next, [swap]);
  }
}

/**
 * Undefined if the edges cross or touch more often than the limits allow.
 *
 * With a `window`, the edges need not close, but must include all that lie in it or straight below it. Outside it they
 * must bound a solid, which is on their left.
 */
export function sweepWindings(edges: Edges, fills: FillRule, window?: Window): Windings | undefined {
  const ends = sortEnds(edges);
  const sweep = new WindingSweep(edges, ends, fills, window);
  for (let first = 0, end = 0; first < ends.length; first = end) {
    end = endOfStop(edges, ends, first);
    sweep.crossUpTo(first);
    if (sweep.crossings.length > 2 * MAX_VERTICES || sweep.touches > MOST_TOUCHES) return undefined;
    sweep.pass(first, end);
  }
  return sweep;
}
