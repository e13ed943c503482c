import { I32Array } from "../core/arrays";
import { pop } from "../core/stack";
import { failed } from "../core/status";
import { pushSpatialHash } from "../spatial/hash";
import { sortIntoGrids } from "../spatial/hash-build";
import { chooseOrigin } from "../spatial/origin";
import { BodyList, pushCollidingBodies } from "../world/bodies";
import { staticIndex, treeOf } from "../world/body-index";
import { boundHashedBodies } from "../world/hash-boxes";
import { staticGrid } from "../world/static-grid";
import { locateBody } from "../world/update-index";
import { world } from "../world/world";
import { Candidates, candidateCount, pushCandidates, sortCandidates } from "./candidates";
import { ContactTable, findContacts } from "./contacts";
import { findDynamicPairs } from "./dynamic-pairs";
import { chooseGroups } from "./groups";
import { pushShapeSet, SetKind } from "./shape-set";
import { endStage, Stage } from "./stages";
import { findPairsInStaticGrid } from "./static-grid-pairs";
import { findStaticPairs, tracesStatics } from "./static-pairs";

/** `out` gets every contact of the dynamic bodies, in order of a and then b. The static index must be up to date. */
export function detectContacts(out: ContactTable, dynamics: BodyList): void {
  const shapes = pushShapeSet(SetKind.Bodies, world().idEnd);
  const candidates = pushCandidates(shapes);
  findCandidates(candidates, pushCollidingBodies(dynamics));
  sortCandidates(candidates);
  endStage(Stage.Sort);

  if (!failed()) findContacts(out, shapes, candidates.pairs, candidateCount(candidates));
  endStage(Stage.Narrow);
  pop(shapes);
}

/** The broad phase. */
function findCandidates(out: Candidates, dynamics: BodyList): void {
  const hash = pushSpatialHash(dynamics.count);
  if (!failed()) {
    chooseOrigin<I32Array>(hash, dynamics.ids, hash.count, locateBody);
    boundHashedBodies(hash, dynamics.ids);
    endStage(Stage.Bounds);
    chooseGroups(hash, dynamics.ids);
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
  pop(hash);
}
