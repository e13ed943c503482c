// How the touched obstacles, which have their planes, redirect a step.

import { alloc, release } from "../core/stack";
import { allocCopy } from "../core/structs";
import { Axis, dot, setVec2, translate, Vec2 } from "../geometry/primitives";
import { FAR } from "../math/math";
import { Obstacle } from "../obstacle/obstacle";
import { ObstacleList } from "../obstacle/obstacle-list";
import { blocks, firstBlocker, isBlocked, isInternalFace, surfaceOf } from "../obstacle/planes";
import { Report, reportBounce, reportSurface } from "./report";

/** Enough for a bullet to come out of a wedge of a fifth of a degree. */
const MOST_REFLECTIONS: i32 = 1000;

export const enum ResponseKind {
  Slide,
  Stop,
  Bounce,
}

/** What a mover does at a surface. */
@unmanaged
export class Response {
  /** The share of its speed into a surface that a bounce keeps. */
  restitution: f64;
  kind: ResponseKind;
}

/** How a kind of response slides: `out` gets `step` as one plane of a touched obstacle would redirect it by itself. */
export type Projection<T> = (
  out: Vec2,
  step: Vec2,
  plane: Axis,
  obstacle: Obstacle,
  touching: ObstacleList,
  response: T,
) => void;

export function allocResponse(kind: ResponseKind, restitution: f64): Response {
  const response = alloc<Response>();
  response.restitution = restitution;
  response.kind = kind;
  return response;
}

/**
 * Redirects `step`, with which the mover has run into some of the obstacles. `wanted` is the step that was asked for,
 * and `done` the share of it that lies behind.
 */
export function redirect<T extends Response>(
  step: Vec2,
  wanted: Vec2,
  touching: ObstacleList,
  response: T,
  project: Projection<T>,
  report: Report | null,
  done: f64,
): void {
  if (response.kind === ResponseKind.Bounce) {
    bounce<T>(step, touching, response, project, report, done);
    return;
  }
  const comingX = step.x;
  const comingY = step.y;
  markBlockers(touching, comingX, comingY);
  // Sliding starts from the step that was asked for. Projecting a projection would creep in corners.
  if (response.kind === ResponseKind.Slide) slide<T>(step, wanted, touching, response, project);
  else setVec2(step, 0, 0);
  if (report === null) return;
  const isStopped = step.x === 0 && step.y === 0;
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    if (!obstacle.hasBlocked) continue;
    const surface = surfaceOf(touching, obstacle, comingX, comingY);
    // In a wedge, each face may run into the other.
    if (isStopped || !isInternalFace(touching, obstacle, surface)) reportSurface(report, obstacle, surface, done);
  }
}

/** Reflects `step` off each surface in its way, the most head-on first, until it is free. */
export function bounce<T extends Response>(
  step: Vec2,
  touching: ObstacleList,
  response: T,
  project: Projection<T>,
  report: Report | null,
  done: f64,
): void {
  const coming = allocCopy<Vec2>(step);
  let reflections = 0;
  while (reflections < MOST_REFLECTIONS && reflectOnce(step, touching, response.restitution, report, done))
    reflections++;
  // Between two walls that it just fits, a body would be reflected for ever.
  if (reflections === MOST_REFLECTIONS) slide<T>(step, coming, touching, response, project);
  release(coming);
}

/** Reflects `step` off the most head-on surface in its way. False if there is none. */
function reflectOnce(step: Vec2, touching: ObstacleList, restitution: f64, report: Report | null, done: f64): bool {
  let struck: Obstacle | null = null;
  let surface: Axis | null = null;
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    if (!blocks(obstacle, step.x, step.y, touching.slop)) continue;
    const plane = surfaceOf(touching, obstacle, step.x, step.y);
    if (surface !== null && dot(plane, step.x, step.y) >= dot(surface, step.x, step.y)) continue;
    struck = obstacle;
    surface = plane;
  }
  if (struck === null || surface === null) return false;
  if (report !== null) reportBounce(report, struck, surface, done);
  const change = -(1 + restitution) * dot(surface, step.x, step.y);
  translate(step, change * surface.x, change * surface.y);
  return true;
}

function markBlockers(touching: ObstacleList, dx: f64, dy: f64): void {
  for (let i = 0; i < touching.count; i++) {
    if (blocks(touching.items[i], dx, dy, touching.slop)) touching.items[i].hasBlocked = true;
  }
}

/** The plain `Projection`, which takes out the part of a step that leads into the plane. */
export function projectOnPlane(
  out: Vec2,
  step: Vec2,
  plane: Axis,
  _obstacle: Obstacle,
  _touching: ObstacleList,
  _response: Response,
): void {
  const into = dot(plane, step.x, step.y);
  setVec2(out, step.x - into * plane.x, step.y - into * plane.y);
}

/**
 * `out` gets the nearest step to `wanted` that no obstacle blocks. In the plane, that is the step itself, its
 * projection on one surface, or nothing. Marks the obstacles that stood in its way.
 */
export function slide<T extends Response>(
  out: Vec2,
  wanted: Vec2,
  touching: ObstacleList,
  response: T,
  project: Projection<T>,
): void {
  const dx = wanted.x;
  const dy = wanted.y;
  const blocker = firstBlocker(touching, dx, dy);
  if (blocker === null) {
    setVec2(out, dx, dy);
    return;
  }
  markBlockers(touching, dx, dy);
  setVec2(out, 0, 0);
  const trial = alloc<Vec2>();
  let leastLoss = FAR;
  for (let i = 0; i < touching.count; i++) {
    const obstacle = touching.items[i];
    if (!blocks(obstacle, dx, dy, touching.slop)) continue;
    for (let j = 0; j < obstacle.planeCount; j++) {
      project(trial, wanted, obstacle.planes[j], obstacle, touching, response);
      const loss = (trial.x - dx) * (trial.x - dx) + (trial.y - dy) * (trial.y - dy);
      if (loss >= leastLoss || isBlocked(touching, trial.x, trial.y)) continue;
      leastLoss = loss;
      setVec2(out, trial.x, trial.y);
    }
  }
  if (leastLoss === FAR) {
    // What stops the slide along the first surface has stood in the way too.
    project(trial, wanted, surfaceOf(touching, blocker, dx, dy), blocker, touching, response);
    markBlockers(touching, trial.x, trial.y);
  }
  release(trial);
}
