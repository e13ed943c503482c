// Sweeps a line over an outline from left to right, in O(n log n) comparisons. This proves that the edges bound a
// solid, cuts that into convex pieces by an upright cut at every inward corner, and tells its islands apart.

import type { Vector } from "../types";
import { unit } from "../vector";
import type { Edges } from "./edges";
import { side } from "./side";
import { cross, endOfStop, inOrder, Span, SweepLine, sideOf, sortEnds } from "./sweep-line";

/** The pieces and true edges of a solid. */
export interface Solid {
  /** Per piece, counter-clockwise: x, y, normalX, normalY for each edge. */
  readonly pieces: number[][];
  /** x1, y1, x2, y2 for each edge of the outline, with the solid on its left. */
  readonly edges: number[];
}

/** A lobe begins at each leftmost corner of a solid. Lobes that run together are one island. */
export interface SweptSolid extends Solid {
  readonly lobeOfPiece: number[];
  readonly lobeOfEdge: number[];
  /** Pairs of lobes that run together. */
  readonly joins: number[];
  lobeCount: number;
}

/** Why edges bound no solid, and where. */
export interface Fault extends Vector {
  /** Whether two edges cross there between their ends. If not, an edge has the solid on its wrong side there. */
  readonly isCrossing: boolean;
  /** The index of the last of the edges at fault. */
  readonly edge: number;
}

/** A piece's upper or lower side is cut after this many edges, which keeps tests on a piece cheap. */
const MOST_SIDE_EDGES = 6;
const SIDE_STRIDE = 6;

/** An edge while the line meets it. The object then serves another. */
class Edge extends Span {
  index = 0;
  /** Whether the solid lies above it. */
  isFloor = false;
  lobe = 0;
  /** Those of the whole edge, since a cut can leave a part too short to have a direction. */
  normalX = 0.5;
  normalY = 0.5;
  /** Where its present stretch began. */
  fromX = 0.5;
  fromY = 0.5;
  /** Where it entered the open piece. */
  cutX = 0.5;
  cutY = 0.5;
  /** That piece's side so far, taken over from the edges before: x1, y1, x2, y2, normalX, normalY each. */
  side: number[] = [];
  sideLength = 0;
}

function crossingOf(a: Edge | undefined, b: Edge | undefined): Fault | undefined {
  if (!a || !b || !cross(a, b)) return undefined;
  const before = sideOf(a, b.x1, b.y1);
  const share = before / (before - sideOf(a, b.x2, b.y2));
  const [x, y] = [b.x1 + share * (b.x2 - b.x1), b.y1 + share * (b.y2 - b.y1)];
  return { x, y, isCrossing: true, edge: Math.max(a.index, b.index) };
}

/** Adds to the edge's side the part from its last cut up to (x, y), and cuts it there. */
function cut(edge: Edge, x: number, y: number): void {
  if (x > edge.cutX) {
    const { side, sideLength } = edge;
    side[sideLength] = edge.cutX;
    side[sideLength + 1] = edge.cutY;
    side[sideLength + 2] = x;
    side[sideLength + 3] = y;
    side[sideLength + 4] = edge.normalX;
    side[sideLength + 5] = edge.normalY;
    edge.sideLength += SIDE_STRIDE;
  }
  edge.cutX = x;
  edge.cutY = y;
}

function heightAt({ x1, y1, x2, y2 }: Edge, x: number): number {
  return y1 + (y2 - y1) * ((x - x1) / (x2 - x1));
}

function putEdge(piece: number[], at: number, x: number, y: number, normalX: number, normalY: number): number {
  piece[at] = x;
  piece[at + 1] = y;
  piece[at + 2] = normalX;
  piece[at + 3] = normalY;
  return at + 4;
}

function pieceBetween(
  { side: floor, sideLength: floorEnd }: Edge,
  { side: roof, sideLength: roofEnd }: Edge,
): number[] {
  const piece: number[] = new Array(4 * ((floorEnd + roofEnd) / SIDE_STRIDE + 2));
  let at = 0;
  for (let i = 0; i < floorEnd; i += SIDE_STRIDE)
    at = putEdge(piece, at, floor[i], floor[i + 1], floor[i + 4], floor[i + 5]);
  at = putEdge(piece, at, floor[floorEnd - 4], floor[floorEnd - 3], 1, 0);
  for (let i = roofEnd - SIDE_STRIDE; i >= 0; i -= SIDE_STRIDE)
    at = putEdge(piece, at, roof[i + 2], roof[i + 3], roof[i + 4], roof[i + 5]);
  putEdge(piece, at, roof[0], roof[1], -1, 0);
  return piece;
}

/** Whether one edge follows another round an outward corner, so that their piece goes on. */
function pieceGoesOn(edge: Edge, next: Edge): boolean {
  const turn = sideOf(edge, next.x2, next.y2);
  return (edge.isFloor ? turn >= 0 : turn <= 0) && edge.sideLength < MOST_SIDE_EDGES * SIDE_STRIDE;
}

class OutlineSweep {
  readonly solid: SweptSolid = { pieces: [], edges: [], lobeOfPiece: [], lobeOfEdge: [], joins: [], lobeCount: 0 };
  /** A loop that is inside out may begin well before the crossing that turned it, so the sweep goes on to find that. */
  firstFault: Fault | undefined;
  /** From the bottom up, the line meets a floor, its roof, a floor, its roof, and so on. */
  private readonly line: SweepLine<Edge> = new SweepLine();
  /** The stop, and the first `leavingCount` of these are the edges that leave it, from the bottom up. */
  private x = 0.5;
  private y = 0.5;
  private leaving: Edge[] = [];
  private leavingCount = 0;
  private readonly unused: Edge[] = [];
  /** What is left of an edge that another has cancelled, by the index of that other, at whose end it goes on. */
  private readonly remainders: Map<number, Edge> = new Map();

  constructor(private readonly edges: Edges) {}

  /** Passes the stop that has a range of the sorted ends. Returns a fault that ends the sweep. */
  pass(ends: Int32Array, first: number, end: number): Fault | undefined {
    const { line } = this;
    this.x = this.edges[ends[first] & ~1];
    this.y = this.edges[ends[first] | 1];
    line.moveTo(this.x, this.y);
    this.listLeaving(ends, first, end);
    if (line.low === line.high && this.leavingCount === 0) return undefined;
    const fault = this.findWrongSide();
    if (fault) return fault;
    this.endArriving();
    line.replace(this.leaving, this.leavingCount);
    this.beginLeaving();
    return (
      crossingOf(line.at(line.low - 1), line.at(line.low)) ?? crossingOf(line.at(line.high - 1), line.at(line.high))
    );
  }

  private listLeaving(ends: Int32Array, first: number, end: number): void {
    const { line, leaving, remainders } = this;
    let count = 0;
    for (let i = line.low; i < line.high; i++) {
      const edge = line.open[i];
      if (!this.endsHere(edge)) leaving[count++] = edge;
    }
    for (let i = first; i < end; i++) if ((ends[i] & 1) === 0) leaving[count++] = this.edgeFrom(ends[i]);
    for (let i = first; i < end && remainders.size > 0; i++) {
      const remainder = ends[i] & 1 ? remainders.get(ends[i] >> 2) : undefined;
      if (remainder && remainders.delete(ends[i] >> 2)) leaving[count++] = remainder;
    }
    this.leavingCount = count;
    if (count > 1) this.sortLeaving();
  }

  private endsHere(edge: Edge): boolean {
    return edge.x2 === this.x && edge.y2 === this.y;
  }

  private edgeFrom(left: number): Edge {
    const edge = this.unused.pop() ?? new Edge();
    edge.setTo(this.edges, left);
    edge.index = left >> 2;
    edge.isFloor = (left & 2) === 0;
    const sign = edge.isFloor ? 1 : -1;
    const normal = unit(sign * (edge.y2 - edge.y1), -sign * (edge.x2 - edge.x1));
    edge.normalX = normal.x;
    edge.normalY = normal.y;
    return edge;
  }

  /** Where two run together in opposite ways, both vanish. */
  private sortLeaving(): void {
    const turn = (a: Edge, b: Edge): number => side(this.x, this.y, a.x2, a.y2, b.x2, b.y2);
    const sorted = this.leaving.slice(0, this.leavingCount).sort((a, b) => turn(b, a));
    let count = 0;
    for (const edge of sorted) {
      const last = count > 0 ? this.leaving[count - 1] : undefined;
      if (!last || last.isFloor === edge.isFloor || turn(last, edge) !== 0) {
        this.leaving[count++] = edge;
        continue;
      }
      count--;
      const order = inOrder(last.x2, last.y2, edge.x2, edge.y2);
      if (order !== 0) this.remainders.set(order < 0 ? last.index : edge.index, order < 0 ? edge : last);
    }
    this.leavingCount = count;
  }

  /** A fault, if only some of the edges at the stop have the solid on their wrong side. If all do, it is noted. */
  private findWrongSide(): Fault | undefined {
    const { line, leaving, leavingCount } = this;
    const total = line.high - line.low + leavingCount;
    let turned = 0;
    let last = 0;
    for (let i = 0; i < total; i++) {
      const rank = i < leavingCount ? line.low + i : line.low + i - leavingCount;
      const edge = i < leavingCount ? leaving[i] : line.open[rank];
      if (edge.isFloor !== ((rank & 1) === 0)) turned++;
      last = Math.max(last, edge.index);
    }
    if (turned === 0 && (total & 1) === 0) return undefined;
    const fault: Fault = { x: this.x, y: this.y, isCrossing: false, edge: last };
    this.firstFault ??= fault;
    return turned < total || total & 1 ? fault : undefined;
  }

  /** Lists the edges up to the stop, and closes the pieces that end there. */
  private endArriving(): void {
    const { line, solid, x, y } = this;
    for (let i = line.low; i < line.high; i++) {
      const edge = line.open[i];
      if (edge.isFloor) solid.edges.push(edge.fromX, edge.fromY, x, y);
      else solid.edges.push(x, y, edge.fromX, edge.fromY);
      solid.lobeOfEdge.push(edge.lobe);
      cut(edge, x, y);
      if (this.endsHere(edge)) this.unused.push(edge);
    }
    const only = line.high - line.low === 1 && this.leavingCount === 1 ? line.open[line.low] : undefined;
    if (only && pieceGoesOn(only, this.leaving[0])) {
      const next = this.leaving[0];
      const { side, sideLength } = only;
      only.side = next.side;
      only.sideLength = 0;
      next.side = side;
      next.sideLength = sideLength;
      return;
    }
    for (let i = line.low & ~1; i < line.high; i += 2) {
      const floor = line.open[i];
      const roof = line.open[i + 1];
      if (i < line.low) cut(floor, x, heightAt(floor, x));
      if (i + 1 >= line.high) cut(roof, x, heightAt(roof, x));
      if (floor.sideLength > 0) {
        solid.pieces.push(pieceBetween(floor, roof));
        solid.lobeOfPiece.push(floor.lobe);
      }
      floor.sideLength = 0;
      roof.sideLength = 0;
    }
  }

  /** Starts the edges that leave the stop, which the line now has. A floor is in the lobe of its roof. */
  private beginLeaving(): void {
    const { line, solid } = this;
    for (let i = line.low; i < line.high; i++) {
      const edge = line.open[i];
      edge.fromX = edge.cutX = this.x;
      edge.fromY = edge.cutY = this.y;
      edge.lobe = (i & 1) === 0 && i + 1 < line.high ? solid.lobeCount++ : line.open[i ^ 1].lobe;
    }
    if (line.low === line.high && line.low & 1)
      solid.joins.push((line.at(line.low - 1) as Edge).lobe, (line.at(line.low) as Edge).lobe);
  }
}

/** Each edge has the solid on its left. Edges may touch, but not cross. */
export function sweepOutline(edges: Edges): SweptSolid | Fault {
  const sweep = new OutlineSweep(edges);
  const ends = sortEnds(edges);
  for (let first = 0, end = 0; first < ends.length; first = end) {
    end = endOfStop(edges, ends, first);
    const fault = sweep.pass(ends, first, end);
    if (fault) return fault;
  }
  return sweep.firstFault ?? sweep.solid;
}

export function isSolid<Swept extends Solid>(swept: Swept | Fault): swept is Swept {
  return "pieces" in swept;
}
