// Takes one body of a crowd along its correction, against the static bodies. It is freed first, and one-way pieces let it by.

import { alloc, release } from "../core/stack";
import { setVec2, translate, Vec2 } from "../geometry/primitives";
import { lengthOf } from "../math/math";
import { TOUCH_SLOPS } from "../math/tolerances";
import { isSqueezed } from "../mover/free";
import { isShortStep, reachOf } from "../mover/reach";
import { allocResponse, ResponseKind } from "../mover/response";
import { freeAndTravel } from "../mover/travel";
import { allocMover, Mover } from "../obstacle/mover";
import { allocMoveFilter, BodyFilter, Include } from "../search/filter";
import { allocNearbyPieces, findNearbyPieces, NearbyPieces } from "../statics/nearby";
import { layersOf } from "../world/columns";
import { allocWholeBody } from "../world/piece";
import { world } from "../world/world";
import { rebound, Velocities } from "./momentum";
import { slideAlongPlanes } from "./plane-slide";
import { allocWallPlanes, deepestPlane, findWallPlanes, isShallow, isThickAndConvex, WallPlanes } from "./wall-planes";

/** The working space of these moves. */
@unmanaged
export class WallSolver {
  nearby: NearbyPieces;
  planes: WallPlanes;
  velocities: Velocities | null;
}

const enum Outcome {
  /** It has taken its step, or had none, and touches nothing that it could rebound from. */
  Clear,
  /** It has been freed or has taken its step, and may touch a wall. */
  Touching,
  /** It takes the general way of moving. */
  Unknown,
}

export function allocWallSolver(velocities: Velocities | null): WallSolver {
  const solver = alloc<WallSolver>();
  solver.nearby = allocNearbyPieces();
  solver.planes = allocWallPlanes();
  solver.velocities = velocities;
  return solver;
}

/** `out` gets where a body at `from` ends after `step`. Returns whether it may then overlap a wall. */
export function correctAmongWalls(out: Vec2, solver: WallSolver, id: i32, from: Vec2, step: Vec2): bool {
  const length = lengthOf(step.x, step.y);
  const filter = allocMoveFilter(id, layersOf(id).mask, Include.Statics);
  const shape = allocWholeBody(id);
  setVec2(shape, from.x, from.y);
  const mover = allocMover(shape, filter, length);
  mover.passesOneWays = true;
  let outcome = isShortStep(mover, length) ? tryQuickWay(solver, mover, step, length) : Outcome.Unknown;
  let mayOverlap: bool = false;
  if (outcome === Outcome.Unknown) {
    setVec2(mover.shape, from.x, from.y);
    mayOverlap = length > 0 || isSqueezed(mover);
    outcome = mayOverlap ? Outcome.Touching : Outcome.Clear;
    if (mayOverlap) freeAndTravel(out, mover, step.x, step.y, allocResponse(ResponseKind.Slide, 0), null);
  }
  const velocities = solver.velocities;
  if (velocities !== null && outcome === Outcome.Touching) rebound(velocities, mover);
  setVec2(out, mover.shape.x, mover.shape.y);
  release(filter);
  return mayOverlap;
}

function tryQuickWay(solver: WallSolver, mover: Mover, step: Vec2, length: f64): Outcome {
  const planes = solver.planes;
  // Without a correction, only a contact moves a body.
  const isResting = length === 0 && isThickAndConvex(mover);
  if (!listWalls(solver, mover, isResting ? -world().tolerance : reachOf(mover, length))) return Outcome.Unknown;
  if (solver.nearby.count === 0) {
    translate(mover.shape, step.x, step.y);
    return Outcome.Clear;
  }
  if (!isThickAndConvex(mover) || !findWallPlanes(planes, mover, solver.nearby, length)) return Outcome.Unknown;
  const overlap = deepestPlane(planes, isResting ? world().tolerance : mover.slop);
  if (overlap === null && isResting) return Outcome.Clear;
  if (overlap !== null) {
    if (!isShallow(overlap, mover)) return Outcome.Unknown;
    translate(mover.shape, overlap.x * overlap.depth, overlap.y * overlap.depth);
    const isListed = listWalls(solver, mover, reachOf(mover, length));
    if (!isListed || !findWallPlanes(planes, mover, solver.nearby, length)) return Outcome.Unknown;
    if (deepestPlane(planes, mover.slop) !== null) return Outcome.Unknown;
  }
  if (!slideAlongPlanes(planes, step.x, step.y)) return Outcome.Unknown;
  return deepestPlane(planes, -TOUCH_SLOPS * mover.slop) !== null ? Outcome.Touching : Outcome.Clear;
}

function listWalls(solver: WallSolver, mover: Mover, distance: f64): bool {
  return findNearbyPieces(solver.nearby, mover.filter as BodyFilter, mover.shape, distance);
}
