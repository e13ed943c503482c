import { projectOutside } from "../convex/projection";
import { max, min } from "../core/arithmetic";
import { allocStructs, StructArray, structsFrom, zeroI32s } from "../core/arrays";
import { Pair, setPair } from "../core/indices";
import { Region } from "../core/memory-map";
import { regionAs, reserveItems } from "../core/regions";
import { alloc, release } from "../core/stack";
import { copy } from "../core/structs";
import { Aabb, dot, setAxis, setVec2 } from "../geometry/primitives";
import { addBit, wordsFor } from "../math/bit-set";
import { clamp, FAR, lengthOf, minInt } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";
import { sortStructs } from "../sort/short-lists";
import { MOST_WALLS } from "../walls/wall-list";
import { world } from "../world/world";
import { Crowd, isImmovable, thicknessAt, WallPlane } from "./crowd";
import { markBlockers, wallSlack } from "./projection";

/** A member heeds the deepest this many. */
const MOST_IMMOVABLES: i32 = 8;
/** A way out of a wedge may be this many times as long as the overlap. */
const MOST_SLIDE: f64 = 16;
const NONE: i32 = -1;

/**
 * Makes the crowd's members the immovable ones, and those that the last pass may have left in one: their partners, and
 * whoever has been pushed off its path near them. False if there is nothing to do.
 */
export function listAroundImmovables(crowd: Crowd): bool {
  if (!world().anyWeighted || crowd.count === 0) return false;
  const indices = crowd.indices;
  const isWanted = crowd.marks;
  const bounds = alloc<Aabb>();
  zeroI32s(isWanted, crowd.count);
  const immovableCount = markImmovables(bounds, crowd);
  if (immovableCount > 0) markOffPath(crowd, bounds);
  release(bounds);
  if (immovableCount === 0) return false;
  for (let i = 0; i < crowd.pairCount; i++) {
    if (crowd.details[i].shareA === 0) isWanted[indices[crowd.pairs[i].b]] = 1;
    if (crowd.details[i].shareB === 0) isWanted[indices[crowd.pairs[i].a]] = 1;
  }
  let count = 0;
  for (let i = 0; i < crowd.count; i++) {
    crowd.ids[count] = crowd.ids[i];
    count += isWanted[i];
  }
  crowd.count = count;
  return count > immovableCount;
}

/** A member ends within this of where its middle began, along each axis, however walls have turned it. */
function rangeOf(crowd: Crowd, place: i32): f64 {
  const moved = crowd.displacements[place];
  const size: f64 = crowd.isAllCircles ? 0 : crowd.halfSizes[place].x + crowd.halfSizes[place].y;
  return (1 + crowd.marginShare) * (crowd.members[place].radius + size) + Math.abs(moved.x) + Math.abs(moved.y);
}

/** Returns their count. `outBounds` gets a box that holds them all. */
function markImmovables(outBounds: Aabb, crowd: Crowd): i32 {
  const masses = crowd.masses;
  let count = 0;
  outBounds.minX = FAR;
  outBounds.minY = FAR;
  outBounds.maxX = -FAR;
  outBounds.maxY = -FAR;
  for (let place = 0, end = crowd.count; place < end; place++) {
    if (masses[place] !== Number.POSITIVE_INFINITY) continue;
    const member = crowd.members[place];
    const range = rangeOf(crowd, place);
    outBounds.minX = min(outBounds.minX, member.x - range);
    outBounds.minY = min(outBounds.minY, member.y - range);
    outBounds.maxX = max(outBounds.maxX, member.x + range);
    outBounds.maxY = max(outBounds.maxY, member.y + range);
    crowd.marks[crowd.indices[place]] = 1;
    count++;
  }
  return count;
}

function markOffPath(crowd: Crowd, within: Aabb): void {
  const members = crowd.members;
  const x = 0.5 * (within.minX + within.maxX);
  const y = 0.5 * (within.minY + within.maxY);
  const halfWidth = within.maxX - x;
  const halfHeight = within.maxY - y;
  for (let place = 0, end = crowd.count; place < end; place++) {
    const range = rangeOf(crowd, place);
    const isWithin =
      i32(Math.abs(members[place].x - x) <= halfWidth + range) &
      i32(Math.abs(members[place].y - y) <= halfHeight + range);
    if (isWithin !== 0 && isOffPath(crowd, place)) crowd.marks[crowd.indices[place]] = 1;
  }
}

function isOffPath(crowd: Crowd, place: i32): bool {
  const step = crowd.strides[place];
  const moved = crowd.displacements[place];
  const share = clamp(dot(moved, step.x, step.y) / (dot(step, step.x, step.y) + LEAST_LENGTH), 0, 1);
  return lengthOf(moved.x - share * step.x, moved.y - share * step.y) > crowd.marginShare * thicknessAt(crowd, place);
}

/** Gives the members their displacements, in a pass whose pairs each have one immovable body. */
export function keepOutOfImmovables(crowd: Crowd): void {
  if (!reserveItems(Region.Work, crowd.count + crowd.pairCount, offsetof<Pair>())) return;
  // By place: a is a member's last pair, and b its first wall plane. Then by pair: a is the one before.
  const heads = regionAs<StructArray<Pair>>(Region.Work);
  const links = structsFrom<Pair>(heads, crowd.count);
  for (let place = 0; place < crowd.count; place++) setPair(heads[place], NONE, NONE);
  for (let i = 0; i < i32(crowd.wallPlaneCount.value); i++)
    if (crowd.wallPlanes[i].count > 0) heads[crowd.wallPlanes[i].place].b = i;
  zeroI32s(crowd.pushed, wordsFor(crowd.pairCount));
  for (let i = 0; i < crowd.pairCount; i++) {
    const plane = crowd.pairs[i];
    const head = heads[isImmovable(crowd.members[plane.a].id) ? plane.b : plane.a];
    links[i].a = head.a;
    head.a = i;
    if (plane.depth > 0) addBit(crowd.pushed, i);
  }
  for (let place = 0; place < crowd.count; place++)
    if (heads[place].a !== NONE) keepOut(crowd, place, heads[place], links);
}

function isDeeper(a: WallPlane, b: WallPlane): bool {
  return a.depth !== b.depth ? a.depth > b.depth : a.wall < b.wall;
}

function keepOut(crowd: Crowd, place: i32, head: Pair, links: StructArray<Pair>): void {
  const planes = allocStructs<WallPlane>(MOST_WALLS + MOST_IMMOVABLES + 1);
  const wallCount = head.b === NONE ? 0 : crowd.wallPlanes[head.b].count;
  for (let i = 0; i < wallCount; i++) copy<WallPlane>(planes[i], crowd.wallPlanes[head.b + i]);
  const others = structsFrom<WallPlane>(planes, wallCount);
  let count = 0;
  for (let i = head.a; i !== NONE; i = links[i].a) {
    const plane = crowd.pairs[i];
    const sign: f64 = plane.b === place ? 1 : -1;
    setAxis(others[count], sign * plane.x, sign * plane.y, plane.depth);
    others[count].wall = crowd.members[plane.a + plane.b - place].id;
    sortStructs<WallPlane>(others, count + 1, isDeeper);
    count = minInt(count + 1, MOST_IMMOVABLES);
  }
  const shift = crowd.displacements[place];
  const blockers = projectOutside<WallPlane>(shift, planes, wallCount + count, wallSlack());
  if (lengthOf(shift.x, shift.y) > MOST_SLIDE * others[0].depth) setVec2(shift, 0, 0);
  if (wallCount > 0) markBlockers(structsFrom<WallPlane>(crowd.wallPlanes, head.b), blockers & ((1 << wallCount) - 1));
  release(planes);
}
