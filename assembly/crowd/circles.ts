// The circles of a crowd's pairs, two pairs to a vector. An odd pair out is measured twice, and counted once.

import { StructArray } from "../core/arrays";
import { Pair } from "../core/indices";
import { addressOf, highHalves, lowHalves, swapHalves } from "../core/simd";
import { Circle } from "../geometry/primitives";
import { lengthOf, minInt } from "../math/math";
import { GATHERED_NOISE, LEAST_LENGTH } from "../math/tolerances";
import { Crowd, CrowdContact } from "./crowd";
import { scatterDirection } from "./scatter";

const RADIUS: i32 = offsetof<Circle>("radius");
const DEPTH: i32 = offsetof<CrowdContact>("depth");

function offsetBetween(circles: StructArray<Circle>, pair: Pair): v128 {
  return f64x2.sub(v128.load(addressOf(circles[pair.b])), v128.load(addressOf(circles[pair.a])));
}

/** The sum of a pair's radii, in the low half. */
function summedRadii(circles: StructArray<Circle>, pair: Pair): v128 {
  return f64x2.add(v128.load(addressOf(circles[pair.a]), RADIUS), v128.load(addressOf(circles[pair.b]), RADIUS));
}

function squaredLengths(first: v128, second: v128): v128 {
  const xs = lowHalves(first, second);
  const ys = highHalves(first, second);
  return f64x2.add(f64x2.mul(xs, xs), f64x2.mul(ys, ys));
}

/** `out`, which has room for one more, gets the pairs whose members' circles meet. Their count is returned. */
export function keepClosePairs(
  out: StructArray<Pair>,
  circles: StructArray<Circle>,
  pairs: StructArray<Pair>,
  count: i32,
): i32 {
  const slack = f64x2.splat(1 + GATHERED_NOISE);
  let kept = 0;
  for (let i = 0; i < count; i += 2) {
    const first = pairs[i];
    const second = pairs[minInt(i + 1, count - 1)];
    const squares = squaredLengths(offsetBetween(circles, first), offsetBetween(circles, second));
    const reach = lowHalves(summedRadii(circles, first), summedRadii(circles, second));
    const close = i64x2.bitmask(f64x2.le(squares, f64x2.mul(f64x2.mul(reach, reach), slack)));
    store<u64>(addressOf(out[kept]), load<u64>(addressOf(first)));
    kept += close & 1;
    store<u64>(addressOf(out[kept]), load<u64>(addressOf(second)));
    kept += (close >> 1) & i32(first !== second);
  }
  return kept;
}

/** Appends the contacts of pairs of circles to the crowd's, which have room for one more than that. */
export function appendCircleContacts(crowd: Crowd, pairs: StructArray<Pair>, count: i32, tolerance: f64): void {
  const circles = crowd.circles;
  const contacts = crowd.contacts;
  const tolerances = f64x2.splat(tolerance);
  let listed = crowd.contactCount;
  let least = f64x2.splat(1);
  let greatest = f64x2.splat(crowd.greatestDepth);
  for (let i = 0; i < count; i += 2) {
    const first = pairs[i];
    const second = pairs[minInt(i + 1, count - 1)];
    const offset0 = offsetBetween(circles, first);
    const offset1 = offsetBetween(circles, second);
    const distances = f64x2.sqrt(squaredLengths(offset0, offset1));
    const depths = f64x2.sub(lowHalves(summedRadii(circles, first), summedRadii(circles, second)), distances);
    const deep = i64x2.bitmask(f64x2.gt(depths, tolerances));
    const both = v128.load64_lane(addressOf(second), v128.load64_zero(addressOf(first)), 1);
    least = f64x2.pmin(least, distances);
    greatest = f64x2.pmax(greatest, depths);
    v128.store(addressOf(contacts[listed]), f64x2.div(offset0, lowHalves(distances, distances)));
    v128.store(addressOf(contacts[listed]), lowHalves(depths, both), DEPTH);
    listed += deep & 1;
    v128.store(addressOf(contacts[listed]), f64x2.div(offset1, highHalves(distances, distances)));
    v128.store(addressOf(contacts[listed]), highHalves(depths, both), DEPTH);
    listed += (deep >> 1) & i32(first !== second);
  }
  if (v128.any_true(f64x2.le(least, f64x2.splat(LEAST_LENGTH)))) scatterConcentric(crowd, crowd.contactCount, listed);
  crowd.contactCount = listed;
  crowd.greatestDepth = f64x2.extract_lane(f64x2.pmax(greatest, swapHalves(greatest)), 0);
}

function scatterConcentric(crowd: Crowd, first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    const contact = crowd.contacts[i];
    const a = crowd.circles[contact.a];
    const b = crowd.circles[contact.b];
    if (lengthOf(b.x - a.x, b.y - a.y) <= LEAST_LENGTH)
      scatterDirection(contact, crowd.ids[contact.a], crowd.ids[contact.b]);
  }
}
