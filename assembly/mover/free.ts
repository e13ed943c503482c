// Freeing a mover, and saying what it was in.

import { max } from "../core/arithmetic";
import { allocList, append } from "../core/list";
import { Region } from "../core/memory-map";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { Axis, setAxis, setVec2, translate } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { SEAM_SLOPS } from "../math/tolerances";
import { findConcaveContacts } from "../narrow-phase/concave";
import { mayLieOnSeam } from "../narrow-phase/hidden-faces";
import { PartContact } from "../narrow-phase/part-contact";
import { collectTouching } from "../obstacle/collect";
import { Mover } from "../obstacle/mover";
import { depthAlong, Obstacle } from "../obstacle/obstacle";
import {
  allocObstacles,
  deepestObstacle,
  endOfBody,
  greatestDepth,
  ObstacleList,
  releaseObstacles,
} from "../obstacle/obstacle-list";
import { describeTouch } from "../obstacle/touch";
import { shapesOverlap } from "../overlap/overlap";
import { depenetrate } from "../penetration/depenetrate";
import { Hit, HitKind, setHitDistance, setHitPoint } from "../query/hit";
import { allocFilteredBody } from "../search/filter";
import { world } from "../world/world";
import { Report } from "./report";

/** `depenetrate`, after reporting the bodies that the mover starts in. Call it before anything else is reported. */
export function freeMover(mover: Mover, touching: ObstacleList, report: Report | null): bool {
  if (greatestDepth(touching) <= mover.slop) return false;
  if (report === null || !report.isDetailed) return depenetrate(mover, touching);
  report.startedInOverlap = true;
  for (let first = 0; first < touching.count && !failed(); first = endOfBody(touching, first))
    reportOverlap(report, mover, touching, first);
  const shift = alloc<Axis>();
  setVec2(shift, -mover.shape.x, -mover.shape.y);
  const moved = depenetrate(mover, touching);
  translate(shift, mover.shape.x, mover.shape.y);
  shift.depth = lengthOf(shift.x, shift.y);
  // A thin wall between the flush parts of a compound has a contact with none of them. Only its way out has a depth.
  if (report.hits.count === report.firstHit && shift.depth > SEAM_SLOPS * mover.slop) {
    setAxis(shift, shift.x / shift.depth, shift.y / shift.depth, shift.depth);
    describeOverlap(append<Hit>(report.hits), deepestObstacle(touching), shift);
  }
  release(shift);
  report.firstHit = report.hits.count;
  return moved;
}

/** Whether the mover overlaps anything solid, by what makes a contact. */
export function isSqueezed(mover: Mover): bool {
  const touching = allocObstacles();
  collectTouching(touching, mover);
  let overlaps: bool = false;
  for (let i = 0; i < touching.count && !overlaps && !failed(); i++) {
    const obstacle = touching.items[i];
    overlaps = obstacle.mtv.depth - obstacle.inflation > max(world().tolerance, mover.slop);
    if (overlaps || obstacle.mtv.depth <= mover.slop) continue;
    if (obstacle.inflation === 0 && !mayLieOnSeam(obstacle.fixed, obstacle.moving, mover.slop)) continue;
    const body = allocFilteredBody(obstacle.fixed.body, mover.filter);
    overlaps = shapesOverlap(body, mover.shape);
    release(body);
  }
  releaseObstacles(touching);
  return overlaps;
}

/** Reports the deepest contact, if any, with the body whose obstacles start at `first`. */
function reportOverlap(report: Report, mover: Mover, touching: ObstacleList, first: i32): void {
  const end = endOfBody(touching, first);
  const contacts = allocList<PartContact>(Region.PartContacts);
  findConcaveContacts(contacts, allocFilteredBody(touching.items[first].fixed.body, mover.filter), mover.shape, false);
  let deepest: PartContact | null = null;
  let touched: Obstacle | null = null;
  // Both lists are in order of their parts. A part with no obstacle is a one-way tile.
  for (let i = 0, j = first; i < contacts.count; i++) {
    const contact = contacts.items[i];
    while (j < end && touching.items[j].fixed.part < contact.partA) j++;
    if (deepest !== null && contact.depth <= deepest.depth) continue;
    const obstacle = deepestOfParts(touching, j, end, contact);
    if (obstacle === null) continue;
    deepest = contact;
    touched = obstacle;
  }
  if (deepest !== null && touched !== null) describeOverlap(append<Hit>(report.hits), touched, deepest);
  release(contacts);
}

/** Of the obstacles from `first` on, the deepest with a contact's two parts. */
function deepestOfParts(touching: ObstacleList, first: i32, end: i32, contact: PartContact): Obstacle | null {
  let deepest: Obstacle | null = null;
  for (let i = first; i < end && touching.items[i].fixed.part === contact.partA; i++) {
    const obstacle = touching.items[i];
    if (obstacle.moving.part === contact.partB && (deepest === null || obstacle.mtv.depth > deepest.mtv.depth))
      deepest = obstacle;
  }
  return deepest;
}

/** The point is on the surface that the contact's depth is measured from, which a buried piece does not reach. */
function describeOverlap(out: Hit, obstacle: Obstacle, contact: Axis): void {
  describeTouch(out, obstacle, contact, HitKind.Overlap);
  const lift = contact.depth - (depthAlong(obstacle, contact.x, contact.y) - obstacle.inflation);
  setHitPoint(out, out.x + lift * contact.x, out.y + lift * contact.y);
  setHitDistance(out, contact.depth, 0);
}
