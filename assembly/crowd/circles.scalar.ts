// The scalar twin of circles.ts.

import { StructArray } from "../core/arrays";
import { Pair } from "../core/indices";
import { Circle, setAxis } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { GATHERED_NOISE, LEAST_LENGTH } from "../math/tolerances";
import { Crowd } from "./crowd";
import { scatterDirection } from "./scatter";

export function keepClosePairs(
  out: StructArray<Pair>,
  circles: StructArray<Circle>,
  pairs: StructArray<Pair>,
  count: i32,
): i32 {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const a = circles[pairs[i].a];
    const b = circles[pairs[i].b];
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    const reach = a.radius + b.radius;
    out[kept].a = pairs[i].a;
    out[kept].b = pairs[i].b;
    kept += i32(dx * dx + dy * dy <= reach * reach * (1 + GATHERED_NOISE));
  }
  return kept;
}

export function appendCircleContacts(crowd: Crowd, pairs: StructArray<Pair>, count: i32, tolerance: f64): void {
  const circles = crowd.circles;
  const contacts = crowd.contacts;
  let listed = crowd.contactCount;
  for (let i = 0; i < count; i++) {
    const contact = contacts[listed];
    contact.a = pairs[i].a;
    contact.b = pairs[i].b;
    const a = circles[contact.a];
    const b = circles[contact.b];
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    const distance = lengthOf(dx, dy);
    const depth = a.radius + b.radius - distance;
    setAxis(contact, dx / distance, dy / distance, depth);
    if (distance <= LEAST_LENGTH) scatterDirection(contact, crowd.ids[contact.a], crowd.ids[contact.b]);
    if (depth > crowd.greatestDepth) crowd.greatestDepth = depth;
    listed += i32(depth > tolerance);
  }
  crowd.contactCount = listed;
}
