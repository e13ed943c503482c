// Closed forms for an upright body against one wall. Against a box that lies along its own axes they are exact. Against
// any other wall they are exact at its faces, and take its corners as sharp, so that the wall seems larger there.

import { max, min, oneIfGreater, signOf } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { Edge, edgesOf, nextEdge } from "../geometry/hull";
import { coreSupport } from "../geometry/measure";
import { Axis, dot, setAxis, Vec2 } from "../geometry/primitives";
import { unrotateX, unrotateY } from "../geometry/transform";
import { FAR, lengthOf } from "../math/math";
import { GRAZING_SLOPS, LEAST_LENGTH, PARALLEL } from "../math/tolerances";
import { storedHull } from "../world/columns";
import { THICK_SLOPS, UprightBody } from "./upright-body";
import { Wall, WallKind } from "./wall";

/** A contact is at a face only if it is this many slops from the face's ends. */
export const CORNER_SLOPS: f64 = 4;

/** A plane that all of a wall lies behind: its normal out of the wall, and the body's depth behind it. */
@unmanaged
export class WallContact extends Axis {
  /**
   * Of a box: the middle of the body's box in the wall's frame, and how far that box reaches along the frame's axes.
   */
  middleX: f64;
  middleY: f64;
  extentX: f64;
  extentY: f64;
  /** How far the body can slide either way and still be in front of a face, unless this is negative. */
  inset: f64;
  wall: Wall;
  /** Of a polygon: the face that the plane belongs to. */
  face: i32;
  /** Of a box: whether the body's box is one in that frame too, and whether the two have a round corner together. */
  isAligned: bool;
  isRound: bool;
  /** Whether the depth is the true one, with no other normal that would do as well. */
  isExact: bool;
  /** Whether it stood in the way of a step. */
  hasBlocked: bool;
  padding: i32;
}

export function measureWall(out: WallContact, body: UprightBody, wall: Wall): void {
  out.wall = wall;
  out.hasBlocked = false;
  if (wall.kind === WallKind.Polygon) measurePolygon(out, body, wall);
  else measureBox(out, body, wall);
}

/** How far a body's box reaches from its middle, along a unit world direction. */
export function extentAlong(body: UprightBody, x: f64, y: f64): f64 {
  return Math.abs(x) * body.halfWidth + Math.abs(y) * body.halfHeight;
}

/** How deep a body is behind the plane that has a unit world normal, and that all of a wall just lies behind. */
export function depthAlongNormal(body: UprightBody, wall: Wall, normal: Vec2): f64 {
  const height = dot(normal, body.x - wall.x + body.offsetX, body.y - wall.y + body.offsetY);
  const rims = extentAlong(body, normal.x, normal.y) + (body.radius + wall.radius);
  if (wall.kind === WallKind.Polygon) {
    const x = wall.hullCos * normal.x + wall.hullSin * normal.y;
    const y = wall.hullCos * normal.y - wall.hullSin * normal.x;
    return wall.scale * coreSupport(storedHull(wall.shape), x, y) + rims - height;
  }
  const x = unrotateX(wall, normal.x, normal.y);
  const y = unrotateY(wall, normal.x, normal.y);
  return max(x * wall.minX, x * wall.maxX) + max(y * wall.minY, y * wall.maxY) + rims - height;
}

function measureBox(out: WallContact, body: UprightBody, wall: Wall): void {
  const cos = wall.cos;
  const sin = wall.sin;
  const slop = body.slop;
  const radius = body.radius + wall.radius;
  let x = body.x - wall.x + body.offsetX;
  let y = body.y - wall.y + body.offsetY;
  let extentX = body.halfWidth;
  let extentY = body.halfHeight;
  let isAligned = 1;
  if (cos !== 1 || sin !== 0) {
    const worldX = x;
    x = cos * worldX + sin * y;
    y = cos * y - sin * worldX;
    isAligned = i32(Math.abs(cos * sin) * (extentX + extentY) <= GRAZING_SLOPS * slop);
    extentX = extentAlong(body, cos, sin);
    extentY = extentAlong(body, sin, cos);
  }
  const gapX = max(wall.minX - x, x - wall.maxX) - extentX;
  const gapY = max(wall.minY - y, y - wall.maxY) - extentY;
  const isRound = isAligned & i32(radius > THICK_SLOPS * slop);
  let gap = max(gapX, gapY);
  let inset = -min(gapX, gapY);
  let normalX = oneIfGreater(gapX, gapY);
  let normalY = 1 - normalX;
  if ((isRound & i32(inset < 0)) !== 0) {
    gap = lengthOf(gapX, gapY);
    normalX = gapX / gap;
    normalY = gapY / gap;
  }
  // A tilted body touches with one corner, which is sure to be on the face only if all of the body is in front of that.
  if (isAligned === 0) inset -= 2 * (normalX * extentY + normalY * extentX);
  normalX *= signOf(x + x - (wall.minX + wall.maxX));
  normalY *= signOf(y + y - (wall.minY + wall.maxY));
  setAxis(out, cos * normalX - sin * normalY, sin * normalX + cos * normalY, radius - gap);
  out.inset = inset;
  out.middleX = x;
  out.middleY = y;
  out.extentX = extentX;
  out.extentY = extentY;
  out.isAligned = isAligned !== 0;
  out.isRound = isRound !== 0;
  out.isExact = (isRound | i32(inset > CORNER_SLOPS * slop)) !== 0;
}

/** A face's normal in world axes. */
function normalXOf(wall: Wall, face: Edge): f64 {
  return wall.hullCos * face.normalX - wall.hullSin * face.normalY;
}

function normalYOf(wall: Wall, face: Edge): f64 {
  return wall.hullSin * face.normalX + wall.hullCos * face.normalY;
}

/** How far a body is in front of a face of a polygon, radii included. */
function gapToFace(body: UprightBody, wall: Wall, face: Edge): f64 {
  const normalX = normalXOf(wall, face);
  const normalY = normalYOf(wall, face);
  const height = normalX * (body.x - wall.x + body.offsetX) + normalY * (body.y - wall.y + body.offsetY);
  const reach = wall.scale * dot(face, face.normalX, face.normalY) + extentAlong(body, normalX, normalY);
  return height - reach - (body.radius + wall.radius);
}

function measurePolygon(out: WallContact, body: UprightBody, wall: Wall): void {
  const hull = storedHull(wall.shape);
  let widest = 0;
  let widestGap = -FAR;
  for (let i = 0; i < hull.count; i++) {
    const gap = gapToFace(body, wall, edgesOf(hull)[i]);
    widest += (i - widest) & -i32(gap > widestGap);
    widestGap = max(widestGap, gap);
  }
  const stretch = alloc<Stretch>();
  setAxis(out, normalXOf(wall, edgesOf(hull)[widest]), normalYOf(wall, edgesOf(hull)[widest]), -widestGap);
  out.face = widest;
  out.inset = findStretch(stretch, body, out);
  out.isExact = out.inset > CORNER_SLOPS * body.slop;
  release(stretch);
}

/** Part of a face, from the middle of a body's box and along the face's normal turned left. */
@unmanaged
export class Stretch {
  low: f64;
  high: f64;
}

/**
 * `out` gets the part of a polygon's face that the body's nearest corner or side lies over. Returns how far that
 * reaches past the face's nearer end.
 */
export function findStretch(out: Stretch, body: UprightBody, contact: WallContact): f64 {
  const wall = contact.wall;
  const hull = storedHull(wall.shape);
  const from = edgesOf(hull)[contact.face];
  const to = edgesOf(hull)[nextEdge(hull, contact.face)];
  const middle = contact.x * (body.y - wall.y + body.offsetY) - contact.y * (body.x - wall.x + body.offsetX);
  const first = wall.scale * dot(from, -from.normalY, from.normalX) - middle;
  const last = wall.scale * dot(to, -from.normalY, from.normalX) - middle;
  const isFlat = Math.abs(contact.x * contact.y) <= PARALLEL;
  const corner = signOf(contact.x) * body.halfWidth * contact.y - signOf(contact.y) * body.halfHeight * contact.x;
  const high = isFlat ? extentAlong(body, contact.y, contact.x) : corner;
  const low = isFlat ? -high : corner;
  out.low = max(low, first);
  out.high = min(high, last);
  return min(high - first, last - low);
}

/**
 * The share of a step (dx, dy) after which a body touches the wall of a contact from where it is, or 1. What it never
 * enters by more than the slop does not stop it, so it passes over seams.
 */
export function castAtWall(body: UprightBody, contact: WallContact, dx: f64, dy: f64): f64 {
  if (contact.wall.kind === WallKind.Polygon) return castAtPolygon(body, contact.wall, dx, dy);
  return castAtBox(body, contact, dx, dy);
}

function castAtBox(body: UprightBody, contact: WallContact, dx: f64, dy: f64): f64 {
  const wall = contact.wall;
  // Mirrored so that the step goes up both axes, and with the box about the origin.
  const signX = signOf(unrotateX(wall, dx, dy));
  const signY = signOf(unrotateY(wall, dx, dy));
  const stepX = max(signX * unrotateX(wall, dx, dy), LEAST_LENGTH);
  const stepY = max(signY * unrotateY(wall, dx, dy), LEAST_LENGTH);
  const x = signX * (contact.middleX - 0.5 * (wall.minX + wall.maxX));
  const y = signY * (contact.middleY - 0.5 * (wall.minY + wall.maxY));
  const halfX = 0.5 * (wall.maxX - wall.minX) + contact.extentX;
  const halfY = 0.5 * (wall.maxY - wall.minY) + contact.extentY;
  const radius = body.radius + wall.radius;
  const deep = radius - body.slop;
  const enter = max(max((-halfX - deep - x) / stepX, (-halfY - deep - y) / stepY), 0);
  if (enter >= min(min((halfX + deep - x) / stepX, (halfY + deep - y) / stepY), 1)) return 1;
  const enterX = x + enter * stepX;
  const enterY = y + enter * stepY;
  if (min(Math.abs(enterX) - halfX, Math.abs(enterY) - halfY) <= 0 || !contact.isRound)
    return max(max((-halfX - radius - x) / stepX, (-halfY - radius - y) / stepY), 0);
  const length = lengthOf(stepX, stepY);
  const toX = signOf(enterX) * halfX - x;
  const toY = signOf(enterY) * halfY - y;
  const along = (stepX * toX + stepY * toY) / length;
  const aside = (stepX * toY - stepY * toX) / length;
  if (along <= 0 || Math.abs(aside) >= deep || along - Math.sqrt((deep - aside) * (deep + aside)) >= length) return 1;
  return max(along - Math.sqrt((radius - aside) * (radius + aside)), 0) / length;
}

function castAtPolygon(body: UprightBody, wall: Wall, dx: f64, dy: f64): f64 {
  const hull = storedHull(wall.shape);
  let touch: f64 = 0;
  let enter: f64 = 0;
  let exit: f64 = 1;
  for (let i = 0; i < hull.count; i++) {
    const face = edgesOf(hull)[i];
    const gap = gapToFace(body, wall, face);
    const approach = -(normalXOf(wall, face) * dx + normalYOf(wall, face) * dy);
    if (approach > 0) {
      touch = max(touch, gap / approach);
      enter = max(enter, (gap + body.slop) / approach);
    } else {
      exit = min(exit, (gap + body.slop) / min(approach, -LEAST_LENGTH));
    }
  }
  return enter < exit ? touch : 1;
}
