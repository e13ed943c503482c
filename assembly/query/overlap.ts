// Which bodies overlap a shape or hold a point. Each is listed once in the hits, in no fixed order.

import { listFeatures } from "../concave/features";
import { Head, Hit, HitKind, Meet, Placed, Scratch } from "../layout";
import { axisDepth, collideConvex } from "../narrow/convex";
import { listContacts } from "../narrow/pair";
import { f64At, i32At, setI32 } from "../platform/memory";
import { thicknessOf } from "../shape/measure";
import { nextPiece } from "../shape/pieces";
import { bodyOf, viewBody } from "../shape/placed";
import { isStatic, layerOf, maskOf } from "../store/columns";
import { hitAt, hitCount, keepHits, newHit } from "../store/hits";
import { running } from "../store/regions";
import { holdBeam, setBeamBox } from "../tree/beam";
import { distanceTo, outlineNoise, pointNoise } from "./point";
import { chooseSlop, firstBody, firstPiece, nextBody, openSearch, setSearchFilter, slop, visitPairs } from "./search";

export function findUnderPoint(x: f64, y: f64): void {
  keepHits(0);
  if (!openSearch()) return;
  const noise = pointNoise(x, y, 0);
  setBeamBox(Scratch.BodyBeam, x - 4 * noise, y - 4 * noise, x + 4 * noise, y + 4 * noise);
  holdBeam(Scratch.BodyBeam);
  for (let body = firstBody(); body !== 0; body = nextBody()) {
    let piece = firstPiece(body);
    while (piece !== 0 && distanceTo(piece, x, y) > noise + outlineNoise(piece)) piece = nextPiece(Scratch.OtherPieces);
    if (piece !== 0) newHit(bodyOf(body), 0, HitKind.Surface);
  }
}

function listIfOverlapping(fixed: i32, mover: i32): bool {
  // A thin probe has no depth in either piece of a seam, so the whole surface must decide.
  if (i32At(fixed + Placed.Surface) !== 0 && thicknessOf(mover) <= f64At(Head.Tolerance) + slop()) {
    newHit(bodyOf(fixed), 0, HitKind.Pending);
    return false;
  }
  collideConvex(fixed, mover);
  if (axisDepth() <= f64At(Head.Tolerance)) return true;
  newHit(bodyOf(fixed), 0, HitKind.Surface);
  return false;
}

/** The bodies that overlap the probe. */
export function findOverlapping(): void {
  keepHits(0);
  if (!openSearch()) return;
  chooseSlop(0);
  holdBeam(Scratch.BodyBeam);
  visitPairs(slop(), listIfOverlapping);
  const listed = hitCount();
  let kept = 0;
  for (let i = 0; i < listed && running(); i++) {
    const body = i32At(hitAt(i) + Hit.Body);
    const isPending = i32At(hitAt(i) + Hit.Kind) === HitKind.Pending;
    keepHits(listed);
    if (isPending) listFeatures(body);
    if (!isPending || hitCount() > listed) setI32(hitAt(kept++) + Hit.Body, body);
  }
  keepHits(kept);
}

function listBody(fixed: i32, _mover: i32): bool {
  newHit(bodyOf(fixed), 0, HitKind.Pending);
  return false;
}

/** Lists the bodies near `id` as `HitKind.Pending`, and then its contacts with them as `HitKind.Surface`. */
export function findContactsOf(id: i32, mask: i32, ignore: i32, sensors: bool): void {
  keepHits(0);
  const kinds =
    Meet.Movers | Meet.Solids | Meet.Mutually | (isStatic(id) ? 0 : Meet.Statics) | (sensors ? Meet.Sensors : 0);
  setSearchFilter(layerOf(id), maskOf(id), id, kinds);
  if (!openSearch()) return;
  viewBody(Scratch.Mover, id);
  chooseSlop(0);
  holdBeam(Scratch.BodyBeam);
  visitPairs(slop(), listBody);
  const near = hitCount();
  for (let i = 0; i < near; i++) {
    const other = i32At(hitAt(i) + Hit.Body);
    if (other !== ignore && (layerOf(other) & mask) !== 0) listContacts(id, other);
  }
}
