// The minimum translation vector (MTV) of two placed hulls: the shortest move of b that parts it from a.

import { min } from "../core/arithmetic";
import { allocStructs } from "../core/arrays";
import { Region } from "../core/memory-map";
import { regionAs, reserve } from "../core/regions";
import { alloc, release } from "../core/stack";
import { distanceToCore } from "../geometry/closest-point";
import { edgesOf, Hull, isPoint, PlacedHull, Quantized, vertexOffsetX, vertexOffsetY } from "../geometry/hull";
import { differenceBytes, makeDifference } from "../geometry/minkowski";
import { Axis, setAxis } from "../geometry/primitives";
import { quantizeBox } from "../geometry/quantize";
import { rotateX, rotateY, unrotateX, unrotateY } from "../geometry/transform";
import { findMinPenetrationAxis, SatPair } from "./sat";
import { findMinPenetrationAxes } from "./sat-batch";
import { areUpright, separateUpright } from "./upright";

/** Past this many face and vertex pairs, the linear-time difference beats the separating axis test. */
const MOST_SAT_WORK: f64 = 1024;

/** `out` gets the MTV. If the overlap is within `tolerance`, it gets only some depth that is too. */
export function collideHulls(out: Axis, a: PlacedHull, b: PlacedHull, tolerance: f64): void {
  if (isPoint(a.hull) || isPoint(b.hull) || f64(a.hull.count) * f64(b.hull.count) > MOST_SAT_WORK) {
    findSignedSeparation(out, a, b);
    return;
  }
  const radius = a.radius + b.radius;
  if (radius > 0 && areUpright(a, b)) {
    separateUpright(out, a, b);
    // Where the cores meet too, the order of the faces settles a tie.
    if (out.depth < radius) return;
  }
  findShallowestFace(out, a, b);
  if (out.depth + radius <= tolerance) setAxis(out, 1, 0, 0);
  // Where only the rounded rims meet, the normal may lie between two faces.
  else if (out.depth < 0) findSignedSeparation(out, a, b);
  else out.depth += radius;
}

/**
 * `out` gets the MTV. For hulls that are apart, it gets a plane that parts them, and minus the gap at that. If they are
 * more than `reach` apart, it may get only a depth that says so.
 */
export function findSeparation(out: Axis, a: PlacedHull, b: PlacedHull, reach: f64): void {
  if (a.radius + b.radius > 0 || isPoint(a.hull) || isPoint(b.hull)) {
    if (areUpright(a, b)) separateUpright(out, a, b);
    else findSignedSeparation(out, a, b);
    return;
  }
  // Within this radius, the test goes on to the widest gap. None is wider than the span, and the SIMD screen has no
  // room for much more.
  const span = Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + a.hull.extent * a.scale + b.hull.extent * b.scale;
  a.radius = min(reach, 1.5 * span);
  findShallowestFace(out, a, b);
  a.radius = 0;
}

function findShallowestFace(out: Axis, a: PlacedHull, b: PlacedHull): void {
  if (a.hull.count > Quantized.Edges || b.hull.count > Quantized.Edges) findMinPenetrationAxis(out, a, b);
  else testAsBatchOfOne(out, a, b);
}

/** `out` gets the MTV. For hulls that are apart, it gets the direction from a to b, and minus their distance. */
export function findSignedSeparation(out: Axis, a: PlacedHull, b: PlacedHull): void {
  if (isPoint(b.hull)) {
    separateFromCircle(out, a, b, 1);
  } else if (isPoint(a.hull)) {
    separateFromCircle(out, b, a, -1);
  } else if (reserve(Region.Difference, f64(differenceBytes(a, b)))) {
    const difference = regionAs<Hull>(Region.Difference);
    makeDifference(difference, a, b);
    out.depth = difference.radius - distanceToCore(out, difference, 1, 0, 0);
  } else {
    setAxis(out, 1, 0, 0);
  }
}

/** The distance between two hulls, or minus their depth. */
export function signedDistance(a: PlacedHull, b: PlacedHull): f64 {
  const separation = alloc<Axis>();
  findSignedSeparation(separation, a, b);
  const distance = -separation.depth;
  release(separation);
  return distance;
}

export function setSatPair(pair: SatPair, out: Axis, a: PlacedHull, b: PlacedHull): void {
  assert(a.hull.count <= Quantized.Edges && b.hull.count <= Quantized.Edges, "a batch has only small hulls");
  if (a.hull.isUnquantizedBox) quantizeBox(a.hull);
  if (b.hull.isUnquantizedBox) quantizeBox(b.hull);
  pair.out = out;
  pair.a = a;
  pair.b = b;
}

function testAsBatchOfOne(out: Axis, a: PlacedHull, b: PlacedHull): void {
  const pairs = allocStructs<SatPair>(1);
  setSatPair(pairs[0], out, a, b);
  findMinPenetrationAxes(pairs, 1);
  release(pairs);
}

/** `sign` is 1 for a normal toward the circle, and -1 for one away from it. */
function separateFromCircle(out: Axis, shape: PlacedHull, circle: PlacedHull, sign: i32): void {
  const center = edgesOf(circle.hull)[0];
  const x = circle.x - shape.x + vertexOffsetX(circle, center);
  const y = circle.y - shape.y + vertexOffsetY(circle, center);
  const distance = distanceToCore(out, shape.hull, shape.scale, unrotateX(shape, x, y), unrotateY(shape, x, y));
  const nx = f64(sign) * rotateX(shape, out.x, out.y);
  const ny = f64(sign) * rotateY(shape, out.x, out.y);
  setAxis(out, nx, ny, shape.radius + circle.radius - distance);
}
