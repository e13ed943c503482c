// A mover that pushes the bodies in its way.

import { alloc, release } from "../core/stack";
import { setVec2, Vec2 } from "../geometry/primitives";
import { advanceUntilBlocked, allocPath, deflectPath, Path, retryPath } from "../mover/path";
import { Report } from "../mover/report";
import { Projection, projectOnPlane, Response, ResponseKind } from "../mover/response";
import { Mover } from "../obstacle/mover";
import { releaseObstacles } from "../obstacle/obstacle-list";
import { beginPushOfBlocker, FloorTest, hasNoFloor, putWallsFirst, slideAlongWalls } from "./blockers";
import { Displaced, displace, Fate, recordOf } from "./displaced";
import { finishPush } from "./push";
import { Pushing } from "./pushing";

/** `freeAndTravel` for such a mover. */
export function travelPushing(
  outNext: Vec2,
  mover: Mover,
  dx: f64,
  dy: f64,
  response: Response,
  pushing: Pushing,
  report: Report,
): void {
  const path = allocPath(outNext, mover, dx, dy, report, true);
  while (advanceUntilBlocked(path)) {
    if (makeRoom<Response>(path, pushing, response, projectOnPlane, hasNoFloor)) retryPath(path);
    else deflectPath<Response>(path, response, projectOnPlane);
  }
  releaseObstacles(path.touching);
}

/** Pushes one of the bodies that block a path, which must then be retried. False if none gives way. */
export function makeRoom<T extends Response>(
  path: Path,
  pushing: Pushing,
  response: T,
  project: Projection<T>,
  isFloor: FloorTest<T>,
): bool {
  const touching = path.touching;
  const wanted = path.wanted;
  const step = alloc<Vec2>();
  const walls = putWallsFirst<T>(touching, wanted, pushing, response, isFloor);
  slideAlongWalls<T>(step, wanted, touching, walls, response, project);
  const goesOn = response.kind === ResponseKind.Slide || (step.x === wanted.x && step.y === wanted.y);
  setVec2(step, step.x * path.left, step.y * path.left);
  const blocker: Displaced | null = goesOn
    ? beginPushOfBlocker(pushing, path.mover, touching, walls, step, null)
    : null;
  if (blocker !== null) {
    placePusher(pushing, path.mover);
    finishPush(pushing, blocker);
  }
  release(step);
  return blocker !== null;
}

/** Lets the pushed bodies meet a mover where it has got to. */
export function placePusher(pushing: Pushing, mover: Mover): void {
  const pusher = recordOf(pushing.bodies, mover.shape.body);
  pusher.fate |= Fate.Busy;
  displace(pusher, mover.shape.x, mover.shape.y);
}
