// An eye that lies on an outline. As a ray would, it sees out from there, but not in.

import { alloc, release } from "../core/stack";
import { allocCopy } from "../core/structs";
import { distanceToCore } from "../geometry/closest-point";
import { edgesOf, gapTo } from "../geometry/hull";
import { thicknessOf } from "../geometry/measure";
import { Line, setLine, setVec2, Vec2 } from "../geometry/primitives";
import { rotateX, rotateY } from "../geometry/transform";
import { isInnerFace } from "../query/surface";
import { isOneWay, isSolidSide } from "../world/piece";
import { Silhouette } from "./silhouette";
import { addWedge } from "./view";

/**
 * If the eye is on the outline of the piece in hand, shuts the directions that lead in. True if it is inside a solid.
 */
export function addTouch(out: Silhouette): bool {
  const piece = out.piece;
  const normal = alloc<Vec2>();
  const distance = distanceToCore(normal, piece.hull, piece.scale, out.x, out.y) - piece.radius;
  // A sharp piece has a silhouette only where the eye is clear of a face.
  const isClear = piece.radius > out.graze ? distance > out.graze : isClearOfAFace(out);
  if (!isClear && distance >= -out.graze) shutAtEye(out, normal);
  release(normal);
  return distance < -out.graze && !isOneWay(piece);
}

function isClearOfAFace(at: Silhouette): bool {
  const hull = at.piece.hull;
  for (let i = 0; i < hull.count; i++) if (gapTo(edgesOf(hull)[i], at.piece.scale, at.x, at.y) > at.graze) return true;
  return false;
}

/** `normal` is that of the outline at the eye, in the piece's frame. */
function shutAtEye(out: Silhouette, normal: Vec2): void {
  const piece = out.piece;
  const first = allocCopy<Vec2>(normal);
  const last = allocCopy<Vec2>(normal);
  const isRound = piece.radius > out.graze;
  if (!isRound) findFacesAtEye(first, last, out);
  // A ray leaves a thin piece on either side.
  if ((isRound || thicknessOf(piece) > out.graze) && (isSolidAtEye(out, first) || isSolidAtEye(out, last))) {
    out.view.noise = 0;
    const fromX = rotateX(piece, -last.y, last.x);
    const fromY = rotateY(piece, -last.y, last.x);
    addWedge(out.view, fromX, fromY, rotateX(piece, first.y, -first.x), rotateY(piece, first.y, -first.x));
  }
  release(first);
}

/**
 * `outFirst` and `outLast` get the normals of the first and the last face that hold the eye. At a corner they differ.
 */
function findFacesAtEye(outFirst: Vec2, outLast: Vec2, at: Silhouette): void {
  const hull = at.piece.hull;
  for (let i = 0; i < hull.count; i++) {
    const face = edgesOf(hull)[i];
    if (gapTo(face, at.piece.scale, at.x, at.y) < -at.graze) continue;
    if (outFirst.x * face.normalY < outFirst.y * face.normalX) setVec2(outFirst, face.normalX, face.normalY);
    if (outLast.x * face.normalY > outLast.y * face.normalX) setVec2(outLast, face.normalX, face.normalY);
  }
}

/** Whether the face at the eye, with that local normal, stops a ray. */
function isSolidAtEye(at: Silhouette, normal: Vec2): bool {
  const piece = at.piece;
  if (!isOneWay(piece)) return true;
  const out = alloc<Line>();
  setLine(out, at.view.x, at.view.y, rotateX(piece, normal.x, normal.y), rotateY(piece, normal.x, normal.y));
  const isSolid = isSolidSide(piece, out.dirX, out.dirY) && !isInnerFace(out, piece, at.body, at.graze);
  release(out);
  return isSolid;
}
