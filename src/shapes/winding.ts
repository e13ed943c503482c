// Sweeps a line over rings that may cross (Bentley and Ottmann), in O((n + crossings) log n) comparisons.
// Coordinates are integers below 2^53, so that the order of a crossing and a vertex is decided exactly.

import { bisect } from "../bisect";
import { MAX_VERTICES } from "../limits";
import type { Vector } from "../types";
import type { Rings } from "./points";
import { side } from "./side";
import { cross, inOrder, listStops, type Span, type Stop, SweepLine, sideOf } from "./sweep-line";
import { MOST_TOUCHES } from "./weld";

/** Whether a fill rule takes a point with this winding number. */
export type FillRule = (winding: number) => boolean;

export interface Windings {
  /** x, y, ... of each place where two edges cross, rounded down. */
  readonly crossings: number[];
  /** Rings with what is filled on their left. There are none if any edges cross. */
  readonly boundary: Rings;
}

interface Edge extends Span {
  /** What it adds to the winding number, going up. */
  weight: number;
  windingAbove: number;
  /** The last stop that it held. */
  from: Vector;
}

/** A place on the line. Neighbours that cross exchange their edges. */
interface Slot {
  edge: Edge;
  below: Slot | undefined;
  above: Slot | undefined;
}

/** A crossing ahead. It is void if its edges are no longer in `slot` and the one above. */
interface Swap extends Vector {
  readonly slot: Slot;
  readonly lower: Edge;
  readonly upper: Edge;
}

function makeEdge(left: Vector, right: Vector, runsRight: boolean): Edge {
  return { x1: left.x, y1: left.y, x2: right.x, y2: right.y, weight: runsRight ? 1 : -1, windingAbove: 0, from: left };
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

/** The edges that leave a stop, from the bottom up. Equal ones are summed, and dropped if they then bound nothing. */
function leavingEdges({ x, y }: Vector, edges: Edge[], fills: FillRule): Edge[] {
  edges.sort((a, b) => side(x, y, b.x2, b.y2, a.x2, a.y2) || inOrder(a.x2, a.y2, b.x2, b.y2));
  const leaving: Edge[] = [];
  for (const edge of edges) {
    const last = leaving.at(-1);
    if (last?.x2 === edge.x2 && last.y2 === edge.y2) last.weight += edge.weight;
    else leaving.push(edge);
  }
  return leaving.filter(({ weight }) => fills(weight));
}

/**
 * Joins links into rings, and uses them up. As many lead to each point as from it. A point on a straight line is
 * dropped, unless it is a junction, where two such lines would then cross.
 */
function joinLinks(links: Map<Vector, Vector[]>): number[][] {
  const junctions = new Set<Vector>();
  for (const [point, onward] of links) if (onward.length > 1) junctions.add(point);
  const rings: number[][] = [];
  for (const onward of links.values()) {
    if (onward.length === 0) continue;
    const path: Vector[] = [];
    for (let at = onward.pop(); at; at = links.get(at)?.pop()) path.push(at);
    const ring: number[] = [];
    path.forEach((at, i) => {
      const before = path.at(i - 1) as Vector;
      const after = path[(i + 1) % path.length];
      if (junctions.has(at) || side(before.x, before.y, at.x, at.y, after.x, after.y) !== 0) ring.push(at.x, at.y);
    });
    rings.push(ring);
  }
  return rings;
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

class WindingSweep {
  readonly crossings: number[] = [];
  /** The boundary so far: from each stop to the next ones. */
  readonly links: Map<Vector, Vector[]> = new Map();
  /** How many times an edge has passed through a vertex. */
  touches = 0;
  private readonly line: SweepLine<Slot> = new SweepLine((slot) => slot.edge);
  /** By the first stop that is past them. */
  private readonly swaps: Map<Vector, Swap[]> = new Map();

  constructor(
    private readonly stops: readonly Stop<Edge>[],
    private readonly fills: FillRule,
  ) {}

  /** Takes the crossings before a stop. Their order makes no difference, as in a bubble sort. */
  crossUpTo(stop: Vector): void {
    const due = this.swaps.get(stop) ?? [];
    for (let swap = due.pop(); swap && this.crossings.length <= 2 * MAX_VERTICES; swap = due.pop()) {
      const { slot, lower, upper } = swap;
      if (slot.edge !== lower || slot.above?.edge !== upper) continue;
      this.crossings.push(swap.x, swap.y);
      slot.edge = upper;
      slot.above.edge = lower;
      this.watch(slot.below);
      this.watch(slot.above);
    }
    this.swaps.delete(stop);
  }

  pass(stop: Stop<Edge>): void {
    const { line, fills } = this;
    const edges = stop.starting;
    for (const slot of line.moveTo(stop.x, stop.y)) {
      const { edge } = slot;
      slot.above = undefined;
      const isFloor = fills(edge.windingAbove);
      if (this.crossings.length === 0 && isFloor !== fills(edge.windingAbove - edge.weight))
        append(this.links, isFloor ? edge.from : stop, isFloor ? stop : edge.from);
      if (edge.x2 === stop.x && edge.y2 === stop.y) continue;
      edges.push(edge);
      this.touches++;
    }
    const leaving = leavingEdges(stop, edges, fills);
    line.replace(leaving.map((edge) => ({ edge, below: undefined, above: undefined })));
    for (let i = 0; i <= leaving.length; i++) {
      const below = line.at(line.low + i - 1);
      const above = line.at(line.low + i);
      if (below) below.above = above;
      if (above) above.below = below;
      this.watch(below);
      if (i === leaving.length) break;
      leaving[i].windingAbove = (below?.edge.windingAbove ?? 0) + leaving[i].weight;
      leaving[i].from = stop;
    }
  }

  /** Plans the swap of a slot with the one above, if their edges have yet to cross. */
  private watch(slot: Slot | undefined): void {
    if (!slot?.above) return;
    const [lower, upper] = [slot.edge, slot.above.edge];
    if (sideOf(upper, lower.x2, lower.y2) <= 0 || !cross(lower, upper)) return;
    const { x, y, isOnColumn } = crossingOf(lower, upper);
    const next = bisect(this.stops, (stop) => stop.x > x || (isOnColumn && stop.x === x && stop.y > y));
    append(this.swaps, this.stops[next], { x, y, slot, lower, upper });
  }
}

/** Undefined if the edges cross or touch more often than the limits allow. */
export function sweepWindings(rings: Rings, fills: FillRule): Windings | undefined {
  const stops = listStops(rings, makeEdge);
  const sweep = new WindingSweep(stops, fills);
  const { crossings } = sweep;
  for (const stop of stops) {
    sweep.crossUpTo(stop);
    if (crossings.length > 2 * MAX_VERTICES || sweep.touches > MOST_TOUCHES) return undefined;
    sweep.pass(stop);
  }
  return { crossings, boundary: crossings.length === 0 ? joinLinks(sweep.links) : [] };
}
