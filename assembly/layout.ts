// Every offset, stride, flag and status code that the kernels and the facade agree on.
// A struct is an enum of byte offsets that ends in its size. Fields are i32 unless marked.

/** The growable blocks of memory, in address order. A tree's edits follow it. Growing one moves those after it. */
export const enum Region {
  Shapes,
  // One column per body property, indexed by id. `Stride` has their widths.
  Flags,
  Spots,
  /** An offset into `Region.Shapes`, or an `InlineShape`. */
  BodyShapes,
  Angles,
  Scales,
  Filters,
  Traits,
  Slots,
  /** Ids of the bodies that are not static, ascending. */
  Movers,
  StaticTree,
  StaticEdits,
  MoverTree,
  MoverEdits,
  /** The pairs of bodies that touched at the last `detect()`, in a world with events. */
  Touching,
  /** What the facade copies in for one call. */
  Input,
  /** Scratch of one stage, and at last the contacts. Stages share it so that it stays in cache. */
  Work,
  /** The convex records of a batch of polygons. */
  BatchPolygons,
  Pairs,
  /** The Minkowski difference of the pair in hand. */
  Difference,
  Obstacles,
  /** Addresses of the obstacles, in order of their bodies and pieces. */
  ObstacleOrder,
  /** The planes by which a mover may leave each obstacle that it touches. */
  Planes,
  /** Four i32 columns: a and b of the pairs that began, then of those that ended. */
  Events,
  /** A list of `Hit`s for the facade. */
  Hits,
  Count,
}

export const enum Stride {
  Flags = 1,
  BodyShape = 4,
  Angle = 8,
  Scale = 8,
  /** layer, mask. */
  Filter = 8,
  /** Where the body sits in its tree: node offset plus lane, or 0. */
  Slot = 4,
  /** a, b. */
  Pair = 8,
}

export const enum Flag {
  /** The low bits hold the body's `Route`. */
  Route = 3,
  Alive = 4,
  Static = 8,
  Sensor = 16,
  /** Listed in the edits of its tree. */
  Edited = 32,
  OneWay = 64,
  /** While events are found: the body that had this id at the last `detect()` is gone. */
  Removed = 128,
}

/** Which narrow-phase kernel suits a body in its present pose. */
export const enum Route {
  Circle = 0,
  AlignedBox = 1,
  /** Also a bit to test: whether the body's `Spot` holds a rotation. */
  Convex = 2,
  Pieces = 3,
}

/** Circles and centred boxes need no record in `Region.Shapes`; these stand for an offset into it. */
export const enum InlineShape {
  Circle = -1,
  Box = -2,
}

/** What a frame needs of a body, in half a cache line. */
export const enum Spot {
  X = 0, // f64
  Y = 8, // f64
  /** f64, after scaling. A circle has its radius in both. */
  HalfWidth = 16,
  HalfHeight = 24,
  /** f64, in their place on `Route.Convex` and `Route.Pieces`. */
  Cos = 16,
  Sin = 24,
  Size = 32,
}

export const enum Traits {
  HalfWidth = 0, // f64, of an inline shape before scaling
  HalfHeight = 8, // f64
  Mass = 16, // f64
  /** f64, in the body's frame, as the user gave it. */
  OneWayX = 24,
  OneWayY = 32,
  Size = 40,
}

/** A counter-clockwise core of vertices, inflated by a radius. Edges are padded to a multiple of 4. */
export const enum Convex {
  Count = 0,
  /** A `ShapeKind`. The record of a shape of pieces starts with that of its bounds. */
  Kind = 4,
  /** f64: the largest coordinate of the shape, radius included. */
  Reach = 8,
  Radius = 16, // f64
  /** A bit for each edge that may be no true surface: the end of a segment, or a cut between pieces. */
  Seams = 24,
  /** Of a piece: its part, and a number that it shares with the pieces that it forms one surface with, or 0. */
  Part = 28,
  Surface = 32,
  /** Of a piece of an outline: the offset from the shape to the tree of the outline's edges, or 0. */
  Outline = 36,
  /** Whether it is a sharp core of 2 to 8 edges. Only stored records say. */
  Plain = 40,
  Sketched = 48,
  Edges = 240,
}

export const enum ShapeKind {
  Convex,
  Mesh,
  Tiles,
}

/** An outline, a chain or a compound. Its trees' items are offsets from its start. */
export const enum Mesh {
  /** The offset of the tree of its pieces. */
  PieceTree = Convex.Edges + 128,
  Size = Mesh.PieceTree + 16,
  /** An outline's edge: x1, y1, x2, y2 as f64, with the solid on its left. */
  EdgeSize = 32,
}

/** A tile map. Fields from `Kinds` on are offsets from its start. */
export const enum Tiles {
  Width = Convex.Edges + 128, // f64, of a cell
  Height = Tiles.Width + 8, // f64
  /** f64: how far any tile's shape sticks out of its cell. */
  Overhang = Tiles.Width + 16,
  Columns = Tiles.Width + 24,
  Rows = Tiles.Width + 28,
  KindCount = Tiles.Width + 32,
  /** `TileKind`s in order of their values as i32. The one before them is for all other values. */
  Kinds = Tiles.Width + 36,
  /** An i32 value for each cell, row by row. */
  Cells = Tiles.Width + 40,
  Size = Tiles.Width + 48,
}

/** What a tile value stands for: a run of convex records, as offsets from the map. */
export const enum TileKind {
  Value = 0,
  First = 4,
  End = 8,
  OneWayX = 16, // f64
  OneWayY = 24, // f64
  Size = 32,
}

/** The first eight edges of a core again, in columns for the vector kernels. The last edge pads them. */
export const enum Sketch {
  /** The vertices as f32. */
  X = 0,
  Y = 32,
  // Pairs of i16. A tangent is its normal turned clockwise, and an offset is normal · vertex / 2.
  Vertices = 64,
  Normals = 96,
  Tangents = 128,
  Offsets = 160,
  Edges = 8,
}

/** An edge's first vertex and its outward unit normal, as f64. */
export const enum Edge {
  X = 0,
  Y = 8,
  NormalX = 16,
  NormalY = 24,
  Size = 32,
}

/** A convex record placed in the world. */
export const enum Placed {
  X = 0, // f64
  Y = 8, // f64
  Cos = 16, // f64
  Sin = 24, // f64
  Scale = 32, // f64
  Radius = 40, // f64, after scaling
  Core = 48,
  Body = 52,
  Part = 56,
  /** Tells apart the pieces of one part. */
  Piece = 60,
  /** f64: the unit normal of the only solid side, in world axes, or 0. */
  OneWayX = 64,
  OneWayY = 72,
  /** As in `Convex`, but -1 for every tile, and the outline as an address. */
  Surface = 80,
  Outline = 84,
  /** Room for the record of an inline shape. */
  Inline = 96,
  Size = Placed.Inline + Convex.Edges + 4 * Edge.Size,
}

/** A core with its rotation and scale. */
export const enum Side {
  Cos = 0, // f64
  Sin = 8, // f64
  Scale = 16, // f64
  Core = 24,
  /** For the screen: the other side's axis and position in these axes, as pairs of i16, 8 bytes apart. */
  OtherPose = 32,
  /** Room for the record of an inline box. */
  Box = 48,
  Size = Side.Box + Convex.Edges + 4 * Edge.Size,
}

/** Two cores that await the separating axis test. */
export const enum Bout {
  /** f64: from a's position to b's. */
  OffsetX = 0,
  OffsetY = 8,
  /** f64: the sum of their radii. Stays 0 in all but the last bout. */
  Radius = 16,
  /** Where in the chunk its result goes. */
  Position = 24,
  /** For the screen: the radius, and 8 bytes apart the two reaches, in its units. */
  Rim = 28,
  Reaches = 32,
  /** `Side`s. */
  A = 48,
  B = Bout.A + Side.Size,
  Size = Bout.B + Side.Size,
  /** How many are settled at a time. One more serves lone pairs. */
  Count = 32,
}

/** A direction and a distance along it, as f64. */
export const enum Axis {
  X = 0,
  Y = 8,
  Depth = 16,
  Size = 24,
}

/** An edge in the frame of a contact, as f64: runs are across the normal, heights along it. */
export const enum Face {
  LowRun = 0,
  HighRun = 8,
  LowHeight = 16,
  HighHeight = 24,
  Size = 32,
}

/** The answer about one pair, as f64. */
export const enum PairResult {
  NormalX = 0,
  NormalY = 8,
  Depth = 16,
  PointCount = 24,
  /** x, y, x, y. */
  Points = 32,
}

/** The head of a box tree. Nodes follow it, and are named by their offset from it. */
export const enum Tree {
  /** f64: boxes are stored relative to this point, so that f32 is enough far from (0, 0). */
  OriginX = 0,
  OriginY = 8,
  Root = 16,
  End = 20,
  FreeNode = 24,
  Items = 28,
  State = 32,
  Edits = 36,
  /** f64: the summed size of the leaves per item, when last built. */
  BuiltCost = 40,
  Nodes = 48,
}

export const enum TreeState {
  /** Must be built before use. Edits are not tracked. */
  Absent,
  /** Right, but for the listed edits. */
  Current,
  /** Any body may have moved. */
  Moved,
}

/** Eight children side by side. Boxes are f32; a child is a node's offset, or `~item` in a leaf. */
export const enum TreeNode {
  MinX = 0,
  MinY = 32,
  MaxX = 64,
  MaxY = 96,
  Child = 128,
  Count = 160,
  /** The parent's offset plus this node's lane in it; 0 for the root. */
  Parent = 164,
  Height = 168,
  Size = 176,
  Lanes = 8,
}

/** Input of a tree build: an f32 box and its item. */
export const enum Entry {
  Item = 16,
  Size = 20,
}

/** What a search covers: an f64 box, and how it spreads. */
export const enum Beam {
  MinX = 0,
  MinY = 8,
  MaxX = 16,
  MaxY = 24,
  /** A unit vector, for `Spread.Along`. */
  DirX = 32,
  DirY = 40,
  Spread = 48,
  Size = 64,
}

/** A beam that spreads yields the nearest things first, out to `Search.Limit`. */
export const enum Spread {
  None,
  Along,
  Around,
}

/** A walk through a tree, in progress. */
export const enum Walk {
  /** The beam about the tree's origin, as f32: minX, minY, maxX, maxY, and 1 / its direction. */
  Box = 0,
  PerX = 16,
  PerY = 20,
  /** f64: world units to one of the tree's. */
  Scale = 24,
  /** The f32 distance to each lane of the node in hand. */
  Distances = 32,
  Tree = 64,
  Top = 68,
  Spread = 72,
  /** Entries of a child and its f32 distance. */
  Stack = 80,
  Size = Walk.Stack + 256 * 8,
}

/** A walk through the convex pieces of one body. */
export const enum Pieces {
  /** The placed body. 0 once a convex one has been given. */
  Whole = 0,
  // In a tile map: the strip in hand and how many are left, the cells left in it, and the records left in a cell.
  Strip = 4,
  StripsLeft = 8,
  Cell = 12,
  LastCell = 16,
  Record = 20,
  RecordsEnd = 24,
  /** The beam in the body's own frame. */
  LocalBeam = 32,
  /** The piece last given. */
  Piece = Pieces.LocalBeam + Beam.Size,
  TreeWalk = Pieces.Piece + Placed.Inline,
  Size = Pieces.TreeWalk + Walk.Size,
}

/** The bodies that the present search considers, and its margins. */
export const enum Search {
  /** f64: nothing further than this is wanted. Shrinks as nearer things are found. */
  Limit = 0,
  /** f64: an overlap that movement lets be. */
  Slop = 8,
  /** f64: movers thinner than this, from middle to outline, are inflated to it. */
  LeastThickness = 16,
  /** The searcher's (layer, mask). */
  Filter = 24,
  Ignore = 32,
  /** `Meet` bits. */
  Meets = 36,
  /** A placed body to search in place of the world, or 0. */
  Only = 40,
  /** With `Meet.Swinging`: the f64 cosine and sine of the mover before this step of its turn. */
  SwungFrom = 48,
  Size = 64,
}

export const enum Meet {
  Statics = 1,
  Movers = 2,
  Solids = 4,
  Sensors = 8,
  /** Passes over one-way bodies, which are otherwise solid from their side. */
  NoOneWays = 16,
  /** Bodies must also have the searcher's layer in their mask. */
  Mutually = 32,
  /** One-way bodies are solid if they were so at `Search.SwungFrom`. */
  Swinging = 64,
}

/** Where a line enters and leaves a shape, as f64 distances along it. */
export const enum Chord {
  Enter = 0,
  Exit = 8,
  NormalX = 16,
  NormalY = 24,
  /** i32: a `Doubt`. */
  Doubt = 32,
  Size = 48,
}

/** How likely it is that a normal belongs to a face hidden by a neighbour. */
export const enum Doubt {
  None,
  Corner,
  Seam,
}

/** A row of results. Fields from `X` on are f64. */
export const enum Hit {
  Body = 0,
  Part = 4,
  /** The body that moved, or the other part of a contact. */
  Mover = 8,
  Kind = 12,
  X = 16,
  Y = 24,
  NormalX = 32,
  NormalY = 40,
  /** Or the depth of a contact. */
  Distance = 48,
  Fraction = 56,
  Size = 64,
}

export const enum HitKind {
  Surface,
  Sensor,
  Floor,
  /** Still to be looked into. */
  Pending,
}

/** A piece of the world as the mover meets it: a convex record of every shift at which the two overlap. */
export const enum Obstacle {
  /** The way out from no shift, as an `Axis`. */
  WayOut = 0,
  /** Its range in `Region.Planes`. */
  FirstPlane = 24,
  PlanesEnd = 28,
  /** f64: how much of the radius comes from inflating a thin mover. */
  Inflation = 32,
  /** Whether it stands in the way of the step in hand. */
  Blocks = 40,
  /** A `Solidity`. */
  Firmness = 44,
  /** The heads of the two `Placed` pieces. */
  Fixed = 48,
  Mover = Obstacle.Fixed + Placed.Inline,
  Shape = Obstacle.Mover + Placed.Inline,
}

/** What a pair of pieces are to each other. Only one-way pieces are ever less than solid. */
export const enum Solidity {
  Solid,
  /** Solid by a round rim alone, on a corner. */
  AtCorner,
  /** The mover is on its way through. */
  Passed,
}

export const enum Response {
  Slide,
  Stop,
  Bounce,
}

/** The options of a move, and what it comes to. Fields are f64 up to `Response`. */
export const enum Motion {
  Restitution = 0,
  NextX = 8,
  NextY = 16,
  /** The length of the path so far. */
  Travelled = 24,
  /** A unit vector for a character, and otherwise 0. */
  UpX = 32,
  UpY = 40,
  /** The least up component of a floor's normal. */
  FloorCos = 48,
  Snap = 56,
  StepHeight = 64,
  Response = 72,
  /** The first row of `Region.Hits` that belongs to this mover, or -1 if hits are not wanted. */
  FirstHit = 76,
  WantsSensors = 80,
  Size = 96,
}

/** The f64 columns of `moveAll`, by id. */
export const enum MoveColumn {
  StepX,
  StepY,
  X,
  Y,
  Count,
}

/** The f64 columns of `separate`, by id. */
export const enum CrowdColumn {
  VelocityX,
  VelocityY,
  StartX,
  StartY,
  PushX,
  PushY,
  SummedDepth,
  GreatestDepth,
  Count,
}

/** The boxes of one group whose longer side is within one power of two. */
export const enum SizeClass {
  Width = 0, // f32, the largest
  Height = 4, // f32
  Count = 8,
  Grid = 12,
  Size = 16,
  PerGroup = 64,
}

/** Bodies that share a layer and mask. Group 0 takes all others, and holds the union of theirs. */
export const enum Group {
  Layer = 0,
  Mask = 4,
  Size = 8,
  Max = 8,
}

/** A hashed grid over some size classes of one group. */
export const enum Grid {
  PerWidth = 0, // f64, cells per unit
  PerHeight = 8, // f64
  Width = 16, // f64, of a cell
  Height = 24, // f64
  /** Address of its cell table: where each cell starts in the sorted columns. */
  Cells = 32,
  CellMask = 36,
  RowStep = 40,
  First = 44,
  Count = 48,
  Group = 52,
  Size = 56,
}

/** The broad phase's columns, as multiples of `Head.ColumnSize` from the start of `Region.Work`. */
export const enum WorkColumn {
  /** Four f32 per box, in the order given. */
  Boxes = 0,
  /** Per box: its group, and later the address of its cell. */
  Keys = 4,
  /** The boxes in cell order. */
  Sorted = 5,
  /** In cell order, two i32 per box: its id and the address of its cell. */
  Owners = 9,
  /** Until then: the indices of the boxes outside the main grid, and their size classes. */
  Others = 9,
  OtherClasses = 10,
  Cells = 11,
}

/** Pairs pass through the narrow phase this many at a time. */
export const enum Chunk {
  Pairs = 256,
  /** Byte offsets of the f64 result columns, which have room for a lone pair after the rest. */
  NormalX = 0,
  NormalY = (Chunk.Pairs + 2) * 8,
  Depth = 2 * Chunk.NormalY,
  Size = 3 * Chunk.NormalY,
  /** Bytes in one route's list of chunk positions. */
  ListSize = (Chunk.Pairs + 4) * 4,
  Lists = 16,
}

/** The broad phase gathers pairs in two columns, and hands them on once it has this many. */
export const enum Staging {
  Pairs = 1024,
  /** Room for the hits that come before the next check. */
  Slack = 512,
  Second = (Staging.Pairs + Staging.Slack + 4) * 4,
  Size = 2 * Staging.Second,
}

/** The contact columns in `Region.Work` start at these multiples of `Head.ContactCapacity`. */
export const enum ContactColumn {
  NormalX = 0,
  NormalY = 8,
  Depth = 16,
  A = 24,
  B = 28,
  PartA = 32,
  PartB = 36,
  Size = 40,
}

/** What the indices in a pair refer to. */
export const enum Source {
  Bodies,
  Circles,
  Boxes,
  Polygons,
}

/** A polygon of a batch: its first vertex as f64, and the address of its record about that vertex. */
export const enum BatchPolygon {
  X = 0,
  Y = 8,
  Convex = 16,
  Size = 24,
}

export const enum Status {
  Done,
  /** Grow `Head.WantedRegion` to `Head.WantedBytes`, then call again. Nothing has changed. */
  Grow,
  TooManyContacts,
  TooManyCandidates,
  TooManyPieces,
  /** `Head.Culprit` has the id or index at fault. */
  BadNumber,
  NotConvex,
  /** The body `Head.Culprit` would end past the limit on coordinates. */
  OutOfBounds,
}

/** Fixed addresses. Below them lies the wasm module's read-only data. */
export const enum Head {
  Start = 4096,
  Status = Head.Start,
  WantedRegion = Head.Status + 4,
  WantedBytes = Head.Status + 8, // f64
  Tolerance = Head.WantedBytes + 8, // f64
  MaxContacts = Head.Tolerance + 8,
  Culprit = Head.MaxContacts + 4,
  /** One more than the highest id ever used. */
  IdEnd = Head.Culprit + 4,
  MoverCount = Head.IdEnd + 4,
  MoversStale = Head.MoverCount + 4,
  StaticCount = Head.MoversStale + 4,
  /** Bodies that lack bit 0 in their layer or mask. While there are none, all bodies interact. */
  SelectiveCount = Head.StaticCount + 4,
  SensorCount = Head.SelectiveCount + 4,
  /** The pairs in `Region.Touching`. */
  LastTouching = Head.SensorCount + 4,
  Source = Head.LastTouching + 4,
  /** Start and size of each region. */
  Regions = Head.Source + 4,

  // The broad phase of the present call.
  OriginX = Head.Regions + 32 * 8, // f64
  OriginY = Head.OriginX + 8, // f64
  Candidates = Head.OriginY + 8, // f64
  BoxPairs = Head.Candidates + 8, // f64
  BoxCount = Head.BoxPairs + 8,
  GroupCount = Head.BoxCount + 4,
  /** The commonest group. */
  MainGroup = Head.GroupCount + 4,
  GridCount = Head.MainGroup + 4,
  PairCount = Head.GridCount + 4,
  /** Pairs before this one are known to touch. */
  TouchingCount = Head.PairCount + 4,
  ContactCount = Head.TouchingCount + 4,
  ContactCapacity = Head.ContactCount + 4,
  /** The unit of `WorkColumn`, in bytes. */
  ColumnSize = Head.ContactCapacity + 4,
  /** Address of a batch's shapes. */
  BatchShapes = Head.ColumnSize + 4,
  /** Written and never read, so that loads made only to fill the cache are not optimised away. */
  Sink = Head.BatchShapes + 4,
  /** Whether any body has had a scale other than 1. Until then, that column need not be fetched. */
  AnyScaled = Head.Sink + 4,
  /** A list of one, for the kernels that take lists. */
  LoneItem = Head.AnyScaled + 4,
  BeganCount = Head.LoneItem + 4,
  EndedCount = Head.BeganCount + 4,
  EventCapacity = Head.EndedCount + 4,
  HitCount = Head.EventCapacity + 4,
  ObstacleCount = Head.HitCount + 4,
  ObstacleBytes = Head.ObstacleCount + 4,
  /** How many movers `moveAll` has finished, so that it can go on after a region has grown. */
  Progress = Head.ObstacleBytes + 4,
  /** Whether the part columns of the contacts are written. If not, all parts are 0. */
  HasParts = Head.Progress + 4,
  End = Head.HasParts + 4,
}

/** Fixed scratch, each owned by one routine at a time. */
export const enum Scratch {
  /** Numbers that a call hands back to the facade: 16 f64. */
  Result = (Head.End + 63) & ~63,
  PlacedA = Scratch.Result + 128,
  PlacedB = Scratch.PlacedA + Placed.Size,
  /** The `Axis` of least translation. */
  Least = Scratch.PlacedB + Placed.Size,
  Nearest = Scratch.Least + 32,
  Faces = Scratch.Nearest + 32,
  Box = Scratch.Faces + 2 * Face.Size,
  SpareNode = Scratch.Box + 32,
  SpareLanes = Scratch.SpareNode + 9 * Entry.Size + 12,
  BodyWalk = Scratch.SpareLanes + TreeNode.Size,
  Searching = Scratch.BodyWalk + Walk.Size,
  Moving = Scratch.Searching + Search.Size,
  Crossing = Scratch.Moving + Motion.Size,
  /** The shape that a query or a move places in the world, and the body that it has come upon. */
  Mover = Scratch.Crossing + Chord.Size,
  Other = Scratch.Mover + Placed.Size,
  Restored = Scratch.Other + Placed.Size,
  BodyBeam = Scratch.Restored + Placed.Size,
  PieceBeam = Scratch.BodyBeam + Beam.Size,
  MoverPieces = Scratch.PieceBeam + Beam.Size,
  OtherPieces = Scratch.MoverPieces + Pieces.Size,
  /** Up to 32 `Axis` planes that the search for a way out has chosen. */
  Chosen = Scratch.OtherPieces + Pieces.Size,
  /** Each module's f64 working values, which TS would box if they were variables. */
  RayState = Scratch.Chosen + 32 * Axis.Size,
  SurveyState = Scratch.RayState + 128,
  EscapeState = Scratch.SurveyState + 64,
  StepState = Scratch.EscapeState + 64,
  FeatureState = Scratch.StepState + 64,
  Groups = Scratch.FeatureState + 64,
  Samples = Scratch.Groups + Group.Max * Group.Size,
  Crowded = Scratch.Samples + 64 * 8,
  Staged = Scratch.Crowded + (Staging.Slack >> 1) + 16,
  Measured = Scratch.Staged + Staging.Size,
  RouteEnds = Scratch.Measured + Chunk.Size,
  RouteLists = Scratch.RouteEnds + 64,
  Bouts = Scratch.RouteLists + Chunk.Lists * Chunk.ListSize,
  /** A bout and its mask of faces, for each that has any. */
  Screened = Scratch.Bouts + (Bout.Count + 1) * Bout.Size,
  Digits = Scratch.Screened + Bout.Count * 8,
  /** The classes and grids share the radix sort's counters, which come into use after them. */
  SizeClasses = Scratch.Digits,
  Grids = Scratch.SizeClasses + Group.Max * SizeClass.PerGroup * SizeClass.Size,
  End = Scratch.Grids + (Group.Max * SizeClass.PerGroup + 1) * Grid.Size,
}

/** The point of a core that is nearest to another point, as f64. Starts as an `Axis`. */
export const enum Nearest {
  NormalX = 0,
  NormalY = 8,
  /** Negative inside. */
  Distance = 16,
}

export const enum Limit {
  Coordinate = 1000000000,
  CandidatesPerContact = 64,
  /** Pairs of pieces that one body may touch at once. */
  TouchedPieces = 262144,
}
