// The scalar twin of crowd-pushes.ts.

import { min } from "../core/arithmetic";
import { zeroStructs } from "../core/arrays";
import { addBit } from "../core/bit-set";
import { translate } from "../geometry/primitives";
import { world } from "../world/world";
import { Crowd, Push } from "./crowd";
import { rounderFor, shareOf } from "./push-rules";

export function sumPushes(crowd: Crowd): void {
  const contacts = crowd.contacts;
  const masses = crowd.masses;
  const pushes = crowd.pushes;
  const count = crowd.contactCount;
  const rounder = rounderFor(crowd);
  const isWeighted = world().anyWeighted;
  const restless = crowd.restless;
  zeroStructs<Push>(pushes, crowd.bodies.count);
  for (let i = 0; i < count; i++) {
    const contact = contacts[i];
    addDepth(pushes[contact.a], contact.depth, rounder);
    addDepth(pushes[contact.b], contact.depth, rounder);
    addBit(restless, contact.a);
    addBit(restless, contact.b);
  }
  for (let i = 0; i < count; i++) {
    const contact = contacts[i];
    const a = pushes[contact.a];
    const b = pushes[contact.b];
    const shareA: f64 = isWeighted ? shareOf(masses[contact.a], masses[contact.b]) : 0.5;
    const shareB: f64 = isWeighted ? shareOf(masses[contact.b], masses[contact.a]) : 0.5;
    const strength = min(a.greatestDepth / (shareA * a.summedDepth), b.greatestDepth / (shareB * b.summedDepth));
    const distance = min(strength, 1) * contact.depth;
    const byA = shareA * distance;
    const byB = shareB * distance;
    translate(a, -rounded(byA * contact.x, rounder), -rounded(byA * contact.y, rounder));
    translate(b, rounded(byB * contact.x, rounder), rounded(byB * contact.y, rounder));
  }
}

function rounded(term: f64, rounder: f64): f64 {
  return term + rounder - rounder;
}

function addDepth(sum: Push, depth: f64, rounder: f64): void {
  sum.summedDepth += rounded(depth, rounder);
  if (depth > sum.greatestDepth) sum.greatestDepth = depth;
}
