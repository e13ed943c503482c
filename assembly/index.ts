// The kernels that the facade calls, on either back end. They never allocate. Those of calls/ return a `Status`,
// and the rest can't fail.

export { batchAabbs, batchCircles, batchPolygons, detect, detectSwept, findEvents } from "./calls/contacts";
export { planBodyMove, planBodyTurn, planMoveAll, planPlatformMove, separate, setPoses } from "./calls/moves";
export { collideProbes, distanceOfProbes, impactOfProbes, probesOverlap } from "./calls/pairs";
export {
  bounds,
  collide,
  contactsOf,
  nearest,
  nearestAll,
  neighbors,
  pointsOfPart,
  queryParts,
  queryPoint,
  queryShape,
  raycast,
  raycastAll,
  raycastMany,
  sweep,
  sweepAll,
} from "./calls/queries";
export { loadBodies } from "./calls/snapshots";
export { commitEvents } from "./contact/events";
export { extendCrc } from "./core/crc";
export { culprit, wantedBytes, wantedRegion } from "./core/status";
export { runTask } from "./core/threads";
export { makeBoundsHull, makeHull, makeHullOfEdges } from "./geometry/make-hull";
export {
  clearRows,
  layerOf,
  layerOfPart,
  listDynamicBodies,
  readBody,
  removeBody,
  setShape,
  writeBody,
} from "./world/bodies";
export { openIndexes } from "./world/body-index";
export { readPoses } from "./world/bulk-poses";
export { markPageChanged } from "./world/changed-pages";
export { angleOf, flagsOf, layersOf, positionOf, scaleOf } from "./world/columns";
export { writeOutline, writePieceTree } from "./world/mesh";
export { packBodies } from "./world/packed-bodies";
export { setPose, setPosition } from "./world/poses";
export { matchesRecord, readBodies, restorePoses, savePoses } from "./world/saved-state";
export { buildTileBlocks, fitTileBlocks, setTile } from "./world/tile-blocks";
