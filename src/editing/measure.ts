import { type Edges, edgesOfPaths, edgesOfRings, perimeterOf } from "../geometry/edges";
import { angleBetween } from "../geometry/rotation";
import { checkShape, type Geometry } from "../shapes/geometry";
import type { Shape } from "../shapes/shape";
import { unit } from "../vector";
import { coreOf, hasArea, leavesOf, outlineOf, radiusOf } from "./outlines";

/** The area of a shape, and its centroid in the shape's own frame. */
export interface Measure {
  area: number;
  x: number;
  y: number;
}

/** Round outlines that may overlap are measured as polygons, which share about this many arcs between them. */
const ALL_ARCS = 12_000;
const FEWEST_SIDES = 16;
const MOST_SIDES = 64;

/** The sum of some weights at points. They are taken from an origin among them, which keeps far shapes exact. */
class Moments {
  private weight = 0;
  private x = 0;
  private y = 0;

  constructor(
    private readonly originX: number,
    private readonly originY: number,
  ) {}

  add(weight: number, x: number, y: number): void {
    this.weight += weight;
    this.x += weight * (x - this.originX);
    this.y += weight * (y - this.originY);
  }

  /** Adds the area that edges enclose. */
  addEnclosed(edges: Edges): void {
    const { originX, originY } = this;
    for (let at = 0; at < edges.length; at += 4) {
      const x1 = edges[at] - originX;
      const y1 = edges[at + 1] - originY;
      const x2 = edges[at + 2] - originX;
      const y2 = edges[at + 3] - originY;
      const area = (x1 * y2 - y1 * x2) / 2;
      this.weight += area;
      this.x += (area * (x1 + x2)) / 3;
      this.y += (area * (y1 + y2)) / 3;
    }
  }

  get total(): Measure {
    const { weight, originX, originY } = this;
    if (!(weight > 0)) return { area: 0, x: originX + 0, y: originY + 0 };
    return { area: weight, x: originX + this.x / weight, y: originY + this.y / weight };
  }
}

/** @internal */
export function measureOutline(edges: Edges): Measure {
  const moments = new Moments(edges[0] ?? 0, edges[1] ?? 0);
  moments.addEnclosed(edges);
  return moments.total;
}

/** The area of a shape and its centroid. Where the parts of a compound overlap, that counts once. */
export function measure(shape: Shape): Measure {
  const all = leavesOf(checkShape(shape, "measure: shape"));
  const leaves = all.filter(hasArea);
  if (leaves.length === 0) return measureLines(all);
  const round = leaves.filter((leaf) => radiusOf(leaf) > 0);
  if (leaves.length === 1 && round.length === 1 && round[0].kind !== "outline") return measureRoundHull(round[0]);

  const sides = Math.min(Math.max(ALL_ARCS / round.length, FEWEST_SIDES), MOST_SIDES);
  return measureOutline(outlineOf(leaves, { sides, keepsArea: true }, "measure: shape"));
}

/** The core, a strip along each edge, and a sector at each corner. The sectors' areas make up one circle. */
function measureRoundHull(leaf: Geometry): Measure {
  const radius = radiusOf(leaf);
  const edges = edgesOfRings(coreOf(leaf));
  const moments = new Moments(edges[0], edges[1]);
  if (edges.length === 4) moments.add(Math.PI * radius * radius, edges[0], edges[1]);
  else moments.addEnclosed(edges);
  for (let at = 0; at < edges.length && edges.length > 4; at += 4) {
    const [x1, y1, x2, y2] = edges.slice(at, at + 4);
    const next = (at + 4) % edges.length;
    const along = unit(x2 - x1, y2 - y1);
    const onward = unit(edges[next + 2] - x2, edges[next + 3] - y2);
    const length = along.x * (x2 - x1) + along.y * (y2 - y1);
    moments.add(radius * length, (x1 + x2 + radius * along.y) / 2, (y1 + y2 - radius * along.x) / 2);
    // Each sector's centroid lies off its corner, but those offsets cancel over the whole circle.
    moments.add((radius * radius * angleBetween(along, onward)) / 2, x2, y2);
  }
  return moments.total;
}

/** With no area, segments weigh by their length. With no length either, each point weighs the same. */
function measureLines(leaves: readonly Geometry[]): Measure {
  const [[x, y]] = coreOf(leaves[0]);
  const [lines, points] = [new Moments(x, y), new Moments(x, y)];
  for (const leaf of leaves) {
    const own = leaf.kind === "chain" ? edgesOfPaths(coreOf(leaf)) : edgesOfRings(coreOf(leaf));
    for (let at = 0; at < own.length; at += 4) {
      const edge = own.slice(at, at + 4);
      // The ring of a segment runs there and back.
      lines.add(perimeterOf(edge) / (leaf.kind === "chain" ? 1 : 2), (edge[0] + edge[2]) / 2, (edge[1] + edge[3]) / 2);
    }
    points.add(1, own[0], own[1]);
  }
  return { ...(lines.total.area > 0 ? lines : points).total, area: 0 };
}
