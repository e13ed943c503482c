// One short part of a platform's way, and the bodies that are near it.

import { append, List } from "../core/list";
import { alloc, release } from "../core/stack";
import { findBounds } from "../geometry/measure";
import { setVec2, Vec2 } from "../geometry/primitives";
import { Transform } from "../geometry/transform";
import { F32_MARGIN, SEARCH_SLOPS } from "../math/tolerances";
import { slopFor } from "../obstacle/mover";
import { Pushing } from "../pushing/pushing";
import { BodyId } from "../query/hit";
import { allocBodyWalk, nextBody } from "../search/body-walk";
import { BodyFilter } from "../search/filter";
import { sortStructs } from "../sort/short-lists";
import { aimVolume, QueryVolume } from "../spatial/query-volume";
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
 * Lists in `substep.found`, by id, the bodies that pass a filter and may come within `margin` of the body `id`, as that
 * goes by (dx, dy).
 */
export function findBodiesNear(substep: Substep, filter: BodyFilter, id: i32, margin: f64, dx: f64, dy: f64): void {
  const volume = alloc<QueryVolume>();
  const shape = allocWholeBody(id);
  const length = aimVolume(volume, dx, dy);
  // A rider's pose may have been rounded to f32.
  const rounding = F32_MARGIN * (Math.abs(shape.x) + Math.abs(shape.y) + boundingRadiusOf(id));
  findBounds(volume, shape, margin + SEARCH_SLOPS * slopFor(shape, length) + rounding);
  const bodies = allocBodyWalk(filter, volume);
  substep.found.count = 0;
  for (let body = nextBody(bodies, length); body !== null; body = nextBody(bodies, length))
    append<BodyId>(substep.found).id = body.body;
  sortStructs<BodyId>(substep.found.items, substep.found.count, hasLowerId);
  release(volume);
}

function hasLowerId(a: BodyId, b: BodyId): bool {
  return a.id < b.id;
}
