// The scalar twin of body-bounds.ts.

import { I32Array, StructArray } from "../core/arrays";
import { edgesOf } from "../geometry/hull";
import { CenteredBox, Vec2 } from "../geometry/primitives";
import { F32_MARGIN } from "../math/tolerances";
import { GridBox } from "../spatial/hash/hash";
import {
  centeredBoxColumn,
  centeredBoxOf,
  Flag,
  flagColumn,
  hasFlag,
  rowOf,
  scaleOf,
  shapeOf,
  storedHull,
  traitsOf,
  transformOf,
} from "./columns";

export function boundBody(out: GridBox, id: i32, origin: Vec2): void {
  if (hasFlag(id, Flag.HasRotation)) boundRotated(out, id, origin);
  else boundUnrotated(out, centeredBoxOf(id), origin);
}

export function boundBodies(out: StructArray<GridBox>, ids: I32Array, count: i32, origin: Vec2): void {
  const boxes = centeredBoxColumn();
  const flags = flagColumn();
  for (let i = 0; i < count; i++) {
    const row = rowOf(ids[i]);
    if ((flags[row] & Flag.HasRotation) === 0) boundUnrotated(out[i], boxes[row], origin);
    else boundRotated(out[i], ids[i], origin);
  }
}

function boundUnrotated(out: GridBox, box: CenteredBox, origin: Vec2): void {
  const x = box.x - origin.x;
  const y = box.y - origin.y;
  const halfWidth = box.halfWidth + (box.halfWidth + Math.abs(x)) * F32_MARGIN;
  const halfHeight = box.halfHeight + (box.halfHeight + Math.abs(y)) * F32_MARGIN;
  out.minX = f32(x - halfWidth);
  out.minY = f32(y - halfHeight);
  out.negatedMaxX = f32(-x - halfWidth);
  out.negatedMaxY = f32(-y - halfHeight);
}

function boundRotated(out: GridBox, id: i32, origin: Vec2): void {
  const transform = transformOf(id);
  const shape = shapeOf(id);
  const scale = scaleOf(id);
  const cos = transform.cos * scale;
  const sin = transform.sin * scale;
  let x = transform.x - origin.x;
  let y = transform.y - origin.y;
  let halfWidth: f64;
  let halfHeight: f64;
  if (shape < 0) {
    const traits = traitsOf(id);
    halfWidth = Math.abs(cos) * traits.halfWidth + Math.abs(sin) * traits.halfHeight;
    halfHeight = Math.abs(sin) * traits.halfWidth + Math.abs(cos) * traits.halfHeight;
  } else {
    const hull = storedHull(shape);
    const vertices = edgesOf(hull);
    let minX = cos * vertices[0].x - sin * vertices[0].y;
    let minY = sin * vertices[0].x + cos * vertices[0].y;
    let maxX = minX;
    let maxY = minY;
    for (let i = 1, count = hull.count; i < count; i++) {
      const vertex = vertices[i];
      const turnedX = cos * vertex.x - sin * vertex.y;
      const turnedY = sin * vertex.x + cos * vertex.y;
      // Half the sum less half the gap is the lesser, without a branch. The rim covers its rounding.
      minX = 0.5 * (minX + turnedX - Math.abs(minX - turnedX));
      maxX = 0.5 * (maxX + turnedX + Math.abs(maxX - turnedX));
      minY = 0.5 * (minY + turnedY - Math.abs(minY - turnedY));
      maxY = 0.5 * (maxY + turnedY + Math.abs(maxY - turnedY));
    }
    const rim = (hull.radius + F32_MARGIN * hull.extent) * scale;
    x += 0.5 * (minX + maxX);
    y += 0.5 * (minY + maxY);
    halfWidth = 0.5 * (maxX - minX) + rim;
    halfHeight = 0.5 * (maxY - minY) + rim;
  }
  halfWidth += (halfWidth + Math.abs(x)) * F32_MARGIN;
  halfHeight += (halfHeight + Math.abs(y)) * F32_MARGIN;
  out.minX = f32(x - halfWidth);
  out.minY = f32(y - halfHeight);
  out.negatedMaxX = f32(-x - halfWidth);
  out.negatedMaxY = f32(-y - halfHeight);
}
