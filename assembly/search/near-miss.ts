// The box of a long slanted hull is mostly empty. One look at its faces often shows that a small volume misses it,
// at a fraction of the cost of the exact test.

import { max, min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { edgesOf, gapTo, Hull, isPoint, PlacedHull } from "../geometry/hull";
import { outlineNoise } from "../geometry/measure";
import { setVec2, Vec2 } from "../geometry/primitives";
import { toLocalX, toLocalY, unrotateX, unrotateY } from "../geometry/transform";
import { F32_ROTATION_MARGIN, SEARCH_ROUNDINGS } from "../math/tolerances";
import { hullOfPiece, meshPieceAt } from "../shapes/mesh";
import { BvhWalk, nextItem } from "../spatial/bvh/walk";
import { VolumeKind } from "../spatial/query-volume";

/** A hull is looked at only if it is this many times as large as all that the walk covers. */
const MUCH_LARGER: f64 = 8;
const MOST_FACES: i32 = 8;

/** A disc round a walk's box, and how far a cast takes it. */
@unmanaged
class SweptDisc extends Vec2 {
  radius: f64;
  stepX: f64;
  stepY: f64;
}

/** Whether something of `size` is worth a look. Both that and `range` are in the tree's units. */
function dwarfsWalk(size: f64, walk: BvhWalk, range: f64): bool {
  if (walk.kind === VolumeKind.Nearest) return false;
  const side = max(f64(walk.maxX) - f64(walk.minX), f64(walk.maxY) - f64(walk.minY));
  return size > MUCH_LARGER * (walk.kind === VolumeKind.Cast ? side + range : side);
}

/** The disc of a walk, in the frame and units of its tree. */
function allocDiscOf(walk: BvhWalk, range: f64): SweptDisc {
  const disc = alloc<SweptDisc>();
  const halfWidth = 0.5 * (f64(walk.maxX) - f64(walk.minX));
  const halfHeight = 0.5 * (f64(walk.maxY) - f64(walk.minY));
  const isCast = walk.kind === VolumeKind.Cast;
  setVec2(disc, walk.tree.x + (f64(walk.minX) + halfWidth), walk.tree.y + (f64(walk.minY) + halfHeight));
  disc.radius = Math.sqrt(halfWidth * halfWidth + halfHeight * halfHeight);
  disc.stepX = isCast ? range / f64(walk.perX) : 0;
  disc.stepY = isCast ? range / f64(walk.perY) : 0;
  return disc;
}

/** Whether a disc, in a hull's axes, stays well in front of one face of it. */
function staysInFront(disc: SweptDisc, hull: Hull, scale: f64): bool {
  if (hull.count > MOST_FACES || isPoint(hull)) return false;
  const margin = disc.radius + (hull.radius + F32_ROTATION_MARGIN * hull.extent) * scale;
  let gap: f64 = 0;
  for (let i = 0; i < hull.count; i++) {
    const face = edgesOf(hull)[i];
    const closing = min(face.normalX * disc.stepX + face.normalY * disc.stepY, 0);
    gap = max(gap, gapTo(face, scale, disc.x, disc.y) + closing);
  }
  return gap > margin;
}

/** Whether a walk over bodies clearly misses a convex one. */
export function clearlyMisses(walk: BvhWalk, body: PlacedHull, range: f64): bool {
  if (!dwarfsWalk(body.hull.extent * body.scale, walk, range)) return false;
  const disc = allocDiscOf(walk, range);
  const stepX = disc.stepX;
  setVec2(disc, toLocalX(body, disc.x, disc.y), toLocalY(body, disc.x, disc.y));
  disc.radius += SEARCH_ROUNDINGS * outlineNoise(body);
  disc.stepX = unrotateX(body, stepX, disc.stepY);
  disc.stepY = unrotateY(body, stepX, disc.stepY);
  const misses = staysInFront(disc, body.hull, body.scale);
  release(disc);
  return misses;
}

/** `nextItem` for a walk over a mesh's BVH, without the pieces that it clearly misses. */
export function nextMeshPiece(walk: BvhWalk, record: Hull, range: f64): i32 {
  let offset = nextItem(walk, range);
  if (offset < 0 || !dwarfsWalk(record.extent, walk, range / walk.scale)) return offset;
  const disc = allocDiscOf(walk, range / walk.scale);
  while (offset >= 0 && staysInFront(disc, hullOfPiece(meshPieceAt(record, offset)), 1)) offset = nextItem(walk, range);
  release(disc);
  return offset;
}
