// Overlaps among flat arrays of shapes, which the facade has copied to `Region.Input`.

import { sortIntoGrids } from "../broad/grids";
import { useOneGroup } from "../broad/groups";
import { beginPairs, finishPairs } from "../broad/pairs";
import { searchGrids } from "../broad/search";
import { beginBoxes, workColumn } from "../broad/work";
import { Head, Limit, Region, Scratch, Source, Status, WorkColumn } from "../layout";
import { lesserInt, scatteredIndex } from "../math/scalar";
import { median } from "../math/sort";
import { findContacts } from "../narrow/contacts";
import { allWithin, storeAabbBoxes, storeCircleBoxes } from "../platform/bounds";
import { f64At, i32At, setF64, setI32, toF64 } from "../platform/memory";
import { halt, regionAt } from "../store/regions";
import { buildPolygons } from "./polygons";

const ORIGIN_SAMPLES: i32 = 7;

// Each entry point tests the `pairCount` pairs at `pairs`, or finds all pairs if that address is 0.

export function batchCircles(circles: i32, count: i32, pairs: i32, pairCount: i32): void {
  let valid = allWithin(circles, count * 3, toF64(Limit.Coordinate));
  for (let i = 0; i < count; i++) if (f64At(circles + i * 24 + 16) < 0) valid = false;
  if (!accept(valid, Source.Circles, circles, count, pairs, pairCount)) return;
  if (pairs !== 0) findContacts(pairs, pairCount);
  else findAll(circles, count, 24);
}

export function batchAabbs(aabbs: i32, count: i32, pairs: i32, pairCount: i32): void {
  let valid = allWithin(aabbs, count * 4, toF64(Limit.Coordinate));
  for (let aabb = aabbs; aabb < aabbs + count * 32; aabb += 32) {
    if (f64At(aabb) > f64At(aabb + 16) || f64At(aabb + 8) > f64At(aabb + 24)) valid = false;
  }
  if (!accept(valid, Source.Boxes, aabbs, count, pairs, pairCount)) return;
  if (pairs !== 0) findContacts(pairs, pairCount);
  else findAll(aabbs, count, 32);
}

/** The facade has checked `starts`, and left room at `aabbs` for the polygons' bounds. */
export function batchPolygons(
  vertices: i32,
  starts: i32,
  count: i32,
  aabbs: i32,
  rounding: f64,
  pairs: i32,
  pairCount: i32,
): void {
  const first = i32At(starts);
  const valid = allWithin(vertices + first * 16, (i32At(starts + count * 4) - first) * 2, toF64(Limit.Coordinate));
  if (!accept(valid, Source.Polygons, regionAt(Region.BatchPolygons), count, pairs, pairCount)) return;
  if (!buildPolygons(vertices, starts, count, aabbs, rounding)) return;
  if (pairs !== 0) findContacts(pairs, pairCount);
  else findAll(aabbs, count, 32);
}

/** Halts on bad input. The facade then finds the value at fault, which need not be fast. */
function accept(shapesValid: bool, source: i32, shapes: i32, count: i32, pairs: i32, pairCount: i32): bool {
  let valid = shapesValid;
  for (let at = pairs; at < pairs + pairCount * 8; at += 8) {
    const a = i32At(at);
    const b = i32At(at + 4);
    if ((a | b | (count - 1 - a) | (count - 1 - b)) < 0 || a === b) valid = false;
  }
  setI32(Head.Source, source);
  setI32(Head.BatchShapes, shapes);
  if (!valid) halt(Status.BadNumber);
  return valid;
}

function typicalCoordinate(values: i32, count: i32, stride: i32): f64 {
  const samples = lesserInt(count, ORIGIN_SAMPLES);
  for (let i = 0; i < samples; i++) setF64(Scratch.Samples + i * 8, f64At(values + scatteredIndex(i, count) * stride));
  return samples > 0 ? median(Scratch.Samples, samples) : 0;
}

function findAll(records: i32, count: i32, stride: i32): void {
  if (!beginBoxes(count)) return;
  setF64(Head.OriginX, typicalCoordinate(records, count, stride));
  setF64(Head.OriginY, typicalCoordinate(records + 8, count, stride));
  if (i32At(Head.Source) === Source.Circles) storeCircleBoxes(workColumn(WorkColumn.Boxes), records, count);
  else storeAabbBoxes(workColumn(WorkColumn.Boxes), records, count);
  useOneGroup();
  if (!sortIntoGrids(0)) return;
  beginPairs();
  searchGrids();
  if (finishPairs(count)) findContacts(regionAt(Region.Pairs), i32At(Head.PairCount));
}
