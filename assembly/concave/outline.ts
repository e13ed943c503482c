// The true edges of a concave outline.

import { Pieces, Placed, Scratch, Spread } from "../layout";
import { F64_NOISE, FAR } from "../math/precision";
import { clamp, lengthOf } from "../math/scalar";
import { setNearest } from "../narrow/nearest";
import { f64At, i32At } from "../platform/memory";
import { localX, localY } from "../query/point";
import { convexOf, rotatedX, rotatedY, scaleOf } from "../shape/placed";
import { limitSearch, setBeamBox, setBeamSpread } from "../tree/beam";
import { beginWalk, nextItem } from "../tree/walk";

const WALK: i32 = Scratch.OtherPieces + Pieces.TreeWalk;

/** How far along an edge its nearest point to (x, y) lies, from 0 to 1. */
function shareAlong(edge: i32, x: f64, y: f64): f64 {
  const dx = f64At(edge + 16) - f64At(edge);
  const dy = f64At(edge + 24) - f64At(edge + 8);
  const squared = dx * dx + dy * dy;
  return squared > 0 ? clamp(((x - f64At(edge)) * dx + (y - f64At(edge + 8)) * dy) / squared, 0, 1) : 0;
}

function offsetTo(edge: i32, axis: i32, share: f64, from: f64): f64 {
  return f64At(edge + axis * 8) - from + share * (f64At(edge + 16 + axis * 8) - f64At(edge + axis * 8));
}

/**
 * For a world point in the outline that a piece belongs to: leaves in `Scratch.Nearest` the world
 * direction out to the nearest true edge, and the distance, negative inside.
 */
export function findNearestEdge(piece: i32, worldX: f64, worldY: f64): void {
  const mesh = convexOf(piece) - i32At(piece + Placed.Piece);
  const x = clamp(localX(piece, worldX, worldY) / scaleOf(piece), -FAR, FAR);
  const y = clamp(localY(piece, worldX, worldY) / scaleOf(piece), -FAR, FAR);
  setBeamBox(Scratch.PieceBeam, x, y, x, y);
  setBeamSpread(Scratch.PieceBeam, Spread.Around, 0, 0);
  limitSearch(FAR);
  beginWalk(WALK, i32At(piece + Placed.Outline), Scratch.PieceBeam, 1);
  let least: f64 = Number.POSITIVE_INFINITY;
  let best = 0;
  for (let offset = nextItem(WALK); offset >= 0 && (best === 0 || least > 0); offset = nextItem(WALK)) {
    const share = shareAlong(mesh + offset, x, y);
    const distance = lengthOf(offsetTo(mesh + offset, 0, share, x), offsetTo(mesh + offset, 1, share, y));
    if (distance > least || (distance === least && mesh + offset > best)) continue;
    least = distance;
    best = mesh + offset;
    limitSearch(least);
  }
  if (best === 0) {
    setNearest(1, 0, 0);
    return;
  }
  const share = shareAlong(best, x, y);
  const atCorner = (share === 0 || share === 1) && least > 64 * F64_NOISE * (Math.abs(x) + Math.abs(y));
  const outX = atCorner ? offsetTo(best, 0, share, x) : f64At(best + 24) - f64At(best + 8);
  const outY = atCorner ? offsetTo(best, 1, share, y) : f64At(best) - f64At(best + 16);
  const length = lengthOf(outX, outY);
  if (length > 0)
    setNearest(rotatedX(piece, outX, outY) / length, rotatedY(piece, outX, outY) / length, -least * scaleOf(piece));
  else setNearest(1, 0, 0);
}
