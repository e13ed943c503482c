// Sweeps a line over an outline from left to right, in O(n log n) comparisons. This proves that the rings
// bound a solid, and cuts it into convex pieces by an upright cut at every inward corner.

import { bisect } from "../bisect";
import type { Vector } from "../types";
import { unit } from "../vector";
import type { Rings } from "./points";
import { side } from "./side";
import { cross, inOrder, listStops, type Span, type Stop, SweepLine, sideOf } from "./sweep-line";

/** The pieces and true edges of a solid. */
export interface Solid {
  /** Per piece, counter-clockwise: x, y, normalX, normalY for each edge. */
  readonly pieces: number[][];
  /** x1, y1, x2, y2 for each edge of the outline, with the solid on its left. */
  readonly edges: number[];
}

/** Why rings bound no solid, and where. */
export interface Fault extends Vector {
  /** Whether two edges cross there between their ends. If not, a ring has the solid on its wrong side there. */
  readonly isCrossing: boolean;
  /** The last of the rings at fault. */
  readonly ring: number;
}

interface Edge extends Span {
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

/** A piece's upper or lower side is cut after this many edges, which keeps tests on a piece cheap. */
const MOST_SIDE_EDGES = 6;
const SIDE_STRIDE = 6;

function makeEdge({ x: x1, y: y1 }: Vector, { x: x2, y: y2 }: Vector, isFloor: boolean, ring: number): Edge {
  return { x1, y1, x2, y2, isFloor, ring, fromX: 0, fromY: 0, cutX: 0, cutY: 0, side: [] };
}

function crossingOf(a: Edge | undefined, b: Edge | undefined): Fault | undefined {
  if (!a || !b || !cross(a, b)) return undefined;
  const before = sideOf(a, b.x1, b.y1);
  const share = before / (before - sideOf(a, b.x2, b.y2));
  const [x, y] = [b.x1 + share * (b.x2 - b.x1), b.y1 + share * (b.y2 - b.y1)];
  return { x, y, isCrossing: true, ring: Math.max(a.ring, b.ring) };
}

/** The edges that leave a stop, from the bottom up. Where two run together in opposite ways, both vanish. */
function leavingEdges(stop: Stop<Edge>, arriving: readonly Edge[], stops: readonly Stop<Edge>[]): Edge[] {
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
function cut(edge: Edge, stop: Vector, holdsStop: boolean): void {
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

/** Closes the pieces that end at a stop, where `count` edges arrive. */
function closePieces(solid: Solid, line: SweepLine<Edge>, stop: Vector, count: number): void {
  const { low } = line;
  for (let index = low & ~1; index < low + count; index += 2) {
    const floor = line.at(index) as Edge;
    const roof = line.at(index + 1) as Edge;
    if (index < low) cut(floor, stop, false);
    if (index + 1 >= low + count) cut(roof, stop, false);
    if (floor.side.length > 0) solid.pieces.push(pieceBetween(floor.side, roof.side));
    floor.side = [];
    roof.side = [];
  }
}

/** Each ring has the solid on its left. Rings may touch, but not cross. */
export function sweepOutline(rings: Rings): Solid | Fault {
  const solid: Solid = { pieces: [], edges: [] };
  const stops = listStops(rings, makeEdge);
  // From the bottom up, the line meets a floor, its roof, a floor, its roof, and so on.
  const line = new SweepLine<Edge>((edge) => edge);
  const isInsideOut = (edge: Edge, i: number): boolean => edge.isFloor !== ((line.low + i) % 2 === 0);
  // A loop that is inside out may begin well before the crossing that turned it, so the sweep goes on to find that.
  let firstFault: Fault | undefined;
  for (const stop of stops) {
    const { x, y } = stop;
    const arriving = line.moveTo(x, y);
    const leaving = leavingEdges(stop, arriving, stops);
    if (arriving.length + leaving.length === 0) continue;
    if (firstFault || leaving.some(isInsideOut)) {
      const turned = arriving.filter(isInsideOut).concat(leaving.filter(isInsideOut));
      const ring = arriving.concat(leaving).reduce((last, edge) => Math.max(last, edge.ring), 0);
      const fault: Fault = { x, y, isCrossing: false, ring };
      if (turned.length > 0 && turned.length < arriving.length + leaving.length) return fault;
      firstFault ??= fault;
    }

    for (const edge of arriving) {
      if (edge.isFloor) solid.edges.push(edge.fromX, edge.fromY, x, y);
      else solid.edges.push(x, y, edge.fromX, edge.fromY);
      cut(edge, stop, true);
    }
    const goesOn = pieceGoesOn(arriving, leaving);
    if (!goesOn) closePieces(solid, line, stop, arriving.length);
    for (const edge of leaving) {
      edge.side = goesOn ? arriving[0].side : [];
      edge.fromX = edge.cutX = x;
      edge.fromY = edge.cutY = y;
    }
    line.replace(leaving);
    const { low } = line;
    const high = low + leaving.length;
    const crossing = crossingOf(line.at(low - 1), line.at(low)) ?? crossingOf(line.at(high - 1), line.at(high));
    if (crossing) return crossing;
  }
  return firstFault ?? solid;
}

export function isSolid(swept: Solid | Fault): swept is Solid {
  return "pieces" in swept;
}
