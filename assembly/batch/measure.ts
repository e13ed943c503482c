// The narrow phase for the flat arrays of a batch.

import { BatchPolygon, Bout, Convex, Head, Scratch, Source, Stride } from "../layout";
import { lesserInt } from "../math/scalar";
import { setResultFromAxis } from "../narrow/chunk";
import { collideConvex, nextBout } from "../narrow/convex";
import { boutAt, setBout, setSide } from "../narrow/faces";
import { i32At, setI32 } from "../platform/memory";
import { settleBouts } from "../platform/sat";
import { measureAabbs, measureCircles } from "../platform/simple";
import { placePolygon, prefetchPolygons, recordOf } from "./polygons";

export function measureBatch(pairs: i32, count: i32): void {
  const shapes = i32At(Head.BatchShapes);
  if (i32At(Head.Source) === Source.Polygons) {
    measurePolygons(pairs, count, shapes);
    return;
  }
  const list: i32 = Scratch.RouteLists;
  for (let i = 0; i <= count; i++) setI32(list + i * 4, lesserInt(i, count - 1));
  if (i32At(Head.Source) === Source.Circles) measureCircles(pairs, list, list + count * 4, shapes, 24);
  else measureAabbs(pairs, list, list + count * 4, shapes);
}

function measurePolygons(pairs: i32, count: i32, polygons: i32): void {
  prefetchPolygons(polygons, pairs, count);
  let bout = boutAt(0);
  for (let i = 0; i < count; i++) {
    const a = polygons + i32At(pairs + i * Stride.Pair) * BatchPolygon.Size;
    const b = polygons + i32At(pairs + i * Stride.Pair + 4) * BatchPolygon.Size;
    if ((i32At(recordOf(a) + Convex.Plain) & i32At(recordOf(b) + Convex.Plain)) !== 0) {
      setSide(bout + Bout.A, recordOf(a), 1, 0, 1);
      setSide(bout + Bout.B, recordOf(b), 1, 0, 1);
      setBout(bout, i, a, b);
      bout = nextBout(bout);
    } else {
      placePolygon(Scratch.PlacedA, a);
      placePolygon(Scratch.PlacedB, b);
      collideConvex(Scratch.PlacedA, Scratch.PlacedB);
      setResultFromAxis(i);
    }
  }
  settleBouts(boutAt(0), bout);
}
