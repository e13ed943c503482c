// The kernels that the facade calls. They never allocate: one that runs out of room sets
// `Head.Status`, changes no state, and is called again once the facade has grown the region.

export { batchAabbs, batchCircles, batchPolygons } from "./batch/run";
export { detect } from "./detect";
export { commitEvents, findEvents } from "./events";
export { collideBodies, measureBodyDistance } from "./narrow/pair";
export { findNearestBody } from "./query/nearest";
export { findContactsOf, findOverlapping, findUnderPoint } from "./query/overlap";
export { raycast, raycastAll, raycastMany } from "./query/rays";
export { placeProbe } from "./query/search";
export { moveAll, moveBody } from "./resolve/move";
export { separate } from "./resolve/separate";
export { sweep } from "./resolve/sweep";
export { turnBody } from "./resolve/turn";
export { finishConvex, writeConvex } from "./shape/convex";
export { buildPieceTree } from "./shape/mesh";
export { listMovers, removeBody, setRole, setShape } from "./store/bodies";
export { setPose, setPoses, setPosition } from "./store/poses";
