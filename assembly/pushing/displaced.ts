// The bodies that one call displaces besides its own. Each must find the others where they have got to, so they are
// moved in the world itself. They are all put back before the call ends, and the facade commits where they got to.

import { I32Array } from "../core/arrays";
import { append, List, openList } from "../core/list";
import { Region } from "../core/memory-map";
import { regionAs, regionBytes, reserveItems } from "../core/regions";
import { failBecauseOf, failed, Status } from "../core/status";
import { Axis, Vec2 } from "../geometry/primitives";
import { isWithinLimit } from "../math/limits";
import { allocMover, Mover } from "../obstacle/mover";
import { allocMoveFilter, Include } from "../search/filter";
import { layersOf, positionOf } from "../world/columns";
import { Footing, footingOf, writeFooting } from "../world/footings";
import { allocWholeBody } from "../world/piece";
import { setPosition } from "../world/poses";
import { updateDynamicIndex, updateStaticIndex } from "../world/update-index";
import { world } from "../world/world";

const GROWTH: i32 = 3;
const LEAST_ROOM: i32 = 16;

/** What has happened to a body, as bits. */
export const enum Fate {
  /** It ends elsewhere than it began. */
  Moved = 1,
  Carried = 2,
  Crushed = 4,
  /** It is the mover that pushes. */
  Pusher = 8,
  /** It has not given way to that mover, and is a wall to it from then on. */
  Jammed = 16,
  /** It is carried in the present substep. */
  Riding = 32,
  /** Its `footing` is a changed copy. */
  NewFooting = 64,
}

/** A line that a pushed body must keep outside of: `normal · (shift - other.shift) >= depth`. */
@unmanaged
export class PushPlane extends Axis {
  /** Only of a demand: how far the pusher goes along the normal turned left, for each unit along the normal. */
  slip: f64;
  body: Displaced;
  /** Null if the plane stands still. */
  other: Displaced | null;
  /** The body's next plane. */
  next: PushPlane | null;
  padding: i32;
}

/** AssemblyScript does not know, in the last clause of a `for`, that the loop's plane is not null. */
export function planeAfter(plane: PushPlane | null): PushPlane | null {
  return (plane as PushPlane).next;
}

/** Its (x, y) is its shift in the present pass of pushing. */
@unmanaged
export class Displaced extends Vec2 {
  /** The shift that it is to come as near to as it can. */
  wantedX: f64;
  wantedY: f64;
  /** The longest shift that it may have. */
  range: f64;
  /** How far it lies along the push. */
  lead: f64;
  /** If the pusher has a demand on it: how far along that plane's normal the pusher's pieces reach. */
  clearance: f64;
  /** A shift to go back to. */
  keptX: f64;
  keptY: f64;
  /** Where it began, until `putBack` makes that where it ends. */
  startX: f64;
  startY: f64;
  /** Where it was at the last `markPlaces`. */
  markX: f64;
  markY: f64;
  planes: PushPlane | null;
  footing: Footing | null;
  id: i32;
  /** `Fate` bits. */
  fate: i32;
  /** The pass that its shift, its planes and the fields below are of. */
  pass: i32;
  /** How often the present stage has changed its shift. */
  visits: i32;
  /** The last substep in which a platform looked for its floor. */
  judgedIn: i32;
  isMeasured: bool;
  isWaiting: bool;
  /** Whether it is in a row from the pusher that is pressed against something. */
  isPinned: bool;
  padding: bool;
}

/** Empties the list. `Region.Marks` gives each listed id its index, and holds garbage for the others. */
export function openDisplaced(list: List<Displaced>): void {
  openList<Displaced>(list, Region.Displaced);
  reserveItems(Region.Marks, world().idEnd, 4);
}

export function findDisplaced(list: List<Displaced>, id: i32): Displaced | null {
  const index = regionAs<I32Array>(Region.Marks)[id];
  if (index >= 0 && index < list.count && list.items[index].id === id) return list.items[index];
  return null;
}

/** `append` for a list that grows all through a call, which starts over each time that it asks for room. */
export function appendWithRoom<T>(list: List<T>): T {
  if ((list.count + 1) * offsetof<T>() > regionBytes(list.region))
    reserveItems(list.region, GROWTH * list.count + LEAST_ROOM, offsetof<T>());
  return append<T>(list);
}

/** A body's record, which is added if it has none. */
export function recordOf(list: List<Displaced>, id: i32): Displaced {
  const known = findDisplaced(list, id);
  if (known !== null) return known;
  regionAs<I32Array>(Region.Marks)[id] = list.count;
  const record = appendWithRoom<Displaced>(list);
  record.startX = positionOf(id).x;
  record.startY = positionOf(id).y;
  record.markX = record.startX;
  record.markY = record.startY;
  record.footing = footingOf(id);
  record.id = id;
  record.fate = 0;
  record.pass = 0;
  record.judgedIn = 0;
  return record;
}

/** A mover for a body that is displaced. It passes over the body `ignored`, which may be -1. */
export function allocDisplacedMover(body: Displaced, ignored: i32, travel: f64): Mover {
  const filter = allocMoveFilter(body.id, layersOf(body.id).mask, Include.Statics | Include.Dynamics);
  filter.ignoreToo = ignored;
  const mover = allocMover(allocWholeBody(body.id), filter, travel);
  mover.footing = body.footing;
  return mover;
}

/** Puts a body somewhere. No search may be under way, and `updateIndexes` must come before the next. */
export function displace(record: Displaced, x: f64, y: f64): void {
  if (!isWithinLimit(x) || !isWithinLimit(y)) failBecauseOf(Status.OutOfBounds, record.id);
  if (!failed() && (x !== positionOf(record.id).x || y !== positionOf(record.id).y)) setPosition(record.id, x, y);
}

/** False if the call has failed. */
export function updateIndexes(): bool {
  if (!failed()) updateStaticIndex();
  if (!failed()) updateDynamicIndex(-1);
  return !failed();
}

export function markPlaces(list: List<Displaced>): void {
  for (let i = 0; i < list.count; i++) {
    list.items[i].markX = positionOf(list.items[i].id).x;
    list.items[i].markY = positionOf(list.items[i].id).y;
  }
}

/** Leaves the world as it was, also after a failure. */
export function putBack(list: List<Displaced>): void {
  for (let i = 0; i < list.count; i++) {
    const record = list.items[i];
    const x = positionOf(record.id).x;
    const y = positionOf(record.id).y;
    if (x === record.startX && y === record.startY) continue;
    setPosition(record.id, record.startX, record.startY);
    record.startX = x;
    record.startY = y;
    record.fate |= Fate.Moved;
  }
}

/** Puts the bodies where they had got to, with what they are to remember. */
export function commitDisplaced(list: List<Displaced>): void {
  for (let i = 0; i < list.count; i++) {
    const record = list.items[i];
    if ((record.fate & Fate.Moved) !== 0) setPosition(record.id, record.startX, record.startY);
    if ((record.fate & Fate.NewFooting) !== 0) writeFooting(record.footing as Footing);
  }
}
