// Where a line crosses a hull.

import { max, min } from "../core/arithmetic";
import { FAR } from "../math/math";
import { CORNER_ROUNDINGS, PARALLEL } from "../math/tolerances";
import { edgesOf, gapTo, Hull, isPoint, isSeam, nextEdge } from "./hull";
import { Line } from "./primitives";

/** How likely it is that a normal belongs to a face which a neighbouring piece hides. */
export const enum Doubt {
  None,
  Corner,
  Seam,
}

/** The distances along a line at which it enters and leaves a shape, and the outward normal where it enters. */
@unmanaged
export class Chord {
  enter: f64;
  exit: f64;
  normalX: f64;
  normalY: f64;
  doubt: Doubt;
}

export function setEntry(out: Chord, distance: f64, normalX: f64, normalY: f64, doubt: Doubt): void {
  out.enter = distance;
  out.normalX = normalX;
  out.normalY = normalY;
  out.doubt = doubt;
}

/**
 * Whether a local line meets a scaled core that is inflated by `radius`, which may be negative.
 * A line that passes within `graze` counts, and still enters at the true outline. `seams` is as in `Hull`.
 */
export function findChord(out: Chord, line: Line, hull: Hull, scale: f64, radius: f64, graze: f64, seams: i32): bool {
  if (radius > graze || isPoint(hull)) return findRoundedChord(out, line, hull, scale, radius, graze);
  const edges = edgesOf(hull);
  const x = line.x;
  const y = line.y;
  const dx = line.dirX;
  const dy = line.dirY;
  let enter = -FAR;
  let exit = FAR;
  let entry = -1;
  for (let i = 0, count = hull.count; i < count; i++) {
    const edge = edges[i];
    const gap = gapTo(edge, scale, x, y) - radius - graze;
    const approach = -(edge.normalX * dx + edge.normalY * dy);
    if (approach > 0) {
      if (entry < 0 || gap > enter * approach) {
        enter = gap / approach;
        entry = i;
      }
    } else if (approach < 0) {
      exit = min(exit, gap / approach);
    } else if (gap > 0) {
      return false;
    }
  }
  if (enter > exit || entry < 0) return false;
  const face = edges[entry];
  const distance = min(enter - graze / (face.normalX * dx + face.normalY * dy), exit);
  setEntry(out, distance, face.normalX, face.normalY, isSeam(seams, entry) ? Doubt.Seam : Doubt.None);
  out.exit = exit;
  if (graze > 0) reconsiderCorner(out, line, hull, entry, scale, radius - CORNER_ROUNDINGS * graze, seams);
  return true;
}

/** Where the line enters by two faces at once, takes a true surface over a seam, and then the more head-on. */
function reconsiderCorner(
  chord: Chord,
  line: Line,
  hull: Hull,
  entry: i32,
  scale: f64,
  leastGap: f64,
  seams: i32,
): void {
  const dx = line.dirX;
  const dy = line.dirY;
  const x = line.x + chord.enter * dx;
  const y = line.y + chord.enter * dy;
  for (let i = 0; i < hull.count; i++) {
    const edge = edgesOf(hull)[i];
    const facing = edge.normalX * dx + edge.normalY * dy;
    if (i === entry || facing >= -PARALLEL || isSeam(seams, i) || gapTo(edge, scale, x, y) < leastGap) continue;
    if (chord.doubt === Doubt.Seam || facing < chord.normalX * dx + chord.normalY * dy) {
      chord.normalX = edge.normalX;
      chord.normalY = edge.normalY;
    }
    chord.doubt = Doubt.Corner;
  }
}

/** `findChord` for a hull with a radius, whose outline is a circle at each corner, and the edges moved outward. */
function findRoundedChord(out: Chord, line: Line, hull: Hull, scale: f64, radius: f64, graze: f64): bool {
  const edges = edgesOf(hull);
  const dx = line.dirX;
  const dy = line.dirY;
  let exit = -FAR;
  setEntry(out, FAR, 0, 0, Doubt.None);
  for (let i = 0; i < hull.count; i++) {
    const edge = edges[i];
    const toX = scale * edge.x - line.x;
    const toY = scale * edge.y - line.y;
    const aside = dx * toY - dy * toX;
    if (Math.abs(aside) <= radius + graze) {
      const half = Math.sqrt(max((radius - aside) * (radius + aside), 0));
      const along = dx * toX + dy * toY;
      exit = max(exit, along + half);
      if (along - half < out.enter) {
        const rim = Math.sqrt(half * half + aside * aside);
        if (radius > graze && rim > 0)
          setEntry(out, along - half, (aside * dy - half * dx) / rim, (-aside * dx - half * dy) / rim, Doubt.None);
        else setEntry(out, along - half, -dx, -dy, Doubt.Seam);
      }
    }
    const facing = edge.normalX * dx + edge.normalY * dy;
    if (facing === 0 || isPoint(hull)) continue;
    const next = edges[nextEdge(hull, i)];
    const shift = radius * (dx * edge.normalY - dy * edge.normalX);
    const asideNext = dx * (scale * next.y - line.y) - dy * (scale * next.x - line.x);
    if ((aside + shift) * (asideNext + shift) >= 0) continue;
    const distance = (radius - gapTo(edge, scale, line.x, line.y)) / facing;
    if (facing > 0) exit = max(exit, distance);
    else if (distance <= out.enter) setEntry(out, distance, edge.normalX, edge.normalY, Doubt.None);
  }
  out.exit = exit;
  return out.enter < FAR;
}
