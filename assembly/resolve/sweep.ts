// The first thing that the probe meets along a step.

import { Hit, HitKind, Obstacle, Scratch } from "../layout";
import { LEAST_LENGTH } from "../math/precision";
import { clamp, lengthOf } from "../math/scalar";
import { copyBytes, f64At, setI32 } from "../platform/memory";
import { openSearch, slop } from "../query/search";
import { thicknessOf } from "../shape/measure";
import { hasPieces } from "../shape/pieces";
import { movePlaced, placedX, placedY, shiftPlaced } from "../shape/placed";
import { describeHit, keepHits } from "../store/hits";
import { running } from "../store/regions";
import { obstacleCount, survey } from "./obstacles";
import { along, findPlanes, firstBlocker, planeDepth, planeX, planeY, surfaceOf } from "./planes";
import { listTouch } from "./report";
import { setMargins } from "./travel";

/** Grazes that turn out not to block, in a row, before the sweep gives up. */
const MOST_GRAZES: i32 = 4096;

/** Leaves the hit in `Scratch.Result`. A miss has body -1. */
export function sweep(dx: f64, dy: f64): void {
  setI32(Scratch.Result + Hit.Body, -1);
  const length = lengthOf(dx, dy);
  if (length <= LEAST_LENGTH || !openSearch()) return;
  setMargins(length);
  keepHits(0);
  let hit: i32;
  if (!hasPieces(Scratch.Mover) && thicknessOf(Scratch.Mover) > 2 * slop()) {
    hit = sweepAside(dx, dy, 0);
  } else {
    // A thin shape is inflated so that it can't slip through seams, and would then catch on all that it
    // grazes. Of two copies a hair to either side, a graze stops only one.
    const left = sweepAside(dx, dy, 3 * slop());
    const right = left === 0 ? 0 : sweepAside(dx, dy, -3 * slop());
    hit = right !== 0 && f64At(left + Hit.Distance) >= f64At(right + Hit.Distance) - slop() ? left : right;
  }
  if (hit !== 0 && running()) copyBytes(Scratch.Result, hit, Hit.Size);
}

/** Sweeps a copy of the probe that is `aside` to the left. Returns its hit, as the probe itself would make it, or 0. */
function sweepAside(dx: f64, dy: f64, aside: f64): i32 {
  const length = lengthOf(dx, dy);
  const x = placedX(Scratch.Mover);
  const y = placedY(Scratch.Mover);
  const asideX = (-dy / length) * aside;
  const asideY = (dx / length) * aside;
  let done: f64 = 0;
  let hit = 0;
  shiftPlaced(Scratch.Mover, asideX, asideY);
  for (let leg = 0; leg < MOST_GRAZES && running(); leg++) {
    const clear = survey(dx * (1 - done), dy * (1 - done));
    const obstacle = obstacleCount() > 0 && findPlanes() ? firstBlocker(dx, dy) : 0;
    if (obstacle !== 0) {
      const plane = surfaceOf(obstacle, dx, dy);
      const gap = f64At(obstacle + Obstacle.Inflation) - planeDepth(plane) - along(plane, asideX, asideY);
      // Only a thin shape has stopped short of the true surface.
      const rest = aside === 0 ? 0 : clamp(gap / -along(plane, dx, dy), -done, 1 - done);
      shiftPlaced(obstacle + Obstacle.Mover, rest * dx - asideX, rest * dy - asideY);
      hit = listTouch(obstacle, plane, 0, HitKind.Surface);
      describeHit(hit, planeX(plane), planeY(plane), (done + rest) * length, done + rest);
    }
    if (obstacle !== 0 || clear === 1) break;
    done += clear * (1 - done);
    movePlaced(Scratch.Mover, x + asideX + dx * done, y + asideY + dy * done);
  }
  movePlaced(Scratch.Mover, x, y);
  return hit;
}
