// The planes of the walls round one member. All of a wall lies behind its plane, so a displacement that ends outside
// the planes has crossed no wall.

import { projectOutside } from "../convex/projection";
import { lowestBit, max, min } from "../core/arithmetic";
import { allocPointers, PointerArray, StructArray } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { copy } from "../core/structs";
import { Stride, WallPlane } from "../crowd/crowd";
import { areSurfaces, markBlockers } from "../crowd/projection";
import { edgesOf, nextEdge } from "../geometry/hull";
import { Axis, dot, sameDirection, setAxis, setVec2, Vec2 } from "../geometry/primitives";
import { FAR } from "../math/math";
import { GRAZING_SLOPS, PARALLEL, PLANE_SLOPS } from "../math/tolerances";
import { partTouched } from "../mover/wall-hits";
import { depthAlong, faceCount, Obstacle, Solidity } from "../obstacle/obstacle";
import { ObstacleList } from "../obstacle/obstacle-list";
import { sortPointers } from "../sort/short-lists";
import { THICK_SLOPS, UprightBody } from "../walls/upright-body";
import { isEarlierWall } from "../walls/wall";
import { CORNER_SLOPS, depthAlongNormal, WallContact } from "../walls/wall-contact";
import { MOST_WALLS } from "../walls/wall-list";
import { NearBody } from "../walls/wall-pass";

/** The planes of one member at its start, and what each is the plane of: the contacts of a body, or else obstacles. */
@unmanaged
export class PlaneDraft {
  slop: f64;
  planes: StructArray<WallPlane>;
  count: i32;
  body: UprightBody | null;
  contacts: PointerArray<WallContact>;
  obstacles: PointerArray<Obstacle>;
}

/** Set its `planes` before each use, to room for `MOST_WALLS`. */
export function allocPlaneDraft(): PlaneDraft {
  const draft = alloc<PlaneDraft>();
  draft.contacts = allocPointers<WallContact>(MOST_WALLS);
  draft.obstacles = allocPointers<Obstacle>(MOST_WALLS);
  return draft;
}

function setPlane(out: WallPlane, axis: Axis, wall: i32, wallPart: i32, memberPart: i32): void {
  setAxis(out, axis.x, axis.y, axis.depth);
  out.count = 0;
  out.wall = wall;
  out.wallPart = wallPart;
  out.memberPart = memberPart;
  out.hasBlocked = 0;
}

/** As in `move`, a body slides along what it touches for all its step, and passes a corner that it only grazes. */
function insetOf(touchesSurface: bool, inset: f64, slop: f64): f64 {
  return inset - CORNER_SLOPS * slop + f64(i32(touchesSurface)) * FAR;
}

function insetOfObstacle(obstacle: Obstacle, slop: f64): f64 {
  const normal = obstacle.mtv;
  const edges = edgesOf(obstacle.hull);
  let low = FAR;
  let high = -FAR;
  for (let i = 0; i < faceCount(obstacle); i++) {
    if (!sameDirection(normal, edges[i].normalX, edges[i].normalY, PARALLEL)) continue;
    low = min(low, dot(edges[i], -normal.y, normal.x));
    high = max(high, dot(edges[nextEdge(obstacle.hull, i)], -normal.y, normal.x));
  }
  const inset = max(min(-low, high), -1);
  const isSurface = inset > CORNER_SLOPS * slop || obstacle.hull.radius > THICK_SLOPS * slop;
  return obstacle.solidity === Solidity.Solid ? insetOf(normal.depth >= -slop && isSurface, inset, slop) : -1;
}

function hasEarlierWall(a: WallContact, b: WallContact): bool {
  return isEarlierWall(a.wall, b.wall);
}

/**
 * Takes the contacts of a complete list. False if one is an overlap or one-way, or is touched by a box that only holds
 * the body.
 */
export function draftFromContacts(out: PlaneDraft, near: NearBody): bool {
  const count = near.count;
  const contacts = out.contacts;
  const slop = near.body.slop;
  let deepest = -FAR;
  let oneWays = 0;
  out.slop = slop;
  out.body = near.body;
  out.count = count;
  for (let i = 0; i < count; i++) contacts[i] = near.contacts[i];
  if (count > 1) sortPointers<WallContact>(contacts, count, hasEarlierWall);
  for (let i = 0; i < count; i++) {
    const contact = contacts[i];
    setPlane(out.planes[i], contact, contact.wall.body, partTouched(contact), 0);
    const touchesSurface = contact.depth >= -slop && contact.isExact;
    out.planes[i].inset = near.body.isExact ? insetOf(touchesSurface, contact.inset, slop) : -1;
    deepest = max(deepest, contact.depth);
    oneWays |= i32(contact.wall.isOneWay);
  }
  if (count > 1) dropCovered(out);
  return oneWays === 0 && deepest <= (near.body.isExact ? slop : -slop);
}

/** Takes a list of at most `MOST_WALLS`. False if one is an overlap. */
export function draftFromObstacles(out: PlaneDraft, list: ObstacleList): bool {
  let deepest = -FAR;
  out.slop = list.slop;
  out.body = null;
  out.count = 0;
  for (let i = 0; i < list.count; i++) {
    const obstacle = list.items[i];
    if (obstacle.solidity === Solidity.Passed) continue;
    const plane = out.planes[out.count];
    plane.inset = insetOfObstacle(obstacle, list.slop);
    out.obstacles[out.count++] = obstacle;
    setPlane(plane, obstacle.mtv, obstacle.fixed.body, obstacle.fixed.part, obstacle.moving.part);
    // Just off a sharp corner, the direction to it is only rounding.
    plane.depth = depthAlong(obstacle, plane.x, plane.y);
    deepest = max(deepest, plane.depth);
  }
  if (out.count > 1) dropCovered(out);
  return deepest <= list.slop;
}

/** Whether all of a plane's wall lies behind another plane. */
function isCovered(draft: PlaneDraft, index: i32, cover: WallPlane): bool {
  const plane = draft.planes[index];
  const most = cover.depth + draft.slop;
  if (plane.depth > most || sameDirection(plane, cover.x, cover.y, PARALLEL)) return false;
  const body = draft.body;
  if (body !== null) return depthAlongNormal(body, draft.contacts[index].wall, cover) <= most;
  return depthAlong(draft.obstacles[index], cover.x, cover.y) <= most;
}

/** Drops the planes of such walls. At a seam, the plane of the next wall's corner would catch the member. */
function dropCovered(draft: PlaneDraft): void {
  const planes = draft.planes;
  const count = draft.count;
  // A plane that has served as a cover stays, and one that is dropped serves as none.
  let covers = 0;
  let dropped = 0;
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < count && (((covers | dropped) >> i) & 1) === 0; j++) {
      if (j === i || ((dropped >> j) & 1) !== 0 || !isCovered(draft, i, planes[j])) continue;
      dropped |= 1 << i;
      covers |= 1 << j;
    }
  }
  if (dropped === 0) return;
  draft.count = 0;
  for (let i = 0; i < count; i++) {
    if (((dropped >> i) & 1) !== 0) continue;
    copy<WallPlane>(planes[draft.count++], planes[i]);
  }
}

/**
 * Finishes the planes, and changes a stride to what `move` would make of it, if they alone can tell that. Returns
 * whether they could.
 */
export function slideAlongPlanes(draft: PlaneDraft, stride: Stride): bool {
  const planes = draft.planes;
  const slid = alloc<Vec2>();
  setVec2(slid, stride.x, stride.y);
  for (let i = 0; i < draft.count; i++) planes[i].depth = min(planes[i].depth, 0);
  const blockers = projectOutside<WallPlane>(slid, planes, draft.count, GRAZING_SLOPS * draft.slop);
  let isSure = areSurfaces(planes, blockers, stride);
  // Of several blockers, one that is not yet touched would be met later than the others.
  for (let left = (blockers & (blockers - 1)) !== 0 ? blockers : 0; left !== 0; left &= left - 1)
    if (planes[lowestBit(left)].depth < -draft.slop) isSure = false;
  if (isSure) setVec2(stride, slid.x, slid.y);
  if (isSure) markBlockers(planes, blockers);
  release(slid);
  return isSure;
}

/** After a move, the planes serve only if it ended outside them. If not, as round a corner, the member has no reach. */
export function fitPlanesToStride(draft: PlaneDraft, stride: Stride): void {
  for (let i = 0; i < draft.count; i++) {
    const plane = draft.planes[i];
    const height = dot(plane, stride.x, stride.y);
    if (plane.depth - height > PLANE_SLOPS * draft.slop) dropPlanes(draft, stride);
    plane.depth = min(plane.depth, height);
  }
}

/** Any displacement but its stride is then swept. */
export function dropPlanes(draft: PlaneDraft, stride: Stride): void {
  draft.count = 0;
  stride.reach = 0;
}
