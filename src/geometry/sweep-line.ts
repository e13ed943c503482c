// What the sweeps over an outline share: the stops of a line that moves from left to right, and the edges that it
// meets. Points are met in order of x and then y, as if upright edges leant a little to the right.

import { bisect } from "../bisect";
import type { Edges } from "./edges";
import { side } from "./side";

/** An edge from left to right. */
export class Span {
  // Fields that start as fractions are stored as such, and never change their form.
  x1 = 0.5;
  y1 = 0.5;
  x2 = 0.5;
  y2 = 0.5;

  /** Becomes the edge whose left end is at that offset. */
  setTo(edges: Edges, left: number): void {
    this.x1 = edges[left];
    this.y1 = edges[left + 1];
    this.x2 = edges[left ^ 2];
    this.y2 = edges[(left ^ 2) + 1];
  }
}

const BLOCK_EDGES = 64;
/** A bucket of up to this many ends is sorted by insertion. */
const MOST_INSERTED = 48;

/** Exactly: positive above the edge's line, negative below it, and 0 on it. */
export function sideOf(edge: Span, x: number, y: number): number {
  if (x === edge.x2 && y === edge.y2) return 0;
  return side(edge.x1, edge.y1, edge.x2, edge.y2, x, y);
}

export function inOrder(ax: number, ay: number, bx: number, by: number): number {
  return ax - bx || ay - by;
}

/** Whether each edge has one end on either side of the other. */
export function cross(a: Span, b: Span): boolean {
  if (Math.max(a.y1, a.y2) <= Math.min(b.y1, b.y2) || Math.max(b.y1, b.y2) <= Math.min(a.y1, a.y2)) return false;
  return (
    Math.sign(sideOf(a, b.x1, b.y1)) * Math.sign(sideOf(a, b.x2, b.y2)) < 0 &&
    Math.sign(sideOf(b, a.x1, a.y1)) * Math.sign(sideOf(b, a.x2, a.y2)) < 0
  );
}

/** Whether the end at one offset comes before that at another. The lowest bit of each is passed over. */
function isBefore(edges: Edges, a: number, b: number): boolean {
  const ax = edges[a & ~1];
  const bx = edges[b & ~1];
  return ax < bx || (ax === bx && edges[a | 1] < edges[b | 1]);
}

/**
 * The offsets of both ends of every edge that has a length, in the order in which the line meets them. That of a right
 * end has 1 added. They are first put in buckets by x, since sorting them all would take as long as the rest of a
 * sweep.
 */
export function sortEnds(edges: Edges): Int32Array {
  let [minX, maxX] = [edges[0], edges[0]];
  for (let at = 2; at < edges.length; at += 2) {
    if (edges[at] < minX) minX = edges[at];
    if (edges[at] > maxX) maxX = edges[at];
  }
  const lastBucket = edges.length >> 1;
  const perUnit = Math.min(lastBucket / (maxX - minX), Number.MAX_VALUE);
  const bucketOf = (at: number): number => ((edges[at] - minX) * perUnit) | 0;
  const orderAt = (at: number): number => inOrder(edges[at], edges[at + 1], edges[at + 2], edges[at + 3]);
  const starts = new Int32Array(lastBucket + 3);
  for (let at = 0; at < edges.length; at += 4) {
    if (orderAt(at) === 0) continue;
    starts[bucketOf(at) + 2]++;
    starts[bucketOf(at + 2) + 2]++;
  }
  for (let bucket = 2; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
  const ends = new Int32Array(starts[starts.length - 1]);
  for (let at = 0; at < edges.length; at += 4) {
    const order = orderAt(at);
    if (order === 0) continue;
    ends[starts[bucketOf(at) + 1]++] = order < 0 ? at : at + 1;
    ends[starts[bucketOf(at + 2) + 1]++] = order < 0 ? at + 3 : at + 2;
  }
  for (let bucket = 0; bucket <= lastBucket; bucket++) {
    if (starts[bucket + 1] - starts[bucket] <= MOST_INSERTED) continue;
    ends
      .subarray(starts[bucket], starts[bucket + 1])
      .sort((a, b) => inOrder(edges[a & ~1], edges[a | 1], edges[b & ~1], edges[b | 1]));
  }
  for (let i = 1; i < ends.length; i++) {
    const end = ends[i];
    let place = i;
    for (; place > 0 && isBefore(edges, end, ends[place - 1]); place--) ends[place] = ends[place - 1];
    ends[place] = end;
  }
  return ends;
}

/** The index past the sorted ends that lie where the one at `first` does. */
export function endOfStop(edges: Edges, ends: Int32Array, first: number): number {
  let end = first + 1;
  while (end < ends.length && !isBefore(edges, ends[first], ends[end])) end++;
  return end;
}

/**
 * The edges that the line meets, from the bottom up. They are kept in blocks, so that an insertion shifts only a few.
 * Blocks split at even indices, so where edges come and go in pairs, an index has the parity of the edge's rank.
 */
export class SweepLine<Item extends Span> {
  /** The indices, in the present block, of the first edge that is not below the stop, and of the first above it. */
  low = 0;
  high = 0;
  /** The present block. */
  open: Item[] = [];
  private block = 0;
  private readonly blocks: Item[][] = [this.open];

  /** Finds the edges that hold a stop. */
  moveTo(x: number, y: number): void {
    if (this.blocks.length > 1 || this.open.length > 2 * BLOCK_EDGES) this.openBlockAt(x, y);
    const { open } = this;
    let low = 0;
    for (let high = open.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (sideOf(open[middle], x, y) <= 0) high = middle;
      else low = middle + 1;
    }
    let high = low;
    while (high < open.length && sideOf(open[high], x, y) === 0) high++;
    this.low = low;
    this.high = high;
  }

  /** Makes the present block one that has all the edges that hold a stop. */
  private openBlockAt(x: number, y: number): void {
    const { blocks } = this;
    if (blocks[this.block].length === 0 && blocks.length > 1) blocks.splice(this.block, 1);
    const reaches = (items: Item[]): boolean => items.length === 0 || sideOf(items[items.length - 1], x, y) <= 0;
    let block = Math.min(bisect(blocks, reaches), blocks.length - 1);
    while (blocks[block].length > 2 * BLOCK_EDGES) {
      blocks.splice(block + 1, 0, blocks[block].splice((blocks[block].length >> 2) << 1));
      if (!reaches(blocks[block])) block++;
    }
    while (block + 1 < blocks.length && sideOf(blocks[block + 1][0], x, y) === 0)
      for (const item of blocks.splice(block + 1, 1)[0]) blocks[block].push(item);
    this.block = block;
    this.open = blocks[block];
  }

  /** An edge of the present block, or the one just outside it. */
  at(index: number): Item | undefined {
    const { blocks, block, open } = this;
    if (index >= 0 && index < open.length) return open[index];
    if (index >= 0) return block + 1 < blocks.length ? blocks[block + 1][0] : undefined;
    return block > 0 ? blocks[block - 1][blocks[block - 1].length - 1] : undefined;
  }

  /** Puts the first `count` edges, which leave the stop, in the place of those that hold it. */
  replace(leaving: readonly Item[], count: number): void {
    const { low, high, open } = this;
    const growth = count - (high - low);
    for (let i = 0; i < growth; i++) open.push(leaving[0]);
    if (growth > 0) for (let i = open.length - 1; i >= high + growth; i--) open[i] = open[i - growth];
    if (growth < 0) for (let i = high; i < open.length; i++) open[i + growth] = open[i];
    for (let i = 0; i > growth; i--) open.pop();
    for (let i = 0; i < count; i++) open[low + i] = leaving[i];
    this.high = low + count;
  }
}
