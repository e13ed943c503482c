// Uses whose cost could jump with the number of shapes, worlds or bodies, each at a usual size and at ten times that.

import { toSVG } from "../../../dist/draw.js";
import { box, circle, overlaps, polygon, type Shape, World } from "../../../dist/index.js";
import { type Timer, timerOf } from "../../measure/timing";
import { compared, type Row } from "../row";

const CALLS = 90;

function gear(vertices: number): Shape {
  const points: number[] = [];
  for (let i = 0; i < vertices; i++) {
    const [radius, angle] = [i % 2 ? 90 : 100, (2 * Math.PI * i) / vertices];
    points.push(radius * Math.cos(angle), radius * Math.sin(angle));
  }
  return polygon(points);
}

/** Microseconds for each call, with `count` equal outlines taking turns. */
function inTurnUs(count: number, vertices: number, use: (shape: Shape) => unknown): Timer {
  const shapes = Array.from({ length: count }, () => gear(vertices));
  const round = (): void => {
    for (let i = 0; i < CALLS; i++) use(shapes[i % count]);
  };
  return timerOf(round, 1000 / CALLS);
}

export function shapesInTurn(): Row[] {
  const ball = circle(1);
  const world = new World();
  world.add(ball, { x: 100.5 });
  const uses = [
    { call: "overlaps", count: 2, use: (shape: Shape) => overlaps(shape, {}, ball, { x: 100.5 }) },
    { call: "queryShape", count: 9, use: (shape: Shape) => world.queryShape(shape) },
  ];
  return uses.flatMap(({ call, count, use }) =>
    [100, 1000].map((vertices) =>
      compared(
        `\`${call}\` with ${count} outlines of ${vertices.toLocaleString("en")} vertices in turn`,
        "µs",
        inTurnUs(count, vertices, use),
        "one outline",
        inTurnUs(1, vertices, use),
      ),
    ),
  );
}

/** The mean milliseconds of making a world, since the few that ask the engine take most of the time. */
function newWorldMs(count: number, backend: "auto" | "ts"): number {
  const start = performance.now();
  for (let i = 0; i < count; i++) new World({ backend });
  return (performance.now() - start) / count;
}

/** This takes every wasm memory that the engine has, so it needs a process of its own. */
export function worldsWithoutMemories(): Row[] {
  const memories: WebAssembly.Memory[] = [];
  try {
    for (;;) memories.push(new WebAssembly.Memory({ initial: 0 }));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  const rows = [100, 1000].map((count) => ({
    name: `each of ${count.toLocaleString("en")} new worlds, with all ${memories.length.toLocaleString("en")} wasm memories taken`,
    value: newWorldMs(count, "auto"),
    unit: "ms",
    against: { name: '`backend: "ts"`', value: newWorldMs(count, "ts") },
  }));
  memories.length = 0;
  return rows;
}

/** A view of 100 overlapping bodies, in the corner of a square of `count`. */
function viewMs(count: number): Timer {
  const world = new World();
  const columns = Math.ceil(Math.sqrt(count));
  const shapes = [circle(5.5), box(11, 11)];
  for (let i = 0; i < count; i++) world.add(shapes[i % 2], { x: 10 * (i % columns), y: 10 * Math.floor(i / columns) });
  return timerOf(() => toSVG(world, { view: { x: 0, y: 0, width: 90, height: 90 } }));
}

export function drawnViews(): Row[] {
  return [20_000, 200_000].map((count) =>
    compared(
      `\`toSVG\` of a view of 100 bodies among ${count.toLocaleString("en")}`,
      "ms",
      viewMs(count),
      "those 100 alone",
      viewMs(100),
    ),
  );
}
