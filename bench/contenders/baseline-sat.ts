// The baseline's narrow phase for polygons: SAT in local frames, over typed arrays, with no allocation.

import { cornersOf, type Figure, type Scene } from "../scenes/scenes";
import type { ContactList } from "./contender";

/** Per edge: x, y, normalX, normalY, and the plane's offset. */
const EDGE = 5;

export class Polygons {
  readonly radius: Float64Array;
  private readonly edges: Float64Array;
  /** Per body: its range in `edges`, which is empty for a circle; and its cosine and sine. */
  private readonly ranges: Int32Array;
  private readonly turns: Float64Array;
  /** The best axis so far: its gap and world normal. */
  private readonly best: Float64Array = new Float64Array(3);

  constructor(
    { actors }: Scene,
    private readonly found: ContactList,
  ) {
    const edges: number[] = [];
    const starts = new Map<Figure, number>();
    this.radius = new Float64Array(actors.length);
    this.ranges = new Int32Array(2 * actors.length);
    this.turns = new Float64Array(2 * actors.length);
    actors.forEach(({ figure }, id) => {
      const corners = figure.kind === "circle" ? [] : cornersOf(figure);
      this.radius[id] =
        figure.kind === "circle" ? figure.radius : Math.max(...corners.map(({ x, y }) => Math.hypot(x, y)));
      const start = starts.get(figure) ?? edges.length;
      this.ranges.set([start, start + EDGE * corners.length], 2 * id);
      if (starts.has(figure)) return;
      starts.set(figure, start);
      corners.forEach(({ x, y }, i) => {
        const next = corners[(i + 1) % corners.length];
        const length = Math.hypot(next.x - x, next.y - y);
        edges.push(x, y, (next.y - y) / length, (x - next.x) / length, (x * next.y - y * next.x) / length);
      });
    });
    this.edges = Float64Array.from(edges);
  }

  turn(angles: Float64Array): void {
    const { turns } = this;
    for (let id = 0; id < angles.length; id++) {
      turns[2 * id] = Math.cos(angles[id]);
      turns[2 * id + 1] = Math.sin(angles[id]);
    }
  }

  /** The bounding circles overlap, and b is (dx, dy) from a. */
  test(a: number, b: number, dx: number, dy: number): void {
    const { best, ranges } = this;
    const roundA = ranges[2 * a] === ranges[2 * a + 1];
    const roundB = ranges[2 * b] === ranges[2 * b + 1];
    best[0] = Number.NEGATIVE_INFINITY;
    if (roundA && roundB) {
      const distance = Math.sqrt(dx * dx + dy * dy);
      this.found.add(a, b, dx / distance, dy / distance, this.radius[a] + this.radius[b] - distance);
    } else if (roundA || roundB) {
      if (roundB) this.testCircle(a, b, dx, dy);
      else this.testCircle(b, a, -dx, -dy);
    } else if (this.overlapsFaces(a, b, dx, dy, 1) && this.overlapsFaces(b, a, -dx, -dy, -1)) {
      this.found.add(a, b, best[1], best[2], -best[0]);
    }
  }

  private overlapsFaces(a: number, b: number, dx: number, dy: number, sign: number): boolean {
    const { best, edges, ranges, turns } = this;
    const cosA = turns[2 * a];
    const sinA = turns[2 * a + 1];
    const cos = cosA * turns[2 * b] + sinA * turns[2 * b + 1];
    const sin = cosA * turns[2 * b + 1] - sinA * turns[2 * b];
    const x = cosA * dx + sinA * dy;
    const y = cosA * dy - sinA * dx;
    const first = ranges[2 * b];
    const end = ranges[2 * b + 1];
    let widest = best[0];
    let chosen = -1;
    for (let face = ranges[2 * a], facesEnd = ranges[2 * a + 1]; face < facesEnd; face += EDGE) {
      const nx = edges[face + 2];
      const ny = edges[face + 3];
      // The other's centre lies within it, so this bounds the gap from above.
      const centre = nx * x + ny * y - edges[face + 4];
      if (centre <= widest) continue;
      const mx = cos * nx + sin * ny;
      const my = cos * ny - sin * nx;
      let lowest = 0;
      for (let at = first; at < end; at += EDGE) {
        const height = mx * edges[at] + my * edges[at + 1];
        if (height < lowest) lowest = height;
      }
      if (centre + lowest <= widest) continue;
      widest = centre + lowest;
      chosen = face;
      if (widest >= 0) return false;
    }
    if (chosen < 0) return true;
    best[0] = widest;
    best[1] = sign * (cosA * edges[chosen + 2] - sinA * edges[chosen + 3]);
    best[2] = sign * (sinA * edges[chosen + 2] + cosA * edges[chosen + 3]);
    return true;
  }

  private testCircle(polygon: number, circle: number, dx: number, dy: number): void {
    const { edges, ranges, turns } = this;
    const cos = turns[2 * polygon];
    const sin = turns[2 * polygon + 1];
    const x = cos * dx + sin * dy;
    const y = cos * dy - sin * dx;
    let gap = Number.NEGATIVE_INFINITY;
    let face = 0;
    for (let at = ranges[2 * polygon]; at < ranges[2 * polygon + 1]; at += EDGE) {
      const height = edges[at + 2] * x + edges[at + 3] * y - edges[at + 4];
      if (height > gap) {
        gap = height;
        face = at;
      }
    }
    let nx = edges[face + 2];
    let ny = edges[face + 3];
    const next = face + EDGE === ranges[2 * polygon + 1] ? ranges[2 * polygon] : face + EDGE;
    const isBefore = nx * (y - edges[face + 1]) - ny * (x - edges[face]) < 0;
    if (gap > 0 && (isBefore || nx * (y - edges[next + 1]) - ny * (x - edges[next]) > 0)) {
      const offsetX = x - edges[isBefore ? face : next];
      const offsetY = y - edges[(isBefore ? face : next) + 1];
      gap = Math.sqrt(offsetX * offsetX + offsetY * offsetY);
      nx = offsetX / gap;
      ny = offsetY / gap;
    }
    if (gap < this.radius[circle])
      this.found.add(polygon, circle, cos * nx - sin * ny, sin * nx + cos * ny, this.radius[circle] - gap);
  }
}
