// The narrow phase for the flat arrays of a batch.

import { Head, Scratch, Source, Stride } from "../layout";
import { lesserInt } from "../math/scalar";
import { setResultFromAxis } from "../narrow/chunk";
import { collideConvex } from "../narrow/convex";
import { i32At, setI32 } from "../platform/memory";
import { measureAabbs, measureCircles } from "../platform/simple";
import { placePolygon, prefetchPolygons } from "./polygons";

export function measureBatch(pairs: i32, count: i32): void {
  const shapes = i32At(Head.BatchShapes);
  if (i32At(Head.Source) === Source.Polygons) {
    prefetchPolygons(shapes, pairs, count);
    for (let i = 0; i < count; i++) {
      placePolygon(Scratch.PlacedA, shapes, i32At(pairs + i * Stride.Pair));
      placePolygon(Scratch.PlacedB, shapes, i32At(pairs + i * Stride.Pair + 4));
      collideConvex(Scratch.PlacedA, Scratch.PlacedB);
      setResultFromAxis(i);
    }
    return;
  }
  const list: i32 = Scratch.RouteLists;
  for (let i = 0; i <= count; i++) setI32(list + i * 4, lesserInt(i, count - 1));
  if (i32At(Head.Source) === Source.Circles) measureCircles(pairs, list, list + count * 4, shapes, 24);
  else measureAabbs(pairs, list, list + count * 4, shapes);
}
