// The kernels that the facade calls, on either back end. They never allocate. Those of calls/ return a `Status`,
// and the rest can't fail.

export { batchAabbs, batchCircles, batchPolygons } from "./calls/batches";
export { detect, detectBetween, detectSwept, findEvents } from "./calls/contacts";
export {
  commitMoveAll,
  planBodyMove,
  planBodyTurn,
  planMoveAll,
  planPlatformMove,
  setPoses,
  stepCrowd,
  undoStep,
} from "./calls/moves";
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
  visibility,
} from "./calls/queries";
export { loadBodies } from "./calls/snapshots";
export { culprit, wantedBytes, wantedRegion } from "./core/status";
export { commitEvents } from "./detect/events";
export { makeBoundsHull, makeHull, makeHullOfEdges } from "./geometry/make-hull";
export { extendCrc } from "./math/crc";
export { commitMove } from "./moves/move";
export { runTask } from "./parallel/threads";
export { commitDisplaced } from "./pushing/displaced";
export { writeOutline, writePieceTree } from "./shapes/mesh";
export { buildTileBlocks, fitTileBlocks } from "./shapes/tile-blocks";
export { packBodies } from "./snapshot/packed-bodies";
export { matchesRecord, readBodies, restorePoses, savePoses } from "./snapshot/saved-state";
export {
  clearRows,
  layerOf,
  layerOfPart,
  listDynamicBodies,
  readBody,
  removeBody,
  setShape,
  setTile,
  writeBody,
} from "./world/bodies";
export { openIndexes } from "./world/body-index";
export { readPoses } from "./world/bulk-poses";
export { markPageChanged } from "./world/changed-pages";
export { angleOf, flagsOf, layersOf, positionOf, scaleOf } from "./world/columns";
export { sortFootings, takeFootings, teleport } from "./world/footings";
export { setPose } from "./world/poses";
