// The scalar twin of closed-forms.ts. It must give the same bits for every pair that touches.

import { max, min, signOf } from "../core/arithmetic";
import { F64Array, I32Array, StructArray } from "../core/arrays";
import { Pair } from "../core/indices";
import { Aabb, Axis, CenteredBox, setAxis } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";

function setShallower(out: Axis, overlapX: f64, overlapY: f64, offsetX: f64, offsetY: f64): void {
  if (overlapY < overlapX) setAxis(out, 0, signOf(offsetY), overlapY);
  else setAxis(out, signOf(offsetX), 0, overlapX);
}

export function collideCircles<T extends Axis>(
  out: StructArray<T>,
  pairs: StructArray<Pair>,
  picked: I32Array,
  count: i32,
  circles: F64Array,
  stride: i32,
): void {
  for (let i = 0; i < count; i++) {
    const index = picked[i];
    const a = pairs[index].a * stride;
    const b = pairs[index].b * stride;
    const dx = circles[b] - circles[a];
    const dy = circles[b + 1] - circles[a + 1];
    const distance = lengthOf(dx, dy);
    const apart = distance > LEAST_LENGTH;
    const mtv = out[index];
    mtv.x = apart ? dx / distance : 1;
    mtv.y = apart ? dy / distance : 0;
    mtv.depth = circles[a + 2] + circles[b + 2] - distance;
  }
}

export function collideBoxes(
  out: StructArray<Axis>,
  pairs: StructArray<Pair>,
  picked: I32Array,
  count: i32,
  boxes: StructArray<CenteredBox>,
): void {
  for (let i = 0; i < count; i++) {
    const index = picked[i];
    const a = boxes[pairs[index].a];
    const b = boxes[pairs[index].b];
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    setShallower(
      out[index],
      a.halfWidth + b.halfWidth - Math.abs(dx),
      a.halfHeight + b.halfHeight - Math.abs(dy),
      dx,
      dy,
    );
  }
}

export function collideAabbs(
  out: StructArray<Axis>,
  pairs: StructArray<Pair>,
  picked: I32Array,
  count: i32,
  aabbs: StructArray<Aabb>,
): void {
  for (let i = 0; i < count; i++) {
    const index = picked[i];
    const a = aabbs[pairs[index].a];
    const b = aabbs[pairs[index].b];
    const right = a.maxX - b.minX;
    const left = b.maxX - a.minX;
    const up = a.maxY - b.minY;
    const down = b.maxY - a.minY;
    setShallower(out[index], min(right, left), min(up, down), left - right, down - up);
  }
}

export function collideCirclesWithBoxes(
  out: StructArray<Axis>,
  pairs: StructArray<Pair>,
  picked: I32Array,
  count: i32,
  shapes: StructArray<CenteredBox>,
  circleIsA: bool,
): void {
  for (let i = 0; i < count; i++) {
    const index = picked[i];
    const a = shapes[pairs[index].a];
    const b = shapes[pairs[index].b];
    const box = circleIsA ? b : a;
    const radius = circleIsA ? a.halfWidth : b.halfWidth;
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    const gapX = Math.abs(dx) - box.halfWidth;
    const gapY = Math.abs(dy) - box.halfHeight;
    const outX = max(gapX, 0);
    const outY = max(gapY, 0);
    const distance = lengthOf(outX, outY);
    if (distance > LEAST_LENGTH) {
      setAxis(out[index], (outX / distance) * signOf(dx), (outY / distance) * signOf(dy), radius - distance);
    } else if (gapX < gapY) {
      setAxis(out[index], 0, signOf(dy), radius - gapY);
    } else {
      setAxis(out[index], signOf(dx), 0, radius - gapX);
    }
  }
}
