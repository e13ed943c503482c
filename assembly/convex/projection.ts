// The nearest point to a given one that is outside some planes. Each plane that it is behind takes it onto that line,
// where the planes before leave it an interval. So a wedge is exact, however narrow.

import { StructArray } from "../core/arrays";
import { Axis, dot, setVec2, Vec2 } from "../geometry/primitives";
import { clamp, FAR } from "../math/math";
import { PARALLEL } from "../math/tolerances";

/**
 * Changes `point`, and returns a bit for each plane that moved it. A plane that contradicts earlier ones is passed
 * over. `slack` is how far behind a plane the point may stay.
 */
export function projectOutside<T extends Axis>(point: Vec2, planes: StructArray<T>, count: i32, slack: f64): i32 {
  let blockers = 0;
  const x = point.x;
  const y = point.y;
  for (let i = 0; i < count; i++) {
    const plane = planes[i];
    if (dot(plane, point.x, point.y) >= plane.depth - slack) continue;
    blockers |= 1 << (i & 31);
    const lift = plane.depth - dot(plane, x, y);
    const footX = x + lift * plane.x;
    const footY = y + lift * plane.y;
    // Distances from that foot, along the normal turned left.
    let low = -FAR;
    let high = FAR;
    let lowest = 0;
    let highest = 0;
    for (let j = 0; j < i; j++) {
      const depth = planes[j].depth - dot(planes[j], footX, footY);
      const missing = depth > slack ? depth : depth - slack;
      const gain = dot(planes[j], -plane.y, plane.x);
      if (Math.abs(gain) <= PARALLEL) {
        if (missing > PARALLEL * Math.abs(lift) + slack) high = -2 * FAR;
      } else if (gain > 0 && missing / gain > low) {
        low = missing / gain;
        lowest = j;
      } else if (gain < 0 && missing / gain < high) {
        high = missing / gain;
        highest = j;
      }
    }
    blockers |= (i32(low > 0) << lowest) | (i32(high < 0) << highest);
    const run = clamp(0, low, high);
    if (low <= high) setVec2(point, footX - run * plane.y, footY + run * plane.x);
  }
  return blockers;
}
