// A mover's middle: the one point that says which side of a wall it is on, however deep it overlaps. A wall is a solid
// piece of a static body. The questions here are ray casts, so they know seams and thin walls as rays do.

import { alloc, release } from "../core/stack";
import { allocCopy } from "../core/structs";
import { Chord } from "../geometry/chord";
import { distanceAndNormal, distanceToPoint } from "../geometry/closest-point";
import { edgesOf, ShapeKind } from "../geometry/hull";
import { outlineNoise, pointNoise, support } from "../geometry/measure";
import { Axis, dot, setAxis, setVec2, Vec2 } from "../geometry/primitives";
import { rotateX, rotateY } from "../geometry/transform";
import { FAR, lengthOf } from "../math/math";
import { LEAST_LENGTH, SEARCH_ROUNDINGS } from "../math/tolerances";
import { sine, TURN } from "../math/trigonometry";
import { allocRay, castRayAtPiece, Ray, RayInput } from "../query/ray";
import { findCentroidOfWhole, findPointWithin, supportOfWhole } from "../query/whole-shape";
import { BodyFilter, Include, includes } from "../search/filter";
import { allocSearch, nextCandidate } from "../search/search";
import { allocVolumeAround, setVolumeKind, VolumeKind } from "../spatial/query-volume";
import { Flag, hasFlag } from "../world/columns";
import { comparePieces, isOneWay, Piece } from "../world/piece";
import { Mover } from "./mover";
import { ObstacleList } from "./obstacle-list";

/** A point on a seam is inside if this many ways all lead in. Being odd, they never all run along a level's lines. */
const PROBES: i32 = 7;
/** The tip of a notch counts as inside up to an opening of 47°, and never from 63°. No body could leave by one. */
const NOTCH_PROBES: i32 = 23;
const NOTCH_WAYS_OUT: i32 = 4;
const FIRST_PROBE_ANGLE: f64 = 0.3;
/** A piece with more faces than this is as good as round, and its nearest point gives its facing side. */
const MOST_FACES: i32 = 32;

/** The filter of the static bodies among those in a mover's way. */
export function allocWallFilter(mover: Mover): BodyFilter {
  const walls = allocCopy<BodyFilter>(mover.filter as BodyFilter);
  // A one-way mover passes through walls.
  walls.includes &= isOneWay(mover.shape) ? 0 : ~Include.Dynamics;
  return walls;
}

/**
 * `out` gets the middle, in the world. It is the centroid. Where that lies off the shape, as in a C, it may well pass a
 * wall that the shape never touches. A point of the shape then stands in, unless a wall runs between the two.
 */
export function findMiddle(out: Vec2, mover: Mover): void {
  findCentroidOfWhole(out, mover.shape);
  if (mover.shape.hull.kind !== ShapeKind.Mesh) return;
  const within = alloc<Vec2>();
  const walls = allocWallFilter(mover);
  findPointWithin(within, mover.shape, out);
  if (!crossesWall(walls, out, within.x - out.x, within.y - out.y) || isInWall(walls, out))
    setVec2(out, within.x, within.y);
  release(within);
}

function allocRayFrom(from: Vec2, dx: f64, dy: f64): Ray {
  const given = alloc<RayInput>();
  setVec2(given, from.x, from.y);
  given.dx = dx;
  given.dy = dy;
  return allocRay(given);
}

/** Whether a point that goes by (dx, dy) is ever in a wall, or passes one. It may start on a wall that it leaves. */
function crossesWall(walls: BodyFilter, from: Vec2, dx: f64, dy: f64): bool {
  return crossesOtherWall(walls, null, from, dx, dy);
}

/**
 * `crossesWall`, but for the bodies of `touching` that the point starts in, and the pieces of it that it only clips.
 */
export function crossesOtherWall(walls: BodyFilter, touching: ObstacleList | null, from: Vec2, dx: f64, dy: f64): bool {
  if (lengthOf(dx, dy) <= LEAST_LENGTH) return false;
  const entry = alloc<Chord>();
  const ray = allocRayFrom(from, dx, dy);
  const volume = allocVolumeAround(VolumeKind.Overlap, ray.x, ray.y, SEARCH_ROUNDINGS * ray.noise);
  setVolumeKind(volume, VolumeKind.Cast, ray.dirX, ray.dirY);
  const search = allocSearch(walls, volume);
  let piece = nextCandidate(search, ray.length);
  for (; piece !== null; piece = nextCandidate(search, ray.length)) {
    if (isOneWay(piece) || !castRayAtPiece(entry, ray, piece, 0)) continue;
    if (touching === null || !(holdsPoint(touching, piece.body, from) || isOnlyClipped(touching, piece, ray))) break;
  }
  release(entry);
  return piece !== null;
}

/** Whether a piece is listed, and a ray ends on the side of it that it starts on. */
function isOnlyClipped(list: ObstacleList, piece: Piece, ray: Ray): bool {
  let isListed = false;
  for (let i = 0; i < list.count && !isListed; i++) isListed = comparePieces(list.items[i].fixed, piece) === 0;
  const start = alloc<Vec2>();
  const end = alloc<Vec2>();
  distanceAndNormal(start, piece, ray.x, ray.y);
  distanceAndNormal(end, piece, ray.x + ray.dirX * ray.length, ray.y + ray.dirY * ray.length);
  const isSameSide = dot(start, end.x, end.y) > 0;
  release(start);
  return isListed && isSameSide;
}

/** Whether a listed piece of a body has a point inside it, or on its outline. */
export function holdsPoint(list: ObstacleList, body: i32, point: Vec2): bool {
  const noise = SEARCH_ROUNDINGS * pointNoise(point.x, point.y, 0);
  for (let i = 0; i < list.count; i++) {
    const piece = list.items[i].fixed;
    if (piece.body === body && distanceToPoint(piece, point.x, point.y) <= noise + outlineNoise(piece)) return true;
  }
  return false;
}

function isWall(piece: Piece): bool {
  return hasFlag(piece.body, Flag.Static) && !isOneWay(piece);
}

/** `crossesWall` with no search, where a list has all the walls that the point could meet. */
export function crossesListedWall(list: ObstacleList, from: Vec2, dx: f64, dy: f64): bool {
  const entry = alloc<Chord>();
  const ray = allocRayFrom(from, dx, dy);
  let crosses: bool = false;
  for (let i = 0; i < list.count && ray.length > 0 && !crosses; i++)
    crosses = isWall(list.items[i].fixed) && castRayAtPiece(entry, ray, list.items[i].fixed, 0);
  release(entry);
  return crosses;
}

/**
 * Whether a mover's middle is inside the walls. Those that it touches settle that, unless it is on the outline of one.
 */
export function isBuried(touching: ObstacleList, walls: BodyFilter, middle: Vec2): bool {
  const noise = SEARCH_ROUNDINGS * pointNoise(middle.x, middle.y, 0);
  let isOnOutline = false;
  for (let i = 0; i < touching.count && includes(walls, Include.Statics); i++) {
    const piece = touching.items[i].fixed;
    if (!isWall(piece)) continue;
    const distance = distanceToPoint(piece, middle.x, middle.y);
    if (Math.abs(distance) <= noise + outlineNoise(piece)) isOnOutline = true;
    else if (distance < 0) return true;
  }
  return isOnOutline && !hasWaysOut(walls, middle, NOTCH_PROBES, NOTCH_WAYS_OUT);
}

/**
 * Whether a point is inside the walls, taken together. One on their surface is not, nor one on a wall with no inside.
 */
export function isInWall(walls: BodyFilter, point: Vec2): bool {
  return !hasWaysOut(walls, point, PROBES, 1);
}

/** Whether at least `least` of so many ways from a point, all round it, lead into no wall. */
function hasWaysOut(walls: BodyFilter, point: Vec2, probes: i32, least: i32): bool {
  let found = 0;
  for (let i = 0; i < probes && found < least; i++) {
    const angle = FIRST_PROBE_ANGLE + (f64(i) * TURN) / f64(probes);
    found += i32(!crossesWall(walls, point, 2 * LEAST_LENGTH * sine(angle, 1), 2 * LEAST_LENGTH * sine(angle, 0)));
  }
  return found === least;
}

/** How far a world point is in front of a piece, along a unit normal. */
function gapAlong(point: Vec2, piece: Piece, normalX: f64, normalY: f64): f64 {
  return normalX * (point.x - piece.x) + normalY * (point.y - piece.y) - support(piece, normalX, normalY);
}

/**
 * Whether the side of a piece with that normal faces the middle: all of the piece lies behind it. A mover that goes no
 * deeper along such a normal can't get its middle into the piece.
 */
export function facesMiddle(piece: Piece, normalX: f64, normalY: f64, middle: Vec2): bool {
  return gapAlong(middle, piece, normalX, normalY) > pointNoise(middle.x, middle.y, 0) + outlineNoise(piece);
}

/**
 * Of the sides of a piece that face the middle of `shape`, `out` gets the one that the whole shape is least deep
 * behind. The depth is `FAR` if the piece holds the middle.
 */
export function findFacingSide(out: Axis, piece: Piece, shape: Piece, middle: Vec2): void {
  const nearest = alloc<Vec2>();
  setAxis(out, 1, 0, FAR);
  if (distanceAndNormal(nearest, piece, middle.x, middle.y) >= -outlineNoise(piece)) {
    takeSideIfShallower(out, piece, shape, rotateX(piece, nearest.x, nearest.y), rotateY(piece, nearest.x, nearest.y));
    for (let i = 0; i < piece.hull.count && piece.hull.count <= MOST_FACES; i++) {
      const face = edgesOf(piece.hull)[i];
      const x = rotateX(piece, face.normalX, face.normalY);
      const y = rotateY(piece, face.normalX, face.normalY);
      if (facesMiddle(piece, x, y, middle)) takeSideIfShallower(out, piece, shape, x, y);
    }
  }
  release(nearest);
}

function takeSideIfShallower(best: Axis, piece: Piece, shape: Piece, normalX: f64, normalY: f64): void {
  const depth = supportOfWhole(shape, -normalX, -normalY) - gapAlong(shape, piece, normalX, normalY);
  if (depth < best.depth) setAxis(best, normalX, normalY, depth);
}
