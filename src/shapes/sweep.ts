// Sweeps a line over an outline from left to right, in O(n log n) comparisons. This proves that the rings
// bound a solid, and cuts it into convex pieces by an upright cut at every inward corner.
// Points are met in order of x and then y, as if upright edges leant a little to the right.

import { CollisionError } from "../errors";
import { unit } from "../vector";
import { side } from "./side";

/** The pieces and true edges of a solid. */
export interface Solid {
  /** Per piece, counter-clockwise: x, y, normalX, normalY for each edge. */
  readonly pieces: number[][];
  /** x1, y1, x2, y2 for each edge of the outline, with the solid on its left. */
  readonly edges: number[];
}

interface Edge {
  // Its line, from left to right.
  readonly x1: number;
  readonly y1: number;
  readonly x2: number;
  readonly y2: number;
  /** Whether the solid lies above it. */
  readonly isFloor: boolean;
  readonly ring: number;
  /** Where its present stretch began. */
  fromX: number;
  fromY: number;
  /** Where it entered the open piece. */
  cutX: number;
  cutY: number;
  /** That piece's side so far, shared with the edges before: x1, y1, x2, y2, normalX, normalY each. */
  side: number[];
}

interface Stop {
  readonly x: number;
  readonly y: number;
  readonly starting: Edge[];
}

/** A piece's upper or lower side is cut after this many edges, which keeps tests on a piece cheap. */
const MOST_SIDE_EDGES = 6;
const SIDE_STRIDE = 6;
/** Even, so that a floor stays with its roof. */
const BLOCK_EDGES = 64;

function sideOf(edge: Edge, x: number, y: number): number {
  return side(edge.x1, edge.y1, edge.x2, edge.y2, x, y);
}

function inOrder(ax: number, ay: number, bx: number, by: number): number {
  return ax - bx || ay - by;
}

function place(x: number, y: number): string {
  return `(${Number(x.toPrecision(9))}, ${Number(y.toPrecision(9))})`;
}

function listStops(rings: readonly (readonly number[])[]): Stop[] {
  const corners: Stop[] = [];
  rings.forEach((points, ring) => {
    const first = corners.length;
    for (let i = 0; i < points.length; i += 2) corners.push({ x: points[i], y: points[i + 1], starting: [] });
    for (let i = first; i < corners.length; i++) {
      const from = corners[i];
      const to = corners[i + 1] ?? corners[first];
      const order = inOrder(from.x, from.y, to.x, to.y);
      const left = order < 0 ? from : to;
      const right = order < 0 ? to : from;
      if (order === 0) continue;
      const { x: x1, y: y1 } = left;
      const { x: x2, y: y2 } = right;
      left.starting.push({ x1, y1, x2, y2, isFloor: order < 0, ring, fromX: 0, fromY: 0, cutX: 0, cutY: 0, side: [] });
    }
  });
  corners.sort((a, b) => inOrder(a.x, a.y, b.x, b.y));
  const stops: Stop[] = [];
  for (const corner of corners) {
    const last = stops.at(-1);
    if (last?.x === corner.x && last.y === corner.y) last.starting.push(...corner.starting);
    else stops.push(corner);
  }
  return stops;
}

/** The first index at which `isPast` holds. */
function bisect<T>(items: readonly T[], isPast: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

function refuseCrossing(a: Edge | undefined, b: Edge | undefined): void {
  if (!a || !b) return;
  const before = sideOf(a, b.x1, b.y1);
  const after = sideOf(a, b.x2, b.y2);
  if (Math.sign(before) * Math.sign(after) >= 0) return;
  if (Math.sign(sideOf(b, a.x1, a.y1)) * Math.sign(sideOf(b, a.x2, a.y2)) >= 0) return;
  const share = before / (before - after);
  const where = place(b.x1 + share * (b.x2 - b.x1), b.y1 + share * (b.y2 - b.y1));
  const hole = Math.max(a.ring, b.ring) - 1;
  throw new CollisionError("INVALID_SHAPE", `polygon: edges cross at ${where}${hole < 0 ? "" : `, in hole ${hole}`}`);
}

function misplaced(edge: Edge, { x, y }: Stop): CollisionError {
  const fault = edge.ring === 0 ? "edges cross" : `hole ${edge.ring - 1} is outside the outline, or in another hole,`;
  return new CollisionError("INVALID_SHAPE", `polygon: ${fault} at ${place(x, y)}`);
}

/** The edges that leave a stop, from the bottom up. Where two run together in opposite ways, both vanish. */
function leavingEdges(stop: Stop, arriving: readonly Edge[], stops: readonly Stop[]): Edge[] {
  const edges = arriving.filter((edge) => edge.x2 !== stop.x || edge.y2 !== stop.y).concat(stop.starting);
  const turn = (a: Edge, b: Edge): number => side(stop.x, stop.y, a.x2, a.y2, b.x2, b.y2);
  edges.sort((a, b) => turn(b, a));
  const leaving: Edge[] = [];
  for (const edge of edges) {
    const last = leaving.at(-1);
    if (!last || last.isFloor === edge.isFloor || turn(last, edge) !== 0) {
      leaving.push(edge);
      continue;
    }
    leaving.pop();
    const order = inOrder(last.x2, last.y2, edge.x2, edge.y2);
    const { x2, y2 } = order < 0 ? last : edge;
    if (order !== 0)
      stops[bisect(stops, ({ x, y }) => inOrder(x, y, x2, y2) >= 0)].starting.push(order < 0 ? edge : last);
  }
  return leaving;
}

/** Adds to the edge's side the part from its last cut to the stop's x, and cuts it there. */
function cut(edge: Edge, stop: Stop, holdsStop: boolean): void {
  const dx = edge.x2 - edge.x1;
  const dy = edge.y2 - edge.y1;
  const y = holdsStop ? stop.y : edge.y1 + dy * ((stop.x - edge.x1) / dx);
  if (stop.x > edge.cutX) {
    const normal = edge.isFloor ? unit(dy, -dx) : unit(-dy, dx);
    edge.side.push(edge.cutX, edge.cutY, stop.x, y, normal.x, normal.y);
  }
  edge.cutX = stop.x;
  edge.cutY = y;
}

/** Normals come from the whole edges, since a cut can leave a part too short to have a direction. */
function pieceBetween(floor: readonly number[], roof: readonly number[]): number[] {
  const piece: number[] = [];
  for (let i = 0; i < floor.length; i += SIDE_STRIDE) piece.push(floor[i], floor[i + 1], floor[i + 4], floor[i + 5]);
  piece.push(floor[floor.length - 4], floor[floor.length - 3], 1, 0);
  for (let i = roof.length - SIDE_STRIDE; i >= 0; i -= SIDE_STRIDE)
    piece.push(roof[i + 2], roof[i + 3], roof[i + 4], roof[i + 5]);
  piece.push(roof[0], roof[1], -1, 0);
  return piece;
}

/** Whether one edge simply follows another round an outward corner, so that their piece goes on. */
function pieceGoesOn(arriving: readonly Edge[], leaving: readonly Edge[]): boolean {
  if (arriving.length !== 1 || leaving.length !== 1) return false;
  const [edge] = arriving;
  const turn = sideOf(edge, leaving[0].x2, leaving[0].y2);
  return (edge.isFloor ? turn >= 0 : turn <= 0) && edge.side.length < MOST_SIDE_EDGES * SIDE_STRIDE;
}

/** The first ring runs counter-clockwise, and its holes clockwise. Rings may touch, but not cross. */
export function sweepOutline(rings: readonly (readonly number[])[]): Solid {
  const solid: Solid = { pieces: [], edges: [] };
  const stops = listStops(rings);
  // The edges that the line meets, from the bottom up: a floor, its roof, a floor, its roof, and so on.
  // They are kept in blocks of whole pairs, so that an insertion shifts only a few.
  const blocks: Edge[][] = [[]];
  for (const stop of stops) {
    const { x, y } = stop;
    const reaches = (edge: Edge | undefined): boolean => !edge || sideOf(edge, x, y) <= 0;
    const block = Math.min(
      bisect(blocks, (edges) => reaches(edges.at(-1))),
      blocks.length - 1,
    );
    const open = blocks[block];
    while (block + 1 < blocks.length && sideOf(blocks[block + 1][0], x, y) === 0)
      open.push(...blocks.splice(block + 1, 1)[0]);
    const low = bisect(open, reaches);
    let high = low;
    while (high < open.length && sideOf(open[high], x, y) === 0) high++;
    const arriving = open.slice(low, high);
    const leaving = leavingEdges(stop, arriving, stops);
    if (arriving.length + leaving.length === 0) continue;

    for (const edge of arriving) {
      if (edge.isFloor) solid.edges.push(edge.fromX, edge.fromY, x, y);
      else solid.edges.push(x, y, edge.fromX, edge.fromY);
      cut(edge, stop, true);
    }
    const goesOn = pieceGoesOn(arriving, leaving);
    for (let floor = low & ~1; !goesOn && floor < high; floor += 2) {
      if (floor < low) cut(open[floor], stop, false);
      if (floor + 1 >= high) cut(open[floor + 1], stop, false);
      if (open[floor].side.length > 0) solid.pieces.push(pieceBetween(open[floor].side, open[floor + 1].side));
      open[floor].side = [];
      open[floor + 1].side = [];
    }
    leaving.forEach((edge, i) => {
      if (edge.isFloor !== ((low + i) % 2 === 0)) throw misplaced(leaving.find(({ ring }) => ring > 0) ?? edge, stop);
      edge.side = goesOn ? arriving[0].side : [];
      edge.fromX = edge.cutX = x;
      edge.fromY = edge.cutY = y;
    });
    open.splice(low, high - low, ...leaving);
    const edgeAt = (index: number): Edge | undefined =>
      open[index] ?? (index < 0 ? blocks[block - 1]?.at(-1) : blocks[block + 1]?.[0]);
    refuseCrossing(edgeAt(low - 1), edgeAt(low));
    refuseCrossing(edgeAt(low + leaving.length - 1), edgeAt(low + leaving.length));
    if (open.length > 2 * BLOCK_EDGES) blocks.splice(block + 1, 0, open.splice(BLOCK_EDGES));
    else if (open.length === 0 && blocks.length > 1) blocks.splice(block, 1);
  }
  return solid;
}
