// Pushes overlapping bodies apart, in rounds. Each round finds the contacts and sums their pushes. Each body then
// slides by its sum against the static bodies, so no pressure gets it through a wall.

import { ContactTable } from "../contact/contacts";
import { detectContacts } from "../contact/detect";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { updateStaticGrid } from "../query/static-grid-build";
import { pushSpatialHash } from "../spatial/hash";
import { BodyList } from "../world/bodies";
import { beginReading, endReading } from "../world/read-only";
import { Crowd, pushCrowd, StartPositions } from "./crowd";
import { commitPositions, restorePositions } from "./crowd-commit";
import { findCrowdContacts } from "./crowd-contacts";
import { moveMembers } from "./crowd-moves";
import { sumPushes } from "./crowd-pushes";
import { arePushesShared, sumPushesInTasks } from "./crowd-pushes-in-tasks";
import { updatePairs } from "./crowd-search";
import { exchangeMomentum, Velocities } from "./momentum";

/** Most margins and pushes are shorter than this share of the body's radius. */
const USUAL_PUSH: f64 = 0.3;

/** The static index must be up to date. If a round fails, the positions are restored, but not the velocities. */
export function separateBodies(
  dynamics: BodyList,
  rounds: i32,
  velocities: Velocities | null,
  starts: StartPositions,
): void {
  updateStaticGrid<BodyList>(dynamics, dynamics, usualPush);
  if (velocities !== null && !failed()) exchangeMomentumOfContacts(velocities, dynamics);
  const crowd = pushCrowd(dynamics, starts);
  if (!failed() && crowd.bodies.count > 0) {
    runRounds(crowd, rounds, velocities);
    if (failed()) restorePositions(starts);
  }
  pop(crowd);
}

function usualPush(_bodies: BodyList, _id: i32, radius: f64): f64 {
  return USUAL_PUSH * radius;
}

function exchangeMomentumOfContacts(velocities: Velocities, dynamics: BodyList): void {
  const contacts = push<ContactTable>();
  detectContacts(contacts, dynamics);
  if (!failed()) exchangeMomentum(velocities, contacts);
  pop(contacts);
}

function runRounds(crowd: Crowd, rounds: i32, velocities: Velocities | null): void {
  crowd.hash = pushSpatialHash(crowd.bodies.count);
  let goesOn: bool = true;
  for (let round = 1; goesOn && !failed(); round++) {
    updatePairs(crowd, round, rounds);
    beginReading();
    if (!failed()) findCrowdContacts(crowd);
    if (!failed() && arePushesShared(crowd)) sumPushesInTasks(crowd);
    else if (!failed()) sumPushes(crowd);
    goesOn = !failed() && moveMembers(crowd, velocities) && round < rounds;
    endReading();
    crowd.isCommitted = false;
    // Only circles are measured without the world.
    if (!failed() && !(goesOn && crowd.isAllCircles)) commitPositions(crowd, !goesOn);
  }
  pop(crowd.hash);
}
