// Takes one body of a crowd along its correction, against the static bodies. It is freed first, and one-way pieces let
// it by.

import { alloc, release } from "../core/stack";
import { setVec2, Vec2 } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { beginUprightPath, followUprightPath, pathOf, UprightPath } from "../mover/closed-form";
import { isSqueezed } from "../mover/free";
import { allocResponse, Response, ResponseKind } from "../mover/response";
import { freeAndTravel } from "../mover/travel";
import { allocMover } from "../obstacle/mover";
import { allocMoveFilter, Include } from "../search/filter";
import { isComplete, measureWalls } from "../walls/wall-list";
import { allocWallPass, filterOf, NearBody, WallPass } from "../walls/wall-pass";
import { searchForWalls } from "../walls/wall-search";
import { layersOf } from "../world/columns";
import { allocWholeBody } from "../world/piece";
import { rebound, Velocities } from "./momentum";

/** The working space of these moves. */
@unmanaged
export class WallSolver {
  pass: WallPass;
  slide: Response;
  velocities: Velocities | null;
}

export function allocCrowdPass(): WallPass {
  return allocWallPass<UprightPath>(Include.Solids | Include.OnlyTwoWay);
}

export function allocWallSolver(velocities: Velocities | null): WallSolver {
  const solver = alloc<WallSolver>();
  solver.pass = allocCrowdPass();
  solver.slide = allocResponse(ResponseKind.Slide, 0);
  solver.velocities = velocities;
  return solver;
}

/** `out` gets where a body of a group ends after `step`. Returns whether it may then overlap a wall. */
export function correctAmongWalls(out: Vec2, solver: WallSolver, near: NearBody, step: Vec2): bool {
  const length = lengthOf(step.x, step.y);
  const id = near.id;
  const from = near.circle;
  const path = pathOf(near);
  const velocities = solver.velocities;
  const isSettled = slideInClosedForm(solver, near, step);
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

function slideInClosedForm(solver: WallSolver, near: NearBody, step: Vec2): bool {
  const path = pathOf(near);
  // How the walls were found must not decide which way the body takes.
  if (!isComplete(near)) {
    searchForWalls(near, near.circle, filterOf(solver.pass, near.id));
    measureWalls(near, path);
  }
  if (!isComplete(near)) return false;
  beginUprightPath(path, near, step.x, step.y);
  const isSettled = followUprightPath<Response>(path, solver.slide, null);
  release(path.touching);
  return isSettled;
}
