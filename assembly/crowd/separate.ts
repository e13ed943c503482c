// Moves overlapping bodies apart, in rounds. Each round finds the contacts and sums their corrections. Each body then
// slides by its sum against the static bodies, so no pressure gets it through a wall.

import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { detectContacts } from "../detect/detect";
import { ContactTable } from "../narrow-phase/contacts";
import { allocSpatialHash } from "../spatial/hash/hash";
import { updateStaticGrid } from "../statics/grid-build";
import { BodyList } from "../world/bodies";
import { beginReading, endReading } from "../world/read-only";
import { commitPositions, restorePositions } from "./commit";
import { findCrowdContacts } from "./contacts";
import { sumCorrections } from "./corrections";
import { areCorrectionsShared, sumCorrectionsInTasks } from "./corrections-in-tasks";
import { allocCrowd, Crowd, StartPositions } from "./crowd";
import { exchangeMomentum, Velocities } from "./momentum";
import { moveMembers } from "./moves";
import { updatePairs } from "./search";

/** Most margins and corrections are shorter than this share of the body's radius. */
const USUAL_CORRECTION: f64 = 0.3;

/** The static index must be up to date. If a round fails, the positions are restored, but not the velocities. */
export function separateBodies(
  dynamics: BodyList,
  rounds: i32,
  velocities: Velocities | null,
  starts: StartPositions,
): void {
  updateStaticGrid<BodyList>(dynamics, dynamics, usualCorrection);
  if (velocities !== null && !failed()) exchangeMomentumOfContacts(velocities, dynamics);
  const crowd = allocCrowd(dynamics, starts);
  if (!failed() && crowd.bodies.count > 0) {
    runRounds(crowd, rounds, velocities);
    if (failed()) restorePositions(starts);
  }
  release(crowd);
}

function usualCorrection(_bodies: BodyList, _id: i32, radius: f64): f64 {
  return USUAL_CORRECTION * radius;
}

function exchangeMomentumOfContacts(velocities: Velocities, dynamics: BodyList): void {
  const contacts = alloc<ContactTable>();
  detectContacts(contacts, dynamics);
  if (!failed()) exchangeMomentum(velocities, contacts);
  release(contacts);
}

function runRounds(crowd: Crowd, rounds: i32, velocities: Velocities | null): void {
  crowd.hash = allocSpatialHash(crowd.bodies.count);
  let goesOn: bool = true;
  for (let round = 1; goesOn && !failed(); round++) {
    updatePairs(crowd, round, rounds);
    beginReading();
    if (!failed()) findCrowdContacts(crowd);
    if (!failed() && areCorrectionsShared(crowd)) sumCorrectionsInTasks(crowd);
    else if (!failed()) sumCorrections(crowd);
    goesOn = !failed() && moveMembers(crowd, velocities) && round < rounds;
    endReading();
    crowd.isCommitted = false;
    // Only circles are measured without the world.
    if (!failed() && !(goesOn && crowd.isAllCircles)) commitPositions(crowd, !goesOn);
  }
  release(crowd.hash);
}
