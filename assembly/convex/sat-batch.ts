// The separating axis test for hulls of up to eight edges. A screen judges all sixteen faces of a pair in 16-bit
// fixed point, and only those that could be the shallowest are measured in f64, with the arithmetic of sat.ts.

import { allocStructs, StructArray } from "../core/arrays";
import { addressOf, demoteBoth, highHalves, lowHalves, swapHalves } from "../core/simd";
import { release } from "../core/stack";
import { Edge, edgesOf, Hull, PlacedHull, Quantized } from "../geometry/hull";
import { setAxis } from "../geometry/primitives";
import { FILLER_PENALTY, FIXED_ONE } from "../geometry/quantize";
import { rotateX, rotateY, Transform, toLocalX, toLocalY } from "../geometry/transform";
import { F32_ROUNDER, F64_ROUNDER, FAR } from "../math/math";
import { SAT_BATCH_SIZE, SatPair } from "./sat";

/** A pair's span, the sum of its two extents and of its offsets in x and y, is scaled to this. */
const SPAN: f64 = 32000;

// The error of the screen.
//
// Write F for FIXED_ONE. As shares of the span, let the extent of the face's hull be α, that of the other β, and
// |dx| + |dy| be δ, so α + β + δ = 1. The gap from a face to the other core is computed as
//
//     min over vertices (T · V)  +  N · P  −  O × R
//
// in units of which the span has SPAN × F / 2. N is the face's normal, O half its distance from its own origin, and V a
// vertex of the other hull, all scaled by F. R is α × SPAN. P is half the other's position, and A its rotation times β,
// both in the face's frame and scaled by SPAN. T = (N turned by A) >> 16 is the normal in the other's frame.
//
// Each input is rounded by at most ½. A unit vector's parts sum to at most √2. An extent is a largest coordinate, so
// V's parts sum to at most 2 F, and |V| ≤ √2 F. SPAN < F. So, in multiples of F, the gap is off by at most:
//
//     T, whose two parts each lose 1 in the shift, 0.36 to A and 0.35 β to N     2.72 + 0.70 β
//     the shift dividing by 65536, where 2 F is meant                                   0.70 β
//     V, against |T|                                                                    0.36 β
//     P, against |N|, and N against |P|                                          0.71 + 0.36 δ
//     R, against |O|, and O against R. A box's O is off by up to 1.75            0.36 + 1.75 α
//
// That comes to under 3.8 + 1.8 (α + β + δ) = 5.6. The f32 steps on the way to A and P add less than 0.2, and the rest
// of the 7 is headroom.
const GAP_ERROR: i32 = 7 * <i32>FIXED_ONE;
/** The truly widest gap may have come out too narrow, and the seemingly widest too wide. */
const DOUBT: i32 = 2 * GAP_ERROR;

// Vectors are loaded from here, since the engine would rebuild a literal in every round of a loop.
const ODD_SIGNS: usize = memory.data<u32>([0, 0x80000000, 0, 0x80000000], 16);
const ROUNDERS: usize = memory.data<f32>([<f32>F32_ROUNDER, <f32>F32_ROUNDER, <f32>F32_ROUNDER, <f32>F32_ROUNDER], 16);
/** These also set the upper i16, which a filler's penalty is multiplied by. */
const WIDE_ROUNDERS: usize = memory.data<f64>([F64_ROUNDER + FILLER_PENALTY, F64_ROUNDER + FILLER_PENALTY], 16);
const DOUBTS: usize = memory.data<i32>([DOUBT, DOUBT, DOUBT, DOUBT], 16);

/** A pair in fixed point. */
@unmanaged
class QuantizedPair {
  /** A and P, as pairs of i16 that lie 8 bytes apart. */
  bSeenFromA: v128;
  aSeenFromB: v128;
  /** R of a and of b, 8 bytes apart. */
  extents: v128;
  /** The sum of the radii, in the units of a gap. */
  radius: i32;
  hullA: Hull;
  hullB: Hull;
  padding: i32;
}

/** A pair that the screen could not rule out, with a bit for each face to measure. Those of b start at bit 8. */
@unmanaged
class Survivor {
  pair: SatPair;
  faces: i32;
}

function rotationOf(placed: PlacedHull): v128 {
  return v128.load(addressOf(placed), offsetof<Transform>("cos"));
}

function lowerOfTwo(normals: v128, vertices: i32): v128 {
  return i32x4.min_s(
    i32x4.dot_i16x8_s(normals, v128.load32_splat(vertices, Quantized.Vertices)),
    i32x4.dot_i16x8_s(normals, v128.load32_splat(vertices, Quantized.Vertices + 4)),
  );
}

function heightsOfTwo(edge: i32, xs: v128, ys: v128): v128 {
  const first = v128.load(edge);
  const second = v128.load(edge, offsetof<Edge>());
  return f64x2.add(f64x2.mul(xs, lowHalves(first, second)), f64x2.mul(ys, highHalves(first, second)));
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Inlined {
  /** Two f64 vectors in a hull's axes, as pairs of i16: the first twice, then the second twice. */
  @inline static seenFrom(placed: PlacedHull, first: v128, second: v128): v128 {
    const both = demoteBoth(first, second);
    const turn = f32x4.demote_f64x2_zero(rotationOf(placed));
    const sines = v128.xor(v128.shuffle<f32>(turn, turn, 1, 1, 1, 1), v128.load(ODD_SIGNS));
    const turned = f32x4.add(
      f32x4.mul(both, v128.shuffle<f32>(turn, turn, 0, 0, 0, 0)),
      f32x4.mul(v128.shuffle<f32>(both, both, 1, 0, 3, 2), sines),
    );
    const whole = f32x4.add(turned, v128.load(ROUNDERS));
    return v128.shuffle<i16>(whole, whole, 0, 2, 0, 2, 4, 6, 4, 6);
  }

  @inline static quantize(out: QuantizedPair, a: PlacedHull, b: PlacedHull): void {
    const extents = f64x2(a.hull.extent * a.scale, b.hull.extent * b.scale);
    const offset = f64x2.sub(v128.load(addressOf(b)), v128.load(addressOf(a)));
    const halves = f64x2.add(extents, f64x2.abs(offset));
    const perUnit = f64x2.div(f64x2.splat(SPAN), f64x2.add(halves, swapHalves(halves)));
    const shares = f64x2.mul(extents, perUnit);
    const position = f64x2.mul(offset, f64x2.mul(perUnit, f64x2.splat(0.5)));
    const axisA = f64x2.mul(rotationOf(a), lowHalves(shares, shares));
    const axisB = f64x2.mul(rotationOf(b), highHalves(shares, shares));
    out.bSeenFromA = Inlined.seenFrom(a, axisB, position);
    out.aSeenFromB = Inlined.seenFrom(b, axisA, f64x2.neg(position));
    out.extents = f64x2.add(shares, v128.load(WIDE_ROUNDERS));
    const radius = (a.radius + b.radius) * f64x2.extract_lane(perUnit, 0) * (0.5 * FIXED_ONE);
    out.radius = <i32>reinterpret<i64>(radius + F64_ROUNDER);
    out.hullA = a.hull;
    out.hullB = b.hull;
  }

  /** The gaps from four faces to the other core. `pose` is the address of the other's A and P. */
  @inline static gaps(faces: i32, other: i32, pose: i32, extent: v128): v128 {
    const axis = v128.load32_splat(pose);
    const normals = v128.load(faces, Quantized.Normals);
    const xs = i32x4.shr_u(i32x4.dot_i16x8_s(normals, axis), 16);
    const ys = i32x4.dot_i16x8_s(v128.load(faces, Quantized.Tangents), axis);
    const turned = v128.shuffle<i16>(xs, ys, 0, 9, 2, 11, 4, 13, 6, 15);
    const lowest = i32x4.min_s(
      i32x4.min_s(lowerOfTwo(turned, other), lowerOfTwo(turned, other + 8)),
      i32x4.min_s(lowerOfTwo(turned, other + 16), lowerOfTwo(turned, other + 24)),
    );
    return i32x4.sub(
      i32x4.add(lowest, i32x4.dot_i16x8_s(normals, v128.load32_splat(pose + 8))),
      i32x4.dot_i16x8_s(v128.load(faces, Quantized.Offsets), extent),
    );
  }

  /** A bit for each face worth measuring. None if the pair is plainly apart. */
  @inline static screen(pair: QuantizedPair): i32 {
    const a = addressOf(pair.hullA);
    const b = addressOf(pair.hullB);
    const poseOfB = addressOf(pair) + <i32>offsetof<QuantizedPair>("bSeenFromA");
    const poseOfA = addressOf(pair) + <i32>offsetof<QuantizedPair>("aSeenFromB");
    const extentA = v128.load32_splat(addressOf(pair), offsetof<QuantizedPair>("extents"));
    const lowA = Inlined.gaps(a, b, poseOfB, extentA);
    const highA = Inlined.gaps(a + 16, b, poseOfB, extentA);
    // A store keeps the engine from starting on all four at once, and running out of registers.
    v128.store(poseOfB, i32x4.max_s(lowA, highA));
    const extentB = v128.load32_splat(addressOf(pair), offsetof<QuantizedPair>("extents") + 8);
    const lowB = Inlined.gaps(b, a, poseOfA, extentB);
    const highB = Inlined.gaps(b + 16, a, poseOfA, extentB);

    const four = i32x4.max_s(i32x4.max_s(lowA, highA), i32x4.max_s(lowB, highB));
    const two = i32x4.max_s(four, v128.shuffle<i32>(four, four, 2, 3, 0, 1));
    const worthy = i32x4.sub(i32x4.max_s(two, v128.shuffle<i32>(two, two, 1, 0, 3, 2)), v128.load(DOUBTS));
    const faces = i8x16.narrow_i16x8_s(
      i16x8.narrow_i32x4_s(i32x4.gt_s(lowA, worthy), i32x4.gt_s(highA, worthy)),
      i16x8.narrow_i32x4_s(i32x4.gt_s(lowB, worthy), i32x4.gt_s(highB, worthy)),
    );
    return i8x16.bitmask(faces) & -i32(i32x4.extract_lane(worthy, 0) <= pair.radius);
  }

  /** Keeps a face as the pair's answer, if it is the shallowest so far. */
  @inline static measure(pair: SatPair, bit: i32): void {
    const own = select<PlacedHull>(pair.a, pair.b, bit < Quantized.Edges);
    const other = select<PlacedHull>(pair.b, pair.a, bit < Quantized.Edges);
    const face = edgesOf(own.hull)[bit & 7];
    const cos = (own.cos * other.cos + own.sin * other.sin) * other.scale;
    const sin = (own.cos * other.sin - own.sin * other.cos) * other.scale;
    const nx = face.normalX;
    const ny = face.normalY;
    const xs = f64x2.splat(cos * nx + sin * ny);
    const ys = f64x2.splat(cos * ny - sin * nx);
    // The last four edges may be the first four again.
    const front = addressOf(edgesOf(other.hull));
    const back = addressOf(edgesOf(other.hull)[(other.hull.count - 1) & 4]);
    const twoEdges = 2 * <i32>offsetof<Edge>();
    const lower = f64x2.pmin(
      f64x2.pmin(heightsOfTwo(front, xs, ys), heightsOfTwo(front + twoEdges, xs, ys)),
      f64x2.pmin(heightsOfTwo(back, xs, ys), heightsOfTwo(back + twoEdges, xs, ys)),
    );
    const lowest = f64x2.extract_lane(f64x2.pmin(lower, swapHalves(lower)), 0);
    const originDepth =
      nx * (own.scale * face.x - toLocalX(own, other.x, other.y)) +
      ny * (own.scale * face.y - toLocalY(own, other.x, other.y));
    const sign = <f64>(1 - 2 * (bit >> 3));
    if (originDepth - lowest < pair.out.depth)
      setAxis(pair.out, sign * rotateX(own, nx, ny), sign * rotateY(own, nx, ny), originDepth - lowest);
  }
}

/**
 * `findMinPenetrationAxis` into each pair's own `out`, except that a pair which is plainly apart may get only a depth,
 * of `-FAR`. There are at most `SAT_BATCH_SIZE` pairs, filled by `setSatPair`, whose hulls have at most eight edges.
 * The loops are short and ignore whether a pair touches, so the processor overlaps pairs.
 */
export function findMinPenetrationAxes(pairs: StructArray<SatPair>, count: i32): void {
  assert(count <= SAT_BATCH_SIZE, "a batch is within its size");
  const survivors = allocStructs<Survivor>(SAT_BATCH_SIZE);
  const quantized = allocStructs<QuantizedPair>(count);
  for (let i = 0; i < count; i++) Inlined.quantize(quantized[i], pairs[i].a, pairs[i].b);
  let survivorCount = 0;
  for (let i = 0; i < count; i++) {
    const faces = Inlined.screen(quantized[i]);
    pairs[i].out.depth = -FAR;
    survivors[survivorCount].pair = pairs[i];
    survivors[survivorCount].faces = faces;
    survivorCount += i32(faces !== 0);
  }
  for (let i = 0; i < survivorCount; i++) {
    const pair = survivors[i].pair;
    pair.out.depth = FAR;
    for (let faces = survivors[i].faces; faces !== 0; faces &= faces - 1) Inlined.measure(pair, ctz(faces));
  }
  release(survivors);
}
