// What games ask of a world besides contacts: neighbours, and pools of disabled bodies.

import { circle, World } from "../../dist/index.js";
import { type Timer, timerOf } from "../measure/timing";
import { seededRandom } from "../scenes/random";
import { compared, type Row } from "./row";

const FLOCK = { count: 100_000, radius: 20, neighbors: 8 };

export function flock(): Row[] {
  const { count, radius } = FLOCK;
  const side = Math.sqrt((count * Math.PI * radius ** 2) / FLOCK.neighbors);
  const random = seededRandom(1);
  const [x, y] = [0, 1].map(() => Float64Array.from({ length: count }, () => random(0, side)));
  const world = new World();
  const bird = circle(2);
  for (let id = 0; id < count; id++) world.add(bird, { x: x[id], y: y[id] });
  const pairs = world.neighbors(radius);
  const ids: number[] = [];
  const queryEach = (): number => {
    let found = 0;
    for (let id = 0; id < count; id++) found += world.queryCircle(x[id], y[id], radius - 2, undefined, ids).length - 1;
    return found / 2;
  };
  if (Math.abs(queryEach() - pairs.count) > 2) throw new Error("the two ways find different neighbours");
  return [
    compared(
      "flock: `neighbors` of 100,000 bodies, with about 8 each",
      "ms",
      timerOf(() => world.neighbors(radius, undefined, pairs)),
      "`queryCircle` for each body",
      timerOf(queryEach),
    ),
  ];
}

const ENABLED = 20_000;

/** A frame of circles that drift. `idOf` places them among `total` ids, of which the rest are disabled. */
function frameAmongPool(total: number, idOf: (index: number) => number): Timer {
  const world = new World();
  const random = seededRandom(2);
  const [x, y, dx, dy] = [0, 1, 2, 3].map(() => new Float64Array(total));
  const shape = circle(6);
  for (let id = 0; id < total; id++) world.add(shape, { enabled: false });
  const ids = Array.from({ length: ENABLED }, (_, index) => idOf(index));
  for (const id of ids) {
    [x[id], y[id], dx[id], dy[id]] = [random(0, 4000), random(0, 4000), random(-1, 1), random(-1, 1)];
    world.configure(id, { enabled: true });
  }
  const ends = { x: x.slice(), y: y.slice() };
  const hits = world.moveAll({ dx, dy });
  return timerOf(() => {
    world.setPoses({ x, y });
    world.moveAll({ dx, dy }, undefined, hits);
    world.separate();
    world.detect();
    world.getPoses(ends);
  });
}

export function disabledBodies(): Row[] {
  const places = {
    "after them": (index: number) => index,
    "before them": (index: number) => 80_000 + index,
    "between them": (index: number) => 5 * index,
  };
  return Object.entries(places).map(([where, idOf]) =>
    compared(
      `a frame of 20,000 circles, with the ids of 80,000 disabled ones ${where}`,
      "ms",
      frameAmongPool(100_000, idOf),
      "with none",
      frameAmongPool(ENABLED, places["after them"]),
    ),
  );
}
