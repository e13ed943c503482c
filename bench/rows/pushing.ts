// Platforms that press on a jam, and that carry a crowd.

import { box, capsule, circle, rect, World } from "../../dist/index.js";
import { elapsedMs, medianOver, type Timer, timerOf } from "../measure/timing";
import { seededRandom } from "../scenes/random";
import { compared, type Row } from "./row";

const RADIUS = 4;
const STEP = 1;
const TURN_MS = 50;
/** By the number of bodies, which then fill whole rows. */
const COLUMNS = { 1000: 40, 10000: 125 };

type Packing = "in a honeycomb" | "in a grid of boxes" | "at random";

/** Where the bodies start, in a shaft of that width whose floor is at y = 0. */
function fillShaft(world: World, packing: Packing, count: number, width: number): void {
  const columns = Math.floor(width / (2 * RADIUS));
  const random = seededRandom(7);
  const shape = packing === "in a grid of boxes" ? box(2 * RADIUS, 2 * RADIUS) : circle(RADIUS);
  while (world.size < count) {
    const [column, row] = [world.size % columns, Math.floor(world.size / columns)];
    const pose = {
      "in a honeycomb": { x: RADIUS * (1 + 2 * column + (row % 2)), y: RADIUS * (1 + Math.sqrt(3) * row) },
      "in a grid of boxes": { x: RADIUS * (1 + 2 * column), y: RADIUS * (1 + 2 * row) },
      "at random": { x: random(RADIUS, width - RADIUS), y: random(RADIUS, 2 * width) },
    }[packing];
    if (world.queryShape(shape, pose).length === 0) world.add(shape, pose);
  }
}

/** A press has come down on the bodies until it crushed some. Each timer starts from there. */
function jam(packing: Packing, count: keyof typeof COLUMNS): { press: Timer; step: Timer } {
  const world = new World();
  const width = RADIUS * (2 * COLUMNS[count] + 1);
  fillShaft(world, packing, count, width);
  let y = Math.max(...world.ids().map((id) => world.bounds(id).maxY));
  for (const wall of [rect(0, -9, width, 9), rect(-9, 0, 9, y + 9), rect(width, 0, 9, y + 9)])
    world.add(wall, { static: true });
  const press = world.add(rect(0, 0, width, 50), { y, static: true });
  do y -= STEP;
  while (world.movePlatform(press, { y }).crushed.length === 0);

  const point = world.checkpoint();
  const steps = { dx: new Float64Array(count), dy: new Float64Array(count) };
  const fromJam =
    (task: () => unknown): Timer =>
    () =>
      medianOver(TURN_MS, () => {
        world.rollback(point);
        steps.dx.fill(0);
        steps.dy.fill(-STEP);
        return elapsedMs(task);
      });
  const touches = world.step(steps);
  return {
    press: fromJam(() => world.movePlatform(press, { y: y - STEP })),
    step: fromJam(() => world.step(steps, undefined, touches)),
  };
}

export function jams(): Row[] {
  return (["in a honeycomb", "in a grid of boxes", "at random"] as const).flatMap((packing) => {
    const [small, large] = ([1000, 10_000] as const).map((count) => jam(packing, count));
    return [
      compared(`a press on 1,000 bodies ${packing}`, "ms", small.press, "`step` of those", small.step),
      compared(`a press on 10,000 bodies ${packing}`, "ms", large.press, "on 1,000", small.press),
    ];
  });
}

const LIFTS = 40;
const WALKERS_PER_LIFT = 10;

/** A frame in which each lift moves, and `moveAll` then walks the riders to and fro through each other. */
function walkersOnLifts(areMasked: boolean): Timer {
  const world = new World();
  const random = seededRandom(8);
  const count = LIFTS * WALKERS_PER_LIFT;
  const shape = capsule(0, -4, 0, 4, 4);
  for (let i = 0; i < count; i++)
    world.add(shape, { x: 200 * (i % LIFTS) + random(-20, 20), y: 8, layer: 2, mask: areMasked ? 1 : -1 });
  const lifts = Array.from({ length: LIFTS }, (_, i) => world.add(rect(-40, -8, 80, 8), { x: 200 * i, static: true }));
  const runs = Float64Array.from({ length: count }, () => random(-1, 1));
  const steps = { dx: new Float64Array(count), dy: new Float64Array(count) };
  const options = { up: { x: 0, y: 1 } };
  const out = world.movePlatform(lifts[0], {}, options);
  const hits = world.moveAll(steps, options);
  let frame = 0;
  return timerOf(() => {
    const shift = Math.abs((++frame % 20) - 10) - 10;
    for (const [i, id] of lifts.entries()) {
      const { carried, crushed } = world.movePlatform(id, { x: 200 * i + shift, y: shift }, options, out);
      if (carried.length !== WALKERS_PER_LIFT || crushed.length > 0) throw new Error("a lift has lost a rider");
    }
    for (let id = 0; id < count; id++) steps.dx[id] = frame % 20 < 10 ? runs[id] : -runs[id];
    steps.dy.fill(-1);
    world.moveAll(steps, options, hits);
  });
}

export function overlappingRiders(): Row[] {
  const name = "400 walkers that overlap on 40 lifts";
  return [compared(name, "ms", walkersOnLifts(false), "masked from each other", walkersOnLifts(true))];
}
