import { allocCandidates, candidateCount, sortCandidates } from "../broad-phase/candidates";
import { findDynamicPairs } from "../broad-phase/dynamic-pairs";
import { chooseLayerSets } from "../broad-phase/layer-sets";
import { findStaticPairs } from "../broad-phase/static-pairs";
import { release } from "../core/stack";
import { failed } from "../core/status";
import { ContactTable, findContacts } from "../narrow-phase/contacts";
import { allocShapeSet, SetKind } from "../narrow-phase/shape-set";
import { sortIntoGrids } from "../spatial/hash/build";
import { allocCollidingBodies, BodyList } from "../world/bodies";
import { allocHashOfBodies } from "../world/hash-boxes";
import { world } from "../world/world";
import { endStage, Stage } from "./stages";

/** `out` gets every contact of the dynamic bodies, in order of a and then b. The static index must be up to date. */
export function detectContacts(out: ContactTable, dynamics: BodyList): void {
  const shapes = allocShapeSet(SetKind.Bodies, world().idEnd);
  const hash = allocHashOfBodies(allocCollidingBodies(dynamics));
  endStage(Stage.Bounds);
  chooseLayerSets(hash);
  sortIntoGrids(hash);
  endStage(Stage.Grids);
  const candidates = allocCandidates(shapes, hash);
  if (!failed()) findDynamicPairs(candidates);
  endStage(Stage.Search);
  if (world().staticCount > 0) findStaticPairs(candidates, hash.ids, hash.count, -1);
  endStage(Stage.Statics);
  sortCandidates(candidates);
  endStage(Stage.Sort);
  if (!failed()) findContacts(out, shapes, candidates.pairs, candidateCount(candidates));
  endStage(Stage.Narrow);
  release(shapes);
}
