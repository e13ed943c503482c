// What lies where in a world's memory.

/** The fixed addresses. Below them lies the wasm module's constant data. */
export const enum Address {
  /** A `Block` for each region. */
  RegionTable = 16384,
  /** The world's counts and settings. */
  World = Address.RegionTable + 512,
  StaticIndex = Address.World + 128,
  DynamicIndex = Address.StaticIndex + 64,
  /** The loop that the threads are working on. */
  Job = Address.DynamicIndex + 64,
  /** The structs that the facade passes to kernels and gets results in. */
  Arguments = Address.Job + 64,
  /** Written and never read. */
  Discard = Address.Arguments + 2048,
  /**
   * A temporary has a fixed size, or one that grows so slowly with the bodies that the most of them need about 8 KiB.
   * The debug build checks that the stack has room.
   */
  Stack = Address.Discard + 256,
  Regions = Address.Stack + 163840,
}

/** The blocks that can grow, in address order. Growing one moves those after it. */
export const enum Region {
  // The world. Only a commit, or the update of an index, writes to these.
  Shapes,
  Flags,
  Placements,
  BodyShapes,
  Angles,
  Scales,
  Filters,
  CollisionGroups,
  SolidTo,
  Traits,
  TreeSlots,
  FirstWalls,
  ChangedPages,
  StaticIdSet,
  DynamicIdSet,
  DynamicIds,
  /** Those of the dynamic ids that can have a contact, if not all can. */
  CollidingIds,
  StaticTree,
  StaticEdits,
  WallCells,
  Walls,
  WallEntries,
  WallEdits,
  DynamicTree,
  DynamicEdits,
  /** The pairs of bodies that touched at the last `detect()`, in a world with events. */
  Touching,
  /** The floors and crushers that bodies remember, and by id the place of each one's record. */
  Footings,
  FootingPlaces,

  // The working space of one call.
  /** What the facade copies in. */
  Input,
  /** The ids that a call is to pass over, ascending. */
  Ignored,
  /** Bodies that a call sets apart, and what it notes about them by id. */
  Marks,
  /** Serves one stage of a bulk call after another, so that it stays in cache. The contacts come last. */
  Work,
  BatchPolygons,
  Crowd,
  Pairs,
  WallPlanes,
  Touches,
  TouchKeys,
  /** The table of a `Partition`, or of `OrderedRuns`. */
  Runs,
  /** The bodies that are pushed or carried, and what they are to remember. */
  Displaced,
  NewFootings,
  /** One pass of pushing: its planes, those of one body, and its bodies as they wait and as they were reached. */
  PushPlanes,
  BodyPlanes,
  PushQueue,
  PushOrder,
  /** The bodies in a platform's way, those that ride on it, and those near the riders. */
  Clearances,
  Riders,
  RiderNeighbors,
  /** The hits of a straight cast that a turning one makes on its way. */
  StraightHits,
  /** The edges that face an eye, and the nearest of them in each direction. */
  Occluders,
  Spans,

  // Scratch. In a task, these names lead to the thread's own blocks in `Threads`, which can't grow.
  /** The Minkowski difference of one pair of large hulls. */
  Difference,
  Obstacles,
  ObstacleOrder,
  PartContacts,
  /** A list of results for the facade, or those that one step of a parallel loop has yet to hand over. */
  Output,

  /** A stack and scratch for each thread, in a world that has several. Nothing in it outlasts a task. */
  Threads,
  Count,
}
