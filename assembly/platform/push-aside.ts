// Pushes bodies out of the way of a platform that has made a substep, and crushes those that have no room.

import { max, min } from "../core/arithmetic";
import { allocList, List } from "../core/list";
import { Region } from "../core/memory-map";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { copy } from "../core/structs";
import { pointNoise } from "../geometry/measure";
import { Axis, dot, setAxis, setVec2, Vec2 } from "../geometry/primitives";
import { lengthOf, quotient } from "../math/math";
import { LEAST_LENGTH, PARALLEL, SEARCH_ROUNDINGS, SEARCH_SLOPS, TOUCH_SLOPS } from "../math/tolerances";
import { appendWithRoom, Fate, findDisplaced, recordOf } from "../pushing/displaced";
import { addDemand, beginPass, beginPush, endPass, isProgress, shortfallAt, solvePass } from "../pushing/pass";
import { MOST_SLIDE } from "../pushing/pushing";
import { PROJECTION_SLACKS } from "../pushing/shifts";
import { positionOf } from "../world/columns";
import { Footing, setCrusher } from "../world/footings";
import { boundingRadiusOf } from "../world/piece";
import { slopAt } from "../world/world";
import { findWayAside } from "./ghost";
import { editFooting, findBodiesNear, lengthOfSubstep, Substep } from "./substep";
import { depthOfVictim, footingNow, isVictim, turnCrush } from "./victims";

/** A wedge takes about a dozen passes, and so does a long push among many bodies. */
const MOST_PASSES: i32 = 48;
/** In a pile that has jammed, some body always gains a little. So there a pass counts once more for each so many. */
const JAMMED_BODIES_PER_PASS: i32 = 8;

/** What a body must do to be out of the platform's way: go `depth` along the unit normal (x, y). */
@unmanaged
class Clearance extends Axis {
  /** How the platform would have taken it along. */
  stepX: f64;
  stepY: f64;
  id: i32;
  /** 1 if it is a victim that is on its way out, as fast as the platform's motion allows. */
  hasRoom: i32;
}

/** The platform is at the end of the substep. */
export function pushBodiesAside(substep: Substep): void {
  const pushing = substep.pushing;
  const clearances = allocList<Clearance>(Region.Clearances);
  substep.found.count = 0;
  findBodiesNear(substep, substep.filter, substep.platform, substep.angle * substep.radius, -substep.dx, -substep.dy);
  let longest: f64 = 0;
  for (let i = 0; i < substep.found.count && !failed(); i++) {
    if (hasKeptItsPlace(substep, substep.found.items[i].id)) continue;
    const clearance = appendWithRoom<Clearance>(clearances);
    clearance.id = substep.found.items[i].id;
    clearance.hasRoom = 0;
    turnCrush(substep, clearance.id);
    if (failed()) break;
    if (measureClearance(clearance, substep)) longest = max(longest, lengthOfPush(clearance, substep));
    else clearances.count--;
  }
  // An overlap that came of rounding is made good, however little the platform moves.
  pushing.bound = max(pushing.bound, MOST_SLIDE * longest);
  let hasVictims: bool = false;
  for (let i = 0; i < clearances.count; i++) hasVictims = hasVictims || isVictim(substep, clearances.items[i].id);
  beginPush(pushing, longest, hasVictims);
  const passesBefore = pushing.pass;
  let goesOn: bool = longest > LEAST_LENGTH;
  for (let passes = 0; passes < MOST_PASSES && goesOn && clearances.count > 0 && !failed(); passes++) {
    goesOn = takePass(clearances, substep);
    if (hasVictims && !pushing.isCrowded) passes += quotient(pushing.order.count, JAMMED_BODIES_PER_PASS);
  }
  if (!failed()) crush(clearances, substep, pushing.pass > passesBefore);
  release(clearances);
}

/** Whether a body has been carried just as the platform has moved, and so is no more in its way than it was. */
function hasKeptItsPlace(substep: Substep, id: i32): bool {
  const body = findDisplaced(substep.pushing.bodies, id);
  if (body === null || substep.angle !== 0 || (body.fate & Fate.Riding) === 0 || isVictim(substep, id)) return false;
  const at = positionOf(id);
  const slipped = lengthOf(body.markX + substep.dx - at.x, body.markY + substep.dy - at.y);
  return slipped <= SEARCH_ROUNDINGS * pointNoise(at.x, at.y, 0);
}

function lengthOfPush(clearance: Clearance, substep: Substep): f64 {
  const step = lengthOf(clearance.stepX, clearance.stepY);
  const closing = dot(clearance, clearance.stepX, clearance.stepY);
  if (closing > clearance.depth) return (step * clearance.depth) / closing;
  if (!isVictim(substep, clearance.id)) return clearance.depth;
  // A platform that stands still pushes just enough to tell whether there is room.
  return min(clearance.depth, max(lengthOfSubstep(substep), SEARCH_SLOPS * slopOf(clearance.id, substep)));
}

/** Leaves the bodies that are still in the way. False if another pass would be of no use. */
function takePass(clearances: List<Clearance>, substep: Substep): bool {
  const pushing = substep.pushing;
  const demand = alloc<Axis>();
  const step = alloc<Vec2>();
  const longest = beginPass(pushing, slopOf(clearances.items[0].id, substep));
  for (let i = 0; i < clearances.count; i++) {
    const clearance = clearances.items[i];
    const length = min(lengthOfPush(clearance, substep), pushing.length);
    const depth = min(clearance.depth, length) * (length > longest * (1 + PARALLEL) ? longest / length : 1);
    setAxis(demand, clearance.x, clearance.y, depth);
    setVec2(step, clearance.stepX, clearance.stepY);
    addDemand(pushing, clearance.id, demand, step, clearance.depth);
  }
  release(demand);
  if (!solvePass(pushing)) return true;
  endPass(pushing);
  let hasGained = false;
  let kept = 0;
  for (let i = 0; i < clearances.count && !failed(); i++) {
    const clearance = clearances.items[i];
    const body = recordOf(pushing.bodies, clearance.id);
    const before = clearance.depth;
    const gain = dot(clearance, body.x, body.y);
    const miss = lengthOf(body.x - before * clearance.x, body.y - before * clearance.y);
    if (miss <= PROJECTION_SLACKS * pushing.slack && !isVictim(substep, clearance.id)) continue;
    if ((body.x !== 0 || body.y !== 0) && !measureClearance(clearance, substep)) continue;
    if (clearance.depth <= pushing.slack) continue;
    // A victim takes what one pass gives it.
    if (isVictim(substep, clearance.id)) clearance.hasRoom = i32(shortfallAt(pushing, pushing.planes.items[i]) === 0);
    else if (isProgress(pushing, gain, before)) hasGained = true;
    copy<Clearance>(clearances.items[kept++], clearance);
  }
  clearances.count = kept;
  return hasGained;
}

function slopOf(id: i32, substep: Substep): f64 {
  return slopAt(positionOf(id), boundingRadiusOf(id), lengthOfSubstep(substep));
}

/** False if the body is out of the way. */
function measureClearance(out: Clearance, substep: Substep): bool {
  if (isVictim(substep, out.id)) {
    const footing = footingNow(substep, out.id) as Footing;
    setAxis(out, footing.crushX, footing.crushY, depthOfVictim(substep, out.id));
    out.stepX = 0;
    out.stepY = 0;
    return out.depth > 0;
  }
  const step = alloc<Vec2>();
  const isInTheWay = findWayAside(out, step, substep, out.id);
  const depth = lengthOf(out.x, out.y);
  if (isInTheWay) setAxis(out, out.x / depth, out.y / depth, depth);
  out.stepX = step.x;
  out.stepY = step.y;
  release(step);
  return isInTheWay;
}

/** Crushes the bodies that are left in the way, and with `hasRows` those that the last pass has pinned behind them. */
function crush(clearances: List<Clearance>, substep: Substep, hasRows: bool): void {
  const pushing = substep.pushing;
  let anyCrushed = false;
  for (let i = 0; i < clearances.count; i++) {
    const clearance = clearances.items[i];
    if (clearance.hasRoom !== 0 || clearance.depth <= TOUCH_SLOPS * slopOf(clearance.id, substep)) continue;
    const body = recordOf(pushing.bodies, clearance.id);
    body.fate |= Fate.Crushed;
    setCrusher(editFooting(substep, body), substep.platform, clearance.x, clearance.y);
    anyCrushed = true;
  }
  for (let i = 0; i < pushing.order.count && anyCrushed && hasRows; i++)
    if (pushing.order.items[i].body.isPinned) pushing.order.items[i].body.fate |= Fate.Crushed;
}
