// Overlaps among flat arrays of shapes, which belong to no world.

import {
  allocCandidates,
  Candidates,
  candidateCount,
  searchForCandidates,
  sortCandidates,
} from "../broad-phase/candidates";
import { asF64s, StructArray, structsFrom } from "../core/arrays";
import { Pair } from "../core/indices";
import { release } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { copy } from "../core/structs";
import { Aabb, Circle, setVec2, Vec2 } from "../geometry/primitives";
import { checkCoordinates } from "../math/limits";
import { boundRings, prepareRings, Rings } from "../narrow-phase/batch-polygons";
import { ContactTable, findContacts } from "../narrow-phase/contacts";
import { allocShapeSet, SetKind, ShapeSet } from "../narrow-phase/shape-set";
import { sortIntoGrids } from "../spatial/hash/build";
import { boundAabbs, boundCircles } from "../spatial/hash/grid-boxes";
import { allocSpatialHash, SpatialHash } from "../spatial/hash/hash";
import { searchGrids } from "../spatial/hash/search";
import { chooseOrigin } from "../spatial/origin";

/** What every kind of batch is given besides its shapes. */
@unmanaged
export class BatchRequest {
  /** The pairs to test. Without them, all pairs are found. */
  pairs: StructArray<Pair> | null;
  pairCount: i32;
}

// Each of these fails on bad input. The facade then finds the value at fault, which need not be fast.

export function collideCircleBatch(
  out: ContactTable,
  request: BatchRequest,
  circles: StructArray<Circle>,
  count: i32,
): void {
  checkCoordinates(asF64s<Circle>(circles), count * 3);
  for (let i = 0; i < count; i++) if (circles[i].radius < 0) fail(Status.BadNumber);
  checkPairs(request, count);
  const shapes = allocShapeSet(SetKind.Circles, count);
  shapes.circles = circles;
  if (!failed()) collideBatch(out, request, shapes);
  release(shapes);
}

export function collideAabbBatch(out: ContactTable, request: BatchRequest, aabbs: StructArray<Aabb>, count: i32): void {
  checkCoordinates(asF64s<Aabb>(aabbs), count * 4);
  for (let i = 0; i < count; i++)
    if (aabbs[i].minX > aabbs[i].maxX || aabbs[i].minY > aabbs[i].maxY) fail(Status.BadNumber);
  checkPairs(request, count);
  const shapes = allocShapeSet(SetKind.Aabbs, count);
  shapes.aabbs = aabbs;
  if (!failed()) collideBatch(out, request, shapes);
  release(shapes);
}

/** The facade has checked the rings' starts. Without pairs, `bounds` is room for a box for each. */
export function collidePolygonBatch(
  out: ContactTable,
  request: BatchRequest,
  rings: Rings,
  bounds: StructArray<Aabb>,
): void {
  const first = rings.starts[0];
  checkCoordinates(asF64s<Vec2>(structsFrom<Vec2>(rings.vertices, first)), (rings.starts[rings.count] - first) * 2);
  checkPairs(request, rings.count);
  const shapes = allocShapeSet(SetKind.Polygons, rings.count);
  shapes.aabbs = bounds;
  shapes.rings = rings;
  if (!failed()) prepareRings(rings);
  if (!failed() && request.pairs === null) boundRings(bounds, rings);
  if (!failed()) collideBatch(out, request, shapes);
  release(shapes);
}

function checkPairs(request: BatchRequest, shapeCount: i32): void {
  const pairs = request.pairs;
  if (pairs === null) return;
  for (let i = 0; i < request.pairCount; i++) {
    const a = pairs[i].a;
    const b = pairs[i].b;
    if ((a | b | (shapeCount - 1 - a) | (shapeCount - 1 - b)) < 0 || a === b) fail(Status.BadNumber);
  }
}

function collideBatch(out: ContactTable, request: BatchRequest, shapes: ShapeSet): void {
  const pairs = request.pairs;
  if (pairs !== null) {
    findContacts(out, shapes, pairs, request.pairCount);
    return;
  }
  const candidates = allocCandidates(shapes);
  const hash = allocSpatialHash(shapes.end);
  if (!failed()) fillHash(hash, shapes);
  if (!failed()) findOverlappingPairs(candidates, hash);
  release(hash);
  sortCandidates(candidates);
  if (!failed()) findContacts(out, shapes, candidates.pairs, candidateCount(candidates));
  release(candidates);
}

function findOverlappingPairs(out: Candidates, hash: SpatialHash): void {
  for (let i = 0; i < hash.gridCount; i++)
    for (let j = i; j < hash.gridCount; j++) searchGrids(hash, hash.grids[i], hash.grids[j], out, searchForCandidates);
}

function locateShape(out: Vec2, shapes: ShapeSet, index: i32): void {
  if (shapes.kind === SetKind.Circles) copy<Vec2>(out, shapes.circles[index]);
  else setVec2(out, shapes.aabbs[index].minX, shapes.aabbs[index].minY);
}

function fillHash(hash: SpatialHash, shapes: ShapeSet): void {
  chooseOrigin<ShapeSet>(hash, shapes, hash.count, locateShape);
  if (shapes.kind === SetKind.Circles) boundCircles(hash.boxes, shapes.circles, hash.count, hash);
  else boundAabbs(hash.boxes, shapes.aabbs, hash.count, hash);
  sortIntoGrids(hash, null);
}
