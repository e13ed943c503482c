// The loop that every pair of a crowd goes through once, two pairs to a vector. crowd/loads.ts has its terms.

import { I32Array } from "../core/arrays";
import { addressOf, HALVES, highHalves, lowHalves, magnitudes, ONES, SIGNS, swapHalves } from "../core/simd";
import { Crowd, LOAD_ROUNDER, Member, PairBatch, PairDetail, PairPlane, SURE_HIT_SHARE } from "../crowd/crowd";
import { LEAST_LENGTH } from "../math/tolerances";
import { world } from "../world/world";

const RADIUS: i32 = offsetof<Member>("radius");
const FLAGS: i32 = offsetof<Member>("flags");

// Vectors are loaded from here, since the engine would rebuild a literal in every round of a loop.
const LEAST_LENGTHS: usize = memory.data<f64>([LEAST_LENGTH, LEAST_LENGTH], 16);
const SURE_HIT_SHARES: usize = memory.data<f64>([SURE_HIT_SHARE, SURE_HIT_SHARE], 16);
const LOAD_ROUNDERS: usize = memory.data<f64>([LOAD_ROUNDER, LOAD_ROUNDER], 16);

function positiveParts(values: v128): v128 {
  return f64x2.pmax(values, f64x2.splat(0));
}

function dots(xs: v128, ys: v128, otherXs: v128, otherYs: v128): v128 {
  return f64x2.add(f64x2.mul(xs, otherXs), f64x2.mul(ys, otherYs));
}

function signsOf(values: v128): v128 {
  return v128.and(f64x2.lt(values, f64x2.splat(0)), v128.load(SIGNS));
}

function _loadTwo(first: i32, second: i32): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

/** `term` has a load, and then a pressure. */
function addToSum(sum: i32, term: v128): void {
  const before = v128.load(sum);
  v128.store(sum, v128.shuffle<f64>(f64x2.add(before, term), f64x2.pmax(before, term), 0, 3));
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Inlined {
  /** With both flags false, it is compiled to a far shorter loop. */
  @inline static measure(
    out: PairBatch,
    crowd: Crowd,
    as: I32Array,
    bs: I32Array,
    count: i32,
    hasBoxes: bool,
    isWeighted: bool,
  ): void {
    const members = crowd.members;
    const steps = crowd.displacements;
    const sums = out.sums;
    const planes = out.planes;
    const tolerances = f64x2.splat(world().tolerance);
    let greatest = f64x2.splat(out.greatest);
    let near = 0;
    let doubtful = 0;
    // The place of no store depends on an answer, or each round of the loop would wait for the one before.
    for (let i = 0; i < count; i += 2) {
      const j = i + i32(i + 1 < count);
      const placeA0 = as[i];
      const placeB0 = bs[i];
      const placeA1 = as[j];
      const placeB1 = bs[j];
      const a0 = addressOf(members[placeA0]);
      const b0 = addressOf(members[placeB0]);
      const a1 = addressOf(members[placeA1]);
      const b1 = addressOf(members[placeB1]);
      const offset0 = f64x2.sub(v128.load(b0), v128.load(a0));
      const offset1 = f64x2.sub(v128.load(b1), v128.load(a1));
      const offsetXs = lowHalves(offset0, offset1);
      const offsetYs = highHalves(offset0, offset1);
      const radii = f64x2.add(
        lowHalves(v128.load(a0, RADIUS), v128.load(a1, RADIUS)),
        lowHalves(v128.load(b0, RADIUS), v128.load(b1, RADIUS)),
      );
      const stepA0 = v128.load(addressOf(steps[placeA0]));
      const stepB0 = v128.load(addressOf(steps[placeB0]));
      const stepA1 = v128.load(addressOf(steps[placeA1]));
      const stepB1 = v128.load(addressOf(steps[placeB1]));
      const aDxs = lowHalves(stepA0, stepA1);
      const aDys = highHalves(stepA0, stepA1);
      const bDxs = lowHalves(stepB0, stepB1);
      const bDys = highHalves(stepB0, stepB1);
      let thicknesses = radii;
      let xs = offsetXs;
      let ys = offsetYs;
      // Where the boxes overlap: their depth, and 1 for the length of (x, y).
      let insides = f64x2.splat(0);
      // How far the pair can slip and stay face to face.
      let insets = f64x2.splat(0);
      let doubts = f64x2.splat(0);
      if (hasBoxes || isWeighted) {
        const flags = i32x4(
          load<i32>(a0, FLAGS) | load<i32>(b0, FLAGS),
          0,
          load<i32>(a1, FLAGS) | load<i32>(b1, FLAGS),
          0,
        );
        doubts = i32x4.shr_s(i32x4.shl(v128.shuffle<i32>(flags, flags, 0, 0, 2, 2), 31), 31);
      }
      if (hasBoxes) {
        const sizes0 = f64x2.add(
          v128.load(addressOf(crowd.halfSizes[placeA0])),
          v128.load(addressOf(crowd.halfSizes[placeB0])),
        );
        const sizes1 = f64x2.add(
          v128.load(addressOf(crowd.halfSizes[placeA1])),
          v128.load(addressOf(crowd.halfSizes[placeB1])),
        );
        const gapXs = f64x2.sub(magnitudes(offsetXs), lowHalves(sizes0, sizes1));
        const gapYs = f64x2.sub(magnitudes(offsetYs), highHalves(sizes0, sizes1));
        const gaps = f64x2.pmax(gapXs, gapYs);
        const areInside = f64x2.le(gaps, v128.load(LEAST_LENGTHS));
        const alongX = v128.and(f64x2.ge(gapXs, gapYs), v128.load(ONES));
        thicknesses = f64x2.add(radii, f64x2.pmin(lowHalves(sizes0, sizes1), highHalves(sizes0, sizes1)));
        insets = v128.xor(f64x2.pmin(gapXs, gapYs), v128.load(SIGNS));
        insides = v128.and(f64x2.sub(v128.load(ONES), gaps), areInside);
        xs = v128.xor(v128.bitselect(alongX, positiveParts(gapXs), areInside), signsOf(offsetXs));
        ys = v128.bitselect(f64x2.sub(v128.load(ONES), alongX), positiveParts(gapYs), areInside);
        ys = v128.xor(ys, signsOf(offsetYs));
      }
      const lengths = f64x2.sqrt(dots(xs, ys, xs, ys));
      const perLength = f64x2.div(v128.load(ONES), f64x2.add(lengths, v128.load(LEAST_LENGTHS)));
      let depths = f64x2.sub(radii, lengths);
      xs = f64x2.mul(xs, perLength);
      ys = f64x2.mul(ys, perLength);
      if (hasBoxes) depths = f64x2.add(depths, insides);
      doubts = v128.or(
        doubts,
        f64x2.le(hasBoxes ? dots(xs, ys, offsetXs, offsetYs) : lengths, v128.load(LEAST_LENGTHS)),
      );

      const drivesA = dots(xs, ys, aDxs, aDys);
      const drivesB = v128.xor(dots(xs, ys, bDxs, bDys), v128.load(SIGNS));
      const closings = f64x2.add(drivesA, drivesB);
      const drives = f64x2.add(positiveParts(drivesA), positiveParts(drivesB));
      const reaches = f64x2.add(
        drives,
        f64x2.mul(v128.load64_splat(addressOf(crowd), offsetof<Crowd>("marginShare")), thicknesses),
      );
      let areNear = f64x2.ge(f64x2.add(depths, reaches), f64x2.splat(0));
      if (i === j) areNear = lowHalves(areNear, f64x2.splat(0));
      const areApart = f64x2.le(depths, tolerances);
      const endDepths = f64x2.add(depths, closings);
      const slips = f64x2.sub(f64x2.mul(xs, f64x2.sub(aDys, bDys)), f64x2.mul(ys, f64x2.sub(aDxs, bDxs)));
      const sure = f64x2.mul(radii, f64x2.pmin(endDepths, f64x2.mul(v128.load(SURE_HIT_SHARES), radii)));
      let mayMiss = v128.and(f64x2.gt(endDepths, f64x2.splat(0)), f64x2.ge(f64x2.mul(slips, slips), sure));
      if (hasBoxes) mayMiss = v128.and(mayMiss, f64x2.ge(magnitudes(slips), insets));
      doubts = v128.and(v128.or(doubts, v128.and(mayMiss, areApart)), areNear);
      const areSure = v128.xor(areNear, doubts);
      const overlaps = v128.andnot(depths, areApart);
      depths = f64x2.pmin(depths, overlaps);

      near |= i64x2.bitmask(areNear) << i;
      doubtful |= i64x2.bitmask(doubts) << i;
      Inlined.store(planes[i], lowHalves(xs, ys), depths, placeA0, placeB0);
      Inlined.store(planes[i + 1], highHalves(xs, ys), highHalves(depths, depths), placeA1, placeB1);
      let sharesA = v128.load(HALVES);
      let sharesB = sharesA;
      if (isWeighted) {
        const massesA = f64x2(crowd.masses[placeA0], crowd.masses[placeA1]);
        const massesB = f64x2(crowd.masses[placeB0], crowd.masses[placeB1]);
        sharesA = f64x2.div(v128.load(ONES), f64x2.add(v128.load(ONES), f64x2.div(massesA, massesB)));
        sharesB = f64x2.div(v128.load(ONES), f64x2.add(v128.load(ONES), f64x2.div(massesB, massesA)));
        v128.store(addressOf<PairDetail>(out.details[i]), lowHalves(sharesA, sharesB));
        v128.store(addressOf<PairDetail>(out.details[i + 1]), highHalves(sharesA, sharesB));
      }

      const gaps = f64x2.pmin(f64x2.add(depths, positiveParts(closings)), f64x2.splat(0));
      const shares = f64x2.div(gaps, f64x2.add(reaches, v128.load(LEAST_LENGTHS)));
      const shifted = f64x2.add(positiveParts(f64x2.add(v128.load(ONES), shares)), v128.load(LOAD_ROUNDERS));
      const loads = v128.and(f64x2.sub(shifted, v128.load(LOAD_ROUNDERS)), areSure);
      const pressuresA = v128.and(f64x2.mul(f64x2.mul(overlaps, drivesA), sharesA), areSure);
      const pressuresB = v128.and(f64x2.mul(f64x2.mul(overlaps, drivesB), sharesB), areSure);
      greatest = f64x2.pmax(greatest, v128.and(f64x2.add(overlaps, reaches), areSure));
      addToSum(addressOf(sums[placeA0]), lowHalves(loads, pressuresA));
      addToSum(addressOf(sums[placeB0]), lowHalves(loads, pressuresB));
      addToSum(addressOf(sums[placeA1]), highHalves(loads, pressuresA));
      addToSum(addressOf(sums[placeB1]), highHalves(loads, pressuresB));
    }
    out.near = near;
    out.doubtful = doubtful;
    out.greatest = f64x2.extract_lane(f64x2.pmax(greatest, swapHalves(greatest)), 0);
  }

  @inline static store(out: PairPlane, normal: v128, depth: v128, a: i32, b: i32): void {
    v128.store(addressOf(out), normal);
    v128.store(addressOf(out), depth, offsetof<PairPlane>("depth"));
    out.a = a;
    out.b = b;
  }
}

/**
 * `out` gets a plane for each of up to 32 pairs of places. It is near if they could come within their margins, even if either stops. It is
 * that of their nearest points at the start, where an overlap within the tolerance counts as none. It is doubtful if a
 * member is rough, if their middles lie in it, or if the steps cross it and might yet miss. The others add their loads.
 */
export function measureUprightPairs(out: PairBatch, crowd: Crowd, as: I32Array, bs: I32Array, count: i32): void {
  const isWeighted = world().anyWeighted;
  if (crowd.isAllCircles && !isWeighted) Inlined.measure(out, crowd, as, bs, count, false, false);
  else Inlined.measure(out, crowd, as, bs, count, !crowd.isAllCircles, isWeighted);
}
