// Every offset, stride, flag and status code that the kernels and the facade agree on.
// A struct is an enum of byte offsets that ends in its size. Fields are i32 unless marked.

/** The growable blocks of memory, in address order. Growing one moves those after it. */
export const enum Region {
  Shapes,
  // One column per body property, indexed by id. `Stride` has their widths.
  Flags,
  Spots,
  Frames,
  Angles,
  Filters,
  Traits,
  Slots,
  /** Ids of the bodies that are not static, ascending. */
  Movers,
  StaticTree,
  StaticEdits,
  MoverTree,
  MoverEdits,
  /** What the facade copies in for one call. */
  Input,
  /** Scratch of one stage, and at last the contacts. Stages share it so that it stays in cache. */
  Work,
  /** The convex records of a batch of polygons. */
  BatchPolygons,
  Pairs,
  /** The Minkowski difference of the pair in hand. */
  Difference,
  Count,
}

export const enum Stride {
  Flags = 1,
  Angle = 8,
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
}

/** Which narrow-phase kernel suits a body in its present pose. */
export const enum Route {
  Circle = 0,
  AlignedBox = 1,
  /** Also a bit to test: whether the body's `Spot` holds an extent. */
  Convex = 2,
}

/** Circles and centred boxes need no record in `Region.Shapes`; these stand for an offset into it. */
export const enum InlineShape {
  Circle = -1,
  Box = -2,
}

/** Where a body is and how large, in half a cache line: all that bounds, circles and unrotated boxes need. */
export const enum Spot {
  X = 0, // f64
  Y = 8, // f64
  /** f64, after scaling. A circle has its radius in both. */
  HalfWidth = 16,
  HalfHeight = 24,
  /** In their place on `Route.Convex`: how far the bounds reach to -x, -y, +x and +y, as f32 rounded up. */
  Extent = 16,
  Size = 32,
}

export const enum Frame {
  Cos = 0, // f64
  Sin = 8, // f64
  Scale = 16, // f64
  Shape = 24,
  Size = 32,
}

export const enum Traits {
  HalfWidth = 0, // f64, of an inline shape before scaling
  HalfHeight = 8, // f64
  Mass = 16, // f64
  Size = 24,
}

/** A counter-clockwise core of vertices, inflated by a radius. Edges are padded to a multiple of 4. */
export const enum Convex {
  Count = 0,
  /** f64: the largest coordinate of the shape, radius included. */
  Reach = 8,
  Radius = 16, // f64
  Sketched = 32,
  Edges = 192,
}

/** The first eight edges of a core again, as f32 columns. Past its last edge, planes are out of reach. */
export const enum Sketch {
  X = 0,
  Y = 32,
  NormalX = 64,
  NormalY = 96,
  /** Normal · vertex. */
  Offset = 128,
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
  /** Room for the record of an inline shape. */
  Inline = 64,
  Size = Placed.Inline + Convex.Edges + 4 * Edge.Size,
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

/** A walk through a tree, in progress. */
export const enum Walk {
  /** The query box about the tree's origin: f32 minX, minY, maxX, maxY. */
  Box = 0,
  Tree = 16,
  Top = 20,
  Stack = 32,
  Size = Walk.Stack + 256 * 4,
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
  /** Byte offsets of the f64 result columns, which have room for a padding lane. */
  NormalX = 0,
  NormalY = (Chunk.Pairs + 2) * 8,
  Depth = 2 * Chunk.NormalY,
  Size = 3 * Chunk.NormalY,
  /** Bytes in one route's list of chunk positions. */
  ListSize = (Chunk.Pairs + 4) * 4,
  Lists = 9,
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
  /** `Head.Culprit` has the id or index at fault. */
  BadNumber,
  NotConvex,
}

/** Fixed addresses. Below them lies the wasm module's read-only data. */
export const enum Head {
  Start = 2048,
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
  Source = Head.SelectiveCount + 4,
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
  /** The placed core whose face is the shallowest so far. */
  FaceOwner = Head.Sink + 4,
  End = Head.FaceOwner + 4,
}

/** Fixed scratch, each owned by one routine at a time. */
export const enum Scratch {
  /** Numbers that a call hands back to the facade: 16 f64. */
  Result = (Head.End + 63) & ~63,
  PlacedA = Scratch.Result + 128,
  PlacedB = Scratch.PlacedA + Placed.Size,
  Axis = Scratch.PlacedB + Placed.Size,
  Nearest = Scratch.Axis + 32,
  Faces = Scratch.Nearest + 32,
  Box = Scratch.Faces + 2 * Face.Size,
  SpareNode = Scratch.Box + 32,
  SpareLanes = Scratch.SpareNode + 9 * Entry.Size + 12,
  BodyWalk = Scratch.SpareLanes + TreeNode.Size,
  Groups = Scratch.BodyWalk + Walk.Size,
  Samples = Scratch.Groups + Group.Max * Group.Size,
  Crowded = Scratch.Samples + 64 * 8,
  Staged = Scratch.Crowded + (Staging.Slack >> 1) + 16,
  Measured = Scratch.Staged + Staging.Size,
  RouteEnds = Scratch.Measured + Chunk.Size,
  RouteLists = Scratch.RouteEnds + 48,
  Digits = Scratch.RouteLists + Chunk.Lists * Chunk.ListSize,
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
}
