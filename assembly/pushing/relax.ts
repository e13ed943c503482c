// A pile that is pressed against a wall may yet give way sideways, if many of its bodies move at once. Relaxation
// looks for such shifts: it parts the bodies of each violated plane in turn, until there is none.

import { failed } from "../core/status";
import { translate } from "../geometry/primitives";
import { FAR } from "../math/math";
import { Displaced, planeAfter } from "./displaced";
import { measureBody } from "./neighbors";
import { keepWithinRange, Pushing, setWanted, violationOf } from "./pushing";

const MOST_SWEEPS: i32 = 32;
/** Where there is no room, the violations soon stop shrinking to this share in so many sweeps. */
const MOST_LEFT: f64 = 0.7;
const SWEEPS_PER_CHECK: i32 = 4;
const FIRST_CHECK: i32 = 2;
/** Parting them by nearly twice the violation takes far fewer sweeps, and ends with room to spare if there is any. */
const OVER_RELAXATION: f64 = 1.95;

/** The shifts that it leaves are not yet safe. */
export function relax(pushing: Pushing): void {
  const order = pushing.order;
  let before = FAR;
  let violation = FAR;
  for (let i = 0; i < order.count; i++) order.items[i].body.isWaiting = true;
  for (let sweep = 1; sweep <= MOST_SWEEPS && violation > 0 && !pushing.isCrowded && !failed(); sweep++) {
    const count = order.count;
    violation = 0;
    for (let i = 0; i < count; i++) {
      const body = order.items[(sweep & 1) !== 0 ? i : count - 1 - i].body;
      if (body.isWaiting) violation += relaxBody(pushing, body);
    }
    if (sweep % SWEEPS_PER_CHECK !== FIRST_CHECK) continue;
    if (violation > MOST_LEFT * before) break;
    before = violation;
  }
}

/** Returns the sum of the squares of the violations that it had. */
function relaxBody(pushing: Pushing, body: Displaced): f64 {
  const slack = pushing.slack;
  let sum: f64 = 0;
  for (let plane = body.planes; plane !== null; plane = planeAfter(plane)) {
    const violation = violationOf(plane);
    if (violation <= slack) continue;
    const other = plane.other;
    const length = (other !== null ? 0.5 : 1) * OVER_RELAXATION * violation;
    sum += violation * violation;
    translate(body, length * plane.x, length * plane.y);
    if (other === null) continue;
    translate(other, -length * plane.x, -length * plane.y);
    other.isWaiting = true;
    if (other.isMeasured) continue;
    setWanted(other, other.x, other.y);
    measureBody(pushing, other);
  }
  keepWithinRange(body);
  body.isWaiting = sum > 0;
  return sum;
}
