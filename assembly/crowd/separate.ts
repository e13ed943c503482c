// Moves overlapping bodies apart, in rounds. Each round finds the contacts and sums their corrections. Each body then
// slides by its sum against the static bodies, so no pressure gets it through a wall.

import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { detectContacts } from "../detect/detect";
import { ContactTable } from "../narrow-phase/contacts";
import { allocSpatialHash } from "../spatial/hash/hash";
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

/**
 * The wall grid and the static index must be up to date. If a round fails, the positions are restored, but not the
 * velocities.
 */
export function separateBodies(
  dynamics: BodyList,
  rounds: i32,
  velocities: Velocities | null,
  starts: StartPositions,
): void {
  if (velocities !== null && !failed()) exchangeMomentumOfContacts(velocities, dynamics);
  const crowd = allocCrowd(dynamics, starts);
  if (!failed() && crowd.bodies.count > 0) {
    runRounds(crowd, rounds, velocities);
    if (failed()) restorePositions(starts);
  }
  release(crowd);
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
