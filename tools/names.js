// Names that no user sees, and that the build shortens. Listing one is optional. Those of shapes stay as they are,
// since other copies of the library read them.

const KERNELS = `batchAabbs batchCircles batchPolygons commitEvents findEvents collideBodies measureBodyDistance
  findNearestBody findContactsOf findOverlapping findUnderPoint placeProbe moveBody turnBody finishConvex writeConvex
  buildPieceTree listMovers removeBody setRole setShape setPosition`;

const MEMBERS = `heap int kernel integer setInt bodies mustRetry highest checkBody expect f64 u8 endedWith views i32
  lowestFree setNumber integers columnAt copyIn copyOut words stored isFloor state idsAt removedIds
  machine ensure starting mentioned removed lowestEmpty sizeOf offset freeBlocks geometries cutX cutY
  alive anyMentioned unread settings claim numbers list resize borrowed reserve flags fromX fromY
  listIds users release traitsAt read standIn region isExplicit readMentions noteRemoved renew take
  finish f32 store acquire workBytes write explain borrow isCurrent nextFree listMentioned recall
  offsetOf idEnd touching number patches isSurface side ring bytes copy cells`;

const LETTERS = "etnriosclufhdpmgvwkjqzABCDEFGHIJKLMNOPQRSTUVWXYZ";

export const SHORT_NAMES = new Map(
  `${MEMBERS} ${KERNELS}`
    .split(/\s+/)
    .map((name, index) => [name, LETTERS[index % LETTERS.length] + ["", "$", "_"][Math.floor(index / LETTERS.length)]]),
);
