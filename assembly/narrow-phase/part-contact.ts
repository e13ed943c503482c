import { Axis, setAxis } from "../geometry/primitives";
import { withoutNegativeZero } from "../math/math";
import { Obstacle } from "../obstacle/obstacle";

/** The overlap of one part of a body a with one part of a body b. As an `Axis`, its normal leads from a to b. */
@unmanaged
export class PartContact extends Axis {
  partA: i32;
  partB: i32;
  /** The id of b, in the list of one body's contacts. */
  bodyB: i32;
  /** While it is worked out: the obstacle of its deepest pieces, if their own way out is hidden. */
  hiddenIn: Obstacle | null;
}

export function setContactAxis(out: Axis, x: f64, y: f64, depth: f64): void {
  setAxis(out, withoutNegativeZero(x), withoutNegativeZero(y), withoutNegativeZero(depth));
}

/** Swaps a and b. */
export function flipContact(contact: PartContact): void {
  const partA = contact.partA;
  contact.partA = contact.partB;
  contact.partB = partA;
  setContactAxis(contact, -contact.x, -contact.y, contact.depth);
}
