import { allocCandidates, Candidates, candidateCount, sortCandidates } from "../broad-phase/candidates";
import { findDynamicPairs } from "../broad-phase/dynamic-pairs";
import { chooseLayerSets } from "../broad-phase/layer-sets";
import { findPairsInStaticGrid } from "../broad-phase/static-grid-pairs";
import { findStaticPairs, tracesStatics } from "../broad-phase/static-pairs";
import { I32Array } from "../core/arrays";
import { release } from "../core/stack";
import { failed } from "../core/status";
import { ContactTable, findContacts } from "../narrow-phase/contacts";
import { allocShapeSet, SetKind } from "../narrow-phase/shape-set";
import { sortIntoGrids } from "../spatial/hash/build";
import { allocSpatialHash } from "../spatial/hash/hash";
import { chooseOrigin } from "../spatial/origin";
import { staticGrid } from "../statics/static-grid";
import { allocCollidingBodies, BodyList } from "../world/bodies";
import { staticIndex, treeOf } from "../world/body-index";
import { boundHashedBodies } from "../world/hash-boxes";
import { locateBody } from "../world/update-index";
import { world } from "../world/world";
import { endStage, Stage } from "./stages";

/** `out` gets every contact of the dynamic bodies, in order of a and then b. The static index must be up to date. */
export function detectContacts(out: ContactTable, dynamics: BodyList): void {
  const shapes = allocShapeSet(SetKind.Bodies, world().idEnd);
  const candidates = allocCandidates(shapes);
  findCandidates(candidates, allocCollidingBodies(dynamics));
  sortCandidates(candidates);
  endStage(Stage.Sort);

  if (!failed()) findContacts(out, shapes, candidates.pairs, candidateCount(candidates));
  endStage(Stage.Narrow);
  release(shapes);
}

/** The broad phase. */
function findCandidates(out: Candidates, dynamics: BodyList): void {
  const hash = allocSpatialHash(dynamics.count);
  if (!failed()) {
    chooseOrigin<I32Array>(hash, dynamics.ids, hash.count, locateBody);
    boundHashedBodies(hash, dynamics.ids);
    endStage(Stage.Bounds);
    chooseLayerSets(hash, dynamics.ids);
    // Where the bodies are 0 to count - 1, their indices are their ids.
    sortIntoGrids(hash, dynamics.idEnd === hash.count ? null : dynamics.ids);
    endStage(Stage.Grids);
  }
  if (!failed()) {
    findDynamicPairs(out, hash);
    endStage(Stage.Search);
    if (staticGrid() !== null && !tracesStatics(hash, treeOf(staticIndex())))
      findPairsInStaticGrid(out, hash, dynamics.ids);
    else if (world().staticCount > 0) findStaticPairs(out, hash, treeOf(staticIndex()));
    endStage(Stage.Statics);
  }
  release(hash);
}
