import { alloc } from "../core/stack";
import { allocCopy } from "../core/structs";
import { PlacedHull } from "../geometry/hull";
import { leverOf } from "../geometry/measure";
import { Transform } from "../geometry/transform";
import { THIN_MOVER_SLOPS } from "../math/tolerances";
import { BodyFilter } from "../search/filter";
import { TileRole } from "../shapes/tile-map";
import { Footing, footingOf } from "../world/footings";
import { Piece } from "../world/piece";
import { slopAt } from "../world/world";

/** A shape that is to be moved or freed, and what counts as being in its way. */
@unmanaged
export class Mover {
  /** The overlap that movement ignores. See math/tolerances.ts for its multiples. */
  slop: f64;
  /** Pieces thinner than this, from middle to outline, are inflated to it where they could get into a seam. */
  leastThickness: f64;
  /** How far it has sunk into the one-way floor that it stands on, once that has been noticed. */
  sinkage: f64;
  /** What its body remembers. */
  footing: Footing | null;
  /** The whole shape, where it now is. Moving it changes nothing in the world. */
  shape: Piece;
  /** Exactly one of these is set: the filter of the bodies in its way, or the only such body, all of it solid. */
  filter: BodyFilter | null;
  onlyBody: Piece | null;
  /** During a step of a turn: the pose that the step began with. */
  turnedFrom: Transform | null;
  passesOneWays: bool;
  /** Whether runs of full tiles are one obstacle each. Such a mover is not cast, and nothing is reported of it. */
  mergesTiles: bool;
  /** Whether it may be displaced, to get it out of an overlap. */
  mayBeFreed: bool;
}

export function slopFor(shape: PlacedHull, travel: f64): f64 {
  return slopAt(shape, leverOf(shape) + shape.radius, travel);
}

function allocBareMover(shape: Piece, travel: f64): Mover {
  const mover = alloc<Mover>();
  mover.slop = slopFor(shape, travel);
  mover.leastThickness = 0;
  mover.sinkage = 0;
  mover.footing = null;
  mover.shape = shape;
  mover.filter = null;
  mover.onlyBody = null;
  mover.turnedFrom = null;
  mover.passesOneWays = false;
  mover.mergesTiles = false;
  mover.mayBeFreed = true;
  return mover;
}

/**
 * Gives a mover a least thickness. With none, it would have no depth in a seam, nor across a segment, and would slip
 * through.
 */
export function inflateIfThin(mover: Mover): void {
  mover.leastThickness = THIN_MOVER_SLOPS * mover.slop;
}

/** A mover among the bodies that pass a filter, which is about to go as far as `travel`. */
export function allocMover(shape: Piece, filter: BodyFilter, travel: f64): Mover {
  const mover = allocBareMover(shape, travel);
  mover.filter = filter;
  mover.footing = footingOf(shape.body);
  // Nothing is in the way of a sensor tile.
  shape.skippedTiles = TileRole.Sensor;
  inflateIfThin(mover);
  return mover;
}

/** A mover at its true size against one body, for finding their contacts. */
export function allocMoverAgainst(shape: Piece, body: Piece): Mover {
  const mover = allocBareMover(shape, 0);
  mover.onlyBody = body;
  return mover;
}

/** A copy to try other places with. */
export function allocTrialMover(original: Mover): Mover {
  const trial = allocCopy<Mover>(original);
  trial.shape = allocCopy<Piece>(original.shape);
  return trial;
}
