// What a `Shape` really is.

import { invalid, NO_BODY, overLimit } from "../check";
import { CollisionError } from "../errors";
import { countVertices, largestCoordinate } from "../geometry/points";
import { MAX_COORDINATE } from "../limits";
import type { Vector } from "../types";
import { opaque, type Shape } from "./shape";

/** A registered symbol, so that the ESM and CJS builds accept each other's shapes. */
const BRAND: unique symbol = Symbol.for("graze2d.shape");

abstract class Branded implements Shape {
  declare readonly [opaque]: true;

  get [BRAND](): true {
    return true;
  }
}

/** A circle about the body's position. */
export class CircleGeometry extends Branded {
  constructor(readonly radius: number) {
    super();
  }
  get kind(): "circle" {
    return "circle";
  }
  get vertices(): number {
    return 1;
  }
  get halfWidth(): number {
    return this.radius;
  }
  get halfHeight(): number {
    return this.radius;
  }
  get reach(): number {
    return this.radius;
  }
}

/** A sharp box about the body's position. */
export class BoxGeometry extends Branded {
  constructor(
    readonly halfWidth: number,
    readonly halfHeight: number,
  ) {
    super();
  }
  get kind(): "box" {
    return "box";
  }
  get vertices(): number {
    return 4;
  }
  get reach(): number {
    return Math.max(this.halfWidth, this.halfHeight);
  }
}

/** A shape with a record of its own in memory, which holds its size. */
abstract class Recorded extends Branded {
  get halfWidth(): number {
    return 0;
  }
  get halfHeight(): number {
    return 0;
  }
}

/** A convex core of one or more distinct points (x, y, ..., counter-clockwise), inflated by a radius. */
export class ConvexGeometry extends Recorded {
  /** The largest coordinate, radius included. */
  readonly reach: number;

  constructor(
    readonly points: readonly number[],
    readonly radius: number,
  ) {
    super();
    this.reach = largestCoordinate(points) + radius;
  }
  get kind(): "convex" {
    return "convex";
  }
  get vertices(): number {
    return this.points.length / 2;
  }
}

/** A concave polygon, as `sweepOutline` cut it up, inflated by a radius. */
export class OutlineGeometry extends Recorded {
  readonly reach: number;

  constructor(
    readonly pieces: readonly (readonly number[])[],
    readonly edges: readonly number[],
    readonly radius: number,
  ) {
    super();
    this.reach = largestCoordinate(edges) + radius;
  }
  get kind(): "outline" {
    return "outline";
  }
  get vertices(): number {
    return this.edges.length / 4;
  }
}

/** A polyline of two or more points, none the same as the one before. A loop ends with its first. */
export class ChainGeometry extends Recorded {
  readonly reach: number;

  constructor(readonly points: readonly number[]) {
    super();
    this.reach = largestCoordinate(points);
  }
  get kind(): "chain" {
    return "chain";
  }
  get vertices(): number {
    return countVertices(this.points);
  }
}

export class CompoundGeometry extends Recorded {
  readonly reach: number;
  readonly vertices: number;
  readonly depth: number;

  constructor(readonly children: readonly Geometry[]) {
    super();
    this.reach = children.reduce((most, child) => Math.max(most, child.reach), 0);
    this.vertices = children.reduce((count, child) => count + child.vertices, 0);
    this.depth = 1 + children.reduce((most, child) => Math.max(most, child.kind === "compound" ? child.depth : 0), 0);
  }
  get kind(): "compound" {
    return "compound";
  }
  override get halfWidth(): number {
    return this.children.length === 1 ? this.children[0].halfWidth : 0;
  }
  override get halfHeight(): number {
    return this.children.length === 1 ? this.children[0].halfHeight : 0;
  }
}

/** What a shape is stored as: a compound of one part as that part, which costs no more than it would alone. */
export function storedForm(geometry: Geometry): Geometry {
  return geometry.kind === "compound" && geometry.children.length === 1 ? storedForm(geometry.children[0]) : geometry;
}

/** What a tile value stands for. Without a geometry it is empty. */
export interface TileKindGeometry {
  readonly value: number;
  readonly geometry: Geometry | undefined;
  readonly oneWay: Vector | undefined;
  readonly sensor: boolean;
  /** In place of the map's. */
  readonly layer: number | undefined;
}

/** A tile map but for its cells, which live in the memory of the one world that has it. */
export class TilesGeometry extends Recorded {
  readonly overhang: number;
  readonly hasLayeredTiles: boolean;

  constructor(
    readonly columns: number,
    readonly rows: number,
    readonly tileWidth: number,
    readonly tileHeight: number,
    readonly kinds: readonly TileKindGeometry[],
    /** How far any tile's shape sticks out of its cell, toward -x, -y, +x and +y. */
    readonly overhangs: readonly number[],
  ) {
    super();
    this.overhang = Math.max(...overhangs);
    this.hasLayeredTiles = kinds.some(({ layer }) => layer !== undefined);
  }
  get kind(): "tiles" {
    return "tiles";
  }
  get vertices(): number {
    return 0;
  }
  get reach(): number {
    return Math.max(this.columns * this.tileWidth, this.rows * this.tileHeight) + this.overhang;
  }
}

export type StoredGeometry = ConvexGeometry | OutlineGeometry | ChainGeometry | CompoundGeometry | TilesGeometry;
export type Geometry = CircleGeometry | BoxGeometry | StoredGeometry;

export function hasLayeredTiles(geometry: Geometry | undefined): boolean {
  return geometry?.kind === "tiles" && geometry.hasLayeredTiles;
}

export function checkReach(geometry: Geometry, call: string): void {
  if (!(geometry.reach <= MAX_COORDINATE)) throw overLimit(`${call}: the furthest coordinate`, "1e9", geometry.reach);
}

export function asShape(geometry: Geometry, call: string): Shape {
  checkReach(geometry, call);
  return Object.freeze(geometry);
}

function isGeometry(value: unknown): value is Geometry {
  return (value as Branded | undefined)?.[BRAND] === true;
}

/** What any shape is, that of a tile map too. */
export function geometryOf(shape: unknown, what: string): Geometry {
  if (isGeometry(shape)) return shape;
  throw invalid(what, "a shape made by circle(), box(), polygon() or the like", shape, NO_BODY, "INVALID_SHAPE");
}

/** For a shape that is to be used on its own. */
export function checkShape(shape: unknown, what: string): Geometry {
  const geometry = geometryOf(shape, what);
  if (geometry.kind !== "tiles") return geometry;
  throw new CollisionError(
    "INVALID_SHAPE",
    `${what} is a tile map, which belongs to its body; addTiles() makes another`,
  );
}

export function boxCorners(halfWidth: number, halfHeight: number): number[] {
  return [-halfWidth, -halfHeight, halfWidth, -halfHeight, halfWidth, halfHeight, -halfWidth, halfHeight];
}
