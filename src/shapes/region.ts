import { checkChoice, checkList, checkOptions, checkSize } from "../check";
import { CollisionError } from "../errors";
import { asShape, largestCoordinate, OutlineGeometry } from "./geometry";
import { checkVertexCount, countVertices, type Points, type Rings, readPoints } from "./points";
import type { Shape } from "./shape";
import { isSolid, sweepOutline } from "./sweep";
import { roundingOf, singleRoundingOf, weld } from "./weld";
import { type FillRule, sweepWindings } from "./winding";

/** Options of `region`. */
export interface RegionOptions {
  /**
   * As in SVG. `"evenodd"`, the default, fills what lies inside an odd number of rings. `"nonzero"` fills what they
   * wind round on balance, so rings of one winding merge, and those of the other cut holes.
   */
  fill?: "evenodd" | "nonzero" | undefined;
  /** Inflates the outline, and so rounds its outer corners. */
  radius?: number | undefined;
}

/** An edge that is bent through a rounded crossing may cross another. One round mends nearly every input. */
const MOST_ROUNDS = 12;

/** What a list of rings fills, as one part. The rings may cross, nest, overlap or lie apart. */
export function region(rings: ArrayLike<Points>, options?: RegionOptions): Shape {
  const given = readRings(rings);
  const { fill = "evenodd", radius = 0 } = checkOptions(options, "region: options", "INVALID_SHAPE");
  checkChoice(fill, ["evenodd", "nonzero"], "region: fill", "INVALID_SHAPE");
  checkSize(radius, "region: radius", "INVALID_SHAPE");

  const points = given.flat();
  const scale = integerScale(largestCoordinate(points));
  const rounding = roundingOf(points) + singleRoundingOf(Array.from(rings), points);
  const boundary = boundaryOf(
    given.map((ring) => ring.map((value) => Math.round(value * scale) + 0)),
    fill === "evenodd" ? (winding) => winding % 2 !== 0 : (winding) => winding !== 0,
    rounding * scale,
  );
  const solid = sweepOutline(boundary.map((ring) => ring.map((value) => value / scale)));
  if (!isSolid(solid)) throw tooTangled();
  if (solid.pieces.length === 0) {
    throw new CollisionError("INVALID_SHAPE", `region: the rings fill no area by the ${fill} rule`);
  }
  const geometry = new OutlineGeometry(solid.pieces, solid.edges, radius + 0);
  checkVertexCount(geometry.vertices, "region: with its crossings");
  return asShape(geometry, "region");
}

/** @internal `region`, but rings that already bound a solid on their left are taken as they are, without rounding. */
export function regionOfBoundary(rings: ArrayLike<Points>, radius: number = 0): Shape {
  const solid = sweepOutline(readRings(rings));
  if (!isSolid(solid) || solid.pieces.length === 0) return region(rings, { radius });
  const rim = checkSize(radius, "region: radius", "INVALID_SHAPE") + 0;
  return asShape(new OutlineGeometry(solid.pieces, solid.edges, rim), "region");
}

function readRings(rings: ArrayLike<Points>): number[][] {
  const read: number[][] = [];
  let vertices = 0;
  for (let i = 0; i < checkList(rings, "region: rings", "INVALID_SHAPE").length; i++) {
    read.push(readPoints(rings[i], `region: rings[${i}]`));
    vertices += Math.max(countVertices(read[i]), 1);
    checkVertexCount(vertices, "region");
  }
  return read;
}

/** The power of two that makes the last bit of the largest coordinate a whole unit. It stops short of underflow. */
function integerScale(largest: number): number {
  let scale = 1;
  while (largest * scale < 2 ** 52 && scale < 2 ** 400) scale *= 2;
  return scale;
}

/** Makes a vertex of each crossing, welding further in each round, until no edges cross. */
function boundaryOf(given: Rings, fills: FillRule, rounding: number): Rings {
  let rings = given;
  let swept = sweepWindings(rings, fills);
  for (let round = 0, reach = rounding; swept && round < MOST_ROUNDS; round++, reach *= 2) {
    const welded = weld(rings, reach, swept.crossings);
    if (!welded) break;
    if (welded !== rings) swept = sweepWindings(welded, fills);
    if (swept?.crossings.length === 0) return swept.boundary;
    rings = welded;
  }
  throw tooTangled();
}

function tooTangled(): CollisionError {
  return new CollisionError(
    "LIMIT_EXCEEDED",
    "region: the edges meet more often than the limit of 100,000 crossings or 1,000,000 touches",
  );
}
