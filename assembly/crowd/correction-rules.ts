// How the contacts of a crowd correct the positions of its members. All corrections are summed before any body moves (Jacobi), since pushing
// pair by pair makes a crowd shake.
//
// A contact parts its bodies by its depth times a strength, which is at most 1. For each of the two, it is also at most
// its greatest depth over its share of its summed depths. So the strength falls with the number of a body's contacts,
// but a new one adds to that smoothly. A jump would make the crowd shake.

import { max, min } from "../core/arithmetic";
import { Correction, Crowd } from "./crowd";

/** The share of a correction that a body takes from another. */
export function shareOf(mass: f64, otherMass: f64): f64 {
  return mass === Number.POSITIVE_INFINITY ? 0 : 1 / (1 + mass / otherMass);
}

/**
 * The contacts come in an order that depends on the broad phase, which must never show. So every term of a sum is first
 * rounded, by adding this and taking it off again. It is four times what any sum can come to, which makes them all
 * exact, in any order. Among a million contacts, that changes a correction by a billionth of the deepest.
 */
export function rounderFor(crowd: Crowd): f64 {
  return 4 * crowd.greatestDepth * f64(crowd.contactCount);
}

export function roundedTerm(term: f64, rounder: f64): f64 {
  return term + rounder - rounder;
}

export function addContactDepth(sum: Correction, depth: f64, rounder: f64): void {
  sum.summedDepth += roundedTerm(depth, rounder);
  sum.greatestDepth = max(sum.greatestDepth, depth);
}

/** The strength of a contact between two members, once all depths have been added. */
export function strengthOf(a: Correction, shareA: f64, b: Correction, shareB: f64): f64 {
  return min(min(a.greatestDepth / (shareA * a.summedDepth), b.greatestDepth / (shareB * b.summedDepth)), 1);
}
