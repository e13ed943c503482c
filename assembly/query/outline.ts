// The true edges of a concave outline, which its pieces don't know.

import { max, min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { PlacedHull } from "../geometry/hull";
import { Axis, Line, setAxis, setVec2, Vec2 } from "../geometry/primitives";
import { rotateX, rotateY, toLocalX, toLocalY, unrotateX, unrotateY } from "../geometry/transform";
import { clamp, FAR, lengthOf } from "../math/math";
import { GATHERED_NOISE } from "../math/tolerances";
import { unscaled } from "../search/piece-walk";
import { Outline, Segment, segmentsOf, segmentTreeOf } from "../shapes/mesh";
import { allocBvhWalk, beginBvhWalk, nextItem } from "../spatial/bvh/walk";
import { allocVolumeAround, setVolumeKind, VolumeKind } from "../spatial/query-volume";

/**
 * For a world point in the outline that a piece was cut from: `out` gets the world direction to the nearest true edge,
 * and how deep behind it the point is.
 */
export function findNearestOutlineEdge(out: Axis, piece: PlacedHull, outline: Outline, worldX: f64, worldY: f64): void {
  const x = unscaled(toLocalX(piece, worldX, worldY), piece);
  const y = unscaled(toLocalY(piece, worldX, worldY), piece);
  const index = nearestSegment(outline, x, y);
  setAxis(out, 1, 0, 0);
  if (index < 0) return;

  const segment = segmentsOf(outline)[index];
  const offset = alloc<Vec2>();
  const share = findOffsetToSegment(offset, segment, x, y);
  const distance = lengthOf(offset.x, offset.y);
  const isAtCorner = (share === 0 || share === 1) && distance > GATHERED_NOISE * (Math.abs(x) + Math.abs(y));
  const outX = isAtCorner ? offset.x : segment.y2 - segment.y1;
  const outY = isAtCorner ? offset.y : segment.x1 - segment.x2;
  const length = lengthOf(outX, outY);
  if (length > 0)
    setAxis(out, rotateX(piece, outX, outY) / length, rotateY(piece, outX, outY) / length, distance * piece.scale);
  release(offset);
}

/** How far a world ray that starts in the outline of a piece goes before it first leaves that. 0 if it never does. */
export function distanceOutOfOutline(ray: Line, piece: PlacedHull, outline: Outline): f64 {
  const x = unscaled(toLocalX(piece, ray.x, ray.y), piece);
  const y = unscaled(toLocalY(piece, ray.x, ray.y), piece);
  const dirX = unrotateX(piece, ray.dirX, ray.dirY);
  const dirY = unrotateY(piece, ray.dirX, ray.dirY);
  const volume = allocVolumeAround(VolumeKind.Cast, x, y, 0);
  const walk = allocBvhWalk();
  setVolumeKind(volume, VolumeKind.Cast, dirX, dirY);
  beginBvhWalk(walk, segmentTreeOf(outline), volume, 1);
  let least = FAR;
  for (let index = nextItem(walk, least); index >= 0; index = nextItem(walk, least)) {
    const segment = segmentsOf(outline)[index];
    // With the solid on its left, an edge that is left by runs from the ray's right to its left.
    const right = dirY * (segment.x1 - x) - dirX * (segment.y1 - y);
    const left = dirX * (segment.y2 - y) - dirY * (segment.x2 - x);
    if (right < 0 || left < 0 || right + left === 0) continue;
    const share = right / (right + left);
    const toX = segment.x1 - x + share * (segment.x2 - segment.x1);
    const distance = dirX * toX + dirY * (segment.y1 - y + share * (segment.y2 - segment.y1));
    if (distance >= -GATHERED_NOISE * (Math.abs(x) + Math.abs(y))) least = min(least, max(distance, 0));
  }
  release(volume);
  return least < FAR ? least * piece.scale : 0;
}

/** The index of the segment nearest to a local point, the first of equals, or -1. */
function nearestSegment(outline: Outline, x: f64, y: f64): i32 {
  const volume = allocVolumeAround(VolumeKind.Nearest, x, y, 0);
  const walk = allocBvhWalk();
  const offset = alloc<Vec2>();
  beginBvhWalk(walk, segmentTreeOf(outline), volume, 1);
  let least: f64 = Number.POSITIVE_INFINITY;
  let best = -1;
  for (let index = nextItem(walk, least); index >= 0 && least > 0; index = nextItem(walk, least)) {
    findOffsetToSegment(offset, segmentsOf(outline)[index], x, y);
    const distance = lengthOf(offset.x, offset.y);
    if (distance > least || (distance === least && index > best)) continue;
    least = distance;
    best = index;
  }
  release(volume);
  return best;
}

/** `out` gets the way from (x, y) to a segment's closest point. Returns how far along that lies, from 0 to 1. */
function findOffsetToSegment(out: Vec2, segment: Segment, x: f64, y: f64): f64 {
  const dx = segment.x2 - segment.x1;
  const dy = segment.y2 - segment.y1;
  const squared = dx * dx + dy * dy;
  const share: f64 = squared > 0 ? clamp(((x - segment.x1) * dx + (y - segment.y1) * dy) / squared, 0, 1) : 0;
  setVec2(out, segment.x1 - x + share * dx, segment.y1 - y + share * dy);
  return share;
}
