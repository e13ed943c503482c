// What the sweeps over an outline share: the stops of a line that moves from left to right, and the edges that it
// meets. Points are met in order of x and then y, as if upright edges leant a little to the right.

import { bisect } from "../bisect";
import type { Vector } from "../types";
import type { Rings } from "./points";
import { side } from "./side";

/** An edge from left to right. */
export interface Span {
  readonly x1: number;
  readonly y1: number;
  readonly x2: number;
  readonly y2: number;
}

/** A place where vertices lie, with the edges that lead to the right from it. */
export interface Stop<Edge> {
  readonly x: number;
  readonly y: number;
  readonly starting: Edge[];
}

const BLOCK_EDGES = 64;

/** Exactly: positive above the edge's line, negative below it, and 0 on it. */
export function sideOf(edge: Span, x: number, y: number): number {
  return side(edge.x1, edge.y1, edge.x2, edge.y2, x, y);
}

export function inOrder(ax: number, ay: number, bx: number, by: number): number {
  return ax - bx || ay - by;
}

/** Whether each edge has one end on either side of the other. */
export function cross(a: Span, b: Span): boolean {
  return (
    Math.sign(sideOf(a, b.x1, b.y1)) * Math.sign(sideOf(a, b.x2, b.y2)) < 0 &&
    Math.sign(sideOf(b, a.x1, a.y1)) * Math.sign(sideOf(b, a.x2, a.y2)) < 0
  );
}

export function listStops<Edge>(
  rings: Rings,
  makeEdge: (left: Vector, right: Vector, runsRight: boolean, ring: number) => Edge,
): Stop<Edge>[] {
  const corners: Stop<Edge>[] = [];
  rings.forEach((points, ring) => {
    const first = corners.length;
    for (let i = 0; i < points.length; i += 2) corners.push({ x: points[i], y: points[i + 1], starting: [] });
    for (let i = first; i < corners.length; i++) {
      const from = corners[i];
      const to = corners[i + 1] ?? corners[first];
      const order = inOrder(from.x, from.y, to.x, to.y);
      if (order < 0) from.starting.push(makeEdge(from, to, true, ring));
      else if (order > 0) to.starting.push(makeEdge(to, from, false, ring));
    }
  });
  corners.sort((a, b) => inOrder(a.x, a.y, b.x, b.y));
  const stops: Stop<Edge>[] = [];
  for (const corner of corners) {
    const last = stops.at(-1);
    if (last?.x === corner.x && last.y === corner.y) last.starting.push(...corner.starting);
    else stops.push(corner);
  }
  return stops;
}

/**
 * The edges that the line meets, from the bottom up. They are kept in blocks, so that an insertion shifts only a few.
 * Blocks split at even indices, so where edges come and go in pairs, an index has the parity of the edge's rank.
 */
export class SweepLine<Item> {
  /** The index, in the present block, of the first edge that is not below the stop. */
  low = 0;
  private high = 0;
  private block = 0;
  private readonly blocks: Item[][] = [[]];

  constructor(private readonly spanOf: (item: Item) => Span) {}

  /** Returns the edges that hold the stop. */
  moveTo(x: number, y: number): Item[] {
    const { blocks, spanOf } = this;
    if (blocks[this.block].length === 0 && blocks.length > 1) blocks.splice(this.block, 1);
    const reaches = (item: Item | undefined): boolean => !item || sideOf(spanOf(item), x, y) <= 0;
    const holds = (item: Item | undefined): boolean => !!item && sideOf(spanOf(item), x, y) === 0;
    let block = Math.min(
      bisect(blocks, (items) => reaches(items.at(-1))),
      blocks.length - 1,
    );
    while (blocks[block].length > 2 * BLOCK_EDGES) {
      blocks.splice(block + 1, 0, blocks[block].splice((blocks[block].length >> 2) << 1));
      if (!reaches(blocks[block].at(-1))) block++;
    }
    const open = blocks[block];
    while (holds(blocks[block + 1]?.[0])) for (const item of blocks.splice(block + 1, 1)[0]) open.push(item);
    this.block = block;
    this.low = this.high = bisect(open, reaches);
    while (holds(open[this.high])) this.high++;
    return open.slice(this.low, this.high);
  }

  /** An edge of the present block, or the one just outside it. */
  at(index: number): Item | undefined {
    const { blocks, block } = this;
    if (index < 0) return blocks[block - 1]?.at(-1);
    return index < blocks[block].length ? blocks[block][index] : blocks[block + 1]?.[0];
  }

  /** Puts the edges that leave the stop in the place of those that hold it. */
  replace(leaving: readonly Item[]): void {
    const { blocks, block, low, high } = this;
    // A call can take only so many arguments.
    if (leaving.length <= BLOCK_EDGES) blocks[block].splice(low, high - low, ...leaving);
    else blocks[block] = blocks[block].slice(0, low).concat(leaving, blocks[block].slice(high));
  }
}
