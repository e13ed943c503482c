// The scalar twin of corrections.ts.

import { zeroStructs } from "../core/arrays";
import { translate } from "../geometry/primitives";
import { addBit } from "../math/bit-set";
import { world } from "../world/world";
import { addContactDepth, roundedTerm, rounderFor, shareOf, strengthOf } from "./correction-rules";
import { Correction, Crowd } from "./crowd";

export function sumCorrections(crowd: Crowd): void {
  const contacts = crowd.contacts;
  const masses = crowd.masses;
  const corrections = crowd.corrections;
  const count = crowd.contactCount;
  const rounder = rounderFor(crowd);
  const isWeighted = world().anyWeighted;
  const restless = crowd.restless;
  zeroStructs<Correction>(corrections, crowd.bodies.count);
  for (let i = 0; i < count; i++) {
    const contact = contacts[i];
    addContactDepth(corrections[contact.a], contact.depth, rounder);
    addContactDepth(corrections[contact.b], contact.depth, rounder);
    addBit(restless, contact.a);
    addBit(restless, contact.b);
  }
  for (let i = 0; i < count; i++) {
    const contact = contacts[i];
    const a = corrections[contact.a];
    const b = corrections[contact.b];
    const shareA: f64 = isWeighted ? shareOf(masses[contact.a], masses[contact.b]) : 0.5;
    const shareB: f64 = isWeighted ? shareOf(masses[contact.b], masses[contact.a]) : 0.5;
    const distance = strengthOf(a, shareA, b, shareB) * contact.depth;
    const byA = shareA * distance;
    const byB = shareB * distance;
    translate(a, -roundedTerm(byA * contact.x, rounder), -roundedTerm(byA * contact.y, rounder));
    translate(b, roundedTerm(byB * contact.x, rounder), roundedTerm(byB * contact.y, rounder));
  }
}
