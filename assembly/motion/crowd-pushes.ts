// How the contacts of a crowd push its bodies. All pushes are summed before any body moves (Jacobi), since pushing
// pair by pair makes a crowd shake.
//
// The contacts come in an order that depends on the broad phase, which must never show. So every term is first rounded
// to a common unit, small enough not to matter and large enough that the sums are exact in any order.

import { max, min } from "../core/arithmetic";
import { zeroStructs } from "../core/arrays";
import { translate } from "../geometry/primitives";
import { Crowd, Push } from "./crowd";

/** A body's contacts together push with at most about this many times the strength of one. */
const SHARED_STRENGTH: f64 = 2;

/** Gives each member the sum of its pushes. */
export function sumPushes(crowd: Crowd): void {
  const contacts = crowd.contacts;
  const members = crowd.members;
  const pushes = crowd.pushes;
  const count = crowd.contactCount;
  const rounder = rounderFor(crowd);
  zeroStructs<Push>(pushes, crowd.bodies.count);
  for (let i = 0; i < count; i++) {
    const contact = contacts[i];
    addDepth(pushes[contact.a], contact.depth, rounder);
    addDepth(pushes[contact.b], contact.depth, rounder);
  }
  for (let i = 0; i < count; i++) {
    const contact = contacts[i];
    const a = pushes[contact.a];
    const b = pushes[contact.b];
    const shareA = shareOf(members[contact.a].mass, members[contact.b].mass);
    const shareB = shareOf(members[contact.b].mass, members[contact.a].mass);
    const distance = min(1, min(strengthFor(a, shareA), strengthFor(b, shareB))) * contact.depth;
    const byA = -(shareA * distance);
    const byB = shareB * distance;
    translate(a, rounded(byA * contact.x, rounder), rounded(byA * contact.y, rounder));
    translate(b, rounded(byB * contact.x, rounder), rounded(byB * contact.y, rounder));
  }
}

/** The share of a push that a body takes from another. */
export function shareOf(mass: f64, otherMass: f64): f64 {
  if (mass === Number.POSITIVE_INFINITY) return 0;
  return mass === otherMass ? 0.5 : 1 / (1 + mass / otherMass);
}

/** Four times as much as any sum can come to. The unit is its last bit, or half of that. */
function rounderFor(crowd: Crowd): f64 {
  let greatest: f64 = 0;
  for (let i = 0, count = crowd.contactCount; i < count; i++) {
    if (crowd.contacts[i].depth > greatest) greatest = crowd.contacts[i].depth;
  }
  return 4 * greatest * f64(crowd.contactCount);
}

function rounded(term: f64, rounder: f64): f64 {
  return term + rounder - rounder;
}

function addDepth(sum: Push, depth: f64, rounder: f64): void {
  sum.summedDepth += rounded(depth, rounder);
  sum.greatestDepth = max(sum.greatestDepth, depth);
}

/**
 * It falls with the number of a body's contacts, each counted by its depth, so that a new one adds to that smoothly.
 * A jump would make the crowd shake.
 */
function strengthFor(sum: Push, share: f64): f64 {
  return (0.5 * SHARED_STRENGTH * sum.greatestDepth) / (share * sum.summedDepth);
}
