// Lists the members of a crowd, bounds their paths, and gathers them in the order of the spatial hash.

import { chooseLayerSets } from "../broad-phase/layer-sets";
import { copyI32s, I32Array, structsFrom, zeroStructs } from "../core/arrays";
import { setVec2, translate, Vec2 } from "../geometry/primitives";
import { FAR } from "../math/math";
import { forEachRange } from "../parallel/threads";
import { sortIntoGrids } from "../spatial/hash/build";
import { chooseOrigin } from "../spatial/origin";
import { describeBody } from "../walls/upright-body";
import { unionOfMasks } from "../walls/wall-pass";
import { BodyList } from "../world/bodies";
import { Flag, flagColumn, flagsOf, hasFlag, layersOf, massOf, positionOf, rowOf, solidToOf } from "../world/columns";
import { locateBody } from "../world/update-index";
import { world } from "../world/world";
import { arePlainCircles, CROWD_GRAIN, Crowd, displace, isImmovable, MemberFlag, sumsOfThread } from "./crowd";
import { boundPaths, gatherCircles } from "./member-loops";

/** Lists the dynamic bodies that anything can block. The others take their steps at once. */
export function listMembers(crowd: Crowd, dynamics: BodyList): void {
  const ids = dynamics.ids;
  const dxs = crowd.dxs;
  const dys = crowd.dys;
  crowd.count = dynamics.count;
  // While all bodies meet, walls on other layers are rare.
  crowd.mask = world().selectiveCount > 0 ? unionOfMasks(ids, dynamics.count) : -1;
  copyI32s(crowd.ids, ids, dynamics.count);
  if (world().sensorCount + world().inertCount + world().partlySolidCount === 0) return;
  let count = 0;
  for (let i = 0, end = dynamics.count; i < end; i++) {
    const id = ids[i];
    if (canBeBlocked(id)) crowd.ids[count++] = id;
    else if (dxs !== null && dys !== null) displace(positionOf(id), dxs[id], dys[id]);
  }
  crowd.count = count;
}

function canBeBlocked(id: i32): bool {
  return !hasFlag(id, Flag.Sensor) && layersOf(id).layer !== 0 && layersOf(id).mask !== 0 && solidToOf(id) !== 0;
}

/** Sorts the members into the hash, and fills the arrays that go by place. */
export function gatherMembers(crowd: Crowd): void {
  const hash = crowd.hash;
  hash.ids = crowd.ids;
  chooseOrigin<I32Array>(hash, crowd.ids, crowd.count, locateBody);
  forEachRange<Crowd>(crowd, crowd.count, CROWD_GRAIN, boundRange);
  chooseLayerSets(hash);
  sortIntoGrids(hash);
  forEachRange<Crowd>(crowd, crowd.count, CROWD_GRAIN, gatherRange);
}

function boundRange(crowd: Crowd, first: i32, end: i32): void {
  for (let i = first; i < end && !crowd.isAllCircles; i++)
    if (!arePlainCircles(flagsOf(crowd.ids[i]))) describeBody(crowd.bodies[i], crowd.ids[i], 0, FAR);
  boundPaths(crowd, first, end);
}

function gatherRange(crowd: Crowd, first: i32, end: i32): void {
  const members = crowd.members;
  gatherCircles(crowd, first, end);
  if (!crowd.isAllCircles) gatherShapes(crowd, first, end);
  for (let place = first; place < end && world().anyWeighted; place++) {
    crowd.masses[place] = massOf(members[place].id);
    if (isImmovable(members[place].id)) members[place].flags |= MemberFlag.Rough;
  }
  for (let thread = 0; thread < crowd.threadCount; thread++)
    zeroStructs<Vec2>(structsFrom<Vec2>(sumsOfThread(crowd, thread), first), end - first);
}

function gatherShapes(crowd: Crowd, first: i32, end: i32): void {
  const members = crowd.members;
  const halfSizes = crowd.halfSizes;
  const bodies = crowd.bodies;
  const indices = crowd.indices;
  const flags = flagColumn();
  zeroStructs<Vec2>(structsFrom<Vec2>(halfSizes, first), end - first);
  for (let place = first; place < end; place++) {
    const member = members[place];
    if (arePlainCircles(flags[rowOf(member.id)])) continue;
    const body = bodies[indices[place]];
    translate(member, body.offsetX, body.offsetY);
    setVec2(halfSizes[place], body.halfWidth, body.halfHeight);
    member.radius = body.radius;
    member.flags = (MemberFlag.Rough * i32(!body.isExact)) | MemberFlag.KeepsNormals;
  }
}
