// Takes one body of a crowd along its correction, against the static bodies. It is freed first, and one-way pieces let
// it by.

import { alloc, release } from "../core/stack";
import { setVec2, Vec2 } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { allocUprightPath, beginUprightPath, followUprightPath, UprightPath } from "../mover/closed-form";
import { isSqueezed } from "../mover/free";
import { allocResponse, Response, ResponseKind } from "../mover/response";
import { freeAndTravel } from "../mover/travel";
import { allocMover } from "../obstacle/mover";
import { allocMoveFilter, Include } from "../search/filter";
import { describeBody } from "../walls/upright-body";
import { isComplete } from "../walls/wall-list";
import { allocWallPass, WallPass } from "../walls/wall-pass";
import { searchForWalls } from "../walls/wall-search";
import { layersOf } from "../world/columns";
import { allocWholeBody } from "../world/piece";
import { rebound, Velocities } from "./momentum";

/** The working space of these moves. */
@unmanaged
export class WallSolver {
  pass: WallPass;
  path: UprightPath;
  slide: Response;
  velocities: Velocities | null;
}

export function allocCrowdPass(): WallPass {
  return allocWallPass(Include.Solids | Include.OnlyTwoWay);
}

export function allocWallSolver(velocities: Velocities | null): WallSolver {
  const solver = alloc<WallSolver>();
  solver.pass = allocCrowdPass();
  solver.path = allocUprightPath();
  solver.slide = allocResponse(ResponseKind.Slide, 0);
  solver.velocities = velocities;
  return solver;
}

/**
 * `out` gets where the body that the pass has just given ends after `step`, from `from`. Returns whether it may then
 * overlap a wall.
 */
export function correctAmongWalls(out: Vec2, solver: WallSolver, id: i32, from: Vec2, step: Vec2): bool {
  const length = lengthOf(step.x, step.y);
  const path = solver.path;
  const velocities = solver.velocities;
  const isSettled = slideInClosedForm(solver, id, from, step, length);
  if (isSettled) setVec2(out, path.x, path.y);
  if (isSettled && (velocities === null || length === 0)) return false;
  const filter = allocMoveFilter(id, layersOf(id).mask, Include.Statics);
  const shape = allocWholeBody(id);
  setVec2(shape, isSettled ? out.x : from.x, isSettled ? out.y : from.y);
  const mover = allocMover(shape, filter, length);
  mover.passesOneWays = true;
  // Without a correction, only a contact moves a body.
  const mayOverlap = !isSettled && (length > 0 || isSqueezed(mover));
  if (mayOverlap) freeAndTravel(out, mover, step.x, step.y, solver.slide, null);
  if (velocities !== null && (isSettled || mayOverlap)) rebound(velocities, mover);
  setVec2(out, shape.x, shape.y);
  release(filter);
  return mayOverlap;
}

function slideInClosedForm(solver: WallSolver, id: i32, from: Vec2, step: Vec2, length: f64): bool {
  const path = solver.path;
  const walls = solver.pass.walls;
  setVec2(path, from.x, from.y);
  describeBody(path, id, length, true);
  // How the walls were found must not decide which way the body takes.
  if (!isComplete(walls)) searchForWalls(walls, walls.circle, walls.filter);
  if (!isComplete(walls)) return false;
  beginUprightPath(path, walls, step.x, step.y);
  return followUprightPath<Response>(path, solver.slide, null);
}
