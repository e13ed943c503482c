// The kernels that the facade calls. They never allocate: one that runs out of room sets
// `Head.Status`, changes no state, and is called again once the facade has grown the region.

export { batchAabbs, batchCircles, batchPolygons } from "./batch/run";
export { detect } from "./detect";
export { collideBodies, measureBodyDistance } from "./narrow/pair";
export { writeConvex } from "./shape/convex";
export { listMovers, removeBody, setRole, setShape } from "./store/bodies";
export { setPose, setPoses, setPosition } from "./store/poses";
