// Queries about a world point.

import { max } from "../core/arithmetic";
import { append, List } from "../core/list";
import { alloc, release } from "../core/stack";
import { distanceAndNormal, distanceToPoint } from "../geometry/closest-point";
import { outlineNoise, pointNoise } from "../geometry/measure";
import { Vec2 } from "../geometry/primitives";
import { rotateX, rotateY } from "../geometry/transform";
import { SEARCH_ROUNDINGS } from "../math/tolerances";
import { BodyFilter } from "../search/filter";
import { allocSearch, nextCandidate, skipRestOfBody } from "../search/search";
import { allocVolumeAround, QueryVolume, VolumeKind } from "../spatial/query-volume";
import { Piece } from "../world/piece";
import { BodyId, Hit, HitKind, labelHit, losesTie, setHitNormal, setHitPoint } from "./hit";

/** Appends the id of each body that holds the point, outline included, in no fixed order. */
export function findBodiesAtPoint(out: List<BodyId>, filter: BodyFilter, x: f64, y: f64): void {
  const noise = pointNoise(x, y, 0);
  const volume = allocVolumeAround(VolumeKind.Overlap, x, y, SEARCH_ROUNDINGS * noise);
  const search = allocSearch(filter, volume);
  for (let piece = nextCandidate(search, 0); piece !== null; piece = nextCandidate(search, 0)) {
    if (distanceToPoint(piece, x, y) > noise + outlineNoise(piece)) continue;
    append<BodyId>(out).id = piece.body;
    skipRestOfBody(search);
  }
  release(volume);
}

/** The volume of a search for what is nearest to a point. */
export function allocNearestVolume(x: f64, y: f64): QueryVolume {
  return allocVolumeAround(VolumeKind.Nearest, x, y, SEARCH_ROUNDINGS * pointNoise(x, y, 0));
}

/**
 * `best` gets the point of a piece that is closest to (x, y), if that is within `best.distance`, which a miss has too.
 * From inside, the distance is 0. The fraction is left as it is.
 */
export function takeIfNearer(best: Hit, piece: Piece, x: f64, y: f64): bool {
  const normal = alloc<Vec2>();
  const signedGap = distanceAndNormal(normal, piece, x, y);
  const distance = max(signedGap, 0);
  const isNearer = distance < best.distance || (distance === best.distance && !losesTie(piece, best));
  if (isNearer) {
    const nx = rotateX(piece, normal.x, normal.y);
    const ny = rotateY(piece, normal.x, normal.y);
    labelHit(best, piece, -1, HitKind.Surface);
    setHitNormal(best, nx, ny);
    best.distance = distance;
    setHitPoint(best, x - nx * signedGap, y - ny * signedGap);
  }
  release(normal);
  return isNearer;
}
