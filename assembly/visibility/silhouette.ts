// The side of a piece that faces the eye, as edges. They stop what `castRayAtPiece` would.

import { max } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { Chord } from "../geometry/chord";
import { distanceToPoint } from "../geometry/closest-point";
import { edgesOf, gapTo, isPoint, isSeam, nextEdge, previousEdge } from "../geometry/hull";
import { outlineNoise, pointNoise } from "../geometry/measure";
import { dot, Line, setLine, setVec2, Vec2 } from "../geometry/primitives";
import { rotateX, rotateY, toLocalX, toLocalY } from "../geometry/transform";
import { lengthOf } from "../math/math";
import { LEAST_LENGTH, PARALLEL, SAME_POINT_ROUNDINGS } from "../math/tolerances";
import { findCoveredStretch } from "../query/surface";
import { isOneWay, isSolidSide, Piece } from "../world/piece";
import { addEdge, View } from "./view";

/** The piece in hand. Its (x, y) is the eye in the piece's frame, in world units. */
@unmanaged
export class Silhouette extends Vec2 {
  view: View;
  piece: Piece;
  /** The whole body that it belongs to. */
  body: Piece;
  /** As for a ray: a point that is this near the outline is on it. */
  graze: f64;
}

/** Takes a piece in hand. */
export function beginSilhouette(out: Silhouette, piece: Piece): void {
  const view = out.view;
  setVec2(out, toLocalX(piece, view.x, view.y), toLocalY(piece, view.x, view.y));
  out.piece = piece;
  out.graze = pointNoise(view.x, view.y, 0) + outlineNoise(piece);
  view.noise = SAME_POINT_ROUNDINGS * out.graze;
  view.body = piece.body;
  view.part = piece.part;
}

/** Adds the piece in hand, unless the eye is on it or in it. `hiddenEdges` has a bit for each face to leave out. */
export function addSilhouette(out: Silhouette, hiddenEdges: i32): void {
  const piece = out.piece;
  const reach = out.view.radius + Math.SQRT2 * piece.hull.extent * piece.scale;
  if (dot(out, out.x, out.y) > reach * reach) return;
  if (piece.radius <= out.graze) addFaces(out, hiddenEdges);
  else if (distanceToPoint(piece, out.view.x, out.view.y) > out.graze) addRoundOutline(out);
}

function addFaces(out: Silhouette, hiddenEdges: i32): void {
  const hull = out.piece.hull;
  const scale = out.piece.scale;
  for (let i = 0; i < hull.count; i++) {
    const face = edgesOf(hull)[i];
    const gap = gapTo(face, scale, out.x, out.y);
    if (gap <= out.graze || gap >= out.view.radius || isSeam(hiddenEdges, i)) continue;
    const next = edgesOf(hull)[nextEdge(hull, i)];
    addStretch(out, scale * face.x, scale * face.y, scale * next.x, scale * next.y);
  }
}

/**
 * The arcs end exactly where the eye's tangents touch them, so that shadows are true and touching circles leak nothing.
 */
function addRoundOutline(out: Silhouette): void {
  const hull = out.piece.hull;
  const scale = out.piece.scale;
  const radius = out.piece.radius;
  const from = alloc<Vec2>();
  const to = alloc<Vec2>();
  for (let i = 0; i < hull.count; i++) {
    const face = edgesOf(hull)[i];
    const before = edgesOf(hull)[previousEdge(hull, i)];
    const x = scale * face.x;
    const y = scale * face.y;
    const seesFace = !isPoint(hull) && gapTo(face, scale, out.x, out.y) > radius;
    const seesBefore = !isPoint(hull) && gapTo(before, scale, out.x, out.y) > radius;
    const isAhead =
      before.normalX * (out.y - y) > before.normalY * (out.x - x) &&
      face.normalX * (out.y - y) < face.normalY * (out.x - x);
    if (!(seesFace || seesBefore || isAhead || isPoint(hull))) continue;
    if (seesBefore) setVec2(from, before.normalX, before.normalY);
    else findTangent(from, out.x - x, out.y - y, radius, -1);
    if (seesFace) setVec2(to, face.normalX, face.normalY);
    else findTangent(to, out.x - x, out.y - y, radius, 1);
    addArc(out, x, y, from, to);
    if (!seesFace) continue;
    const next = edgesOf(hull)[nextEdge(hull, i)];
    const rimX = radius * face.normalX;
    const rimY = radius * face.normalY;
    addStretch(out, x + rimX, y + rimY, scale * next.x + rimX, scale * next.y + rimY);
  }
  release(from);
}

/** `out` gets the normal at which a tangent from (x, y) touches a circle about the origin. `side` 1 is to the left. */
function findTangent(out: Vec2, x: f64, y: f64, radius: f64, side: f64): void {
  const squared = x * x + y * y;
  const length = side * Math.sqrt(max(squared - radius * radius, 0));
  setVec2(out, (radius * x - length * y) / squared, (radius * y + length * x) / squared);
}

/**
 * Adds the rim about the corner (x, y), between two normals that are less than a half turn apart. `from` is used up.
 */
function addArc(out: Silhouette, x: f64, y: f64, from: Vec2, to: Vec2): void {
  const arc = out.view.arc;
  const radius = out.piece.radius;
  for (let isLast = false; !isLast; ) {
    const startX = x + radius * from.x;
    const startY = y + radius * from.y;
    setVec2(from, rotateX(arc, from.x, from.y), rotateY(arc, from.x, from.y));
    isLast = from.x * to.y - from.y * to.x <= PARALLEL;
    if (isLast) setVec2(from, to.x, to.y);
    addStretch(out, startX, startY, x + radius * from.x, y + radius * from.y);
  }
}

/** Adds a stretch of the outline, which runs counter-clockwise round the piece and is given in its frame. */
function addStretch(out: Silhouette, x1: f64, y1: f64, x2: f64, y2: f64): void {
  const piece = out.piece;
  const offsetX = piece.x - out.view.x;
  const offsetY = piece.y - out.view.y;
  const fromX = offsetX + rotateX(piece, x2, y2);
  const fromY = offsetY + rotateY(piece, x2, y2);
  const toX = offsetX + rotateX(piece, x1, y1);
  const toY = offsetY + rotateY(piece, x1, y1);
  if (isOneWay(piece)) addOneWayEdge(out, fromX, fromY, toX, toY);
  else addEdge(out.view, fromX, fromY, toX, toY);
}

/** `addEdge` for an edge on the solid side, without the stretches that other pieces of its surface cover. */
function addOneWayEdge(out: Silhouette, fromX: f64, fromY: f64, toX: f64, toY: f64): void {
  const view = out.view;
  const length = lengthOf(toX - fromX, toY - fromY);
  if (length <= LEAST_LENGTH) return;
  const dirX = (toX - fromX) / length;
  const dirY = (toY - fromY) / length;
  if (!isSolidSide(out.piece, -dirY, dirX)) return;
  const front = alloc<Line>();
  const covered = alloc<Chord>();
  setLine(front, view.x + (fromX - view.noise * dirY), view.y + (fromY + view.noise * dirX), dirX, dirY);
  for (let done: f64 = 0; done < length; done = covered.exit) {
    findCoveredStretch(covered, out.body, out.piece.surface, front, done, length);
    const endX = covered.enter < length ? fromX + covered.enter * dirX : toX;
    const endY = covered.enter < length ? fromY + covered.enter * dirY : toY;
    if (covered.enter > done) addEdge(view, fromX + done * dirX, fromY + done * dirY, endX, endY);
  }
  release(front);
}
