// The separating axis test for cores of up to eight edges. A screen judges all sixteen faces of a pair in 16-bit
// fixed point, and only those that could be the shallowest are measured in f64, with the arithmetic of `scanFaces`.
//
// A sketch holds vertices in units of 1 / ONE of its core's reach. The screen takes each pair's span, the sum of
// its reaches and offsets, as `SPAN`. A gap then comes out in units of 2 / (ONE × SPAN) of the span.

import { Bout, Convex, Edge, Scratch, Side, Sketch } from "../layout";
import { ROUNDER } from "../math/angles";
import { FAR, LEAST_LENGTH } from "../math/precision";
import { depthAt, setResult } from "../narrow/chunk";
import { edgeCount, firstEdge, normalX, normalY, vertexX, vertexY } from "../shape/convex";
import { f64At, i32At, setF64 } from "./memory";

const ONE: f64 = 32767;
const SPAN: f64 = 32000;
/** The roundings of one gap come to less than 7 × ONE, and two gaps are compared. */
const DOUBT: i32 = 14 * 32767;
/** In the upper half of an offset, this sinks a padding face's gap far below that of the face it repeats. */
const PADDING: i32 = 4096 << 16;

// Vectors are loaded from here, since the engine would rebuild a literal in every round of a loop.
const ODD_SIGNS: usize = memory.data<u32>([0, 0x80000000, 0, 0x80000000], 16);
/** Adding these rounds a number to an integer, in the low bits. The f64 also sets the upper i16 to 4096. */
const ROUNDERS: usize = memory.data<f32>([12582912, 12582912, 12582912, 12582912], 16);
const WIDE_ROUNDERS: usize = memory.data<f64>([ROUNDER + PADDING, ROUNDER + PADDING], 16);
const DOUBTS: usize = memory.data<i32>([DOUBT, DOUBT, DOUBT, DOUBT], 16);
const BOX_NORMALS: usize = memory.data<i16>([32767, 0, 0, 32767, -32767, 0, 0, -32767], 16);

/** Two numbers of at most ONE in size, as i16. */
function packed(low: f64, high: f64): i32 {
  return (<i32>reinterpret<i64>(low + ROUNDER) & 0xffff) | ((<i32>reinterpret<i64>(high + ROUNDER)) << 16);
}

/** Writes the sketch of a record that has its edges and its reach. */
export function sketchCore(convex: i32): void {
  const perReach = ONE / (f64At(convex + Convex.Reach) + LEAST_LENGTH);
  for (let i = 0; i < Sketch.Edges; i++) {
    const edge = firstEdge(convex) + min(i, edgeCount(convex) - 1) * Edge.Size;
    const lane = convex + Convex.Sketched + i * 4;
    const x = vertexX(edge) * perReach;
    const y = vertexY(edge) * perReach;
    store<f32>(lane, <f32>vertexX(edge), Sketch.X);
    store<f32>(lane, <f32>vertexY(edge), Sketch.Y);
    store<i32>(lane, packed(x, y), Sketch.Vertices);
    store<i32>(lane, packed(ONE * normalX(edge), ONE * normalY(edge)), Sketch.Normals);
    store<i32>(lane, packed(ONE * normalY(edge), -ONE * normalX(edge)), Sketch.Tangents);
    const offset = packed(0.5 * (normalX(edge) * x + normalY(edge) * y), 0);
    store<i32>(lane, i < edgeCount(convex) ? offset : offset | PADDING, Sketch.Offsets);
  }
}

/** `sketchCore` for the record of `writeBox`, less the f32 columns, which only the bounds of a stored shape need. */
export function sketchBox(convex: i32, halfWidth: f64, halfHeight: f64): void {
  const perReach = ONE / (f64At(convex + Convex.Reach) + LEAST_LENGTH);
  const half = i32x4.splat(packed(halfWidth * perReach, halfHeight * perReach));
  const vertices = i16x8.mul(half, i16x8(1, -1, 1, 1, -1, 1, -1, -1));
  const normals = v128.load(BOX_NORMALS);
  const offsets = i32x4.shr_u(i32x4.dot_i16x8_s(vertices, normals), 16);
  for (let side = 0; side < 2; side++) {
    const sketch = convex + Convex.Sketched + side * 16;
    v128.store(sketch, vertices, Sketch.Vertices);
    v128.store(sketch, normals, Sketch.Normals);
    v128.store(sketch, v128.shuffle<i32>(normals, normals, 3, 0, 1, 2), Sketch.Tangents);
    v128.store(sketch, v128.or(offsets, i32x4.splat(side * PADDING)), Sketch.Offsets);
  }
}

function lowerOfTwo(normals: v128, vertices: i32): v128 {
  return i32x4.min_s(
    i32x4.dot_i16x8_s(normals, v128.load32_splat(vertices, Convex.Sketched + Sketch.Vertices)),
    i32x4.dot_i16x8_s(normals, v128.load32_splat(vertices, Convex.Sketched + Sketch.Vertices + 4)),
  );
}

function heightsOfTwo(edge: i32, xs: v128, ys: v128): v128 {
  const first = v128.load(edge);
  const second = v128.load(edge, Edge.Size);
  return f64x2.add(
    f64x2.mul(xs, v128.shuffle<f64>(first, second, 0, 2)),
    f64x2.mul(ys, v128.shuffle<f64>(first, second, 1, 3)),
  );
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Inlined {
  /** Two f64 vectors in the axes of a side, as i16 pairs: the first twice, then the second twice. */
  @inline static local(side: i32, first: v128, second: v128): v128 {
    const both = v128.shuffle<f64>(f32x4.demote_f64x2_zero(first), f32x4.demote_f64x2_zero(second), 0, 2);
    const turn = f32x4.demote_f64x2_zero(v128.load(side));
    const sines = v128.xor(v128.shuffle<f32>(turn, turn, 1, 1, 1, 1), v128.load(ODD_SIGNS));
    const turned = f32x4.add(
      f32x4.mul(both, v128.shuffle<f32>(turn, turn, 0, 0, 0, 0)),
      f32x4.mul(v128.shuffle<f32>(both, both, 1, 0, 3, 2), sines),
    );
    const whole = f32x4.add(turned, v128.load(ROUNDERS));
    return v128.shuffle<i16>(whole, whole, 0, 2, 0, 2, 4, 6, 4, 6);
  }

  /** The gaps from four faces to the other core. */
  @inline static gaps(faces: i32, other: i32, side: i32, reach: v128): v128 {
    const axis = v128.load32_splat(side + Side.OtherPose);
    const normals = v128.load(faces, Convex.Sketched + Sketch.Normals);
    const xs = i32x4.shr_u(i32x4.dot_i16x8_s(normals, axis), 16);
    const ys = i32x4.dot_i16x8_s(v128.load(faces, Convex.Sketched + Sketch.Tangents), axis);
    const turned = v128.shuffle<i16>(xs, ys, 0, 9, 2, 11, 4, 13, 6, 15);
    const lowest = i32x4.min_s(
      i32x4.min_s(lowerOfTwo(turned, other), lowerOfTwo(turned, other + 8)),
      i32x4.min_s(lowerOfTwo(turned, other + 16), lowerOfTwo(turned, other + 24)),
    );
    return i32x4.sub(
      i32x4.add(lowest, i32x4.dot_i16x8_s(normals, v128.load32_splat(side + Side.OtherPose + 8))),
      i32x4.dot_i16x8_s(v128.load(faces, Convex.Sketched + Sketch.Offsets), reach),
    );
  }

  /** Puts a pair in fixed point. */
  @inline static prepare(bout: i32): void {
    const sideA = bout + Bout.A;
    const sideB = bout + Bout.B;
    const a = i32At(sideA + Side.Core);
    const b = i32At(sideB + Side.Core);
    const reaches = f64x2.mul(
      v128.load64_lane(b, v128.load64_zero(a, Convex.Reach), 1, Convex.Reach),
      v128.load64_lane(sideB, v128.load64_zero(sideA, Side.Scale), 1, Side.Scale),
    );
    const halves = f64x2.add(reaches, f64x2.abs(v128.load(bout)));
    const perSpan = f64x2.div(f64x2.splat(SPAN), f64x2.add(halves, v128.shuffle<f64>(halves, halves, 1, 0)));
    const shares = f64x2.mul(reaches, perSpan);
    const offset = f64x2.mul(v128.load(bout), f64x2.mul(perSpan, f64x2.splat(0.5)));
    const axisA = f64x2.mul(v128.load(sideA), v128.shuffle<f64>(shares, shares, 0, 0));
    const axisB = f64x2.mul(v128.load(sideB), v128.shuffle<f64>(shares, shares, 1, 1));
    v128.store(sideA, Inlined.local(sideA, axisB, offset), Side.OtherPose);
    v128.store(sideB, Inlined.local(sideB, axisA, f64x2.neg(offset)), Side.OtherPose);
    v128.store(bout, f64x2.add(shares, v128.load(WIDE_ROUNDERS)), Bout.Reaches);
    const rim = f64At(bout + Bout.Radius) * f64x2.extract_lane(perSpan, 0) * (0.5 * ONE);
    store<i32>(bout, <i32>reinterpret<i64>(rim + ROUNDER), Bout.Rim);
  }

  /** A bit for each face worth measuring, those of b from bit 8 on. None if the pair is plainly apart. */
  @inline static screen(bout: i32): i32 {
    const a = i32At(bout + Bout.A + Side.Core);
    const b = i32At(bout + Bout.B + Side.Core);
    const reachA = v128.load32_splat(bout + Bout.Reaches);
    const lowA = Inlined.gaps(a, b, bout + Bout.A, reachA);
    const highA = Inlined.gaps(a + 16, b, bout + Bout.A, reachA);
    // A store keeps the engine from starting on all four at once, and running out of registers.
    v128.store(bout, i32x4.max_s(lowA, highA), Bout.A + Side.OtherPose);
    const reachB = v128.load32_splat(bout + Bout.Reaches + 8);
    const lowB = Inlined.gaps(b, a, bout + Bout.B, reachB);
    const highB = Inlined.gaps(b + 16, a, bout + Bout.B, reachB);

    const four = i32x4.max_s(i32x4.max_s(lowA, highA), i32x4.max_s(lowB, highB));
    const two = i32x4.max_s(four, v128.shuffle<i32>(four, four, 2, 3, 0, 1));
    const worthy = i32x4.sub(i32x4.max_s(two, v128.shuffle<i32>(two, two, 1, 0, 3, 2)), v128.load(DOUBTS));
    const faces = i8x16.narrow_i16x8_s(
      i16x8.narrow_i32x4_s(i32x4.gt_s(lowA, worthy), i32x4.gt_s(highA, worthy)),
      i16x8.narrow_i32x4_s(i32x4.gt_s(lowB, worthy), i32x4.gt_s(highB, worthy)),
    );
    return i8x16.bitmask(faces) & -i32(i32x4.extract_lane(worthy, 0) <= i32At(bout + Bout.Rim));
  }

  /** Keeps a face as the bout's result, if it is the shallowest so far. */
  @inline static measure(bout: i32, lane: i32): void {
    const side = bout + Bout.A + (lane >> 3) * Side.Size;
    const otherSide = bout + Bout.B - (lane >> 3) * Side.Size;
    const other = i32At(otherSide + Side.Core);
    const face = firstEdge(i32At(side + Side.Core)) + (lane & 7) * Edge.Size;
    const sign = <f64>(1 - 2 * (lane >> 3));
    const ownCos = f64At(side + Side.Cos);
    const ownSin = f64At(side + Side.Sin);
    const otherCos = f64At(otherSide + Side.Cos);
    const otherSin = f64At(otherSide + Side.Sin);
    const cos = (ownCos * otherCos + ownSin * otherSin) * f64At(otherSide + Side.Scale);
    const sin = (ownCos * otherSin - ownSin * otherCos) * f64At(otherSide + Side.Scale);
    const nx = normalX(face);
    const ny = normalY(face);
    const xs = f64x2.splat(cos * nx + sin * ny);
    const ys = f64x2.splat(cos * ny - sin * nx);
    // The last four edges may be the first four again.
    const back = firstEdge(other) + ((edgeCount(other) - 1) & 4) * Edge.Size;
    const lower = f64x2.pmin(
      f64x2.pmin(heightsOfTwo(firstEdge(other), xs, ys), heightsOfTwo(firstEdge(other) + 2 * Edge.Size, xs, ys)),
      f64x2.pmin(heightsOfTwo(back, xs, ys), heightsOfTwo(back + 2 * Edge.Size, xs, ys)),
    );
    const lowest = f64x2.extract_lane(f64x2.pmin(lower, v128.shuffle<f64>(lower, lower, 1, 0)), 0);
    const dx = sign * f64At(bout + Bout.OffsetX);
    const dy = sign * f64At(bout + Bout.OffsetY);
    const scale = f64At(side + Side.Scale);
    const behind =
      nx * (scale * vertexX(face) - (ownCos * dx + ownSin * dy)) +
      ny * (scale * vertexY(face) - (ownCos * dy - ownSin * dx));
    const position = i32At(bout + Bout.Position);
    if (behind - lowest < f64At(depthAt(position)))
      setResult(position, sign * (ownCos * nx - ownSin * ny), sign * (ownSin * nx + ownCos * ny), behind - lowest);
  }
}

/** `scanFaces` for a run of bouts. The loops are short and ignore whether a pair touches, so the processor overlaps pairs. */
export function settleBouts(first: i32, end: i32): void {
  for (let bout = first; bout < end; bout += Bout.Size) Inlined.prepare(bout);
  let listed: i32 = Scratch.Screened;
  for (let bout = first; bout < end; bout += Bout.Size) {
    const faces = Inlined.screen(bout);
    setF64(depthAt(i32At(bout + Bout.Position)), -FAR);
    store<i32>(listed, bout);
    store<i32>(listed, faces, 4);
    listed += i32(faces !== 0) << 3;
  }
  for (let at: i32 = Scratch.Screened; at < listed; at += 8) {
    const bout = load<i32>(at);
    setF64(depthAt(i32At(bout + Bout.Position)), FAR);
    for (let faces = load<i32>(at, 4); faces !== 0; faces &= faces - 1) Inlined.measure(bout, ctz(faces));
  }
}
