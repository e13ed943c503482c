// What every pair of a crowd goes through once, two pairs to a vector. crowd/loads.ts has its terms. It takes three
// short loops, since the processor overlaps the rounds of those far better than of one long one.

import { I32Array } from "../core/arrays";
import {
  addressOf,
  crosses,
  dots,
  HALVES,
  highHalves,
  lanesAt,
  lowHalves,
  magnitudes,
  ONES,
  positiveParts,
  SIGNS,
  swapHalves,
} from "../core/simd";
import { allocRecord, release } from "../core/stack";
import { Crowd, LOAD_ROUNDER, Member, PairBatch, PairDetail, PairPlane, SURE_HIT_SHARE } from "../crowd/crowd";
import { LEAST_LENGTHS } from "../math/simd-constants";
import { world } from "../world/world";

const RADIUS: i32 = offsetof<Member>("radius");

// Vectors are loaded from here, since the engine would rebuild a literal in every round of a loop.
const SURE_HIT_SHARES: usize = memory.data<f64>([SURE_HIT_SHARE, SURE_HIT_SHARE], 16);
const LOAD_ROUNDERS: usize = memory.data<f64>([LOAD_ROUNDER, LOAD_ROUNDER], 16);

function signsOf(values: v128): v128 {
  return v128.and(f64x2.lt(values, f64x2.splat(0)), v128.load(SIGNS));
}

/** `term` has a load, and then a pressure. */
function addToSum(sum: i32, term: v128): void {
  const before = v128.load(sum);
  v128.store(sum, v128.shuffle<f64>(f64x2.add(before, term), f64x2.pmax(before, term), 0, 3));
}

/** What one loop leaves the next of two pairs. */
@unmanaged
class Lanes {
  xs: v128;
  ys: v128;
  depths: v128;
  radii: v128;
  thicknesses: v128;
  /** How far the pair can slip and stay face to face. */
  insets: v128;
  /** Masks: the pairs that are in doubt by their shapes alone, and those that are near and in no doubt at all. */
  doubts: v128;
  areSure: v128;
  overlaps: v128;
  gaps: v128;
  reaches: v128;
  pressuresA: v128;
  pressuresB: v128;
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Inlined {
  /** With both flags false, this and the next are compiled to far shorter loops. */
  @inline static measure(
    first: Lanes,
    crowd: Crowd,
    as: I32Array,
    bs: I32Array,
    count: i32,
    hasBoxes: bool,
    isWeighted: bool,
  ): void {
    const members = crowd.members;
    const halfSizes = crowd.halfSizes;
    for (let i = 0; i < count; i += 2) {
      const lanes = lanesAt<Lanes>(first, i);
      const a0 = addressOf(members[as[i]]);
      const b0 = addressOf(members[bs[i]]);
      const a1 = addressOf(members[as[i + 1]]);
      const b1 = addressOf(members[bs[i + 1]]);
      const offset0 = f64x2.sub(v128.load(b0), v128.load(a0));
      const offset1 = f64x2.sub(v128.load(b1), v128.load(a1));
      const offsetXs = lowHalves(offset0, offset1);
      const offsetYs = highHalves(offset0, offset1);
      const radii = f64x2.add(
        lowHalves(v128.load(a0, RADIUS), v128.load(a1, RADIUS)),
        lowHalves(v128.load(b0, RADIUS), v128.load(b1, RADIUS)),
      );
      let xs = offsetXs;
      let ys = offsetYs;
      // Where the boxes overlap: their depth, and 1 for the length of (x, y).
      let insides = f64x2.splat(0);
      let doubts = f64x2.splat(0);
      if (hasBoxes || isWeighted) {
        const flags = v128.or(
          highHalves(v128.load(a0, RADIUS), v128.load(a1, RADIUS)),
          highHalves(v128.load(b0, RADIUS), v128.load(b1, RADIUS)),
        );
        // The lowest bit is `MemberFlag.Rough`.
        doubts = i32x4.shr_s(i32x4.shl(v128.shuffle<i32>(flags, flags, 1, 1, 3, 3), 31), 31);
      }
      if (hasBoxes) {
        const sizes0 = f64x2.add(v128.load(addressOf(halfSizes[as[i]])), v128.load(addressOf(halfSizes[bs[i]])));
        const sizes1 = f64x2.add(
          v128.load(addressOf(halfSizes[as[i + 1]])),
          v128.load(addressOf(halfSizes[bs[i + 1]])),
        );
        const gapXs = f64x2.sub(magnitudes(offsetXs), lowHalves(sizes0, sizes1));
        const gapYs = f64x2.sub(magnitudes(offsetYs), highHalves(sizes0, sizes1));
        const gaps = f64x2.pmax(gapXs, gapYs);
        const areInside = f64x2.le(gaps, v128.load(LEAST_LENGTHS));
        const alongX = v128.and(f64x2.ge(gapXs, gapYs), v128.load(ONES));
        lanes.thicknesses = f64x2.add(radii, f64x2.pmin(lowHalves(sizes0, sizes1), highHalves(sizes0, sizes1)));
        lanes.insets = v128.xor(f64x2.pmin(gapXs, gapYs), v128.load(SIGNS));
        insides = v128.and(f64x2.sub(v128.load(ONES), gaps), areInside);
        xs = v128.xor(v128.bitselect(alongX, positiveParts(gapXs), areInside), signsOf(offsetXs));
        ys = v128.bitselect(f64x2.sub(v128.load(ONES), alongX), positiveParts(gapYs), areInside);
        ys = v128.xor(ys, signsOf(offsetYs));
      }
      const lengths = f64x2.sqrt(dots(xs, ys, xs, ys));
      const perLength = f64x2.div(v128.load(ONES), f64x2.add(lengths, v128.load(LEAST_LENGTHS)));
      xs = f64x2.mul(xs, perLength);
      ys = f64x2.mul(ys, perLength);
      lanes.xs = xs;
      lanes.ys = ys;
      lanes.radii = radii;
      lanes.depths = hasBoxes ? f64x2.add(f64x2.sub(radii, lengths), insides) : f64x2.sub(radii, lengths);
      lanes.doubts = v128.or(
        doubts,
        f64x2.le(hasBoxes ? dots(xs, ys, offsetXs, offsetYs) : lengths, v128.load(LEAST_LENGTHS)),
      );
    }
  }

  @inline static followSteps(
    out: PairBatch,
    first: Lanes,
    crowd: Crowd,
    as: I32Array,
    bs: I32Array,
    count: i32,
    hasBoxes: bool,
    isWeighted: bool,
  ): void {
    const steps = crowd.displacements;
    const planes = out.planes;
    const tolerances = f64x2.splat(world().tolerance);
    const marginShares = f64x2.splat(crowd.marginShare);
    let near = 0;
    let doubtful = 0;
    for (let i = 0; i < count; i += 2) {
      const lanes = lanesAt<Lanes>(first, i);
      const stepA0 = v128.load(addressOf(steps[as[i]]));
      const stepB0 = v128.load(addressOf(steps[bs[i]]));
      const stepA1 = v128.load(addressOf(steps[as[i + 1]]));
      const stepB1 = v128.load(addressOf(steps[bs[i + 1]]));
      const aDxs = lowHalves(stepA0, stepA1);
      const aDys = highHalves(stepA0, stepA1);
      const bDxs = lowHalves(stepB0, stepB1);
      const bDys = highHalves(stepB0, stepB1);
      const xs = lanes.xs;
      const ys = lanes.ys;
      const slips = crosses(xs, ys, f64x2.sub(aDxs, bDxs), f64x2.sub(aDys, bDys));
      const drivesA = dots(xs, ys, aDxs, aDys);
      const drivesB = v128.xor(dots(xs, ys, bDxs, bDys), v128.load(SIGNS));
      const radii = lanes.radii;
      const areApart = f64x2.le(lanes.depths, tolerances);
      const overlaps = v128.andnot(lanes.depths, areApart);
      const depths = f64x2.pmin(lanes.depths, overlaps);
      Inlined.store(planes[i], lowHalves(xs, ys), depths, as[i], bs[i]);
      Inlined.store(planes[i + 1], highHalves(xs, ys), highHalves(depths, depths), as[i + 1], bs[i + 1]);
      const closings = f64x2.add(drivesA, drivesB);
      const drives = f64x2.add(positiveParts(drivesA), positiveParts(drivesB));
      const reaches = f64x2.add(drives, f64x2.mul(marginShares, hasBoxes ? lanes.thicknesses : radii));
      const areNear = f64x2.ge(f64x2.add(lanes.depths, reaches), f64x2.splat(0));
      const endDepths = f64x2.add(lanes.depths, closings);
      const sure = f64x2.mul(radii, f64x2.pmin(endDepths, f64x2.mul(v128.load(SURE_HIT_SHARES), radii)));
      let mayMiss = v128.and(f64x2.gt(endDepths, f64x2.splat(0)), f64x2.ge(f64x2.mul(slips, slips), sure));
      if (hasBoxes) mayMiss = v128.and(mayMiss, f64x2.ge(magnitudes(slips), lanes.insets));
      const doubts = v128.and(v128.or(lanes.doubts, v128.and(mayMiss, areApart)), areNear);
      near |= i64x2.bitmask(areNear) << i;
      doubtful |= i64x2.bitmask(doubts) << i;
      let sharesA = v128.load(HALVES);
      let sharesB = sharesA;
      if (isWeighted) {
        const massesA = f64x2(crowd.masses[as[i]], crowd.masses[as[i + 1]]);
        const massesB = f64x2(crowd.masses[bs[i]], crowd.masses[bs[i + 1]]);
        sharesA = f64x2.div(v128.load(ONES), f64x2.add(v128.load(ONES), f64x2.div(massesA, massesB)));
        sharesB = f64x2.div(v128.load(ONES), f64x2.add(v128.load(ONES), f64x2.div(massesB, massesA)));
        v128.store(addressOf<PairDetail>(out.details[i]), lowHalves(sharesA, sharesB));
        v128.store(addressOf<PairDetail>(out.details[i + 1]), highHalves(sharesA, sharesB));
      }
      lanes.areSure = v128.xor(areNear, doubts);
      lanes.overlaps = overlaps;
      lanes.reaches = reaches;
      lanes.gaps = f64x2.pmin(f64x2.add(depths, positiveParts(closings)), f64x2.splat(0));
      lanes.pressuresA = f64x2.mul(f64x2.mul(overlaps, drivesA), sharesA);
      lanes.pressuresB = f64x2.mul(f64x2.mul(overlaps, drivesB), sharesB);
    }
    out.near = near & (-1 >>> (32 - count));
    out.doubtful = doubtful & out.near;
  }

  @inline static store(out: PairPlane, normal: v128, depth: v128, a: i32, b: i32): void {
    v128.store(addressOf(out), normal);
    v128.store(addressOf(out), depth, offsetof<PairPlane>("depth"));
    out.a = a;
    out.b = b;
  }
}

function addLoads(out: PairBatch, first: Lanes, as: I32Array, bs: I32Array, count: i32): void {
  const sums = out.sums;
  let greatest = f64x2.splat(out.greatest);
  if ((count & 1) !== 0)
    lanesAt<Lanes>(first, count - 1).areSure = lowHalves(lanesAt<Lanes>(first, count - 1).areSure, f64x2.splat(0));
  for (let i = 0; i < count; i += 2) {
    const lanes = lanesAt<Lanes>(first, i);
    const areSure = lanes.areSure;
    const shares = f64x2.div(lanes.gaps, f64x2.add(lanes.reaches, v128.load(LEAST_LENGTHS)));
    const shifted = f64x2.add(positiveParts(f64x2.add(v128.load(ONES), shares)), v128.load(LOAD_ROUNDERS));
    const loads = v128.and(f64x2.sub(shifted, v128.load(LOAD_ROUNDERS)), areSure);
    const pressuresA = v128.and(lanes.pressuresA, areSure);
    const pressuresB = v128.and(lanes.pressuresB, areSure);
    greatest = f64x2.pmax(greatest, v128.and(f64x2.add(lanes.overlaps, lanes.reaches), areSure));
    addToSum(addressOf(sums[as[i]]), lowHalves(loads, pressuresA));
    addToSum(addressOf(sums[bs[i]]), lowHalves(loads, pressuresB));
    addToSum(addressOf(sums[as[i + 1]]), highHalves(loads, pressuresA));
    addToSum(addressOf(sums[bs[i + 1]]), highHalves(loads, pressuresB));
  }
  out.greatest = f64x2.extract_lane(f64x2.pmax(greatest, swapHalves(greatest)), 0);
}

/**
 * `out` gets a plane for each of up to 32 pairs of places. It is near if they could come within their margins, even if
 * either stops. It is that of their nearest points at the start, where an overlap within the tolerance counts as none.
 * It is doubtful if a member is rough, if their middles lie in it, or if the steps cross it and might yet miss. The
 * others add their loads. After an odd count, `as` and `bs` need room for one more.
 */
export function measureUprightPairs(out: PairBatch, crowd: Crowd, as: I32Array, bs: I32Array, count: i32): void {
  const isWeighted = world().anyWeighted;
  const lanes = allocRecord<Lanes>(16 * offsetof<Lanes>());
  if ((count & 1) !== 0) {
    as[count] = as[0];
    bs[count] = bs[0];
  }
  if (crowd.isAllCircles && !isWeighted) {
    Inlined.measure(lanes, crowd, as, bs, count, false, false);
    Inlined.followSteps(out, lanes, crowd, as, bs, count, false, false);
  } else {
    Inlined.measure(lanes, crowd, as, bs, count, !crowd.isAllCircles, isWeighted);
    Inlined.followSteps(out, lanes, crowd, as, bs, count, !crowd.isAllCircles, isWeighted);
  }
  addLoads(out, lanes, as, bs, count);
  release(lanes);
}
