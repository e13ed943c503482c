// The bodies that one call displaces besides its own. Each must find the others where they have got to, so they are
// moved in the world itself. They are all put back before the call ends, and the facade commits where they got to.

import { I32Array } from "../core/arrays";
import { append, List, openList } from "../core/list";
import { Region } from "../core/memory-map";
import { regionAs, reserveItems } from "../core/regions";
import { failBecauseOf, failed, Status } from "../core/status";
import { setVec2, Vec2 } from "../geometry/primitives";
import { isWithinLimit } from "../math/limits";
import { Flag, hasFlag, positionOf } from "../world/columns";
import { setPosition } from "../world/poses";
import { updateDynamicIndex, updateStaticIndex } from "../world/update-index";
import { world } from "../world/world";

/** What has happened to a body, as bits. */
export const enum Fate {
  /** It ends elsewhere than it began. */
  Moved = 1,
  Carried = 2,
  Crushed = 4,
  /** It had nowhere to go in the present pass. A later pass may yet make room. */
  Pinned = 8,
  /** It is being pushed, or is waiting for what it pushes to give way. */
  Busy = 16,
  /** It is carried in the present substep. */
  Riding = 32,
}

/** Its (x, y) is where it began, until `putBack` makes that where it ends. */
@unmanaged
export class Displaced extends Vec2 {
  /** Where it was when a platform's present substep began. */
  substepX: f64;
  substepY: f64;
  /** Where it was before another body last pushed it. */
  beforeX: f64;
  beforeY: f64;
  /** The unit direction of its last push, that push's length, and how much of it is still to go. */
  dirX: f64;
  dirY: f64;
  length: f64;
  left: f64;
  /** While it is busy: the body that is waiting for it, if that was pushed too. */
  pusher: Displaced | null;
  /** If its last push was blocked: how many had been blocked by then. Otherwise 0. */
  jamNumber: i32;
  id: i32;
  /** `Fate` bits. */
  fate: i32;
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

/** A body's record, which is added if it has none. */
export function recordOf(list: List<Displaced>, id: i32): Displaced {
  const known = findDisplaced(list, id);
  if (known !== null) return known;
  regionAs<I32Array>(Region.Marks)[id] = list.count;
  const record = append<Displaced>(list);
  setVec2(record, positionOf(id).x, positionOf(id).y);
  record.substepX = record.x;
  record.substepY = record.y;
  record.beforeX = record.x;
  record.beforeY = record.y;
  record.jamNumber = 0;
  record.id = id;
  record.fate = 0;
  return record;
}

/** Puts a body somewhere, and updates its index. No search may be under way. */
export function displace(record: Displaced, x: f64, y: f64): void {
  if (!isWithinLimit(x) || !isWithinLimit(y)) failBecauseOf(Status.OutOfBounds, record.id);
  if (failed() || (x === positionOf(record.id).x && y === positionOf(record.id).y)) return;
  setPosition(record.id, x, y);
  if (hasFlag(record.id, Flag.Static)) updateStaticIndex();
  else updateDynamicIndex(-1);
}

/** Leaves the world as it was, also after a failure. */
export function putBack(list: List<Displaced>): void {
  for (let i = 0; i < list.count; i++) {
    const record = list.items[i];
    const x = positionOf(record.id).x;
    const y = positionOf(record.id).y;
    if (x === record.x && y === record.y) continue;
    setPosition(record.id, record.x, record.y);
    setVec2(record, x, y);
    record.fate |= Fate.Moved;
  }
}
