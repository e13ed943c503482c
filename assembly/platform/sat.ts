// The separating axis test. Eight faces at a time are first judged in f32, and only those that
// could be the shallowest are measured in f64. So the answer has the bits of a plain f64 scan.

import { Axis, Convex, Edge, Head, Placed, Scratch, Sketch } from "../layout";
import { finishFaces, startFaces } from "../narrow/faces";
import { edgesEnd, firstEdge } from "../shape/convex";
import { convexOf } from "../shape/placed";
import { f64At, i32At, setF64, setI32 } from "./memory";

/** Bounds the f32 error of a gap, relative to the sizes and the distance of the pair. */
const SKETCH_ERROR: f32 = 4e-6;
/** Covers products too small for f32. */
const LEAST_ERROR: f32 = 1e-30;
const LEAST_SCALES: f64 = 1e-20;

function dot(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return f32x4.add(f32x4.mul(ax, bx), f32x4.mul(ay, by));
}

function cross(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return f32x4.sub(f32x4.mul(ax, by), f32x4.mul(ay, bx));
}

function splat(value: f64): v128 {
  return f32x4.splat(<f32>value);
}

function heightOf(sketch: i32, vertex: i32, mx: v128, my: v128): v128 {
  return dot(
    mx,
    my,
    v128.load32_splat(sketch + Sketch.X + vertex * 4),
    v128.load32_splat(sketch + Sketch.Y + vertex * 4),
  );
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Sketches {
  /** The gaps from four faces to the eight vertices of the other core, given its axis and position in their frame. */
  @inline static gaps(faces: i32, other: i32, cos: v128, sin: v128, x: v128, y: v128, scale: v128): v128 {
    const nx = v128.load(faces, Sketch.NormalX);
    const ny = v128.load(faces, Sketch.NormalY);
    // Turning four normals into the other's axes is less work than turning its vertices.
    const mx = dot(cos, sin, nx, ny);
    const my = cross(cos, sin, nx, ny);
    const first = f32x4.pmin(heightOf(other, 0, mx, my), heightOf(other, 1, mx, my));
    const second = f32x4.pmin(heightOf(other, 2, mx, my), heightOf(other, 3, mx, my));
    const third = f32x4.pmin(heightOf(other, 4, mx, my), heightOf(other, 5, mx, my));
    const fourth = f32x4.pmin(heightOf(other, 6, mx, my), heightOf(other, 7, mx, my));
    const lowest = f32x4.pmin(f32x4.pmin(first, second), f32x4.pmin(third, fourth));
    const planes = f32x4.mul(scale, v128.load(faces, Sketch.Offset));
    return f32x4.add(lowest, f32x4.sub(dot(nx, ny, x, y), planes));
  }
}

function lanesFrom(low: v128, high: v128, least: v128): i32 {
  return i32x4.bitmask(f32x4.ge(low, least)) | (i32x4.bitmask(f32x4.ge(high, least)) << 4);
}

/**
 * Leaves in `Scratch.Least` the face of either core that the other is least behind: its normal from a to b,
 * and that depth. The first of equal faces wins. False if the depth is plainly below `least`.
 */
export function findShallowestFace(a: i32, b: i32, least: f64): bool {
  const coreA = load<i32>(a, Placed.Core);
  const coreB = load<i32>(b, Placed.Core);
  if (max(load<i32>(coreA, Convex.Count), load<i32>(coreB, Convex.Count)) > Sketch.Edges)
    return considerFaces(a, b, least);
  // A scale that f32 rounds to 0 would turn the sketch's infinite padding into NaN.
  if (load<f64>(a, Placed.Scale) * load<f64>(b, Placed.Scale) < LEAST_SCALES) return considerFaces(a, b, least);

  const cosA = splat(load<f64>(a, Placed.Cos));
  const sinA = splat(load<f64>(a, Placed.Sin));
  const cosB = splat(load<f64>(b, Placed.Cos));
  const sinB = splat(load<f64>(b, Placed.Sin));
  const scaleA = splat(load<f64>(a, Placed.Scale));
  const scaleB = splat(load<f64>(b, Placed.Scale));
  const dx = splat(load<f64>(b, Placed.X) - load<f64>(a, Placed.X));
  const dy = splat(load<f64>(b, Placed.Y) - load<f64>(a, Placed.Y));
  const cos = dot(cosA, sinA, cosB, sinB);
  const sin = cross(cosA, sinA, cosB, sinB);
  const sketchA = coreA + Convex.Sketched;
  const sketchB = coreB + Convex.Sketched;

  let x = dot(cosA, sinA, dx, dy);
  let y = cross(cosA, sinA, dx, dy);
  const lowA = Sketches.gaps(sketchA, sketchB, f32x4.mul(cos, scaleB), f32x4.mul(sin, scaleB), x, y, scaleA);
  const highA = Sketches.gaps(sketchA + 16, sketchB, f32x4.mul(cos, scaleB), f32x4.mul(sin, scaleB), x, y, scaleA);
  x = f32x4.neg(dot(cosB, sinB, dx, dy));
  y = cross(dx, dy, cosB, sinB);
  const back = f32x4.mul(f32x4.neg(sin), scaleA);
  const lowB = Sketches.gaps(sketchB, sketchA, f32x4.mul(cos, scaleA), back, x, y, scaleB);
  const highB = Sketches.gaps(sketchB + 16, sketchA, f32x4.mul(cos, scaleA), back, x, y, scaleB);

  const four = f32x4.pmax(f32x4.pmax(lowA, highA), f32x4.pmax(lowB, highB));
  const two = f32x4.pmax(four, v128.shuffle<f32>(four, four, 2, 3, 0, 1));
  const widest = f32x4.extract_lane(f32x4.pmax(two, v128.shuffle<f32>(two, two, 1, 0, 3, 2)), 0);
  const sizes =
    load<f64>(coreA, Convex.Reach) * load<f64>(a, Placed.Scale) +
    load<f64>(coreB, Convex.Reach) * load<f64>(b, Placed.Scale);
  const span = <f32>sizes + abs(f32x4.extract_lane(dx, 0)) + abs(f32x4.extract_lane(dy, 0));
  const worthy = widest - (span * SKETCH_ERROR + LEAST_ERROR);
  if (-(<f64>worthy) < least) return false;

  startFaces();
  const threshold = f32x4.splat(worthy);
  for (
    let lanes = lanesFrom(lowA, highA, threshold) | (lanesFrom(lowB, highB, threshold) << 8);
    lanes !== 0;
    lanes &= lanes - 1
  ) {
    const ofB = ctz(lanes) >= Sketch.Edges;
    const face = select(coreB, coreA, ofB) + Convex.Edges + (ctz(lanes) & 7) * Edge.Size;
    considerFace(select(b, a, ofB), select(a, b, ofB), face);
  }
  finishFaces(a);
  return true;
}

/** The least of mx × x + my × y over a core's vertices. */
function lowestVertex(core: i32, mx: f64, my: f64): f64 {
  const xs = f64x2.splat(mx);
  const ys = f64x2.splat(my);
  let edge = core + Convex.Edges;
  const end = edge + load<i32>(core, Convex.Count) * Edge.Size;
  let lowest = f64x2.splat(Number.POSITIVE_INFINITY);
  do {
    lowest = f64x2.pmin(lowest, f64x2.pmin(heightsOfTwo(edge, xs, ys), heightsOfTwo(edge + 2 * Edge.Size, xs, ys)));
    edge += 4 * Edge.Size;
  } while (edge < end);
  return f64x2.extract_lane(f64x2.pmin(lowest, v128.shuffle<f64>(lowest, lowest, 1, 0)), 0);
}

function heightsOfTwo(edge: i32, xs: v128, ys: v128): v128 {
  const first = v128.load(edge);
  const second = v128.load(edge, Edge.Size);
  return f64x2.add(
    f64x2.mul(xs, v128.shuffle<f64>(first, second, 0, 2)),
    f64x2.mul(ys, v128.shuffle<f64>(first, second, 1, 3)),
  );
}

/** Measures how far the core of `other` reaches behind a face of `owner`. */
function considerFace(owner: i32, other: i32, face: i32): void {
  const cos = f64At(owner + Placed.Cos);
  const sin = f64At(owner + Placed.Sin);
  const localX = f64At(face + Edge.NormalX);
  const localY = f64At(face + Edge.NormalY);
  const nx = cos * localX - sin * localY;
  const ny = sin * localX + cos * localY;
  const plane = f64At(owner + Placed.Scale) * (localX * f64At(face + Edge.X) + localY * f64At(face + Edge.Y));
  const offset =
    nx * (f64At(other + Placed.X) - f64At(owner + Placed.X)) + ny * (f64At(other + Placed.Y) - f64At(owner + Placed.Y));
  const otherCos = f64At(other + Placed.Cos);
  const otherSin = f64At(other + Placed.Sin);
  const lowest = lowestVertex(i32At(other + Placed.Core), otherCos * nx + otherSin * ny, otherCos * ny - otherSin * nx);
  const depth = plane - offset - lowest * f64At(other + Placed.Scale);
  if (depth < f64At(Scratch.Least + Axis.Depth)) {
    setF64(Scratch.Least + Axis.X, nx);
    setF64(Scratch.Least + Axis.Y, ny);
    setF64(Scratch.Least + Axis.Depth, depth);
    setI32(Head.FaceOwner, owner);
  }
}

function considerOwnFaces(owner: i32, other: i32, least: f64): bool {
  const end = edgesEnd(convexOf(owner));
  for (let face = firstEdge(convexOf(owner)); face < end; face += Edge.Size) {
    considerFace(owner, other, face);
    if (f64At(Scratch.Least + Axis.Depth) < least) return false;
  }
  return true;
}

/** Measures every face of both cores. False as soon as a depth is below `least`. */
function considerFaces(a: i32, b: i32, least: f64): bool {
  startFaces();
  if (!considerOwnFaces(a, b, least) || !considerOwnFaces(b, a, least)) return false;
  finishFaces(a);
  return true;
}
