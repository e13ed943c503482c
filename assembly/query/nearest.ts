import { listFeatures } from "../concave/features";
import { Hit, HitKind, InlineShape, Placed, Scratch, Spread } from "../layout";
import { greater } from "../math/scalar";
import { nearestX, nearestY } from "../narrow/nearest";
import { copyBytes, f64At, i32At, setI32 } from "../platform/memory";
import { nextPiece } from "../shape/pieces";
import { bodyOf, comparePieces, partOf, rotatedX, rotatedY } from "../shape/placed";
import { describeHit, hitAt, hitCount, keepHits, locateHit, newHit } from "../store/hits";
import { limitSearch, setBeamBox, setBeamSpread } from "../tree/beam";
import { distanceTo, pointNoise } from "./point";
import { firstBody, firstPiece, nextBody, openSearch, placeProbe } from "./search";

/** The head of the best piece so far. */
const BEST: i32 = Scratch.Restored;

/** Lists the one piece nearest to a point, if any is within `most`. From inside, the distance is 0. */
export function findNearestBody(x: f64, y: f64, most: f64): void {
  keepHits(0);
  if (!openSearch()) return;
  const noise = 4 * pointNoise(x, y, 0);
  setBeamBox(Scratch.BodyBeam, x - noise, y - noise, x + noise, y + noise);
  setBeamSpread(Scratch.BodyBeam, Spread.Around, 0, 0);
  limitSearch(most);
  let least = most;
  let hit = 0;
  for (let body = firstBody(); body !== 0; body = nextBody()) {
    for (let piece = firstPiece(body); piece !== 0; piece = nextPiece(Scratch.OtherPieces)) {
      const signed = distanceTo(piece, x, y);
      const distance = greater(signed, 0);
      if (distance > least || (distance === least && hit !== 0 && comparePieces(piece, BEST) > 0)) continue;
      least = distance;
      limitSearch(least);
      copyBytes(BEST, piece, Placed.Inline);
      if (hit === 0) hit = newHit(0, 0, HitKind.Surface);
      const nx = rotatedX(piece, nearestX(), nearestY());
      const ny = rotatedY(piece, nearestX(), nearestY());
      setI32(hit + Hit.Body, bodyOf(piece));
      setI32(hit + Hit.Part, partOf(piece));
      describeHit(hit, nx, ny, distance, distance > 0 ? distance / most : 0);
      locateHit(hit, x - nx * signed, y - ny * signed);
    }
  }
  if (hit !== 0 && least === 0 && i32At(BEST + Placed.Surface) !== 0) findTrueSurface(hit, x, y);
}

/** From inside a shape of pieces, the nearest face of a piece may be hidden. */
function findTrueSurface(hit: i32, x: f64, y: f64): void {
  placeProbe(InlineShape.Circle, 0, 0, x, y, 0, 1);
  listFeatures(i32At(hit + Hit.Body));
  for (let row = hitAt(1); row < hitAt(hitCount()); row += Hit.Size) {
    if (i32At(row + Hit.Mover) !== i32At(hit + Hit.Part)) continue;
    const nx = f64At(row + Hit.NormalX);
    const ny = f64At(row + Hit.NormalY);
    describeHit(hit, nx, ny, 0, 0);
    locateHit(hit, x + nx * f64At(row + Hit.Distance), y + ny * f64At(row + Hit.Distance));
  }
}
