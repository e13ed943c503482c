// The contacts of `Scratch.Mover` with a body, where either has pieces: one for each pair of parts that overlap.
//
// A pair of parts reports its deepest pair of pieces. If that one's way out is hidden, it takes the
// nearest true surface instead: one of the piece's own faces, a normal that a neighbour has found, or,
// for a buried body, the way out of the whole.

import { Axis, Edge, Head, Hit, HitKind, Obstacle, Placed, Scratch, Search } from "../layout";
import { FAR, PARALLEL } from "../math/precision";
import { greater, lengthOf } from "../math/scalar";
import { axisDepth, axisX, axisY, setAxis } from "../narrow/convex";
import { worldOffsetX, worldOffsetY } from "../narrow/difference";
import { gapTo, nearestDistance, nearestX, nearestY } from "../narrow/nearest";
import { copyBytes, f64At, i32At, setF64, setI32 } from "../platform/memory";
import { chooseSlop, slop } from "../query/search";
import { escapeX, escapeY, findAnyEscape } from "../resolve/escape";
import {
  depthIn,
  gather,
  greatestDepth,
  obstacleAt,
  obstacleCount,
  rimOf,
  shapeOf,
  sortObstacles,
  survey,
} from "../resolve/obstacles";
import {
  along,
  depthAlong,
  findPlanes,
  isBuried,
  planeDepth,
  planeX,
  planeY,
  sameDirection,
  setPlane,
  surfaceOf,
} from "../resolve/planes";
import { inflateThinMovers } from "../resolve/travel";
import { edgeCount, edgesEnd, firstEdge, normalX, normalY } from "../shape/convex";
import { thicknessOf } from "../shape/measure";
import { convexOf, movePlaced, partOf, placedX, placedY, viewBody } from "../shape/placed";
import { describeHit, hitAt, hitCount, keepHits, newHit } from "../store/hits";
import { running } from "../store/regions";
import { holdBeam } from "../tree/beam";
import { isHidden, surfaceId } from "./hidden";
import { findNearestEdge } from "./outline";

/** The depth of the deepest true feature so far, and the end of the list of their normals in `Scratch.Chosen`. */
const DEEPEST_TRUE: i32 = Scratch.FeatureState;
const NORMALS_END: i32 = DEEPEST_TRUE + 8;
const MOST_NORMALS: i32 = 8;
/** A piece with more faces than this is not searched for a true one. */
const MOST_FACES: i32 = 64;

function tolerance(): f64 {
  return f64At(Head.Tolerance);
}

function partGap(a: i32, b: i32): i32 {
  const gap = partOf(a + Obstacle.Fixed) - partOf(b + Obstacle.Fixed);
  return gap !== 0 ? gap : partOf(a + Obstacle.Mover) - partOf(b + Obstacle.Mover);
}

/** By parts, and within them the deepest first. */
function deeperInPart(a: i32, b: i32): bool {
  return partGap(a, b) !== 0 ? partGap(a, b) < 0 : depthIn(a) > depthIn(b);
}

/** Lists the obstacles that one body alone puts in the way of `Scratch.Mover`, as solids. */
export function surveyBody(id: i32): void {
  viewBody(Scratch.Other, id);
  setI32(Scratch.Searching + Search.Only, Scratch.Other);
  chooseSlop(0);
  setF64(Scratch.Searching + Search.LeastThickness, 0);
  survey(0, 0);
}

/** Appends a row for each contact: the body's part as `Hit.Mover`, the mover's as `Hit.Part`, and the normal out of the body. */
export function listFeatures(id: i32): void {
  const first = hitCount();
  surveyBody(id);
  if (!running()) return;
  sortObstacles(deeperInPart);
  setF64(DEEPEST_TRUE, 0);
  setI32(NORMALS_END, Scratch.Chosen);
  for (let i = 0; i < obstacleCount(); i++) {
    if (i === 0 || partGap(obstacleAt(i - 1), obstacleAt(i)) !== 0) listDeepest(obstacleAt(i));
  }
  let furthest: f64 = 0;
  for (let row = hitAt(first); row < hitAt(hitCount()) && running(); row += Hit.Size) {
    if (i32At(row + Hit.Kind) !== HitKind.Pending) continue;
    // Should nothing better turn up, the piece's own depth is the last resort.
    setF64(row + Hit.X, f64At(row + Hit.Distance));
    findTrueFeature(i32At(row + Hit.Body));
    describeHit(row, axisX(), axisY(), axisDepth(), 0);
    furthest = greater(furthest, axisDepth());
  }
  if (furthest > f64At(DEEPEST_TRUE) + 2 * slop() && running()) offerWayOut(first, furthest);

  let kept = first;
  for (let row = hitAt(first); row < hitAt(hitCount()); row += Hit.Size) {
    setI32(row + Hit.Kind, HitKind.Surface);
    if (f64At(row + Hit.Distance) > tolerance()) copyBytes(hitAt(kept++), row, Hit.Size);
  }
  keepHits(kept);
  holdBeam(Scratch.BodyBeam);
}

/** While a row is pending, its body field holds its obstacle. */
function listDeepest(obstacle: i32): void {
  const fixed = obstacle + Obstacle.Fixed;
  const mover = obstacle + Obstacle.Mover;
  const wayOut = obstacle + Obstacle.WayOut;
  // Only a mover with no thickness can be deep in a surface and yet only touch each piece.
  const mayLieOnSeam = surfaceId(fixed) !== 0 && thicknessOf(mover) <= tolerance() + slop();
  if (depthIn(obstacle) <= tolerance() && !mayLieOnSeam) return;

  let kind: i32 = HitKind.Surface;
  setAxis(planeX(wayOut), planeY(wayOut), depthIn(obstacle));
  if (i32At(fixed + Placed.Outline) !== 0 && edgeCount(convexOf(mover)) === 1) {
    // From outside, the nearest piece gives a circle's true distance. From inside, the edges must.
    if (depthIn(obstacle) >= rimOf(obstacle) - 0.01 * slop()) {
      const centre = firstEdge(convexOf(mover));
      findNearestEdge(
        fixed,
        placedX(mover) + worldOffsetX(mover, centre),
        placedY(mover) + worldOffsetY(mover, centre),
      );
      setAxis(nearestX(), nearestY(), rimOf(obstacle) - nearestDistance());
    }
  } else if (isHidden(obstacle, axisX(), axisY(), axisDepth())) {
    kind = HitKind.Pending;
  }
  const row = newHit(obstacle, partOf(mover), kind);
  setI32(row + Hit.Mover, partOf(fixed));
  describeHit(row, axisX(), axisY(), axisDepth(), 0);
  if (kind === HitKind.Surface) noteTrueFeature();
}

function noteTrueFeature(): void {
  setF64(DEEPEST_TRUE, greater(f64At(DEEPEST_TRUE), axisDepth()));
  const end = i32At(NORMALS_END);
  for (let plane: i32 = Scratch.Chosen; plane < end; plane += Axis.Size)
    if (sameDirection(plane, axisX(), axisY(), PARALLEL)) return;
  if (end === Scratch.Chosen + MOST_NORMALS * Axis.Size) return;
  setPlane(end, axisX(), axisY(), 0);
  setI32(NORMALS_END, end + Axis.Size);
}

/** Leaves in `Scratch.Least` the shallowest true way out of an obstacle that is to hand, or a depth of `FAR`. */
function findTrueFeature(obstacle: i32): void {
  setAxis(planeX(obstacle + Obstacle.WayOut), planeY(obstacle + Obstacle.WayOut), FAR);
  const shape = shapeOf(obstacle);
  for (let edge = firstEdge(shape); edge < edgesEnd(shape) && edgeCount(shape) <= MOST_FACES; edge += Edge.Size) {
    const depth = rimOf(obstacle) - gapTo(edge, 1, 0, 0);
    if (depth < axisDepth() && !isHidden(obstacle, normalX(edge), normalY(edge), depth))
      setAxis(normalX(edge), normalY(edge), depth);
  }
  if (axisDepth() <= f64At(DEEPEST_TRUE) + 2 * slop()) return;
  for (let plane: i32 = Scratch.Chosen; plane < i32At(NORMALS_END); plane += Axis.Size) {
    const depth = depthAlong(obstacle, planeX(plane), planeY(plane));
    if (depth < axisDepth()) setAxis(planeX(plane), planeY(plane), depth);
  }
}

/** Gives the pending rows the way out of the whole body, where that is shorter than what they have. */
function offerWayOut(first: i32, bound: f64): void {
  const found = findWayOut(bound);
  for (let row = hitAt(first); row < hitAt(hitCount()); row += Hit.Size) {
    if (i32At(row + Hit.Kind) !== HitKind.Pending) continue;
    if (found && axisDepth() < f64At(row + Hit.Distance)) describeHit(row, axisX(), axisY(), axisDepth(), 0);
    else if (f64At(row + Hit.Distance) === FAR) setF64(row + Hit.Distance, f64At(row + Hit.X));
  }
}

/** Leaves in `Scratch.Least` the surface that the way out ends on, and the depth behind it. */
function findWayOut(bound: f64): bool {
  inflateThinMovers();
  survey(0, 0);
  if (greatestDepth() <= slop() || !findAnyEscape(bound)) return false;
  const length = lengthOf(escapeX(), escapeY());
  if (length === 0) return false;
  const x = placedX(Scratch.Mover);
  const y = placedY(Scratch.Mover);
  movePlaced(Scratch.Mover, x + escapeX(), y + escapeY());
  const listed = gather(2 * slop(), 4096) && findPlanes();
  let deepest = -FAR;
  setAxis(escapeX() / length, escapeY() / length, length);
  for (let i = 0; listed && i < obstacleCount(); i++) {
    const plane = surfaceOf(obstacleAt(i), escapeX(), escapeY());
    const depth = along(plane, escapeX(), escapeY()) + planeDepth(plane) - f64At(obstacleAt(i) + Obstacle.Inflation);
    if (depth <= deepest || along(plane, escapeX(), escapeY()) <= 0) continue;
    // In an inward corner, the mover also touches the cut that starts there.
    if (isBuried(obstacleAt(i), plane)) continue;
    deepest = depth;
    setAxis(planeX(plane), planeY(plane), depth);
  }
  movePlaced(Scratch.Mover, x, y);
  return true;
}
