// Rotates a body in small steps, and pushes it off whatever each step makes it overlap.

import { Limit, Meet, Placed, Response, Scratch, Search } from "../layout";
import { greater, lengthOf, lesser } from "../math/scalar";
import { f64At, i32At } from "../platform/memory";
import { storeRotation } from "../platform/rotation";
import { openSearch, setMeets, slop } from "../query/search";
import { leverOf, thicknessOf } from "../shape/measure";
import { hasPieces } from "../shape/pieces";
import { placedX, placedY, shiftPlaced } from "../shape/placed";
import { angleAt, bodyScale } from "../store/columns";
import { keepHits } from "../store/hits";
import { setPose } from "../store/poses";
import { running } from "../store/regions";
import { escapeX, escapeY, findNearbyEscape, freeMover } from "./escape";
import { clearUp } from "./ground";
import { gather, greatestDepth, obstacleAt, obstacleCount, survey } from "./obstacles";
import { along, findPlanes, surfaceOf } from "./planes";
import { reportHit, reportSensors, setTravelled } from "./report";
import { setNext } from "./response";
import { arrivedSafely, beginMove, setReporting, travel } from "./travel";

const TURN: f64 = 6.283185307179586;
/** A turn pushes a body at most this many times as far as its furthest point swings, so it never leaps. */
const PUSH_PER_SWING: f64 = 4;
/** A thin body swings at most this share of its length in one step. */
const LEAST_STEP: f64 = 1.0 / 64.0;
/** Several times what two whole turns of the least step need. */
const MOST_TRIES: i32 = 4096;

function setAngle(angle: f64): void {
  storeRotation(Scratch.Mover + Placed.Cos, angle);
}

export function turnBody(id: i32, mask: i32, change: f64): void {
  keepHits(0);
  setReporting(-1, false);
  beginMove(id, mask, Meet.Statics | Meet.Movers, 0);
  clearUp();
  if (!openSearch()) return;
  survey(0, 0);
  if (freeMover()) survey(0, 0);
  const x = placedX(Scratch.Mover);
  const y = placedY(Scratch.Mover);
  const start = f64At(angleAt(id));
  // After one whole turn, more of them push no further.
  const arc = Math.abs(change) > 2 * TURN ? TURN + (Math.abs(change) % TURN) : Math.abs(change);
  const sign: f64 = change < 0 ? -1 : 1;
  const kinds = i32At(Scratch.Searching + Search.Meets);
  setMeets(kinds | Meet.Swinging);
  const turned = swing(start, sign, arc);
  setMeets(kinds);
  const angle = turned === arc ? start + change : start + sign * turned;
  setAngle(angle);

  // A corner may have swung past a wall and back. The body keeps only the push that it needs at the end.
  if (placedX(Scratch.Mover) !== x || placedY(Scratch.Mover) !== y) {
    travel(x - placedX(Scratch.Mover), y - placedY(Scratch.Mover), Response.Slide, true);
  }
  setReporting(0, true);
  reportPushers(placedX(Scratch.Mover) - x, placedY(Scratch.Mover) - y, turned < arc, arc > 0 ? turned / arc : 0);
  reportSensors(0, 0);
  setNext(0, 0);
  if (arrivedSafely()) setPose(id, placedX(Scratch.Mover), placedY(Scratch.Mover), angle, bodyScale(id));
}

/** After a survey: turns by as much of `arc` as fits, and returns that. */
function swing(start: f64, sign: f64, arc: f64): f64 {
  const lever = leverOf(Scratch.Mover);
  if (lever === 0) return arc;
  const squeeze = greater(greatestDepth(), slop());
  const thickness = hasPieces(Scratch.Mover) ? 0 : thicknessOf(Scratch.Mover);
  const longestStep = lesser(greater((0.5 * thickness) / lever, LEAST_STEP), 0.25);
  let step = longestStep;
  // A longer push could hop out of a corridor's mouth, where the body is in truth jammed.
  const longestPush = 2 * lever * longestStep;
  let pushLeft = PUSH_PER_SWING * lever * arc + slop();
  let turned: f64 = 0;
  for (let tries = 0; turned < arc && tries < MOST_TRIES && running(); tries++) {
    // Past a pinch, the steps must grow again.
    step = lesser(1.25 * step, longestStep);
    const next = lesser(turned + step, arc);
    const swung = lever * (next - turned);
    storeRotation(Scratch.Searching + Search.SwungFrom, start + sign * turned);
    setAngle(start + sign * next);
    survey(0, 0);
    // The body was free before this step, so a true way out of each obstacle is no deeper than the swing.
    if (greatestDepth() <= squeeze) {
      turned = next;
    } else if (
      findNearbyEscape(lesser(lesser(pushLeft, longestPush), 4 * PUSH_PER_SWING * swung), swung + 2 * squeeze)
    ) {
      shiftPlaced(Scratch.Mover, escapeX(), escapeY());
      pushLeft -= lengthOf(escapeX(), escapeY());
      turned = next;
    } else {
      step = 0.4 * (next - turned);
      if (lever * step < 2 * slop()) break;
    }
  }
  return turned;
}

/** Reports the surfaces that pushed the body, or all that it touches if it `jammed`. */
function reportPushers(pushX: f64, pushY: f64, jammed: bool, fraction: f64): void {
  const push = lengthOf(pushX, pushY);
  if (push === 0 && !jammed) return;
  setTravelled(push);
  if (!gather(jammed ? 8 * slop() : slop(), Limit.TouchedPieces) || !findPlanes()) return;
  for (let i = 0; i < obstacleCount(); i++) {
    const plane = surfaceOf(obstacleAt(i), 0, 0);
    if (jammed || along(plane, pushX, pushY) > 1e-6 * push) reportHit(obstacleAt(i), plane, fraction, true);
  }
}
