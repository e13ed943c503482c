import { lengthOf } from "../math/math";
import { LEAST_MARGIN } from "../math/tolerances";
import { edgesOf, nextEdge, PlacedHull } from "./hull";
import { setVec2, Vec2 } from "./primitives";
import { rotateX, rotateY } from "./transform";

/** A hull counts as this share of its perimeter wide, at the least, so that segments weigh by their length. */
const LEAST_WIDTH: f64 = 1e-9;

/**
 * `out` gets the centroid of a hull's core, from the hull's position and in world axes. Returns the hull's weight among
 * others: its area, which is never 0.
 */
export function findCentroid(out: Vec2, placed: PlacedHull): f64 {
  const hull = placed.hull;
  const vertices = edgesOf(hull);
  const first = vertices[0];
  let doubleArea: f64 = 0;
  let perimeter: f64 = 0;
  let x: f64 = 0;
  let y: f64 = 0;
  let rimX: f64 = 0;
  let rimY: f64 = 0;
  for (let i = 0; i < hull.count; i++) {
    const fromX = vertices[i].x - first.x;
    const fromY = vertices[i].y - first.y;
    const toX = vertices[nextEdge(hull, i)].x - first.x;
    const toY = vertices[nextEdge(hull, i)].y - first.y;
    const slice = fromX * toY - fromY * toX;
    const length = lengthOf(toX - fromX, toY - fromY);
    doubleArea += slice;
    x += slice * (fromX + toX);
    y += slice * (fromY + toY);
    perimeter += length;
    rimX += length * (fromX + toX);
    rimY += length * (fromY + toY);
  }
  if (doubleArea > LEAST_WIDTH * perimeter * perimeter) setVec2(out, x / (3 * doubleArea), y / (3 * doubleArea));
  else if (perimeter > 0) setVec2(out, rimX / (2 * perimeter), rimY / (2 * perimeter));
  else setVec2(out, 0, 0);

  const scale = placed.scale;
  x = scale * (first.x + out.x);
  y = scale * (first.y + out.y);
  setVec2(out, rotateX(placed, x, y), rotateY(placed, x, y));
  const rim = placed.radius * (scale * perimeter + Math.PI * placed.radius);
  return scale * (0.5 * scale * doubleArea + LEAST_WIDTH * perimeter) + rim + LEAST_MARGIN;
}
