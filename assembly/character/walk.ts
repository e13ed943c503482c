// A character's move in closed form, for most of its frames: in the air, on floors and along upright walls. Kerbs,
// steep slopes, ceilings and drops are left to move-character.ts, whose rules these are.

import { signOf } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { Vec2 } from "../geometry/primitives";
import { F32_MARGIN, PARALLEL, TOUCH_SLOPS } from "../math/tolerances";
import { followUprightPath, UprightPath, updateContacts } from "../mover/closed-form";
import { Report } from "../mover/report";
import { ResponseKind } from "../mover/response";
import { partTouched } from "../mover/wall-hits";
import { WallContact } from "../walls/wall-contact";
import { Character, isRisingStep, leavesFloor, riseOf, runOf, Side, setRunAndRise } from "./character";
import { isPlainFloor } from "./ground";
import { sidesHit } from "./sides";

/**
 * Takes a path that has just begun to its end. Returns what `moveCharacter` would, unless the path is in doubt. The
 * choice among several floors is left to `reportSidesOfMover`.
 */
export function walkInClosedForm(path: UprightPath, character: Character, report: Report): i32 {
  const dx = path.wantedX;
  const dy = path.wantedY;
  const startX = path.x;
  const startY = path.y;
  const startFloor = findTouchedFloor(path, character);
  const rises = isRisingStep(character, dx, dy);
  if (startFloor === null && !rises && character.snap + character.stepHeight > 0) doubtNearMisses(path);
  const isOnFloor = startFloor !== null && !(rises && leavesFloor(character, startFloor, dx, dy));
  if (character.kind !== ResponseKind.Slide) path.isInDoubt = true;
  if (!followUprightPath<Character>(path, character, projectOnFloor)) return 0;
  const run = runOf(character, dx, dy);
  const isShort = signOf(run) * runOf(character, path.x - startX, path.y - startY) < Math.abs(run) - path.slop;
  const hitSides = sidesHit(character, report);
  const wasHeld = isOnFloor || (hitSides & Side.Floor) !== 0;
  updateContacts(path);
  const floor = findTouchedFloor(path, character);
  if (isShort && isOnFloor && character.stepHeight > 0) path.isInDoubt = true;
  if (wasHeld && (floor === null || leavesFloor(character, floor, path.stepX, path.stepY))) path.isInDoubt = true;
  if (floor !== null && !path.isInDoubt && isOnlyFloor(floor, path, character)) {
    report.floorBody = floor.wall.body;
    report.floorPart = partTouched(floor);
  }
  return (hitSides & ~Side.Floor) | (floor !== null ? Side.Floor : 0);
}

/** The most level of the touched planes, of which any that faces up must be plainly a floor. */
function findTouchedFloor(path: UprightPath, character: Character): WallContact | null {
  let floor: WallContact | null = null;
  let mostLevel: f64 = 0;
  for (let i = 0; i < path.touchingCount; i++) {
    const plane = path.touching[i];
    const level = riseOf(character, plane.x, plane.y);
    const isSloped = character.hasConstantSpeed && runOf(character, plane.x, plane.y) !== 0;
    if (!plane.isExact || (level > 0 && (isSloped || !isPlainFloor(character, level)))) path.isInDoubt = true;
    if (level <= mostLevel + PARALLEL) continue;
    floor = plane;
    mostLevel = level;
  }
  return floor;
}

function isOnlyFloor(floor: WallContact, path: UprightPath, character: Character): bool {
  for (let i = 0; i < path.walls.count; i++) {
    const other = path.walls.contacts[i];
    if (other !== floor && other.depth >= -path.slop && riseOf(character, other.x, other.y) > 0) return false;
  }
  return true;
}

/** A floor that a rounded pose has only just missed still counts. */
function doubtNearMisses(path: UprightPath): void {
  const rounding = F32_MARGIN * (Math.abs(path.x) + Math.abs(path.y)) + TOUCH_SLOPS * path.slop;
  for (let i = 0; i < path.walls.count; i++)
    if (path.walls.contacts[i].depth < -path.slop && path.walls.contacts[i].depth >= -rounding) path.isInDoubt = true;
}

function projectOnFloor(path: UprightPath, plane: WallContact, character: Character): bool {
  const level = riseOf(character, plane.x, plane.y);
  const lean = runOf(character, plane.x, plane.y);
  const run = runOf(character, path.wantedX, path.wantedY);
  if (level === 0) return false;
  const isPlain = isPlainFloor(character, level) && !(character.hasConstantSpeed && lean !== 0);
  if (!isPlain || Math.abs(run) > level * path.reach) path.isInDoubt = true;
  const step = alloc<Vec2>();
  setRunAndRise(step, character, run, (-run * lean) / level);
  path.stepX = step.x;
  path.stepY = step.y;
  release(step);
  return true;
}
