import { checkBoolean, checkList, checkOptions, overLimit } from "../check";
import { CollisionError } from "../errors";
import { checkVertexCount, type Points, readPoints } from "../geometry/points";
import { MAX_NESTING, MAX_VERTICES } from "../limits";
import { fieldsOf, misnamed } from "../misnamed";
import { asShape, ChainGeometry, CompoundGeometry, ConvexGeometry, checkShape, type Geometry } from "./geometry";
import type { Shape } from "./shape";

/** A polyline with no thickness, solid from both sides, and with no bumps at its joints. A loop is hollow. */
export function chain(points: Points, options?: { loop?: boolean | undefined }): Shape {
  const path = readPoints(points, "chain: points");
  const { loop = false } = checkOptions(options, "chain: options", "INVALID_SHAPE");
  if (options && fieldsOf(options).closed && !loop) throw misnamed("chain: options", "closed", "loop", "INVALID_SHAPE");
  if (checkBoolean(loop, "chain: loop")) path.push(...path.slice(0, 2));
  const geometry = chainThrough(path);
  if (geometry.kind === "chain") return asShape(geometry, "chain");
  throw new CollisionError("INVALID_SHAPE", "chain: points must hold at least two different points");
}

/** @internal Drops repeated points. What is left of a path that goes nowhere is a point. */
export function chainThrough(path: readonly number[]): Geometry {
  const distinct = path.filter(
    (_, i) => i < 2 || path[i & ~1] !== path[(i & ~1) - 2] || path[i | 1] !== path[(i | 1) - 2],
  );
  return distinct.length < 4 ? new ConvexGeometry(distinct, 0) : new ChainGeometry(distinct);
}

/**
 * Several shapes as one body. Each is a part, numbered from 0, with contacts of its own. Offset them with
 * `transformed`.
 */
export function compound(shapes: ArrayLike<Shape>): Shape {
  const { length } = checkList(shapes, "compound: shapes", "INVALID_SHAPE");
  if (length === 0)
    throw new CollisionError("INVALID_SHAPE", "compound: shapes must hold at least one shape, got none");
  if (length > MAX_VERTICES) checkVertexCount(length, "compound");
  const geometry = new CompoundGeometry(Array.from(shapes, (shape, i) => checkShape(shape, `compound: shapes[${i}]`)));
  if (geometry.depth > MAX_NESTING) throw overLimit("compound: the nesting depth", `${MAX_NESTING}`, geometry.depth);
  checkVertexCount(geometry.vertices, "compound");
  return asShape(geometry, "compound");
}
