// Makes the shape of an object under any affine map.

import { CollisionError } from "../errors";
import { chain, ellipse, hull, polygon, region, type Shape, shapeToData } from "../index";
import type { Budget } from "../maps/limits";
import { countVertices } from "../maps/plan";
import { type Affine, inTurn, mapPoints, scaling, translation, withoutTranslation } from "./affine";
import type { MapObject } from "./model";

/** How far from round, as a share of its size, a circle may be left by rounding. */
const ROUNDING = 1e-9;

/** Whether it has any length or area to collide with. */
export function hasExtent({ shape, width, height, points }: MapObject): boolean {
  if (shape === "polygon" || shape === "polyline") return points.some((value, i) => value !== points[i % 2]);
  return shape === "tile" || (shape !== "point" && shape !== "text" && (width !== 0 || height !== 0));
}

export function boxCorners(width: number, height: number): number[] {
  return [0, 0, width, 0, width, height, 0, height];
}

/** The hull of `centers` with the unit disc round each, under `discToShape`. A stretched disc becomes a 32-gon. */
function roundedHull(centers: number[], discToShape: Affine): Shape {
  const [a, b, c, d] = discToShape;
  const [first, second] = [a * a + b * b, c * c + d * d];
  const isRound = Math.abs(first - second) + Math.abs(a * c + b * d) <= ROUNDING * first;
  if (isRound) return hull(centers, { radius: Math.sqrt(first) });

  const { points: disc } = shapeToData(ellipse(1, 1)) as { points: number[] };
  const rim = mapPoints(withoutTranslation(discToShape), disc);
  const points: number[] = [];
  for (let i = 0; i < centers.length; i += 2) points.push(...mapPoints(translation(centers[i], centers[i + 1]), rim));
  return hull(points);
}

function unlessInvalid(make: () => Shape): Shape | undefined {
  try {
    return make();
  } catch (error) {
    if (error instanceof CollisionError && error.code === "INVALID_SHAPE") return undefined;
    throw error;
  }
}

/** Tiled fills a polygon that crosses itself by the even-odd rule, and draws one with no area as a line. */
function filled(points: number[], budget: Budget, place: string): Shape {
  const simple = unlessInvalid(() => polygon(points));
  if (simple) return simple;
  const shape = unlessInvalid(() => region([points])) ?? chain(points, { loop: true });
  budget.spend("crossings", countVertices(shape), place);
  return shape;
}

/** The shape of an object that has an extent and is no tile. `toShape` maps from the object's position. */
export function figureOf({ place, shape, width, height, points }: MapObject, toShape: Affine, budget: Budget): Shape {
  if (shape === "polygon") return filled(mapPoints(toShape, points), budget, place);
  if (shape === "polyline") return chain(mapPoints(toShape, points));
  if (shape === "rectangle") return hull(mapPoints(toShape, boxCorners(width, height)));

  const [x, y] = [width / 2, height / 2];
  if (shape === "ellipse") return roundedHull(mapPoints(toShape, [x, y]), inTurn(scaling(x, y), toShape));
  const radius = Math.min(Math.abs(x), Math.abs(y));
  const [reachX, reachY] = [Math.abs(x) - radius, Math.abs(y) - radius];
  const ends = [x - reachX, y - reachY, x + reachX, y + reachY];
  return roundedHull(mapPoints(toShape, ends), inTurn(scaling(radius, radius), toShape));
}
