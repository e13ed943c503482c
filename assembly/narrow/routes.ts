// Sorts a chunk of body pairs by kind, so that each kernel runs without unpredictable branches.

import { listPartContacts } from "../concave/pair";
import { Chunk, Flag, Head, Region, Route, Scratch, Spot, Stride } from "../layout";
import { FAR } from "../math/precision";
import { i32At, i32Cells, setI32, toF64, u8At } from "../platform/memory";
import { measureBoxes, measureCircleBoxes, measureCircles } from "../platform/simple";
import { placeBody } from "../shape/placed";
import { hitCount } from "../store/hits";
import { regionAt, running } from "../store/regions";
import { setResult, setResultFromAxis } from "./chunk";
import { collideConvex } from "./convex";

const ROUTES: i32 = 4;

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

  for (let list = 0; list < Chunk.Lists; list++) {
    const from = listAt(list);
    const to = endOf(list);
    if (from === to) continue;
    // The vector kernels take two pairs at a time, and an odd one out is measured twice.
    setI32(to, i32At(to - 4));
    prefetch(pairs, from, to, regionAt(Region.Spots));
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
      measureConvex(pairs, from, to);
    }
  }
}

/** Reads the 32-byte records of the listed pairs in a loop so short that their cache misses overlap. */
function prefetch(pairs: i32, from: i32, to: i32, column: i32): void {
  const ints = i32Cells();
  let sink = 0;
  for (let at = from >> 2; at < to >> 2; at++) {
    const pair = (pairs >> 2) + (ints[at] << 1);
    sink ^= ints[(column >> 2) + (ints[pair] << 3)] ^ ints[(column >> 2) + (ints[pair + 1] << 3)];
  }
  setI32(Head.Sink, sink);
}

function measureConvex(pairs: i32, from: i32, to: i32): void {
  prefetch(pairs, from, to, regionAt(Region.Frames));
  for (let at = from; at < to; at += 4) {
    const pair = pairs + i32At(at) * Stride.Pair;
    placeBody(Scratch.PlacedA, i32At(pair));
    placeBody(Scratch.PlacedB, i32At(pair + 4));
    collideConvex(Scratch.PlacedA, Scratch.PlacedB);
    setResultFromAxis(i32At(at));
  }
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
