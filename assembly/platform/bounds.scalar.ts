// The scalar twin of bounds.ts.

import { Convex, Edge, Head, Region, Route, Spot, Traits } from "../layout";
import { F32_MARGIN } from "../math/precision";
import { bodyScale, bodyShapeAt, traitsAt } from "../store/columns";
import { regionAt } from "../store/regions";
import { f32Cells, f64At, f64Cells, i32At, i32Cells, setF32, u8At } from "./memory";

export function storeBoxes(boxes: i32, ids: i32, count: i32, origin: i32): void {
  const doubles = f64Cells();
  const floats = f32Cells();
  const ints = i32Cells();
  const spots = regionAt(Region.Spots);
  const flags = regionAt(Region.Flags);
  const originX = f64At(origin);
  const originY = f64At(origin + 8);
  for (let i = 0, box = boxes >> 2; i < count; i++, box += 4) {
    const id = ints[(ids >> 2) + i];
    const spot = (spots + id * Spot.Size) >> 3;
    let x = doubles[spot] - originX;
    let y = doubles[spot + 1] - originY;
    let halfWidth = doubles[spot + 2];
    let halfHeight = doubles[spot + 3];
    if ((u8At(flags + id) & Route.Convex) !== 0) {
      const scale = bodyScale(id);
      const cos = doubles[spot + 2] * scale;
      const sin = doubles[spot + 3] * scale;
      const shape = i32At(bodyShapeAt(id));
      if (shape < 0) {
        const half = (traitsAt(id) + Traits.HalfWidth) >> 3;
        halfWidth = Math.abs(cos) * doubles[half] + Math.abs(sin) * doubles[half + 1];
        halfHeight = Math.abs(sin) * doubles[half] + Math.abs(cos) * doubles[half + 1];
      } else {
        const convex = regionAt(Region.Shapes) + shape;
        const first = (convex + Convex.Edges) >> 3;
        const end = first + i32At(convex + Convex.Count) * (Edge.Size >> 3);
        let minX = cos * doubles[first] - sin * doubles[first + 1];
        let minY = sin * doubles[first] + cos * doubles[first + 1];
        let maxX = minX;
        let maxY = minY;
        for (let at = first + (Edge.Size >> 3); at < end; at += Edge.Size >> 3) {
          const vertexX = cos * doubles[at] - sin * doubles[at + 1];
          const vertexY = sin * doubles[at] + cos * doubles[at + 1];
          // Half the sum less half the gap is the lesser, without a branch. The rim covers its rounding.
          minX = 0.5 * (minX + vertexX - Math.abs(minX - vertexX));
          maxX = 0.5 * (maxX + vertexX + Math.abs(maxX - vertexX));
          minY = 0.5 * (minY + vertexY - Math.abs(minY - vertexY));
          maxY = 0.5 * (maxY + vertexY + Math.abs(maxY - vertexY));
        }
        const rim = (f64At(convex + Convex.Radius) + F32_MARGIN * f64At(convex + Convex.Reach)) * scale;
        x += 0.5 * (minX + maxX);
        y += 0.5 * (minY + maxY);
        halfWidth = 0.5 * (maxX - minX) + rim;
        halfHeight = 0.5 * (maxY - minY) + rim;
      }
    }
    halfWidth += (halfWidth + Math.abs(x)) * F32_MARGIN;
    halfHeight += (halfHeight + Math.abs(y)) * F32_MARGIN;
    floats[box] = x - halfWidth;
    floats[box + 1] = y - halfHeight;
    floats[box + 2] = -x - halfWidth;
    floats[box + 3] = -y - halfHeight;
  }
}

function storeLooseSpan(box: i32, low: f64, high: f64): void {
  setF32(box, low - Math.abs(low) * F32_MARGIN);
  setF32(box + 8, -high - Math.abs(high) * F32_MARGIN);
}

export function storeAabbBoxes(boxes: i32, aabbs: i32, count: i32): void {
  const originX = f64At(Head.OriginX);
  const originY = f64At(Head.OriginY);
  for (let i = 0; i < count; i++) {
    const aabb = aabbs + i * 32;
    storeLooseSpan(boxes + i * 16, f64At(aabb) - originX, f64At(aabb + 16) - originX);
    storeLooseSpan(boxes + i * 16 + 4, f64At(aabb + 8) - originY, f64At(aabb + 24) - originY);
  }
}

export function storeCircleBoxes(boxes: i32, circles: i32, count: i32): void {
  for (let i = 0; i < count; i++) {
    const x = f64At(circles + i * 24) - f64At(Head.OriginX);
    const y = f64At(circles + i * 24 + 8) - f64At(Head.OriginY);
    const radius = f64At(circles + i * 24 + 16);
    storeLooseSpan(boxes + i * 16, x - radius, x + radius);
    storeLooseSpan(boxes + i * 16 + 4, y - radius, y + radius);
  }
}

export function allWithin(values: i32, count: i32, limit: f64): bool {
  const doubles = f64Cells();
  for (let at = values >> 3, end = at + count; at < end; at++) {
    if (!(Math.abs(doubles[at]) <= limit)) return false;
  }
  return true;
}
