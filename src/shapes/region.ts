import { checkChoice, checkList, checkOptions, checkSize } from "../check";
import { CollisionError } from "../errors";
import { closed, edgesOfRings } from "../geometry/edges";
import { fillSolid, isNonZero, isOdd } from "../geometry/fill";
import { checkVertexCount, countVertices, type Points, readPoints } from "../geometry/points";
import { isSolid, sweepOutline } from "../geometry/sweep";
import { roundingOf, singleRoundingOf } from "../geometry/weld";
import { asShape, OutlineGeometry } from "./geometry";
import type { Shape } from "./shape";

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

/** What a list of rings fills, as one part. The rings may cross, nest, overlap or lie apart. */
export function region(rings: ArrayLike<Points>, options?: RegionOptions): Shape {
  const given = readRings(rings);
  const { fill = "evenodd", radius = 0 } = checkOptions(options, "region: options", "INVALID_SHAPE");
  checkChoice(fill, ["evenodd", "nonzero"], "region: fill", "INVALID_SHAPE");
  checkSize(radius, "region: radius", "INVALID_SHAPE");

  const points = given.flat();
  const rounding = roundingOf(points) + singleRoundingOf(Array.from(rings), points);
  const solid = fillSolid(given.map(closed), fill === "evenodd" ? isOdd : isNonZero, rounding, "region");
  if (solid.pieces.length === 0) {
    throw new CollisionError("INVALID_SHAPE", `region: the rings fill no area by the ${fill} rule`);
  }
  const geometry = new OutlineGeometry(solid.pieces, solid.edges, radius + 0);
  checkVertexCount(geometry.vertices, "region: with its crossings");
  return asShape(geometry, "region");
}

/** @internal `region`, but rings that already bound a solid on their left are taken as they are, without rounding. */
export function regionOfBoundary(rings: ArrayLike<Points>, radius: number = 0): Shape {
  const solid = sweepOutline(edgesOfRings(readRings(rings)));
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
