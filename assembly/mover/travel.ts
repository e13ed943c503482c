// The plain move: a mover slides, stops or bounces at all that it meets.

import { Vec2 } from "../geometry/primitives";
import { Mover } from "../obstacle/mover";
import { releaseObstacles } from "../obstacle/obstacle-list";
import { advanceUntilBlocked, allocPath, deflectPath, Path } from "./path";
import { Report } from "./report";
import { projectOnPlane, Response } from "./response";

/** Moves as far along (dx, dy) as the response allows. `outNext` gets the whole step as the surfaces redirected it. */
export function travel(outNext: Vec2, mover: Mover, dx: f64, dy: f64, response: Response, report: Report | null): void {
  followPath(allocPath(outNext, mover, dx, dy, report, false), response);
}

/** `travel`, after freeing the mover from what it overlaps. */
export function freeAndTravel(
  outNext: Vec2,
  mover: Mover,
  dx: f64,
  dy: f64,
  response: Response,
  report: Report | null,
): void {
  followPath(allocPath(outNext, mover, dx, dy, report, true), response);
}

/** Takes a path to its end, and releases it. */
export function followPath(path: Path, response: Response): void {
  while (advanceUntilBlocked(path)) deflectPath<Response>(path, response, projectOnPlane);
  releaseObstacles(path.touching);
}
