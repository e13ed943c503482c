// `sweep` and `sweepAll`: a straight or a turning cast, and what the shape starts in.

import { allocList, List } from "../core/list";
import { Region } from "../core/memory-map";
import { release } from "../core/stack";
import { copy } from "../core/structs";
import { leverOf } from "../geometry/measure";
import { GRAZING_SLOPS } from "../math/tolerances";
import { slopFor } from "../obstacle/mover";
import { Hit, isEarlier, isMiss } from "../query/hit";
import { BodyFilter } from "../search/filter";
import { Piece } from "../world/piece";
import { addInitialOverlaps } from "./initial-overlaps";
import { castShape } from "./shape-cast";
import { castShapeThroughAll } from "./shape-cast-all";
import { castTurningShape } from "./turning-cast";

@unmanaged
export class SweepInput {
  dx: f64;
  dy: f64;
  /** In radians, about the shape's position. */
  turn: f64;
  /** Whether each part that the shape starts in is a hit. */
  initialOverlaps: bool;
}

/** False for a circle about its position, and for a turn that moves no point by more than rounding. */
function turnMatters(shape: Piece, turn: f64): bool {
  return turn !== 0 && Math.abs(turn) * leverOf(shape) > GRAZING_SLOPS * slopFor(shape, 0);
}

/** `out` gets the first of the hits that `findAllHits` gives, or a miss. */
export function findFirstHit(out: Hit, filter: BodyFilter, shape: Piece, input: SweepInput): void {
  const hits = allocList<Hit>(Region.Output);
  out.body = -1;
  if (input.initialOverlaps) addInitialOverlaps(hits, filter, shape);
  if (turnMatters(shape, input.turn)) castTurningShape(hits, filter, shape, input.dx, input.dy, input.turn, true);
  else castShape(out, filter, shape, input.dx, input.dy);
  for (let i = 0; i < hits.count; i++) if (isMiss(out) || isEarlier(hits.items[i], out)) copy<Hit>(out, hits.items[i]);
  release(hits);
}

/** Appends at least one hit for each part that a shape meets, in no fixed order. */
export function findAllHits(out: List<Hit>, filter: BodyFilter, shape: Piece, input: SweepInput): void {
  if (input.initialOverlaps) addInitialOverlaps(out, filter, shape);
  if (turnMatters(shape, input.turn)) castTurningShape(out, filter, shape, input.dx, input.dy, input.turn, false);
  else castShapeThroughAll(out, filter, shape, input.dx, input.dy, out.count > 0);
}
