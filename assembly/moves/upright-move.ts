// Tries a move in closed form. `move` and `moveAll` both do, with the same circle and so the same walls, which is why
// they give the same bits.

import { runOf } from "../character/character";
import { reportSidesOfMover } from "../character/move-character";
import { walkInClosedForm } from "../character/walk";
import { alloc, release } from "../core/stack";
import { Circle, setVec2 } from "../geometry/primitives";
import { isWithinLimit } from "../math/limits";
import { lengthOf, withoutNegativeZero } from "../math/math";
import { POSE_ROUNDING_SHARE, SEARCH_SLOPS } from "../math/tolerances";
import { beginUprightPath, followUprightPath, UprightPath } from "../mover/closed-form";
import { Report } from "../mover/report";
import { Response } from "../mover/response";
import { Mover } from "../obstacle/mover";
import { BodyFilter } from "../search/filter";
import { describeBody } from "../walls/upright-body";
import { allocWallList, isComplete, measureWalls, WallList } from "../walls/wall-list";
import { searchForWalls } from "../walls/wall-search";
import { angleOf, positionOf } from "../world/columns";
import { boundingRadiusOf } from "../world/piece";
import { world } from "../world/world";
import { CHARACTER_REACH, MovePlan, MoveSettings, planMove } from "./move";

/** As a multiple of a body's size. A cast along a longer step meets far fewer walls than lie round it. */
const LONGEST_STEP: f64 = 32;

/** How many times as far as its step a body's path may lead. It may slide or bounce any way. */
export function reachPerStep(settings: MoveSettings): f64 {
  return settings.isCharacter ? CHARACTER_REACH : 1;
}

/** The radius of a circle that holds all that matters to a move, for a body with that bounding radius. */
export function radiusOfMove(radius: f64, reach: f64, tolerance: f64): f64 {
  // That is also room for the part of a slop that grows with these, and for a character's `poseRounding`.
  return (1 + POSE_ROUNDING_SHARE) * (radius + reach + (1 + SEARCH_SLOPS) * 0.5 * tolerance);
}

/** Gives a path its body. With one that is not exact, the closed form can only find that the whole step is clear. */
export function describeMover(path: UprightPath, id: i32, length: f64, settings: MoveSettings): void {
  describeBody(path, id, length, LONGEST_STEP);
  path.reach = reachPerStep(settings) * length;
}

/** The walls of a move, from a search, with their contacts. */
export function allocWallsOfMove(path: UprightPath, id: i32, filter: BodyFilter): WallList {
  const walls = allocWallList(0);
  const circle = alloc<Circle>();
  setVec2(circle, path.x, path.y);
  circle.radius = radiusOfMove(boundingRadiusOf(id), path.reach, world().tolerance);
  searchForWalls(walls, circle, filter);
  measureWalls(walls, path);
  return walls;
}

/** False, with nothing reported, if the move is left to `planMove`. `mover` is as in `UprightPath`. It allocates. */
export function planInClosedForm(
  out: MovePlan,
  path: UprightPath,
  walls: WallList,
  dx: f64,
  dy: f64,
  settings: MoveSettings,
  report: Report,
  mover: Mover | null,
): bool {
  if (!isComplete(walls)) return false;
  beginUprightPath(path, walls, dx, dy);
  path.report = report;
  path.mover = mover;
  out.sides = 0;
  if (settings.isCharacter) out.sides = walkInClosedForm(path, settings, report);
  else followUprightPath<Response>(path, settings, null);
  if (path.isInDoubt || !isWithinLimit(path.x) || !isWithinLimit(path.y)) {
    report.hits.count = report.firstHit;
    report.travelled = 0;
    report.floorBody = -1;
    report.floorPart = -1;
    return false;
  }
  setVec2(out, path.x, path.y);
  out.nextDx = withoutNegativeZero(path.stepX);
  out.nextDy = withoutNegativeZero(path.stepY);
  return true;
}

/** `planMove` for one body that pushes nothing, with a detailed report. */
export function planSingleMove(
  out: MovePlan,
  mover: Mover,
  dx: f64,
  dy: f64,
  settings: MoveSettings,
  report: Report,
): void {
  const path = alloc<UprightPath>();
  const shape = mover.shape;
  const id = shape.body;
  describeMover(path, id, lengthOf(dx, dy), settings);
  if (
    path.isExact &&
    planInClosedForm(out, path, allocWallsOfMove(path, id, mover.filter as BodyFilter), dx, dy, settings, report, mover)
  ) {
    out.angle = angleOf(id);
    out.isSqueezed = false;
    setVec2(shape, path.x, path.y);
    if (settings.isCharacter && path.touchingCount + out.sides > 0)
      reportSidesOfMover(report, mover, settings, out.sides, runOf(settings, dx, dy));
  } else {
    setVec2(shape, positionOf(id).x, positionOf(id).y);
    planMove(out, mover, dx, dy, settings, null, report);
  }
  release(path);
}
