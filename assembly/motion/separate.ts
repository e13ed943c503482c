// Pushes overlapping bodies apart, in rounds. Each round finds the contacts and sums their pushes. Each body then
// slides by its sum against the static bodies, so no pressure gets it through a wall.

import { ContactTable } from "../contact/contacts";
import { detectContacts } from "../contact/detect";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { setVec2 } from "../geometry/primitives";
import { updateStaticGrid } from "../query/static-grid-build";
import { pushSpatialHash } from "../spatial/hash";
import { BodyList } from "../world/bodies";
import { positionOf } from "../world/columns";
import { setPosition } from "../world/poses";
import { beginReading, endReading } from "../world/read-only";
import { Crowd, pushCrowd } from "./crowd";
import { findCrowdContacts } from "./crowd-contacts";
import { moveMembers } from "./crowd-moves";
import { sumPushes } from "./crowd-pushes";
import { updatePairs } from "./crowd-search";
import { pushWallSolver } from "./crowd-walls";
import { exchangeMomentum, Velocities } from "./momentum";

/** Most pushes are shorter than this share of the body's size. */
const USUAL_PUSH: f64 = 0.2;

/** The static index must be up to date. If a round fails, the positions are restored, but not the velocities. */
export function separateBodies(dynamics: BodyList, rounds: i32, velocities: Velocities | null): void {
  updateStaticGrid<BodyList>(dynamics, dynamics, usualPush);
  if (velocities !== null && !failed()) exchangeMomentumOfContacts(velocities, dynamics);
  const crowd = pushCrowd(dynamics);
  if (!failed() && crowd.bodies.count > 0) {
    const ids = crowd.bodies.ids;
    const count = crowd.bodies.count;
    for (let i = 0; i < count; i++) setVec2(crowd.starts[i], positionOf(ids[i]).x, positionOf(ids[i]).y);
    runRounds(crowd, rounds, velocities);
    if (failed()) for (let i = 0; i < count; i++) setPosition(ids[i], crowd.starts[i].x, crowd.starts[i].y);
  }
  pop(crowd);
}

function usualPush(_bodies: BodyList, _id: i32, side: f64): f64 {
  return USUAL_PUSH * side;
}

function exchangeMomentumOfContacts(velocities: Velocities, dynamics: BodyList): void {
  const contacts = push<ContactTable>();
  detectContacts(contacts, dynamics);
  if (!failed()) exchangeMomentum(velocities, contacts);
  pop(contacts);
}

function runRounds(crowd: Crowd, rounds: i32, velocities: Velocities | null): void {
  const solver = pushWallSolver(velocities);
  crowd.hash = pushSpatialHash(crowd.bodies.count);
  let anyMoved: bool = true;
  for (let round = 0; round < rounds && anyMoved && !failed(); round++) {
    beginReading();
    updatePairs(crowd, round === rounds - 1);
    if (!failed()) findCrowdContacts(crowd);
    if (!failed()) sumPushes(crowd);
    endReading();
    anyMoved = !failed() && moveMembers(crowd, solver, round === 0);
  }
  pop(solver);
}
