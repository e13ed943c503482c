// One short part of a platform's way, and the bodies that are near it.

import { structsFrom } from "../core/arrays";
import { List } from "../core/list";
import { alloc, release } from "../core/stack";
import { failed } from "../core/status";
import { findBounds } from "../geometry/measure";
import { setVec2, Vec2 } from "../geometry/primitives";
import { Transform } from "../geometry/transform";
import { lengthOf } from "../math/math";
import { F32_MARGIN, SEARCH_SLOPS } from "../math/tolerances";
import { slopFor } from "../obstacle/mover";
import { appendWithRoom, Displaced, Fate, updateIndexes } from "../pushing/displaced";
import { Pushing } from "../pushing/pushing";
import { BodyId } from "../query/hit";
import { allocBodyWalk, nextBody } from "../search/body-walk";
import { BodyFilter } from "../search/filter";
import { sortStructs } from "../sort/short-lists";
import { aimVolume, QueryVolume } from "../spatial/query-volume";
import { Footing, readFooting } from "../world/footings";
import { allocWholeBody, boundingRadiusOf } from "../world/piece";

@unmanaged
export class Substep {
  /** The platform's position before, its step, and the rotation that it makes about that position. */
  x: f64;
  y: f64;
  dx: f64;
  dy: f64;
  turn: Transform;
  /** The size of that rotation, in radians. */
  angle: f64;
  /** How far the platform reaches from its position. */
  radius: f64;
  platform: i32;
  /** Of the dynamic bodies that the platform acts on. */
  filter: BodyFilter;
  pushing: Pushing;
  /** Room for a list of bodies. */
  found: List<BodyId>;
  /** The changed copies of what bodies remember. */
  footings: List<Footing>;
  /** From 1. */
  number: i32;
}

/** The furthest that a substep takes any point of the platform. */
export function lengthOfSubstep(substep: Substep): f64 {
  return lengthOf(substep.dx, substep.dy) + substep.angle * substep.radius;
}

/** What a body remembers, to be changed. The world gets it at the commit. */
export function editFooting(substep: Substep, body: Displaced): Footing {
  if ((body.fate & Fate.NewFooting) === 0) {
    const footing = appendWithRoom<Footing>(substep.footings);
    if (failed()) return footing;
    readFooting(footing, body.id);
    body.footing = footing;
    body.fate |= Fate.NewFooting;
  }
  return body.footing as Footing;
}

/** `out` gets how far the platform takes its point at (x, y). It is exact if the platform does not turn. */
export function findStepOfPoint(out: Vec2, substep: Substep, x: f64, y: f64): void {
  const cos = substep.turn.cos - 1;
  const sin = substep.turn.sin;
  const armX = x - substep.x;
  const armY = y - substep.y;
  setVec2(out, substep.dx + (cos * armX - sin * armY), substep.dy + (sin * armX + cos * armY));
}

/**
 * Adds to `substep.found`, by id, the bodies that pass a filter and may come within `margin` of the body `id`, as that
 * goes by (dx, dy).
 */
export function findBodiesNear(substep: Substep, filter: BodyFilter, id: i32, margin: f64, dx: f64, dy: f64): void {
  const found = substep.found;
  const first = found.count;
  if (!updateIndexes()) return;
  const volume = alloc<QueryVolume>();
  const shape = allocWholeBody(id);
  const length = aimVolume(volume, dx, dy);
  // A rider's pose may have been rounded to f32.
  const rounding = F32_MARGIN * (Math.abs(shape.x) + Math.abs(shape.y) + boundingRadiusOf(id));
  findBounds(volume, shape, margin + SEARCH_SLOPS * slopFor(shape, length) + rounding);
  const bodies = allocBodyWalk(filter, volume);
  for (let body = nextBody(bodies, length); body !== null; body = nextBody(bodies, length))
    appendWithRoom<BodyId>(found).id = body.body;
  sortStructs<BodyId>(structsFrom<BodyId>(found.items, first), found.count - first, hasLowerId);
  release(volume);
}

function hasLowerId(a: BodyId, b: BodyId): bool {
  return a.id < b.id;
}
