// One body as paths in the world.

import type { Contour } from "../shapes/contours";
import type { Pose, Vector } from "../types";
import { unit } from "../vector";

/** Paths are x, y, ... */
export interface Figure {
  readonly color: string;
  readonly areas: number[][];
  readonly lines: number[][];
  /** Shapes of no size, which a renderer shows as dots. */
  readonly dots: number[][];
  /** x, y on the solid side of a one-way shape, and x, y of that side's unit normal. */
  readonly arrows: number[][];
}

const ARC_STEP = Math.PI / 20;

/** The outline of a counter-clockwise core, inflated by a radius. */
function inflated(core: readonly number[], radius: number): number[] {
  if (radius === 0) return [...core];
  const normalAngle = (from: number): number => {
    const to = (from + 2) % core.length;
    return Math.atan2(core[from] - core[to], core[to + 1] - core[from + 1]);
  };
  const ring: number[] = [];
  for (let i = 0; i < core.length; i += 2) {
    const start = normalAngle((i + core.length - 2) % core.length);
    const sweep =
      core.length === 2 ? 2 * Math.PI : ((normalAngle(i) - start + 2.5 * Math.PI) % (2 * Math.PI)) - 0.5 * Math.PI;
    const steps = Math.max(Math.ceil(sweep / ARC_STEP), 1);
    for (let step = 0; step <= steps; step++) {
      const angle = start + (sweep * step) / steps;
      ring.push(core[i] + radius * Math.cos(angle), core[i + 1] + radius * Math.sin(angle));
    }
  }
  return ring;
}

/** The middle of the face, or else the corner, that lies furthest along a unit normal. */
function furthestAlong(rings: readonly number[][], { x, y }: Vector): number[] {
  const points = rings.flatMap((ring) =>
    Array.from({ length: ring.length / 2 }, (_, i) => ({
      height: x * ring[2 * i] + y * ring[2 * i + 1],
      across: x * ring[2 * i + 1] - y * ring[2 * i],
    })),
  );
  const top = points.reduce((most, { height }) => Math.max(most, height), Number.NEGATIVE_INFINITY);
  const face = points.filter(({ height }) => height >= top - 1e-9 * Math.abs(top)).map(({ across }) => across);
  const middle = (face.reduce((a, b) => Math.min(a, b)) + face.reduce((a, b) => Math.max(a, b))) / 2;
  return [x * top - y * middle, y * top + x * middle];
}

/** `shift` and `oneWay` are in the body's frame. */
export function addShape(
  figure: Figure,
  contours: readonly Contour[],
  pose: Pose,
  oneWay: Vector | null,
  shift: Vector = { x: 0, y: 0 },
): void {
  const [cos, sin] = [Math.cos(pose.angle), Math.sin(pose.angle)];
  const placed = (path: readonly number[]): number[] =>
    path.map((_, i) => {
      const [x, y] = [(path[i & ~1] + shift.x) * pose.scale, (path[i | 1] + shift.y) * pose.scale];
      return i % 2 === 0 ? pose.x + cos * x - sin * y : pose.y + sin * x + cos * y;
    });
  for (const { cores, edges, radius } of contours) {
    const rings = cores.map((core) => inflated(core, radius));
    for (const ring of rings.map(placed)) {
      figure.areas.push(ring);
      if (ring.length === 2) figure.dots.push(ring);
      else if (!edges) figure.lines.push([...ring, ring[0], ring[1]]);
    }
    for (let i = 0; edges && i < edges.length; i += 4) figure.lines.push(placed(edges.slice(i, i + 4)));
    if (!oneWay) continue;
    const { x, y } = unit(oneWay.x, oneWay.y);
    figure.arrows.push([...placed(furthestAlong(rings, { x, y })), cos * x - sin * y, sin * x + cos * y]);
  }
}

/** The paths of an arrow that leads from a point along a unit vector. */
export function arrowPaths(x: number, y: number, alongX: number, alongY: number, length: number): number[][] {
  const at = (ahead: number, aside: number): number[] => [
    x + length * (ahead * alongX - aside * alongY),
    y + length * (ahead * alongY + aside * alongX),
  ];
  return [
    [x, y, ...at(1, 0)],
    [...at(0.6, -0.4), ...at(1, 0), ...at(0.6, 0.4)],
  ];
}
