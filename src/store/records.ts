// Writes shapes in the form that the kernels read.

import { Region } from "../../assembly/layout";
import { convexBytes } from "../../assembly/shape/convex";
import type { StoredGeometry } from "../shapes/geometry";
import type { Heap } from "./heap";

export function recordBytes(_heap: Heap, geometry: StoredGeometry): number {
  return convexBytes(geometry.points.length / 2);
}

export function writeRecord(heap: Heap, offset: number, geometry: StoredGeometry): void {
  const points = heap.ensure(Region.Work, geometry.points.length * 8);
  heap.f64.set(geometry.points, points >> 3);
  heap.kernel.writeConvex(heap.at(Region.Shapes) + offset, points, geometry.points.length / 2, geometry.radius);
}
