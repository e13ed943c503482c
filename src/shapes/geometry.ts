// What a `Shape` really is.

import { invalid, NO_BODY, overLimit } from "../check";
import { MAX_COORDINATE } from "../limits";
import type { Shape } from "./shape";

/** A registered symbol, so that the ESM and CJS builds accept each other's shapes. */
const BRAND: unique symbol = Symbol.for("graze2d.shape");

abstract class Branded {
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
    this.reach = points.reduce((most, value) => Math.max(most, Math.abs(value)), 0) + radius;
  }
  get kind(): "convex" {
    return "convex";
  }
}

export type StoredGeometry = ConvexGeometry;
export type Geometry = CircleGeometry | BoxGeometry | StoredGeometry;

export function asShape(geometry: Geometry, call: string): Shape {
  if (!(geometry.reach <= MAX_COORDINATE)) throw overLimit(`${call}: the furthest coordinate`, "1e9", geometry.reach);
  return Object.freeze(geometry) as unknown as Shape;
}

export function checkShape(shape: unknown, what: string): Geometry {
  if ((shape as Branded | undefined)?.[BRAND] === true) return shape as Geometry;
  throw invalid(what, "a shape made by circle(), box(), polygon() or the like", shape, NO_BODY, "INVALID_SHAPE");
}

export function boxCorners(halfWidth: number, halfHeight: number): number[] {
  return [-halfWidth, -halfHeight, halfWidth, -halfHeight, halfWidth, halfHeight, -halfWidth, halfHeight];
}
