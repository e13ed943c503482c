// Bodies and their pieces, as placed hulls that know where they came from.

import { max } from "../core/arithmetic";
import { alloc } from "../core/stack";
import { allocBoxHull, Hull, PlacedHull, ShapeKind, setHull } from "../geometry/hull";
import { makeBox, makeCircle } from "../geometry/make-hull";
import { coreRadius } from "../geometry/measure";
import { Pose, setVec2 } from "../geometry/primitives";
import { rotateX, rotateY, setRotation, setTransform, Transform } from "../geometry/transform";
import { lengthOf } from "../math/math";
import { Outline, partCountOf } from "../shapes/mesh";
import {
  angleOf,
  centeredBoxOf,
  Flag,
  Form,
  formOf,
  hasFlag,
  InlineShape,
  layersOf,
  positionOf,
  scaleOf,
  shapeOf,
  storedHull,
  traitsOf,
  transformOf,
} from "./columns";

/** A convex piece of a body, or a whole body. The hull of a whole mesh or tile map is its bounds. */
@unmanaged
export class Piece extends PlacedHull {
  /** -1 for a shape that belongs to no body. */
  body: i32;
  /** The unit normal of its only solid side, in world axes, or 0. */
  oneWayX: f64;
  oneWayY: f64;
  /** A compound's child, a tile, or 0. */
  part: i32;
  /** Tells apart the pieces of one part, and orders them. */
  key: i32;
  /** As in `MeshPiece`. It is -1 for a solid tile, and the sensor tiles of each layer have a number below that. */
  surface: i32;
  outline: Outline | null;
  /** To every walk, a whole tile map has only the tiles that `takesTile` takes with these. */
  tileMask: i32;
  tileSolidTo: i32;
  skippedTiles: i32;
}

/** A shape that a query puts in the world. */
@unmanaged
export class Probe extends Pose {
  /** As for `setShape`. */
  halfWidth: f64;
  halfHeight: f64;
  shape: i32;
}

function setCircle(out: PlacedHull, storage: Hull, radius: f64): void {
  makeCircle(storage, radius);
  setHull(out, storage, 1);
}

function setBox(out: PlacedHull, storage: Hull, halfWidth: f64, halfHeight: f64, scale: f64): void {
  makeBox(storage, halfWidth, halfHeight);
  setHull(out, storage, scale);
}

/** `out` gets a body's hull and pose. A circle is left unrotated. `storage` is room for a circle or a box. */
export function placeBody(out: PlacedHull, storage: Hull, id: i32): void {
  const form = formOf(id);
  // Read before the branch, which is hard to predict, so that the fetch of the placement is under way by then.
  setTransform(out, positionOf(id).x, positionOf(id).y, 1, 0);
  if ((form & Flag.HasRotation) === 0) {
    const box = centeredBoxOf(id);
    if (form === Form.Circle) setCircle(out, storage, box.halfWidth);
    else setBox(out, storage, box.halfWidth, box.halfHeight, 1);
    return;
  }
  const transform = transformOf(id);
  const shape = shapeOf(id);
  out.cos = transform.cos;
  out.sin = transform.sin;
  if (shape >= 0) setHull(out, storedHull(shape), scaleOf(id));
  else setBox(out, storage, traitsOf(id).halfWidth, traitsOf(id).halfHeight, scaleOf(id));
}

export function allocPlacedBody(id: i32): PlacedHull {
  const placed = alloc<PlacedHull>();
  placeBody(placed, allocBoxHull(), id);
  return placed;
}

/** The radius of a circle about a body's position that holds all of it, but for rounding. */
export function boundingRadiusOf(id: i32): f64 {
  if (formOf(id) === Form.Circle) return centeredBoxOf(id).halfWidth;
  if (formOf(id) === Form.AlignedBox) return lengthOf(centeredBoxOf(id).halfWidth, centeredBoxOf(id).halfHeight);
  if (shapeOf(id) < 0) return lengthOf(traitsOf(id).halfWidth, traitsOf(id).halfHeight) * scaleOf(id);
  return (coreRadius(storedHull(shapeOf(id))) + storedHull(shapeOf(id)).radius) * scaleOf(id);
}

function labelAsWhole(out: Piece, body: i32): void {
  out.body = body;
  out.oneWayX = 0;
  out.oneWayY = 0;
  out.part = 0;
  out.key = 0;
  out.surface = 0;
  out.outline = null;
  out.tileMask = -1;
  out.tileSolidTo = -1;
  out.skippedTiles = 0;
}

/** `placeBody`, with the labels of a piece. */
export function placeWholeBody(out: Piece, storage: Hull, id: i32): void {
  placeBody(out, storage, id);
  labelAsWhole(out, id);
  if (!hasFlag(id, Flag.OneWay)) return;
  // A circle's rotation matters only here.
  setRotation(out, angleOf(id));
  setOneWay(out, traitsOf(id).oneWayX, traitsOf(id).oneWayY);
}

export function allocWholeBody(id: i32): Piece {
  const whole = alloc<Piece>();
  placeWholeBody(whole, allocBoxHull(), id);
  return whole;
}

/** A body without the tiles that the mask of the body `other` rules out. */
export function allocBodyFacing(id: i32, other: i32): Piece {
  const whole = allocWholeBody(id);
  if (whole.hull.kind === ShapeKind.TileMap) whole.tileMask = layersOf(other).mask;
  return whole;
}

export function allocProbe(probe: Probe): Piece {
  const whole = alloc<Piece>();
  if (probe.shape >= 0) setHull(whole, storedHull(probe.shape), probe.scale);
  else if (probe.shape === InlineShape.Circle) setCircle(whole, allocBoxHull(), probe.halfWidth * probe.scale);
  else setBox(whole, allocBoxHull(), probe.halfWidth, probe.halfHeight, probe.scale);
  setVec2(whole, probe.x, probe.y);
  setRotation(whole, probe.angle);
  labelAsWhole(whole, -1);
  return whole;
}

/** A point that belongs to no body. */
export function allocPoint(x: f64, y: f64): Piece {
  const whole = alloc<Piece>();
  setCircle(whole, allocBoxHull(), 0);
  setTransform(whole, x, y, 1, 0);
  labelAsWhole(whole, -1);
  return whole;
}

export function hasPieces(whole: Piece): bool {
  return whole.hull.kind !== ShapeKind.Convex;
}

export function hasOnePart(whole: Piece): bool {
  return !hasPieces(whole) || (whole.hull.kind === ShapeKind.Mesh && partCountOf(whole.hull) === 1);
}

/** (x, y) is in the piece's frame, and of any length but 0. */
export function setOneWay(out: Piece, x: f64, y: f64): void {
  const larger = max(Math.abs(x), Math.abs(y));
  const length = lengthOf(x / larger, y / larger);
  out.oneWayX = rotateX(out, x / larger, y / larger) / length;
  out.oneWayY = rotateY(out, x / larger, y / larger) / length;
}

/** Turns a piece about its position, by the rotation of `turn`. */
export function rotatePiece(piece: Piece, turn: Transform): void {
  const oneWayX = piece.oneWayX;
  setTransform(piece, piece.x, piece.y, rotateX(turn, piece.cos, piece.sin), rotateY(turn, piece.cos, piece.sin));
  piece.oneWayX = rotateX(turn, oneWayX, piece.oneWayY);
  piece.oneWayY = rotateY(turn, oneWayX, piece.oneWayY);
}

export function isOneWay(piece: Piece): bool {
  return piece.oneWayX !== 0 || piece.oneWayY !== 0;
}

/** The solid side of a one-way piece is every face within 60° of its direction. */
const SOLID_SIDE_COS: f64 = 0.5;

/** Whether a unit world normal out of a piece is on a solid side of it. */
export function isSolidSide(piece: Piece, normalX: f64, normalY: f64): bool {
  return !isOneWay(piece) || piece.oneWayX * normalX + piece.oneWayY * normalY > SOLID_SIDE_COS;
}

/** Orders pieces by body, part and key: negative if `piece` comes before the one that has these. */
export function compareLabels(piece: Piece, body: i32, part: i32, key: i32): i32 {
  if (piece.body !== body) return piece.body - body;
  return piece.part !== part ? piece.part - part : piece.key - key;
}

export function comparePieces(a: Piece, b: Piece): i32 {
  return compareLabels(a, b.body, b.part, b.key);
}
