import { I32Array } from "../core/arrays";
import { release } from "../core/stack";
import { failed } from "../core/status";
import { allocSpatialHash } from "../spatial/hash";
import { sortIntoGrids } from "../spatial/hash-build";
import { chooseOrigin } from "../spatial/origin";
import { allocCollidingBodies, BodyList } from "../world/bodies";
import { staticIndex, treeOf } from "../world/body-index";
import { boundHashedBodies } from "../world/hash-boxes";
import { staticGrid } from "../world/static-grid";
import { locateBody } from "../world/update-index";
import { world } from "../world/world";
import { allocCandidates, Candidates, candidateCount, sortCandidates } from "./candidates";
import { ContactTable, findContacts } from "./contacts";
import { findDynamicPairs } from "./dynamic-pairs";
import { chooseLayerSets } from "./groups";
import { allocShapeSet, SetKind } from "./shape-set";
import { endStage, Stage } from "./stages";
import { findPairsInStaticGrid } from "./static-grid-pairs";
import { findStaticPairs, tracesStatics } from "./static-pairs";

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
