// The loops of the rounds, with SIMD. All corrections are summed before any is applied (Jacobi), since pushing pair by
// pair makes a crowd shake. Each is rounded first, so that neither the order of the pairs nor the threads can show.
//
// The loops over pairs take whole words of `Crowd.pushed`, two pairs to a vector.

import { StructArray } from "../core/arrays";
import { addressOf, highHalves, lowHalves, swapHalves } from "../core/simd";
import { Vec2 } from "../geometry/primitives";
import { LEAST_LENGTH } from "../math/tolerances";
import { currentThread } from "../parallel/thread-area";
import { world } from "../world/world";
import { Crowd, FULL_STRENGTH_LOAD, PairDetail, PairPlane, sumsOfThread, WallPlane } from "./crowd";

const PAIR: i32 = offsetof<PairPlane>();
/** The depth, and then the strength. */
const DEPTH: i32 = offsetof<PairPlane>("depth");
const A: i32 = offsetof<PairPlane>("a");
const B: i32 = offsetof<PairPlane>("b");

function rounded(terms: v128, rounders: v128): v128 {
  return f64x2.sub(f64x2.add(terms, rounders), rounders);
}

function summedLanes(first: v128, second: v128): v128 {
  return f64x2.add(lowHalves(first, second), highHalves(first, second));
}

/**
 * A pair is the weaker the more load its members have, or their corrections would add up and overshoot. The pairs that
 * start in overlap count as having pushed.
 */
export function findStrengths(crowd: Crowd, firstWord: i32, endWord: i32): void {
  const loads = addressOf(crowd.loads);
  const isWeighted = world().anyWeighted;
  const halves = f64x2.splat(0.5);
  const fullLoads = f64x2.splat(FULL_STRENGTH_LOAD);
  const least = f64x2.splat(LEAST_LENGTH);
  for (let word = firstWord; word < endWord; word++) {
    let overlapping = 0;
    let detail = addressOf(crowd.details[32 * word]);
    for (let at = addressOf(crowd.pairs[32 * word]), end = at + 32 * PAIR; at < end; at += 2 * PAIR) {
      const loads0 = lowHalves(v128.load(loads + 8 * load<i32>(at, A)), v128.load(loads + 8 * load<i32>(at, B)));
      const loads1 = lowHalves(
        v128.load(loads + 8 * load<i32>(at, PAIR + A)),
        v128.load(loads + 8 * load<i32>(at, PAIR + B)),
      );
      const shared = summedLanes(
        f64x2.mul(loads0, isWeighted ? v128.load(detail) : halves),
        f64x2.mul(loads1, isWeighted ? v128.load(detail, offsetof<PairDetail>()) : halves),
      );
      const strengths = f64x2.div(fullLoads, f64x2.add(shared, least));
      const depths = lowHalves(v128.load(at, DEPTH), v128.load(at, PAIR + DEPTH));
      v128.store(at, lowHalves(depths, strengths), DEPTH);
      v128.store(at, highHalves(depths, strengths), PAIR + DEPTH);
      overlapping = (overlapping >>> 2) | (i64x2.bitmask(f64x2.gt(depths, f64x2.splat(0))) << 30);
      detail += 2 * offsetof<PairDetail>();
    }
    crowd.pushed[word] = overlapping;
  }
}

// biome-ignore lint/complexity/noStaticOnlyClass: the linter can parse @inline only on a method
class Inlined {
  @inline static sumCorrections(crowd: Crowd, firstWord: i32, endWord: i32, isWeighted: bool): void {
    const displacements = addressOf(crowd.displacements);
    const toSum = addressOf(sumsOfThread(crowd, currentThread())) - displacements;
    const rounders = f64x2.splat(crowd.rounder);
    const tolerances = f64x2.splat(world().tolerance);
    // Equal masses take half each.
    const most = f64x2.splat(isWeighted ? 1 : 0.5);
    const relaxations = f64x2.mul(f64x2.splat(crowd.relaxation), most);
    for (let word = firstWord; word < endWord; word++) {
      let pushed = 0;
      let detail = addressOf(crowd.details[32 * word]);
      for (let at = addressOf(crowd.pairs[32 * word]), end = at + 32 * PAIR; at < end; at += 2 * PAIR) {
        const a0 = displacements + 16 * load<i32>(at, A);
        const b0 = displacements + 16 * load<i32>(at, B);
        const a1 = displacements + 16 * load<i32>(at, PAIR + A);
        const b1 = displacements + 16 * load<i32>(at, PAIR + B);
        const normal0 = v128.load(at);
        const normal1 = v128.load(at, PAIR);
        const gained = summedLanes(
          f64x2.mul(normal0, f64x2.sub(v128.load(b0), v128.load(a0))),
          f64x2.mul(normal1, f64x2.sub(v128.load(b1), v128.load(a1))),
        );
        const rest0 = v128.load(at, DEPTH);
        const rest1 = v128.load(at, PAIR + DEPTH);
        const depths = f64x2.sub(lowHalves(rest0, rest1), gained);
        const strengths = f64x2.pmin(f64x2.mul(relaxations, highHalves(rest0, rest1)), most);
        const pushes = f64x2.mul(f64x2.pmax(depths, f64x2.splat(0)), strengths);
        pushed = (pushed >>> 2) | (i64x2.bitmask(f64x2.gt(depths, tolerances)) << 30);
        Inlined.push(a0 + toSum, b0 + toSum, lowHalves(pushes, pushes), normal0, detail, rounders, isWeighted);
        detail += offsetof<PairDetail>();
        Inlined.push(a1 + toSum, b1 + toSum, highHalves(pushes, pushes), normal1, detail, rounders, isWeighted);
        detail += offsetof<PairDetail>();
      }
      crowd.pushed[word] = crowd.pushed[word] | pushed;
    }
  }

  @inline static push(a: i32, b: i32, push: v128, normal: v128, shares: i32, rounders: v128, isWeighted: bool): void {
    const lengths = isWeighted ? f64x2.mul(push, v128.load(shares)) : push;
    const ofA = rounded(f64x2.mul(isWeighted ? lowHalves(lengths, lengths) : push, normal), rounders);
    const ofB = isWeighted ? rounded(f64x2.mul(highHalves(lengths, lengths), normal), rounders) : ofA;
    v128.store(a, f64x2.sub(v128.load(a), ofA));
    v128.store(b, f64x2.add(v128.load(b), ofB));
  }
}

/** Adds the corrections of some pairs to this thread's sums. */
export function sumCorrections(crowd: Crowd, firstWord: i32, endWord: i32): void {
  if (world().anyWeighted) Inlined.sumCorrections(crowd, firstWord, endWord, true);
  else Inlined.sumCorrections(crowd, firstWord, endWord, false);
}

/** Adds the sums of all threads to the displacements of a range of places, and clears them. */
export function applyCorrections(crowd: Crowd, first: i32, end: i32): void {
  const sums = sumsOfThread(crowd, 0);
  for (let thread = 1; thread < crowd.threadCount; thread++) addAndClear(sums, sumsOfThread(crowd, thread), first, end);
  addAndClear(crowd.displacements, sums, first, end);
}

function addAndClear(totals: StructArray<Vec2>, terms: StructArray<Vec2>, first: i32, end: i32): void {
  const toTerm = addressOf(terms) - addressOf(totals);
  for (let at = addressOf(totals) + 16 * first, last = addressOf(totals) + 16 * end; at < last; at += 16) {
    v128.store(at, f64x2.add(v128.load(at), v128.load(at + toTerm)));
    v128.store(at + toTerm, f64x2.splat(0));
  }
}

/** Takes the displacements out of a range of wall planes, one after the other. In a wedge, that leaves them a little in. */
export function pushOffWalls(crowd: Crowd, first: i32, end: i32, slack: f64): void {
  const planes = crowd.wallPlanes;
  const displacements = crowd.displacements;
  const slacks = f64x2.splat(slack);
  for (let i = first; i < end; i++) {
    const plane = planes[i];
    const at = addressOf(displacements[plane.place]);
    const normal = v128.load(addressOf(plane));
    const products = f64x2.mul(normal, v128.load(at));
    const heights = f64x2.add(products, swapHalves(products));
    const depths = f64x2.sub(v128.load64_splat(addressOf(plane), offsetof<WallPlane>("depth")), heights);
    v128.store(at, f64x2.add(v128.load(at), f64x2.mul(f64x2.pmax(depths, f64x2.splat(0)), normal)));
    plane.hasBlocked |= i64x2.bitmask(f64x2.gt(depths, slacks)) & i32(plane.inset > 0);
  }
}
