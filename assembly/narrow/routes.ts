// Sorts a chunk of body pairs by kind, so that each kernel runs without unpredictable branches.

import { listPartContacts } from "../concave/pair";
import { Bout, Chunk, Convex, Flag, Head, Region, Route, Scratch, Side, Spot, Stride, Traits } from "../layout";
import { FAR } from "../math/precision";
import { f64At, i32At, i32Cells, setI32, toF64, u8At } from "../platform/memory";
import { settleBouts } from "../platform/sat";
import { measureBoxes, measureCircleBoxes, measureCircles } from "../platform/simple";
import { writeBox } from "../shape/convex";
import { placeBody } from "../shape/placed";
import { bodyScale, bodyShapeAt, spotAt, traitsAt } from "../store/columns";
import { hitCount } from "../store/hits";
import { regionAt, running } from "../store/regions";
import { setResult, setResultFromAxis } from "./chunk";
import { collideConvex, nextBout } from "./convex";
import { boutAt, setBout, setSide } from "./faces";

const ROUTES: i32 = 4;
/** The bits of a list's number that say that one of its bodies is not all in its spot. */
const TURNED: i32 = Route.Convex * ROUTES + Route.Convex;

function listAt(list: i32): i32 {
  return Scratch.RouteLists + list * Chunk.ListSize;
}

function endOf(list: i32): i32 {
  return i32At(Scratch.RouteEnds + list * 4);
}

function routesOf(flags: i32, pair: i32): i32 {
  return (u8At(flags + i32At(pair)) & Flag.Route) * ROUTES + (u8At(flags + i32At(pair + 4)) & Flag.Route);
}

export function measureBodies(pairs: i32, count: i32): void {
  const flags = regionAt(Region.Flags);
  prefetch(pairs, count, regionAt(Region.Spots), Spot.Size);
  for (let list = 0; list < Chunk.Lists; list++) setI32(Scratch.RouteEnds + list * 4, listAt(list));
  // The end of the list in hand stays in a register, which matters when all pairs are of one kind.
  const first = routesOf(flags, pairs);
  let alike = 0;
  do setI32(listAt(first) + alike * 4, alike);
  while (++alike < count && routesOf(flags, pairs + alike * Stride.Pair) === first);
  setI32(Scratch.RouteEnds + first * 4, listAt(first) + alike * 4);
  for (let i = alike; i < count; i++) {
    const end = Scratch.RouteEnds + routesOf(flags, pairs + i * Stride.Pair) * 4;
    setI32(i32At(end), i);
    setI32(end, i32At(end) + 4);
  }

  if (alike < count || (first & TURNED) !== 0) prefetch(pairs, count, regionAt(Region.BodyShapes), Stride.BodyShape);
  for (let list = 0; list < Chunk.Lists; list++) {
    const from = listAt(list);
    const to = endOf(list);
    if (from === to) continue;
    // The vector kernels take two pairs at a time, and an odd one out is measured twice.
    setI32(to, i32At(to - 4));
    if (list === Route.Circle * ROUTES + Route.Circle) {
      measureCircles(pairs, from, to, regionAt(Region.Spots), Spot.Size);
    } else if (list === Route.AlignedBox * ROUTES + Route.AlignedBox) {
      measureBoxes(pairs, from, to);
    } else if (list === Route.Circle * ROUTES + Route.AlignedBox) {
      measureCircleBoxes(pairs, from, to, 0);
    } else if (list === Route.AlignedBox * ROUTES + Route.Circle) {
      measureCircleBoxes(pairs, from, to, 4);
    } else if (list >= Route.Pieces * ROUTES || (list & Flag.Route) === Route.Pieces) {
      measurePieces(pairs, from, to);
    } else {
      measureConvex(pairs, from, to, list >> 2, list & Flag.Route);
    }
  }
}

/** Reads a column for both bodies of each pair, in a loop so short that the cache misses overlap. */
function prefetch(pairs: i32, count: i32, column: i32, stride: i32): void {
  const ints = i32Cells();
  let sink = 0;
  for (let at = pairs >> 2; at < (pairs >> 2) + 2 * count; at += 2)
    sink ^= ints[(column + ints[at] * stride) >> 2] ^ ints[(column + ints[at + 1] * stride) >> 2];
  setI32(Head.Sink, sink);
}

/** Enters a body as one side of a bout. False unless it is a plain core or a box. */
function enterBody(side: i32, id: i32, route: i32): bool {
  const spot = spotAt(id);
  let core = side + Side.Box;
  if (route === Route.AlignedBox) {
    writeBox(core, f64At(spot + Spot.HalfWidth), f64At(spot + Spot.HalfHeight));
    setSide(side, core, 1, 0, 1);
    return true;
  }
  const shape = i32At(bodyShapeAt(id));
  if (shape >= 0) core = regionAt(Region.Shapes) + shape;
  else writeBox(core, f64At(traitsAt(id) + Traits.HalfWidth), f64At(traitsAt(id) + Traits.HalfHeight));
  setSide(side, core, f64At(spot + Spot.Cos), f64At(spot + Spot.Sin), bodyScale(id));
  return shape < 0 || i32At(core + Convex.Plain) !== 0;
}

function measureConvex(pairs: i32, from: i32, to: i32, routeA: i32, routeB: i32): void {
  const hasCircle = routeA === Route.Circle || routeB === Route.Circle;
  let bout = boutAt(0);
  for (let at = from; at < to; at += 4) {
    const a = i32At(pairs + i32At(at) * Stride.Pair);
    const b = i32At(pairs + i32At(at) * Stride.Pair + 4);
    if (!hasCircle && enterBody(bout + Bout.A, a, routeA) && enterBody(bout + Bout.B, b, routeB)) {
      setBout(bout, i32At(at), spotAt(a), spotAt(b));
      bout = nextBout(bout);
    } else {
      placeBody(Scratch.PlacedA, a);
      placeBody(Scratch.PlacedB, b);
      collideConvex(Scratch.PlacedA, Scratch.PlacedB);
      setResultFromAxis(i32At(at));
    }
  }
  settleBouts(boutAt(0), bout);
}

/** Such a pair may have many contacts. They go to the hits, and its result is their range, with a depth of `FAR`. */
function measurePieces(pairs: i32, from: i32, to: i32): void {
  for (let at = from; at < to; at += 4) {
    const pair = pairs + i32At(at) * Stride.Pair;
    const first = hitCount();
    if (running()) listPartContacts(i32At(pair), i32At(pair + 4));
    setResult(i32At(at), toF64(first), toF64(hitCount()), hitCount() > first ? FAR : 0);
  }
}
