// The calls that find contacts in bulk.

import { detectImpacts } from "../continuous/detect-swept";
import { Impact } from "../continuous/impact";
import { allocSteps } from "../continuous/steps";
import { F64Array, I32Array } from "../core/arrays";
import { List } from "../core/list";
import { alloc } from "../core/stack";
import { failed, Status } from "../core/status";
import { detectContactsBetween } from "../detect/between";
import { detectContacts } from "../detect/detect";
import { EventTable, findEventsOf } from "../detect/events";
import { Limit } from "../math/limits";
import { ContactTable } from "../narrow-phase/contacts";
import { updateWallGrid } from "../walls/update-walls";
import { BodyList, listDynamicBodies } from "../world/bodies";
import { checkColumn } from "../world/column-check";
import { beginReading } from "../world/read-only";
import { updateStaticIndex } from "../world/update-index";
import { beginCall, endCall, endQuery } from "./call";

/** Starts a call that reads the contacts of the dynamic bodies, and returns those. */
function allocDetection(): BodyList {
  beginCall();
  const dynamics = alloc<BodyList>();
  listDynamicBodies(dynamics);
  updateStaticIndex();
  updateWallGrid(dynamics.count);
  beginReading();
  return dynamics;
}

export function detect(out: ContactTable): Status {
  const dynamics = allocDetection();
  if (!failed()) detectContacts(out, dynamics);
  return endQuery();
}

export function detectBetween(out: ContactTable, layersA: i32, layersB: i32): Status {
  const dynamics = allocDetection();
  if (!failed()) detectContactsBetween(out, dynamics, layersA, layersB);
  return endQuery();
}

/** The steps are indexed by id. `wanted` is as for `allocSteps`. */
export function detectSwept(out: List<Impact>, dxs: F64Array, dys: F64Array, wanted: BodyList | null): Status {
  beginCall();
  const dynamics = alloc<BodyList>();
  listDynamicBodies(dynamics);
  checkColumn(dynamics, dxs, f64(Limit.Coordinate));
  checkColumn(dynamics, dys, f64(Limit.Coordinate));
  const steps = allocSteps(dxs, dys, wanted);
  if (!failed()) updateStaticIndex();
  updateWallGrid(dynamics.count);
  beginReading();
  if (!failed()) detectImpacts(out, dynamics, steps);
  return endQuery();
}

/** Finds the events of the last `detect`. `commitEvents` follows, once the facade has room for the results. */
export function findEvents(out: EventTable, contacts: ContactTable, removed: I32Array, removedCount: i32): Status {
  beginCall();
  findEventsOf(out, contacts, removed, removedCount);
  return endCall();
}
