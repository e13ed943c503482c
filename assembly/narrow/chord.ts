// Where a line crosses a convex shape. The answer goes to `Scratch.Crossing`, as a `Chord`.

import { Chord, Convex, Doubt, Edge, Scratch } from "../layout";
import { FAR, PARALLEL } from "../math/precision";
import { greater, lesser } from "../math/scalar";
import { f64At, i32At, setF64, setI32 } from "../platform/memory";
import { edgeCount, edgesEnd, firstEdge, nextEdge, normalX, normalY, vertexX, vertexY } from "../shape/convex";
import { gapTo } from "./nearest";

export function chordEnter(): f64 {
  return f64At(Scratch.Crossing + Chord.Enter);
}

export function chordExit(): f64 {
  return f64At(Scratch.Crossing + Chord.Exit);
}

export function chordNormalX(): f64 {
  return f64At(Scratch.Crossing + Chord.NormalX);
}

export function chordNormalY(): f64 {
  return f64At(Scratch.Crossing + Chord.NormalY);
}

export function chordDoubt(): i32 {
  return i32At(Scratch.Crossing + Chord.Doubt);
}

export function setEntry(distance: f64, nx: f64, ny: f64, doubt: i32): void {
  setF64(Scratch.Crossing + Chord.Enter, distance);
  setF64(Scratch.Crossing + Chord.NormalX, nx);
  setF64(Scratch.Crossing + Chord.NormalY, ny);
  setI32(Scratch.Crossing + Chord.Doubt, doubt);
}

/**
 * Whether the line through (x, y) along the unit (dx, dy) meets a scaled core inflated by `radius`,
 * which may be negative. A line that passes within `graze` counts, and still enters at the true outline.
 */
export function findChord(convex: i32, scale: f64, radius: f64, graze: f64, x: f64, y: f64, dx: f64, dy: f64): bool {
  if (radius > graze || edgeCount(convex) === 1) return crossRounded(convex, scale, radius, graze, x, y, dx, dy);
  let enter = -FAR;
  let exit = FAR;
  let entry = 0;
  for (let edge = firstEdge(convex); edge < edgesEnd(convex); edge += Edge.Size) {
    const gap = gapTo(edge, scale, x, y) - radius - graze;
    const approach = -(normalX(edge) * dx + normalY(edge) * dy);
    if (approach > 0) {
      if (entry === 0 || gap > enter * approach) {
        enter = gap / approach;
        entry = edge;
      }
    } else if (approach < 0) {
      exit = lesser(exit, gap / approach);
    } else if (gap > 0) {
      return false;
    }
  }
  if (enter > exit || entry === 0) return false;
  setF64(Scratch.Crossing + Chord.Exit, exit);
  const distance = lesser(enter - graze / (normalX(entry) * dx + normalY(entry) * dy), exit);
  setEntry(distance, normalX(entry), normalY(entry), isSeam(convex, entry) ? Doubt.Seam : Doubt.None);
  if (graze > 0)
    reconsiderCorner(convex, entry, scale, radius - 4 * graze, x + distance * dx, y + distance * dy, dx, dy);
  return true;
}

function isSeam(convex: i32, edge: i32): bool {
  const index = (edge - firstEdge(convex)) >> 5;
  return index < 32 && ((i32At(convex + Convex.Seams) >> index) & 1) !== 0;
}

/** Where the line enters by two faces at once, takes a true surface over a seam, and then the more head-on. */
function reconsiderCorner(convex: i32, entry: i32, scale: f64, leastGap: f64, x: f64, y: f64, dx: f64, dy: f64): void {
  for (let edge = firstEdge(convex); edge < edgesEnd(convex); edge += Edge.Size) {
    const facing = normalX(edge) * dx + normalY(edge) * dy;
    if (edge === entry || facing >= -PARALLEL || isSeam(convex, edge) || gapTo(edge, scale, x, y) < leastGap) continue;
    if (chordDoubt() === Doubt.Seam || facing < chordNormalX() * dx + chordNormalY() * dy) {
      setEntry(chordEnter(), normalX(edge), normalY(edge), Doubt.Corner);
    } else {
      setI32(Scratch.Crossing + Chord.Doubt, Doubt.Corner);
    }
  }
}

/** The outline is the corners' circles and the edges moved outward. The circles cover the joints. */
function crossRounded(convex: i32, scale: f64, radius: f64, graze: f64, x: f64, y: f64, dx: f64, dy: f64): bool {
  let exit = -FAR;
  setEntry(FAR, 0, 0, Doubt.None);
  for (let edge = firstEdge(convex); edge < edgesEnd(convex); edge += Edge.Size) {
    const toX = scale * vertexX(edge) - x;
    const toY = scale * vertexY(edge) - y;
    const aside = dx * toY - dy * toX;
    if (Math.abs(aside) <= radius + graze) {
      const half = Math.sqrt(greater((radius - aside) * (radius + aside), 0));
      const along = dx * toX + dy * toY;
      exit = greater(exit, along + half);
      if (along - half < chordEnter()) {
        const rim = Math.sqrt(half * half + aside * aside);
        if (radius > graze && rim > 0)
          setEntry(along - half, (aside * dy - half * dx) / rim, (-aside * dx - half * dy) / rim, Doubt.None);
        else setEntry(along - half, -dx, -dy, Doubt.Seam);
      }
    }
    const facing = normalX(edge) * dx + normalY(edge) * dy;
    if (facing === 0 || edgeCount(convex) === 1) continue;
    const next = nextEdge(convex, edge);
    const shift = radius * (dx * normalY(edge) - dy * normalX(edge));
    const asideNext = dx * (scale * vertexY(next) - y) - dy * (scale * vertexX(next) - x);
    if ((aside + shift) * (asideNext + shift) >= 0) continue;
    const distance = (radius - gapTo(edge, scale, x, y)) / facing;
    if (facing > 0) exit = greater(exit, distance);
    else if (distance <= chordEnter()) setEntry(distance, normalX(edge), normalY(edge), Doubt.None);
  }
  setF64(Scratch.Crossing + Chord.Exit, exit);
  return chordEnter() < FAR;
}
