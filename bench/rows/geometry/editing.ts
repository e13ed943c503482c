// Craters in terrain, against `region` and against polygon clippers, and tracing pictures. The clippers give only
// outlines. `subtract` gives shapes that are checked and cut into convex pieces, which is most of its time.

import { createRequire } from "node:module";
import { diff } from "martinez-polygon-clipping";
import { circle, polygon, region, type Shape, shapeToData, subtract, traceImage, World } from "../../../dist/index.js";
import { type Timer, timerOf } from "../../measure/timing";
import { compared, type Row } from "../row";

type Ring = [number, number][];

const RADIUS = 30;
const CRATERS = 8;
const SIDES = 32;

/** What is used of clipper2-wasm, whose own types don't resolve. Its points have a z. */
interface Path {
  view(): Float64Array;
  delete(): void;
}
interface Paths {
  push_back(path: Path): void;
  size(): number;
  get(index: number): Path;
  delete(): void;
}
interface Clipper {
  PathsD: new () => Paths;
  MakePathD(points: number[]): Path;
  DifferenceD(subjects: Paths, clips: Paths, fillRule: unknown, decimals: number): Paths;
  FillRule: { NonZero: unknown };
}

const TERRAINS = {
  hills(count: number): Ring {
    const top = Array.from({ length: count - 2 }, (_, i): [number, number] => [
      3 * i,
      40 * Math.sin(i / 17) + 9 * Math.sin(i / 3.1) + 2 * Math.sin(7 * i),
    ]);
    return [[0, -400], [3 * count, -400], ...top.reverse()];
  },
  "an island": (count: number): Ring =>
    Array.from({ length: count }, (_, i) => {
      const [angle, radius] = [
        (2 * Math.PI * i) / count,
        count / 2 + 40 * Math.sin((i * Math.PI) / 50) + 9 * Math.sin(i / 3.1),
      ];
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    }),
};

function ringsOf(shape: Shape): number[][] {
  return (shapeToData(shape) as { rings: number[][] }).rings;
}

/** The union, that less the crater, and then the shape of the largest ring. */
function byRegion(terrain: Ring, crater: Ring): Shape {
  const union = region([terrain, crater], { fill: "nonzero" });
  const rings = ringsOf(region([...ringsOf(union), crater]));
  return region([rings.reduce((largest, ring) => (ring.length > largest.length ? ring : largest))]);
}

/** The terrain stays in the clipper's memory. Each call gives it a crater, and copies the outlines out. */
function clipperOf(clipper: Clipper, terrain: Ring): (crater: Ring) => Float64Array[] {
  const pathsOf = (ring: Ring): Paths => {
    const [paths, path] = [new clipper.PathsD(), clipper.MakePathD(ring.flat())];
    paths.push_back(path);
    path.delete();
    return paths;
  };
  const subject = pathsOf(terrain);
  return (crater) => {
    const clip = pathsOf(crater);
    const left = clipper.DifferenceD(subject, clip, clipper.FillRule.NonZero, 4);
    const outlines = Array.from({ length: left.size() }, (_, i) => {
      const path = left.get(i);
      const points = path.view().slice();
      path.delete();
      return points;
    });
    clip.delete();
    left.delete();
    return outlines;
  };
}

export async function craters(): Promise<Row[]> {
  const clipper: Clipper = await createRequire(import.meta.url)("clipper2-wasm")();
  return [700, 7000].flatMap((count) =>
    Object.entries(TERRAINS).flatMap(([kind, make]) => {
      const terrain = make(count);
      const [shape, bomb] = [polygon(terrain), circle(RADIUS)];
      const spots = Array.from({ length: CRATERS }, (_, i) => terrain[Math.floor(((i + 0.4) * count) / CRATERS)]);
      const rings = spots.map(([x, y]) =>
        Array.from({ length: SIDES }, (_, i): [number, number] => {
          const angle = (2 * Math.PI * i) / SIDES;
          return [x + RADIUS * Math.cos(angle), y + RADIUS * Math.sin(angle)];
        }),
      );
      const each = (task: (ring: Ring, index: number) => unknown): Timer =>
        timerOf(() => rings.forEach(task), 1 / CRATERS);
      const cut = (index: number): Shape[] => subtract(shape, bomb, { x: spots[index][0], y: spots[index][1] });
      const ours = each((_, i) => cut(i));
      const closed = (ring: Ring): Ring[] => [[...ring, ring[0]]];
      const whole = closed(terrain);
      const world = new World();
      const id = world.add(shape, { static: true });
      const name = `a crater in ${kind} of ${count.toLocaleString("en")} vertices`;
      return [
        compared(
          name,
          "ms",
          ours,
          "three `region` calls",
          each((ring) => byRegion(terrain, ring)),
        ),
        compared(name, "ms", ours, "clipper2-wasm", each(clipperOf(clipper, terrain))),
        compared(
          name,
          "ms",
          ours,
          "martinez",
          each((ring) => diff(whole, closed(ring))),
        ),
        compared(
          `${name}, and \`configure\``,
          "ms",
          each((_, i) => world.configure(id, { shape: cut(i)[0] })),
          "without",
          ours,
        ),
      ];
    }),
  );
}

export function tracing(): Row[] {
  const caves = (width: number, height: number): Timer => {
    const data = new Uint8ClampedArray(4 * width * height).map((_, i) => {
      const [x, y] = [(i >> 2) % width, Math.floor((i >> 2) / width)];
      return Math.sin(x / 40) * Math.sin(y / 33) + 0.3 * Math.sin((x + y) / 17) < 0.4 ? 255 : 0;
    });
    return timerOf(() => traceImage({ data, width, height }));
  };
  return [compared("`traceImage` of caves, 2,560 × 2,048", "ms", caves(2560, 2048), "1,024 × 512", caves(1024, 512))];
}
