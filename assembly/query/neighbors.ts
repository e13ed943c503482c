// The pairs of dynamic bodies whose positions are within a radius of each other. Each body lists its own neighbours of a
// higher id, so no sort of all the pairs is needed. The bodies take their turns in cell order, which suits the cache.

import { max } from "../core/arithmetic";
import { I32Array, pushI32s, StructArray, structsFrom } from "../core/arrays";
import { Limit } from "../core/limits";
import { minInt, quotient, withoutNegativeZero } from "../core/math";
import { Region } from "../core/memory-map";
import { regionAs, regionAt, regionBytes, reserveItems } from "../core/regions";
import { sortStructs } from "../core/sort";
import { pop } from "../core/stack";
import { fail, failed, Status } from "../core/status";
import { setVec2, Vec2 } from "../geometry/primitives";
import { keyOfPoint, PointGrid, pushPointGrid, sortPoints } from "../spatial/point-grid";
import { appendLaterNeighbors, countBelow } from "../spatial/point-scan";
import { BodyList } from "../world/bodies";
import { positionOf } from "../world/columns";
import { world } from "../world/world";
import { accepts, BodyFilter } from "./filter";

/** Up to this many neighbours are put in order by counting, which takes no branch but the square of their number. */
const MOST_RANKED: i32 = 256;
const ABOVE_ALL: i32 = 0x7fffffff;
/** Points that prove too far apart take time too. This many tests are always allowed. */
const MOST_TESTS: f64 = 536870912;

/** Its (x, y) leads to it. */
@unmanaged
export class Neighbor extends Vec2 {
  /** Into the table's ids. */
  index: i32;
  padding: i32;
}

/** The neighbours of one body. */
@unmanaged
export class NeighborRun {
  first: i32;
  count: i32;
}

@unmanaged
export class NeighborTable {
  /** The bodies that pass the filter, ascending, and the run of each. Both lie in `Region.Marks`. */
  ids: I32Array;
  runs: StructArray<NeighborRun>;
  bodyCount: i32;
  /** Each run is in order of its ids. They lie in `Region.Output`. */
  neighbors: StructArray<Neighbor>;
  count: i32;
}

/** If the neighbours don't fit, it counts on before it fails, so that their region has to grow only once. */
export function findNeighbors(out: NeighborTable, dynamics: BodyList, filter: BodyFilter, radius: f64): void {
  const most = dynamics.count;
  const grid = pushPointGrid(most, radius);
  if (!failed() && reserveItems(Region.Marks, most + 1, offsetof<NeighborRun>() + 8)) {
    out.runs = regionAs<StructArray<NeighborRun>>(Region.Marks);
    out.ids = regionAt<I32Array>(Region.Marks, most * offsetof<NeighborRun>());
    listPoints(out, grid, dynamics, filter);
    sortPoints(grid);
    listNeighbors(out, grid, regionAt<I32Array>(Region.Marks, most * (offsetof<NeighborRun>() + 4)));
    reserveItems(Region.Output, out.count, offsetof<Neighbor>());
  }
  pop(grid);
}

function listPoints(out: NeighborTable, grid: PointGrid, dynamics: BodyList, filter: BodyFilter): void {
  let count = 0;
  for (let i = 0; i < dynamics.count; i++) {
    const id = dynamics.ids[i];
    out.ids[count] = id;
    setVec2(grid.points[count], positionOf(id).x, positionOf(id).y);
    count += i32(accepts(filter, id));
  }
  out.bodyCount = count;
  grid.count = count;
}

/** `places` is room for those of one body's neighbours, and four more. */
function listNeighbors(out: NeighborTable, grid: PointGrid, places: I32Array): void {
  const ranked = pushI32s(MOST_RANKED + 4);
  const room = quotient(regionBytes(Region.Output), i32(offsetof<Neighbor>()));
  const starts = grid.cellStarts;
  const cells = grid.cellMask + 1;
  let testsLeft = max(f64(world().maxContacts) * f64(Limit.CandidatesPerContact), MOST_TESTS);
  out.neighbors = regionAs<StructArray<Neighbor>>(Region.Output);
  out.count = 0;
  for (let place = 0; place < grid.count && !failed(); place++) {
    const before = keyOfPoint(grid, grid.xs[place], grid.ys[place]) - 1;
    let count = 0;
    for (let row = -1; row <= 1; row++) {
      const key = (before + row * grid.rowStep) & grid.cellMask;
      const end = starts[minInt(key + 3, cells)];
      count = appendLaterNeighbors(places, count, grid, place, starts[key], end);
      if (key + 3 > cells) count = appendLaterNeighbors(places, count, grid, place, 0, starts[key + 3 - cells]);
      testsLeft -= f64(end - starts[key]);
    }
    out.runs[grid.indices[place]].first = out.count;
    out.runs[grid.indices[place]].count = count;
    if (out.count + count <= room)
      writeRun(structsFrom<Neighbor>(out.neighbors, out.count), grid, place, places, count, ranked);
    out.count += count;
    if (out.count > world().maxContacts) fail(Status.TooManyContacts);
    if (testsLeft < 0) fail(Status.TooManyCandidates);
  }
  pop(ranked);
}

/** `out` gets the neighbours at `places` of the point at `place`, in order. `ranked` is room to work in. */
function writeRun(
  out: StructArray<Neighbor>,
  grid: PointGrid,
  place: i32,
  places: I32Array,
  count: i32,
  ranked: I32Array,
): void {
  const xs = grid.xs;
  const ys = grid.ys;
  const indices = grid.indices;
  const rankedCount = count <= MOST_RANKED ? count : 0;
  for (let i = 0; i < rankedCount; i++) ranked[i] = indices[places[i]];
  for (let i = 0; i < 3; i++) ranked[rankedCount + i] = ABOVE_ALL;
  for (let i = 0; i < count; i++) {
    const other = places[i];
    const neighbor = out[rankedCount > 0 ? countBelow(ranked, count, indices[other]) : i];
    setVec2(neighbor, withoutNegativeZero(xs[other] - xs[place]), withoutNegativeZero(ys[other] - ys[place]));
    neighbor.index = indices[other];
  }
  if (count > rankedCount) sortStructs<Neighbor>(out, count, hasLowerIndex);
}

function hasLowerIndex(a: Neighbor, b: Neighbor): bool {
  return a.index < b.index;
}
