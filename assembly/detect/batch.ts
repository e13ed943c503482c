// Overlaps among flat arrays of shapes, which belong to no world.

import {
  allocCandidates,
  Candidates,
  candidateCount,
  searchForCandidates,
  sortCandidates,
} from "../broad-phase/candidates";
import { StructArray } from "../core/arrays";
import { Pair } from "../core/indices";
import { release } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { copy } from "../core/structs";
import { setVec2, Vec2 } from "../geometry/primitives";
import { ContactTable, findContacts } from "../narrow-phase/contacts";
import { SetKind, ShapeSet } from "../narrow-phase/shape-set";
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

export function checkPairs(request: BatchRequest, shapeCount: i32): void {
  const pairs = request.pairs;
  if (pairs === null) return;
  for (let i = 0; i < request.pairCount; i++) {
    const a = pairs[i].a;
    const b = pairs[i].b;
    if ((a | b | (shapeCount - 1 - a) | (shapeCount - 1 - b)) < 0 || a === b) fail(Status.BadNumber);
  }
}

export function collideBatch(out: ContactTable, request: BatchRequest, shapes: ShapeSet): void {
  const pairs = request.pairs;
  if (failed()) return;
  if (pairs !== null) {
    findContacts(out, shapes, pairs, request.pairCount);
    return;
  }
  const hash = allocSpatialHash(shapes.end);
  const candidates = allocCandidates(shapes, hash);
  if (!failed()) fillHash(hash, shapes);
  for (let i = 0; i < hash.gridCount && !failed(); i++)
    for (let j = i; j < hash.gridCount; j++)
      searchGrids<Candidates>(candidates, hash.grids[i], hash.grids[j], searchForCandidates);
  sortCandidates(candidates);
  if (!failed()) findContacts(out, shapes, candidates.pairs, candidateCount(candidates));
  release(hash);
}

function locateShape(out: Vec2, shapes: ShapeSet, index: i32): void {
  if (shapes.kind === SetKind.Circles) copy<Vec2>(out, shapes.circles[index]);
  else setVec2(out, shapes.aabbs[index].minX, shapes.aabbs[index].minY);
}

function fillHash(hash: SpatialHash, shapes: ShapeSet): void {
  chooseOrigin<ShapeSet>(hash, shapes, hash.count, locateShape);
  if (shapes.kind === SetKind.Circles) boundCircles(hash.boxes, shapes.circles, hash.count, hash);
  else boundAabbs(hash.boxes, shapes.aabbs, hash.count, hash);
  sortIntoGrids(hash);
}
