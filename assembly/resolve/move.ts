// Moving bodies. The facade has put the options in `Scratch.Moving`. A body's pose changes only at the very end.

import { Head, Limit, Meet, MoveColumn, Region, Scratch, Status } from "../layout";
import { lengthOf } from "../math/scalar";
import { f64At, i32At, setF64, setI32, toF64 } from "../platform/memory";
import { openSearch, setMeets } from "../query/search";
import { placedX, placedY } from "../shape/placed";
import { maskOf } from "../store/columns";
import { hitCount, keepHits } from "../store/hits";
import { setPosition } from "../store/poses";
import { halt, regionAt } from "../store/regions";
import { moveCharacter } from "./character";
import { clearUp, hasUp } from "./ground";
import { nextX, nextY } from "./response";
import { arrivedSafely, beginMove, chosenResponse, setReporting, travel } from "./travel";

export function moveBody(id: i32, mask: i32, dx: f64, dy: f64, dropsThrough: bool): void {
  keepHits(0);
  setReporting(0, true);
  beginMove(id, mask, Meet.Statics | Meet.Movers | (dropsThrough ? Meet.NoOneWays : 0), lengthOf(dx, dy));
  if (!openSearch()) return;
  if (hasUp()) moveCharacter(dx, dy);
  else travel(dx, dy, chosenResponse(), true);
  if (arrivedSafely()) setPosition(id, placedX(Scratch.Mover), placedY(Scratch.Mover));
}

function cellAt(column: i32, length: i32, id: i32): i32 {
  return regionAt(Region.Input) + (column * length + id) * 8;
}

/** Checks the steps, and marks each body as not yet moved. */
function beginAll(ids: i32, count: i32, length: i32): bool {
  keepHits(0);
  const limit = toF64(Limit.Coordinate);
  for (let at = ids; at < ids + count * 4; at += 4) {
    const id = i32At(at);
    if (
      !(
        Math.abs(f64At(cellAt(MoveColumn.StepX, length, id))) <= limit &&
        Math.abs(f64At(cellAt(MoveColumn.StepY, length, id))) <= limit
      )
    ) {
      setI32(Head.Culprit, id);
      halt(Status.BadNumber);
      return false;
    }
    setF64(cellAt(MoveColumn.X, length, id), Number.POSITIVE_INFINITY);
  }
  return true;
}

/**
 * Works out the moves of the listed bodies against the static ones, in the `MoveColumn`s of `Region.Input`,
 * each `length` long. Goes on from `Head.Progress`. `setPoses` makes them real.
 */
export function moveAll(ids: i32, count: i32, length: i32): void {
  setMeets(Meet.Statics);
  clearUp();
  if ((i32At(Head.Progress) === 0 && !beginAll(ids, count, length)) || !openSearch()) return;
  for (let i = i32At(Head.Progress); i < count; i++) {
    const id = i32At(ids + i * 4);
    // A body that is listed twice moves once.
    if (f64At(cellAt(MoveColumn.X, length, id)) !== Number.POSITIVE_INFINITY) continue;
    const dx = f64At(cellAt(MoveColumn.StepX, length, id));
    const dy = f64At(cellAt(MoveColumn.StepY, length, id));
    const firstHit = hitCount();
    setReporting(firstHit, false);
    beginMove(id, maskOf(id), Meet.Statics, lengthOf(dx, dy));
    travel(dx, dy, chosenResponse(), true);
    if (!arrivedSafely()) {
      keepHits(firstHit);
      setI32(Head.Progress, i);
      return;
    }
    setF64(cellAt(MoveColumn.StepX, length, id), nextX() + 0);
    setF64(cellAt(MoveColumn.StepY, length, id), nextY() + 0);
    setF64(cellAt(MoveColumn.X, length, id), placedX(Scratch.Mover));
    setF64(cellAt(MoveColumn.Y, length, id), placedY(Scratch.Mover));
  }
}
