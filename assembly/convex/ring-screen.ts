// What low precision can tell of rings, with SIMD. A ring's eight lanes go counter-clockwise, and round again.

import { StructArray } from "../core/arrays";
import { addressOf, demoteBoth, swapHalves } from "../core/simd";
import { allocRecord, release } from "../core/stack";
import { Vec2 } from "../geometry/primitives";
import { FAR } from "../math/math";
import { CLEAR_TURN, F32_MARGIN, LEAST_RING_SIZE } from "../math/tolerances";
import { MOST_RING_VERTICES, Ring, Winding } from "./ring";

/**
 * With coordinates of up to S, rounded to f32, the normal of an edge of length L is off by at most 6 S / L roundings.
 * A gap is measured over up to 2.9 S. So it is off by less than S (1 + S / L) times this, which is 32 roundings.
 */
const GAP_ERROR: usize = memory.data<f32>([<f32>(8 * F32_MARGIN)]);

/** The byte offsets of the f32 columns of a ring, relative to some origin. Each has twelve entries. */
const enum Columns {
  Xs = 0,
  Ys = 48,
  Bytes = 96,
}

/** For each count from 3 to 8: twelve indices that go round and round. */
// biome-ignore format: one count to a row
const LAPS: usize = memory.data<u8>([
  0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 0, 0,
  0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 0, 0,
  0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 0,
  0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 0, 0,
  0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 0, 0,
  0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 0, 0,
]);

function evens(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 2, 4, 6);
}

function odds(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 1, 3, 5, 7);
}

/** The lanes of `low` from the second on, and then the first of `high`. */
function nextLanes(low: v128, high: v128): v128 {
  return v128.shuffle<f32>(low, high, 1, 2, 3, 4);
}

/** The greatest of a vector's lanes, in every lane. */
function greatestOf(four: v128): v128 {
  const two = f32x4.pmax(four, swapHalves(four));
  return f32x4.pmax(two, v128.shuffle<f32>(two, two, 1, 0, 3, 2));
}

/** The heights of a point along the outward normals of four edges, times their lengths. */
function heights(edgeXs: v128, edgeYs: v128, xs: v128, ys: v128): v128 {
  return f32x4.sub(f32x4.mul(edgeYs, xs), f32x4.mul(edgeXs, ys));
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Inlined {
  /** Vertices `index` and the next of a lap, as x, y, x, y. */
  @inline static twoVertices(first: i32, stride: i32, lap: i32, index: i32, origin: v128): v128 {
    const one = f64x2.sub(v128.load(first + stride * load<u8>(lap + index)), origin);
    return demoteBoth(one, f64x2.sub(v128.load(first + stride * load<u8>(lap + index + 1)), origin));
  }

  /** Writes the first ten entries of a ring's columns. Returns its largest coordinates in size, in any lanes. */
  @inline static writeColumns(out: i32, first: i32, stride: i32, count: i32, origin: v128): v128 {
    const lap = <i32>LAPS + (count - 3) * 12;
    const a = Inlined.twoVertices(first, stride, lap, 0, origin);
    const b = Inlined.twoVertices(first, stride, lap, 2, origin);
    const c = Inlined.twoVertices(first, stride, lap, 4, origin);
    const d = Inlined.twoVertices(first, stride, lap, 6, origin);
    const e = Inlined.twoVertices(first, stride, lap, 8, origin);
    v128.store(out, evens(a, b), Columns.Xs);
    v128.store(out, evens(c, d), Columns.Xs + 16);
    v128.store(out, evens(e, e), Columns.Xs + 32);
    v128.store(out, odds(a, b), Columns.Ys);
    v128.store(out, odds(c, d), Columns.Ys + 16);
    v128.store(out, odds(e, e), Columns.Ys + 32);
    return f32x4.pmax(f32x4.pmax(f32x4.abs(a), f32x4.abs(b)), f32x4.pmax(f32x4.abs(c), f32x4.abs(d)));
  }

  @inline static writeRing(out: i32, ring: Ring, origin: v128): v128 {
    const first = addressOf(ring.vertices[(ring.count - 1) & (ring.winding >> 1)]);
    return Inlined.writeColumns(out, first, ring.winding * <i32>offsetof<Vec2>(), ring.count, origin);
  }

  /** Of four edges, along the axis whose column is at `column`. */
  @inline static edges(column: i32): v128 {
    return f32x4.sub(nextLanes(v128.load(column), v128.load(column, 16)), v128.load(column));
  }

  /** Stores the most that four gaps can be, and returns the least. Both are times the size, which spares a division. */
  @inline static gaps(outMost: i32, faces: i32, xs: v128, ys: v128, lowest: v128, size: v128): v128 {
    const perLength = f32x4.div(size, f32x4.sqrt(f32x4.add(f32x4.mul(xs, xs), f32x4.mul(ys, ys))));
    const own = heights(xs, ys, v128.load(faces, Columns.Xs), v128.load(faces, Columns.Ys));
    const gaps = f32x4.mul(f32x4.sub(lowest, own), perLength);
    const error = f32x4.mul(f32x4.mul(size, size), v128.load32_splat(GAP_ERROR));
    const doubts = f32x4.add(error, f32x4.mul(error, perLength));
    v128.store(outMost, f32x4.add(gaps, doubts));
    return f32x4.sub(gaps, doubts);
  }

  /**
   * Raises `widest` to the least that the gaps from eight faces to another ring can be, and stores the most. An edge
   * that rounding has left no length has NaN for its gap, which `pmax` passes over.
   */
  @inline static widen(widest: v128, outMost: i32, faces: i32, other: i32, size: v128): v128 {
    const lowXs = Inlined.edges(faces + Columns.Xs);
    const lowYs = Inlined.edges(faces + Columns.Ys);
    const highXs = Inlined.edges(faces + Columns.Xs + 16);
    const highYs = Inlined.edges(faces + Columns.Ys + 16);
    let low = heights(lowXs, lowYs, v128.load32_splat(other, Columns.Xs), v128.load32_splat(other, Columns.Ys));
    let high = heights(highXs, highYs, v128.load32_splat(other, Columns.Xs), v128.load32_splat(other, Columns.Ys));
    for (let vertex = other + 4; vertex < other + 4 * MOST_RING_VERTICES; vertex += 4) {
      const x = v128.load32_splat(vertex, Columns.Xs);
      const y = v128.load32_splat(vertex, Columns.Ys);
      low = f32x4.pmin(low, heights(lowXs, lowYs, x, y));
      high = f32x4.pmin(high, heights(highXs, highYs, x, y));
    }
    const lowGaps = Inlined.gaps(outMost, faces, lowXs, lowYs, low, size);
    return f32x4.pmax(f32x4.pmax(widest, lowGaps), Inlined.gaps(outMost + 16, faces + 16, highXs, highYs, high, size));
  }
}

/** The `Winding` of any `count` vertices. In doubt, a ring counts as not plain. */
export function windingOf(vertices: StructArray<Vec2>, count: i32): Winding {
  if (count < 3 || count > MOST_RING_VERTICES) return Winding.NotPlain;
  const record = allocRecord<Vec2>(Columns.Bytes);
  const columns = addressOf(record);
  const first = addressOf(vertices);
  const size = greatestOf(Inlined.writeColumns(columns, first, <i32>offsetof<Vec2>(), count, v128.load(first)));
  const lowXs = Inlined.edges(columns + Columns.Xs);
  const lowYs = Inlined.edges(columns + Columns.Ys);
  const highXs = Inlined.edges(columns + Columns.Xs + 16);
  const highYs = Inlined.edges(columns + Columns.Ys + 16);
  const lastXs = v128.load(columns, Columns.Xs + 32);
  const lastYs = v128.load(columns, Columns.Ys + 32);
  release(record);
  const nextHighXs = nextLanes(highXs, f32x4.sub(nextLanes(lastXs, lastXs), lastXs));
  const nextHighYs = nextLanes(highYs, f32x4.sub(nextLanes(lastYs, lastYs), lastYs));
  const lowTurns = f32x4.sub(f32x4.mul(lowXs, nextLanes(lowYs, highYs)), f32x4.mul(lowYs, nextLanes(lowXs, highXs)));
  const highTurns = f32x4.sub(f32x4.mul(highXs, nextHighYs), f32x4.mul(highYs, nextHighXs));
  const clear = f32x4.mul(f32x4.mul(size, size), f32x4.splat(<f32>CLEAR_TURN));
  const isLeft = i32x4.bitmask(f32x4.gt(f32x4.pmin(lowTurns, highTurns), clear)) === 15;
  const isRight = i32x4.bitmask(f32x4.lt(f32x4.pmax(lowTurns, highTurns), f32x4.neg(clear))) === 15;
  // Going round once, the edges change between rising and falling just twice.
  const falling = i32x4.bitmask(lowYs) | (i32x4.bitmask(highYs) << 4);
  const changes = popcnt((falling ^ ((falling >> 1) | ((falling & 1) << 7))) & ((1 << count) - 1));
  const isSound = i32(changes === 2) & i32(f32x4.extract_lane(size, 0) > <f32>LEAST_RING_SIZE);
  return (i32(isLeft) - i32(isRight)) & -isSound;
}

/** For `measureRingFaces`: a bit for each face that could be the shallowest. None if the two are plainly apart. */
export function screenRingFaces(two: StructArray<Ring>): i32 {
  const record = allocRecord<Vec2>(2 * Columns.Bytes + 64);
  const a = addressOf(record);
  const b = a + Columns.Bytes;
  const most = b + Columns.Bytes;
  const origin = v128.load(addressOf(two[0].vertices));
  const size = greatestOf(f32x4.pmax(Inlined.writeRing(a, two[0], origin), Inlined.writeRing(b, two[1], origin)));
  const widestOfA = Inlined.widen(f32x4.splat(<f32>-FAR), most, a, b, size);
  if (v128.any_true(f32x4.gt(widestOfA, f32x4.splat(0)))) {
    release(record);
    return 0;
  }
  const widest = greatestOf(Inlined.widen(widestOfA, most + 32, b, a, size));
  const ruledOut = i8x16.narrow_i16x8_s(
    i16x8.narrow_i32x4_s(f32x4.lt(v128.load(most), widest), f32x4.lt(v128.load(most, 16), widest)),
    i16x8.narrow_i32x4_s(f32x4.lt(v128.load(most, 32), widest), f32x4.lt(v128.load(most, 48), widest)),
  );
  release(record);
  const faces = ((1 << two[0].count) - 1) | (((1 << two[1].count) - 1) << 8);
  return faces & ~i8x16.bitmask(ruledOut) & -i32(f32x4.extract_lane(widest, 0) <= 0);
}
