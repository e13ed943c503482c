// Worlds that could cost far more than ordinary ones of their size. Each row is set against that ordinary world.

import { type BodyOptions, box, capsule, chain, circle, type Shape, segment, World } from "../../../dist/index.js";
import { timerOf } from "../../measure/timing";
import { seededRandom } from "../../scenes/random";
import { compared, type Row } from "../row";

type Task = () => void;

/** A query is too short to time alone. */
const QUERIES = 200;
/** A crowd has one circle of radius 1 to each square of this side. */
const SPACING = 4;

const counted = (count: number): string => count.toLocaleString("en");
const sideOf = (count: number): number => SPACING * Math.sqrt(count);

function comparedTasks(
  name: string,
  task: Task,
  ordinaryName: string,
  ordinary: Task,
  unit: "ms" | "µs" = "ms",
  calls: number = 1,
): Row {
  const scale = (unit === "ms" ? 1 : 1000) / calls;
  return compared(name, unit, timerOf(task, scale), ordinaryName, timerOf(ordinary, scale));
}

/** `comparedTasks`, for one of many short calls. Each is given its index. */
function comparedPerCall(
  name: string,
  call: (i: number) => void,
  ordinaryName: string,
  ordinary: (i: number) => void,
): Row {
  const repeated = (each: (i: number) => void) => (): void => {
    for (let i = 0; i < QUERIES; i++) each(i);
  };
  return comparedTasks(name, repeated(call), ordinaryName, repeated(ordinary), "µs", QUERIES);
}

function crowd(count: number, optionsOf: (index: number) => BodyOptions = () => ({}), events: boolean = false): World {
  const random = seededRandom(1);
  const world = new World({ events });
  const [shape, side] = [circle(1), sideOf(count)];
  for (let i = 0; i < count; i++) world.add(shape, { x: random(0, side), y: random(0, side), ...optionsOf(i) });
  return world;
}

function nearestInMap(side: number, hasBorder: boolean): (i: number) => void {
  const tiles = new Uint8Array(side * side);
  for (let i = 0; hasBorder && i < side; i++)
    for (const cell of [i, i * side, i * side + side - 1, (side - 1) * side + i]) tiles[cell] = 1;
  const world = new World();
  world.addTiles({ columns: side, tileWidth: 16, tileHeight: 16, tiles });
  return (i) => world.nearest(8 * side + i, 8 * side - i);
}

export function emptyTileMaps(): Row[] {
  // The larger map has ten times the cells, which is just within the limit.
  return [2560, 8096].flatMap((side) =>
    [false, true].map((hasBorder) =>
      comparedPerCall(
        `nearest from the middle of a ${counted(side)}² map ${hasBorder ? "with only a border" : "that is empty"}`,
        nearestInMap(side, hasBorder),
        "256²",
        nearestInMap(256, hasBorder),
      ),
    ),
  );
}

export function rareLayers(): Row[] {
  return [100_000, 1_000_000].flatMap((count) => {
    const world = crowd(count, (i) => ({ layer: i < 10 ? 2 : 1, static: i % 2 === 0 }));
    const side = sideOf(count);
    const at = (i: number): number => (side * (i + 0.5)) / QUERIES;
    const nearest = (mask: number) => (i: number) => world.nearest(at(i), at((i * 7) % QUERIES), undefined, { mask });
    const ray = (mask: number) => (i: number) => world.raycast(0, at(i), side, side - 2 * at(i), { mask });
    const among = `with a mask that 10 of ${counted(count)} bodies have`;
    return [
      comparedPerCall(`nearest, ${among}`, nearest(2), "a mask that the rest have", nearest(1)),
      comparedPerCall(`a ray across the world, ${among}`, ray(2), "a mask that the rest have", ray(1)),
    ];
  });
}

export function parkedBodies(): Row[] {
  const piles = { "with mask 0": { mask: 0 }, "that ignore only each other": { layer: 2, mask: 1 } };
  return [100_000, 1_000_000].flatMap((count) => {
    const plain = crowd(count);
    return Object.entries(piles).map(([name, layers]) => {
      const world = crowd(count, (i) => (i % 20 === 0 ? { x: -50, y: -50, ...layers } : {}));
      return comparedTasks(
        `detect() of ${counted(count)} circles, with 5% on one spot ${name}`,
        () => world.detect(),
        "none parked",
        () => plain.detect(),
      );
    });
  });
}

/** Shapes that run from (0, 0) to (x, y). */
const DIAGONALS: Record<string, (x: number, y: number) => [Shape, BodyOptions]> = {
  "static segments": (x, y) => [segment(0, 0, x, y), { static: true }],
  "static chains": (x, y) => [chain([0, 0, 0.3 * x, 0.4 * y, 0.7 * x, 0.6 * y, x, y]), { static: true }],
  "capsules that are not static": (x, y) => [capsule(0, 0, x, y, 0.2), {}],
};

export function longDiagonals(): Row[] {
  return [10_000, 100_000].flatMap((count) => {
    const plain = crowd(count);
    const side = sideOf(count);
    return Object.entries(DIAGONALS).map(([name, make]) => {
      const random = seededRandom(2);
      const world = crowd(count);
      for (let i = 0; i < 100; i++) {
        const [x, y] = [random(0, 0.2 * side), random(0, 0.2 * side)];
        const [shape, options] = make(0.8 * side, (i % 2 ? -0.8 : 0.8) * side);
        world.add(shape, { x, y: i % 2 ? side - y : y, ...options });
      }
      return comparedTasks(
        `detect() of ${counted(count)} circles under 100 long diagonal ${name}`,
        () => world.detect(),
        "the circles alone",
        () => plain.detect(),
      );
    });
  });
}

function churn(count: number, firstId: number): Task {
  const world = crowd(count, (i) => ({ id: firstId + i }), true);
  const shape = box(2, 2);
  let frame = 0;
  return () => {
    const id = firstId + (frame++ % count);
    const { x, y } = world.getPose(id);
    world.remove(id);
    world.add(shape, { id, x, y });
    for (const contact of world.detect()) if (contact.a === id) break;
  };
}

export function highIds(): Row[] {
  return [100, 1000].map((count) =>
    comparedTasks(
      `remove, add and detect() with events, among ${counted(count)} bodies whose ids are near 4,000,000`,
      churn(count, 4_000_000),
      "ids from 0",
      churn(count, 0),
      "µs",
    ),
  );
}
