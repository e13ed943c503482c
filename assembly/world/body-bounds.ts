// The `GridBox` of bodies, with SIMD. A `reach` is how far a body extends to -x, -y, +x and +y, as f32.

import { allocI32s, I32Array, StructArray } from "../core/arrays";
import { addressOf, demoteBoth, highHalves, interleaveHigh, interleaveLow, lowHalves, swapHalves } from "../core/simd";
import { release } from "../core/stack";
import { edgesOf, Hull, Quantized } from "../geometry/hull";
import { CenteredBox, Vec2 } from "../geometry/primitives";
import { Transform } from "../geometry/transform";
import { minInt } from "../math/math";
import { F32_ROTATION_MARGIN } from "../math/tolerances";
import { F32_MARGINS, UPPER_SIGNS } from "../spatial/hash/grid-boxes";
import { GridBox } from "../spatial/hash/hash";
import {
  centeredBoxColumn,
  centeredBoxOf,
  Flag,
  flagColumn,
  hasFlag,
  rowOf,
  scaleOf,
  shapeOf,
  storedHull,
  Traits,
  traitsOf,
  transformOf,
} from "./columns";

const BATCH: i32 = 256;
// Vectors are loaded from here, since the engine would rebuild a literal in every round of a loop.
const MAGNITUDES: usize = memory.data<u32>([0x7fffffff, 0x7fffffff, 0x7fffffff, 0x7fffffff], 16);

/** Two f64 as f32, twice over. */
function twice(pair: v128): v128 {
  const floats = f32x4.demote_f64x2_zero(pair);
  return lowHalves(floats, floats);
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Inlined {
  @inline static setBox(out: GridBox, position: Vec2, reach: v128, origin: v128): void {
    const center = twice(f64x2.sub(v128.load(addressOf(position)), origin));
    const sizes = f32x4.add(v128.and(center, v128.load(MAGNITUDES)), v128.and(reach, v128.load(MAGNITUDES)));
    const widened = f32x4.add(reach, f32x4.mul(sizes, v128.load(F32_MARGINS)));
    v128.store(addressOf(out), f32x4.sub(v128.xor(center, v128.load(UPPER_SIGNS)), widened));
  }

  @inline static boundUnrotated(out: GridBox, box: CenteredBox, origin: v128): void {
    Inlined.setBox(out, box, twice(v128.load(addressOf(box), offsetof<CenteredBox>("halfWidth"))), origin);
  }

  @inline static boundRotated(out: GridBox, id: i32, origin: v128): void {
    const transform = transformOf(id);
    const shape = shapeOf(id);
    const reach =
      shape >= 0 ? Inlined.hullReach(storedHull(shape), transform) : Inlined.boxReach(traitsOf(id), transform);
    Inlined.setBox(out, transform, f32x4.mul(reach, f32x4.splat(<f32>scaleOf(id))), origin);
  }

  @inline static hullReach(hull: Hull, transform: Transform): v128 {
    const turn = twice(v128.load(addressOf(transform), offsetof<Transform>("cos")));
    const cos = v128.shuffle<f32>(turn, turn, 0, 0, 0, 0);
    const sin = v128.shuffle<f32>(turn, turn, 1, 1, 1, 1);
    const xs0 = v128.load(addressOf(hull), Quantized.Xs);
    const ys0 = v128.load(addressOf(hull), Quantized.Ys);
    const xs1 = v128.load(addressOf(hull), Quantized.Xs + 16);
    const ys1 = v128.load(addressOf(hull), Quantized.Ys + 16);
    const x0 = f32x4.sub(f32x4.mul(cos, xs0), f32x4.mul(sin, ys0));
    const y0 = f32x4.add(f32x4.mul(sin, xs0), f32x4.mul(cos, ys0));
    const x1 = f32x4.sub(f32x4.mul(cos, xs1), f32x4.mul(sin, ys1));
    const y1 = f32x4.add(f32x4.mul(sin, xs1), f32x4.mul(cos, ys1));
    const lowXs = f32x4.pmin(x0, x1);
    const lowYs = f32x4.pmin(y0, y1);
    const highXs = f32x4.pmax(x0, x1);
    const highYs = f32x4.pmax(y0, y1);
    // Both are x, y, x, y.
    let low = f32x4.pmin(interleaveLow(lowXs, lowYs), interleaveHigh(lowXs, lowYs));
    let high = f32x4.pmax(interleaveLow(highXs, highYs), interleaveHigh(highXs, highYs));
    for (let i: i32 = Quantized.Edges; i < hull.count; i += 2) {
      const two = demoteBoth(v128.load(addressOf(edgesOf(hull)[i])), v128.load(addressOf(edgesOf(hull)[i + 1])));
      const across = f32x4.mul(interleaveLow(f32x4.neg(sin), sin), v128.shuffle<f32>(two, two, 1, 0, 3, 2));
      const turned = f32x4.add(f32x4.mul(cos, two), across);
      low = f32x4.pmin(low, turned);
      high = f32x4.pmax(high, turned);
    }
    low = f32x4.neg(low);
    const reach = f32x4.pmax(lowHalves(low, high), highHalves(low, high));
    return f32x4.add(reach, f32x4.splat(<f32>(hull.radius + F32_ROTATION_MARGIN * hull.extent)));
  }

  @inline static boxReach(traits: Traits, transform: Transform): v128 {
    const half = v128.load(addressOf(traits), offsetof<Traits>("halfWidth"));
    const along = f64x2.mul(half, f64x2.splat(Math.abs(transform.cos)));
    return twice(f64x2.add(along, f64x2.mul(swapHalves(half), f64x2.splat(Math.abs(transform.sin)))));
  }
}

export function boundBody(out: GridBox, id: i32, origin: Vec2): void {
  if (hasFlag(id, Flag.HasRotation)) Inlined.boundRotated(out, id, v128.load(addressOf(origin)));
  else Inlined.boundUnrotated(out, centeredBoxOf(id), v128.load(addressOf(origin)));
}

/** Bounds all the bodies as if unrotated, and then the rotated ones again. A mixed crowd would mispredict a branch. */
export function boundBodies(out: StructArray<GridBox>, ids: I32Array, count: i32, origin: Vec2): void {
  const from = v128.load(addressOf(origin));
  const boxes = centeredBoxColumn();
  const flags = flagColumn();
  const rotated = allocI32s(BATCH);
  for (let first = 0; first < count; first += BATCH) {
    let listed = 0;
    for (let i = first, end = minInt(first + BATCH, count); i < end; i++) {
      const row = rowOf(ids[i]);
      Inlined.boundUnrotated(out[i], boxes[row], from);
      rotated[listed] = i;
      listed += i32((flags[row] & Flag.HasRotation) !== 0);
    }
    for (let i = 0; i < listed; i++) Inlined.boundRotated(out[rotated[i]], ids[rotated[i]], from);
  }
  release(rotated);
}
