// Works out what a platform does to other bodies on its way to a new pose. Nothing is in a platform's way.

import { Character } from "../character/character";
import { max, min } from "../core/arithmetic";
import { allocList, List } from "../core/list";
import { Region } from "../core/memory-map";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { Pose, setVec2 } from "../geometry/primitives";
import { setRotation, Transform } from "../geometry/transform";
import { clamp, FAR, lengthOf } from "../math/math";
import { LEAST_LENGTH } from "../math/tolerances";
import { TURN, wrapAngle } from "../math/trigonometry";
import { Displaced, markPlaces } from "../pushing/displaced";
import { allocPushing, MOST_SLIDE } from "../pushing/pushing";
import { BodyId } from "../query/hit";
import { BodyFilter } from "../search/filter";
import { angleOf, positionOf, scaleOf } from "../world/columns";
import { Footing, reserveFootings } from "../world/footings";
import { boundingRadiusOf } from "../world/piece";
import { setPose } from "../world/poses";
import { carryRiders, settleRiders } from "./carry";
import { pushBodiesAside } from "./push-aside";
import { allocRiders, findRiders } from "./riders";
import { findBodiesNear, Substep } from "./substep";
import { forgetFreedVictims } from "./victims";

/** Within a substep, each point of the platform is taken to go straight. */
const SUBSTEPS_PER_RADIAN: f64 = 32;
/** A substep is as long as this share of the least radius among the bodies near, or else of the platform's own. */
const SHARE_OF_BODY: f64 = 0.5;
const SHARE_OF_PLATFORM: f64 = 0.03125;
const MOST_SUBSTEPS: f64 = 256;

/**
 * `out`, which is open, gets the bodies that the platform `id` displaces as it goes to (x, y) and turns to `angle`, the
 * short way round. They pass `filter`, or meet one that does. It carries none without `up`. The platform is put back.
 */
export function planPlatform(
  out: List<Displaced>,
  id: i32,
  filter: BodyFilter,
  x: f64,
  y: f64,
  angle: f64,
  up: Character | null,
): void {
  const start = alloc<Pose>();
  setVec2(start, positionOf(id).x, positionOf(id).y);
  start.angle = angleOf(id);
  const difference = wrapAngle(angle) - wrapAngle(start.angle);
  const turn = difference - TURN * Math.floor(difference / TURN + 0.5);
  const substep = allocSubstep(out, id, filter);
  const riders = allocRiders();
  const count = countSubsteps(substep, x - start.x, y - start.y, Math.abs(turn));
  if (count > 0) {
    forgetFreedVictims(substep);
    substep.pushing.bound = MOST_SLIDE * (lengthOf(x - start.x, y - start.y) + Math.abs(turn) * substep.radius);
    setRotation(substep.turn, turn / f64(count));
    substep.angle = Math.abs(turn) / f64(count);
  }
  for (let i = 1; i <= count && !failed(); i++) {
    const share = f64(i) / f64(count);
    const toX = i < count ? start.x + share * (x - start.x) : x;
    const toY = i < count ? start.y + share * (y - start.y) : y;
    beginSubstep(substep, toX, toY);
    if (up !== null) findRiders(riders, substep, up);
    placePlatform(id, toX, toY, i < count && turn !== 0 ? wrapAngle(start.angle) + share * turn : angle);
    if (!failed()) carryRiders(riders, substep);
    if (!failed()) pushBodiesAside(substep);
    if (!failed() && up !== null) settleRiders(riders, substep, up);
  }
  if (count > 0) setPose(id, start.x, start.y, start.angle, scaleOf(id));
  reserveFootings(substep.footings.count);
  release(start);
}

function allocSubstep(bodies: List<Displaced>, id: i32, filter: BodyFilter): Substep {
  const substep = alloc<Substep>();
  substep.turn = alloc<Transform>();
  substep.radius = boundingRadiusOf(id);
  substep.platform = id;
  substep.filter = filter;
  substep.pushing = allocPushing(bodies, -1, id, 0);
  substep.found = allocList<BodyId>(Region.Output);
  substep.footings = allocList<Footing>(Region.NewFootings);
  substep.number = 0;
  return substep;
}

/** How many substeps a whole way of (dx, dy) needs, with a turn of that size. It is 0 if no body is near. */
function countSubsteps(substep: Substep, dx: f64, dy: f64, turn: f64): i32 {
  findBodiesNear(substep, substep.filter, substep.platform, min(turn, 2) * substep.radius, dx, dy);
  if (substep.found.count === 0 || failed()) return 0;
  let least = FAR;
  for (let i = 0; i < substep.found.count; i++) least = min(least, boundingRadiusOf(substep.found.items[i].id));
  const length = max(max(SHARE_OF_BODY * least, SHARE_OF_PLATFORM * substep.radius), LEAST_LENGTH);
  const needed = max((lengthOf(dx, dy) + turn * substep.radius) / length, turn * SUBSTEPS_PER_RADIAN);
  return i32(clamp(Math.ceil(needed), 1, MOST_SUBSTEPS));
}

/** Notes where the platform and the displaced bodies are, before a substep that is to end at (x, y). */
function beginSubstep(substep: Substep, x: f64, y: f64): void {
  substep.number++;
  substep.x = positionOf(substep.platform).x;
  substep.y = positionOf(substep.platform).y;
  substep.dx = x - substep.x;
  substep.dy = y - substep.y;
  markPlaces(substep.pushing.bodies);
}

function placePlatform(id: i32, x: f64, y: f64, angle: f64): void {
  if (!failed()) setPose(id, x, y, angle, scaleOf(id));
}
