// Walks the convex pieces of a placed body that lie in a beam.

import { Beam, Convex, Mesh, Pieces, Placed, ShapeKind } from "../layout";
import { F64_NOISE, FAR } from "../math/precision";
import { clamp } from "../math/scalar";
import { copyBytes, f64At, i32At, setI32 } from "../platform/memory";
import { beamCentre, setBeamBox, setBeamSpread } from "../tree/beam";
import { beginWalk, nextItem } from "../tree/walk";
import { convexOf, cosOf, placedX, placedY, scaleOf, setRecord, sinOf, unrotatedX, unrotatedY } from "./placed";
import { beginTiles, nextTilePiece } from "./tiles";

function kindOf(whole: i32): i32 {
  return i32At(convexOf(whole) + Convex.Kind);
}

export function hasPieces(whole: i32): bool {
  return kindOf(whole) !== ShapeKind.Convex;
}

export function isTileMap(whole: i32): bool {
  return kindOf(whole) === ShapeKind.Tiles;
}

export function beginPieces(pieces: i32, whole: i32, beam: i32): void {
  setI32(pieces + Pieces.Whole, whole);
  if (!hasPieces(whole)) return;
  localise(pieces + Pieces.LocalBeam, whole, beam);
  copyBytes(pieces + Pieces.Piece, whole, Placed.Inline);
  const record = convexOf(whole);
  if (isTileMap(whole)) beginTiles(pieces);
  else
    beginWalk(
      pieces + Pieces.TreeWalk,
      record + i32At(record + Mesh.PieceTree),
      pieces + Pieces.LocalBeam,
      scaleOf(whole),
    );
}

/** The next placed piece, or 0. */
export function nextPiece(pieces: i32): i32 {
  const whole = i32At(pieces + Pieces.Whole);
  if (whole === 0) return 0;
  if (!hasPieces(whole)) {
    setI32(pieces + Pieces.Whole, 0);
    return whole;
  }
  if (isTileMap(whole)) return nextTilePiece(pieces);
  const offset = nextItem(pieces + Pieces.TreeWalk);
  if (offset < 0) return 0;
  const piece = pieces + Pieces.Piece;
  const convex = convexOf(whole) + offset;
  const outline = i32At(convex + Convex.Outline);
  setRecord(piece, convex, scaleOf(whole));
  setI32(piece + Placed.Part, i32At(convex + Convex.Part));
  setI32(piece + Placed.Piece, offset);
  setI32(piece + Placed.Surface, i32At(convex + Convex.Surface));
  setI32(piece + Placed.Outline, outline === 0 ? 0 : convexOf(whole) + outline);
  return piece;
}

function unscaled(value: f64, whole: i32): f64 {
  return clamp(value / scaleOf(whole), -FAR, FAR);
}

/** The box round a world beam, in a body's own frame and units. */
function localise(local: i32, whole: i32, beam: i32): void {
  const offsetX = beamCentre(beam, 0) - placedX(whole);
  const offsetY = beamCentre(beam, 1) - placedY(whole);
  const x = unrotatedX(whole, offsetX, offsetY);
  const y = unrotatedY(whole, offsetX, offsetY);
  const halfX = 0.5 * (f64At(beam + Beam.MaxX) - f64At(beam + Beam.MinX));
  const halfY = 0.5 * (f64At(beam + Beam.MaxY) - f64At(beam + Beam.MinY));
  const noise =
    4 * F64_NOISE * (Math.abs(x) + Math.abs(y) + halfX + halfY + Math.abs(placedX(whole)) + Math.abs(placedY(whole)));
  const reachX = Math.abs(cosOf(whole)) * halfX + Math.abs(sinOf(whole)) * halfY + noise;
  const reachY = Math.abs(sinOf(whole)) * halfX + Math.abs(cosOf(whole)) * halfY + noise;
  setBeamBox(
    local,
    unscaled(x - reachX, whole),
    unscaled(y - reachY, whole),
    unscaled(x + reachX, whole),
    unscaled(y + reachY, whole),
  );
  const dirX = f64At(beam + Beam.DirX);
  const dirY = f64At(beam + Beam.DirY);
  setBeamSpread(local, i32At(beam + Beam.Spread), unrotatedX(whole, dirX, dirY), unrotatedY(whole, dirX, dirY));
}
