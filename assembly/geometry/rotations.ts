// `setRotation`, two angles to a vector, with the same arithmetic.

import { F64Array, PointerArray } from "../core/arrays";
import { addressOf, highHalves, lowHalves } from "../core/simd";
import { F64_ROUNDER, minInt } from "../math/math";
import { QUARTER_HIGH, QUARTER_LOW, QUARTER_MIDDLE, QUARTERS_PER_RADIAN } from "../math/trigonometry";
import { Transform } from "./transform";

const REDUCTION: usize = memory.data<f64>([
  QUARTERS_PER_RADIAN,
  F64_ROUNDER,
  QUARTER_HIGH,
  QUARTER_MIDDLE,
  QUARTER_LOW,
  1,
]);
// biome-ignore format: four terms to a row
const SINE: usize = memory.data<f64>([
  -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362880.0,
  -1.0 / 39916800.0, 1.0 / 6227020800.0, -1.0 / 1307674368000.0, 0,
]);
// biome-ignore format: four terms to a row
const COSINE: usize = memory.data<f64>([
  -0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40320.0,
  -1.0 / 3628800.0, 1.0 / 479001600.0, -1.0 / 87178291200.0, 1.0 / 20922789888000.0,
]);

function linear(terms: usize, x2: v128): v128 {
  return f64x2.add(v128.load64_splat(terms), f64x2.mul(x2, v128.load64_splat(terms + 8)));
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Series {
  @inline static at(terms: usize, x2: v128): v128 {
    const x4 = f64x2.mul(x2, x2);
    const low = f64x2.add(linear(terms, x2), f64x2.mul(x4, linear(terms + 16, x2)));
    const high = f64x2.add(linear(terms + 32, x2), f64x2.mul(x4, linear(terms + 48, x2)));
    return f64x2.add(low, f64x2.mul(f64x2.mul(x4, x4), high));
  }
}

/** Gives each transform the rotation of its angle. The angles have been through `wrapAngle`. */
export function setRotations(outs: PointerArray<Transform>, angles: F64Array, count: i32): void {
  for (let first = 0; first < count; first += 2) {
    const second = minInt(first + 1, count - 1);
    const both = f64x2(angles[first], angles[second]);
    const rounded = f64x2.add(f64x2.mul(both, v128.load64_splat(REDUCTION)), v128.load64_splat(REDUCTION + 8));
    const quarters = f64x2.sub(rounded, v128.load64_splat(REDUCTION + 8));
    let x = f64x2.sub(both, f64x2.mul(quarters, v128.load64_splat(REDUCTION + 16)));
    x = f64x2.sub(x, f64x2.mul(quarters, v128.load64_splat(REDUCTION + 24)));
    x = f64x2.sub(x, f64x2.mul(quarters, v128.load64_splat(REDUCTION + 32)));
    const x2 = f64x2.mul(x, x);
    const sin = f64x2.add(x, f64x2.mul(f64x2.mul(x, x2), Series.at(SINE, x2)));
    const cos = f64x2.add(v128.load64_splat(REDUCTION + 40), f64x2.mul(x2, Series.at(COSINE, x2)));

    // Each quarter turn swaps the two and flips a sign.
    const odd = i64x2.shl(rounded, 63);
    const half = i64x2.shl(i64x2.shr_u(rounded, 1), 63);
    const swaps = i32x4.shr_s(v128.shuffle<i32>(odd, odd, 1, 1, 3, 3), 31);
    const cosines = v128.xor(v128.bitselect(sin, cos, swaps), v128.xor(half, odd));
    const sines = v128.xor(v128.bitselect(cos, sin, swaps), half);
    v128.store(addressOf(outs[first]), lowHalves(cosines, sines), offsetof<Transform>("cos"));
    v128.store(addressOf(outs[second]), highHalves(cosines, sines), offsetof<Transform>("cos"));
  }
}
