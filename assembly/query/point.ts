// Queries about a world point.

import { max } from "../core/arithmetic";
import { append, List } from "../core/list";
import { pop, push } from "../core/stack";
import { SEARCH_ROUNDINGS } from "../core/tolerances";
import { distanceAndNormal, distanceToPoint } from "../geometry/closest-point";
import { outlineNoise, pointNoise } from "../geometry/measure";
import { Vec2 } from "../geometry/primitives";
import { rotateX, rotateY } from "../geometry/transform";
import { pushVolumeAround, VolumeKind } from "../spatial/query-volume";
import { BodyFilter } from "./filter";
import { BodyId, Hit, HitKind, labelHit, losesTie, setHitDistance, setHitNormal, setHitPoint } from "./hit";
import { nextCandidate, pushSearch, skipRestOfBody } from "./search";

/** Appends the id of each body that holds the point, outline included, in no fixed order. */
export function findBodiesAtPoint(out: List<BodyId>, filter: BodyFilter, x: f64, y: f64): void {
  const noise = pointNoise(x, y, 0);
  const volume = pushVolumeAround(VolumeKind.Overlap, x, y, SEARCH_ROUNDINGS * noise);
  const search = pushSearch(filter, volume);
  for (let piece = nextCandidate(search, 0); piece !== null; piece = nextCandidate(search, 0)) {
    if (distanceToPoint(piece, x, y) > noise + outlineNoise(piece)) continue;
    append<BodyId>(out).id = piece.body;
    skipRestOfBody(search);
  }
  pop(volume);
}

/**
 * `out` gets the closest point on the nearest piece within `maxDistance`, or a miss. From inside, the distance is 0.
 * Returns true if the point is in a piece whose closest face may be hidden by a neighbour.
 */
export function findNearestPiece(out: Hit, filter: BodyFilter, x: f64, y: f64, maxDistance: f64): bool {
  const volume = pushVolumeAround(VolumeKind.Nearest, x, y, SEARCH_ROUNDINGS * pointNoise(x, y, 0));
  const search = pushSearch(filter, volume);
  const normal = push<Vec2>();
  let least = maxDistance;
  let mayBeHidden = false;
  out.body = -1;
  for (let piece = nextCandidate(search, least); piece !== null; piece = nextCandidate(search, least)) {
    const signedDistance = distanceAndNormal(normal, piece, x, y);
    const distance = max(signedDistance, 0);
    if (distance > least || (distance === least && losesTie(piece, out))) continue;
    least = distance;
    mayBeHidden = distance === 0 && piece.surface !== 0;
    const nx = rotateX(piece, normal.x, normal.y);
    const ny = rotateY(piece, normal.x, normal.y);
    labelHit(out, piece, -1, HitKind.Surface);
    setHitNormal(out, nx, ny);
    setHitDistance(out, distance, distance > 0 ? distance / maxDistance : 0);
    setHitPoint(out, x - nx * signedDistance, y - ny * signedDistance);
  }
  pop(volume);
  return mayBeHidden;
}
