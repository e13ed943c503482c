// How the contacts of a crowd push its bodies. All pushes are summed before any body moves (Jacobi), since pushing
// pair by pair makes a crowd shake.

import { ContactTable } from "../contact/contacts";
import { max, min } from "../core/arithmetic";
import { BoolArray, F64Array, StructArray } from "../core/arrays";
import { scatteredIndex } from "../core/math";
import { pop, push } from "../core/stack";
import { sine } from "../core/trigonometry";
import { Axis, dot, setAxis, setVec2, translate, Vec2 } from "../geometry/primitives";
import { Flag, Form, flagsOf, formOf, hasFlag, positionOf, traitsOf } from "../world/columns";

/** A body's contacts together push with at most about this many times the strength of one. */
const SHARED_STRENGTH: f64 = 2;

/** Its (x, y) is the sum of the pushes on one body. */
@unmanaged
export class Push extends Vec2 {
  /** Of its contacts with other bodies that can be pushed. */
  summedDepth: f64;
  greatestDepth: f64;
}

/** The user's columns, by id. */
@unmanaged
export class Velocities {
  /** The share of the closing speed that a contact gives back. */
  restitution: f64;
  xs: F64Array;
  ys: F64Array;
}

/**
 * Adds up the pushes, by id, which start as zeros. With `velocities`, bodies that are closing also exchange
 * momentum.
 */
export function sumPushes(pushes: StructArray<Push>, contacts: ContactTable, velocities: Velocities | null): void {
  for (let i = 0; i < contacts.count; i++) {
    if (!canPushEachOther(contacts.idAs[i], contacts.idBs[i])) continue;
    addDepth(pushes[contacts.idAs[i]], contacts.depths[i]);
    addDepth(pushes[contacts.idBs[i]], contacts.depths[i]);
  }
  const mtv = push<Axis>();
  for (let i = 0; i < contacts.count; i++) {
    const a = contacts.idAs[i];
    const b = contacts.idBs[i];
    if (!canPushEachOther(a, b)) continue;
    setAxis(mtv, contacts.normalXs[i], contacts.normalYs[i], contacts.depths[i]);
    if (mtv.y === 0 && formOf(a) === Form.Circle && formOf(b) === Form.Circle && positionOf(a).x === positionOf(b).x)
      scatterDirection(mtv, a, b);
    addPairPush(pushes, a, b, mtv, velocities);
  }
  pop(mtv);
}

/** Marks, by id, the dynamic bodies that overlap a solid static one. */
export function markBodiesInWalls(out: BoolArray, contacts: ContactTable): void {
  for (let i = 0; i < contacts.count; i++) {
    const a = contacts.idAs[i];
    const b = contacts.idBs[i];
    if (unpushableFlags(a, b) === Flag.Static) out[hasFlag(a, Flag.Static) ? b : a] = true;
  }
}

function unpushableFlags(a: i32, b: i32): i32 {
  return (flagsOf(a) | flagsOf(b)) & (Flag.Static | Flag.Sensor | Flag.OneWay);
}

function canPushEachOther(a: i32, b: i32): bool {
  return unpushableFlags(a, b) === 0;
}

function addDepth(sum: Push, depth: f64): void {
  sum.summedDepth += depth;
  sum.greatestDepth = max(sum.greatestDepth, depth);
}

/** Circles with one centre may part in any direction. If all took the same, they would end in a line. */
function scatterDirection(out: Vec2, a: i32, b: i32): void {
  const angle = f64(scatteredIndex(a * 31 + b, 6283)) / 1000;
  setVec2(out, sine(angle, 1), sine(angle, 0));
}

/** Like a count of contacts, but a new one adds to it smoothly. A jump would make the crowd shake. */
function crowdingOf(sum: Push): f64 {
  return sum.summedDepth / sum.greatestDepth;
}

/** The share of a push that a body takes from another. */
function shareOf(id: i32, other: i32): f64 {
  const mass = traitsOf(id).mass;
  return mass === Number.POSITIVE_INFINITY ? 0 : 1 / (1 + mass / traitsOf(other).mass);
}

function addPairPush(pushes: StructArray<Push>, a: i32, b: i32, mtv: Axis, velocities: Velocities | null): void {
  const shareA = shareOf(a, b);
  const shareB = shareOf(b, a);
  const strength = min(1, SHARED_STRENGTH / (2 * max(shareA * crowdingOf(pushes[a]), shareB * crowdingOf(pushes[b]))));
  const distance = strength * mtv.depth;
  translate(pushes[a], -(shareA * distance) * mtv.x, -(shareA * distance) * mtv.y);
  translate(pushes[b], shareB * distance * mtv.x, shareB * distance * mtv.y);
  if (velocities === null) return;

  const xs = velocities.xs;
  const ys = velocities.ys;
  const closing = dot(mtv, xs[a] - xs[b], ys[a] - ys[b]);
  if (closing <= 0) return;
  const change = closing * (1 + velocities.restitution);
  xs[a] = xs[a] - shareA * change * mtv.x;
  ys[a] = ys[a] - shareA * change * mtv.y;
  xs[b] = xs[b] + shareB * change * mtv.x;
  ys[b] = ys[b] + shareB * change * mtv.y;
}
