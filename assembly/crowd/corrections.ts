// Sums the corrections of a crowd's contacts, with SIMD. correction-rules.ts says how.

import { zeroStructs } from "../core/arrays";
import { addressOf, highHalves, lowHalves, swapHalves } from "../core/simd";
import { addBit } from "../math/bit-set";
import { world } from "../world/world";
import { rounderFor, shareOf } from "./correction-rules";
import { Correction, Crowd, CrowdContact } from "./crowd";

/** The summed depth, and then the greatest. */
const DEPTHS: i32 = offsetof<Correction>("summedDepth");
const DEPTH: i32 = offsetof<CrowdContact>("depth");

function rounded(terms: v128, rounders: v128): v128 {
  return f64x2.sub(f64x2.add(terms, rounders), rounders);
}

/** `term` is the rounded depth and 0, and `depth` is 0 and the depth. */
function addDepth(sum: i32, term: v128, depth: v128): void {
  v128.store(sum, f64x2.pmax(f64x2.add(v128.load(sum, DEPTHS), term), depth), DEPTHS);
}

/** Gives each member the sum of its corrections, and makes it restless if it has any. */
export function sumCorrections(crowd: Crowd): void {
  const contacts = crowd.contacts;
  const masses = crowd.masses;
  const corrections = crowd.corrections;
  const count = crowd.contactCount;
  const rounders = f64x2.splat(rounderFor(crowd));
  const isWeighted = world().anyWeighted;
  const restless = crowd.restless;
  // This also brings them into the cache, far faster than the scattered sums would.
  zeroStructs<Correction>(corrections, crowd.bodies.count);
  for (let i = 0; i < count; i++) {
    const depth = v128.load64_zero(addressOf(contacts[i]), DEPTH);
    const term = rounded(depth, rounders);
    addDepth(addressOf(corrections[contacts[i].a]), term, swapHalves(depth));
    addDepth(addressOf(corrections[contacts[i].b]), term, swapHalves(depth));
    addBit(restless, contacts[i].a);
    addBit(restless, contacts[i].b);
  }
  const ones = f64x2.splat(1);
  let shares = f64x2.splat(0.5);
  for (let i = 0; i < count; i++) {
    const contact = contacts[i];
    const a = addressOf(corrections[contact.a]);
    const b = addressOf(corrections[contact.b]);
    if (isWeighted)
      shares = f64x2(shareOf(masses[contact.a], masses[contact.b]), shareOf(masses[contact.b], masses[contact.a]));
    const summed = lowHalves(v128.load(a, DEPTHS), v128.load(b, DEPTHS));
    const strengths = f64x2.div(highHalves(v128.load(a, DEPTHS), v128.load(b, DEPTHS)), f64x2.mul(shares, summed));
    const strength = f64x2.pmin(f64x2.pmin(strengths, swapHalves(strengths)), ones);
    const distances = f64x2.mul(shares, f64x2.mul(strength, v128.load64_splat(addressOf(contact), DEPTH)));
    const normal = v128.load(addressOf(contact));
    v128.store(a, f64x2.sub(v128.load(a), rounded(f64x2.mul(lowHalves(distances, distances), normal), rounders)));
    v128.store(b, f64x2.add(v128.load(b), rounded(f64x2.mul(highHalves(distances, distances), normal), rounders)));
  }
}
