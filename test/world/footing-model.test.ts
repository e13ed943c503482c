// Random calls against a model of what two bodies remember: a rider its floor, and a victim its press.

import { box, rect, World } from "graze2d";
import { expect, test } from "vitest";
import { BACKENDS } from "../support/checks";
import { pick, seededRandom } from "../support/shapes";

const up = { x: 0, y: 1 };
const [LEFT, RIGHT, PRESS, RIDER, VICTIM] = [0, 1, 3, 4, 5];
/** The two floors lie in one place, so only the rider's memory tells them apart. */
const BODIES = [
  { shape: rect(-50, -8, 100, 8), static: true },
  { shape: rect(-50, -8, 100, 8), static: true },
  { shape: rect(-50, -8, 100, 8), x: 500, static: true },
  { shape: rect(-50, 0, 100, 2), x: 500, y: 40, static: true },
  { shape: box(8, 20), y: 10 },
  { shape: box(8, 20), x: 500, y: 10 },
];

test.each(BACKENDS.flatMap((backend) => [1, 2].map((seed) => [backend, seed])))(
  "what bodies remember on %s follows the model, seed %d",
  (backend, seed) => {
    const random = seededRandom(seed);
    let world = new World({ backend });
    for (const body of BODIES) world.add(body.shape, body);
    let model = { floor: -1, isPressDown: false, isCrushed: false };
    let saved = [world.save(), { ...model }];
    let points = [[world.checkpoint(), { ...model }]];
    const forget = (id) => {
      if (id === RIDER || id === model.floor) model.floor = -1;
      if (id === VICTIM || id === PRESS) model.isCrushed = false;
    };
    const poses = [
      (id, x, y) => world.setPose(id, x, y),
      (id, x, y) => world.configure(id, { x, y, mass: random(1, 2) }),
      (id, x, y) => world.setPoses({ x: Array(6).fill(x), y: Array(6).fill(y) }, [id]),
    ];
    const calls = [
      () => {
        model.floor = pick(random, [LEFT, RIGHT]);
        const options = { up, ignore: LEFT + RIGHT - model.floor, ids: [RIDER] };
        if (random(0, 1) < 0.5) world.move(RIDER, 0, -1, options);
        else world.moveAll({ dx: Array(6).fill(0), dy: Array(6).fill(-1) }, options);
      },
      () => {
        world.setPose(PRESS, 500, 40);
        expect(world.movePlatform(PRESS, { y: 40 }).crushed).toEqual([]);
        world.move(VICTIM, 0, 0);
        Object.assign(model, { isPressDown: true, isCrushed: random(0, 1) < 0.7 });
        if (model.isCrushed) expect(world.movePlatform(PRESS, { y: 3 }).crushed).toEqual([VICTIM]);
        else world.setPose(PRESS, 500, 3);
      },
      (id) => {
        const { x, y } = world.getPose(id);
        if (id >= RIDER && random(0, 1) < 0.5) {
          pick(random, poses)(id, x + 1, y);
          forget(id);
        }
        pick(random, poses)(id, x, y);
      },
      (id) => {
        const body = world.get(id);
        if (random(0, 1) < 0.5) world.remove(id);
        else world.configure(id, { enabled: false });
        if (world.has(id)) world.configure(id, body);
        else world.add(body.shape, body);
        forget(id);
      },
      () => points.push([world.checkpoint(), { ...model }]),
      () => {
        const [point, then] = pick(random, points);
        world.rollback(point);
        model = { ...then };
      },
      () => {
        saved = [world.save(), { ...model }];
      },
      () => {
        model = { ...saved[1] };
        if (random(0, 1) < 0.8) return world.restore(saved[0]);
        world.dispose();
        world = World.load(saved[0], { backend });
        points = [[world.checkpoint(), { ...model }]];
      },
    ];
    const seen = new Set();
    for (let step = 0; step < 800; step++) {
      pick(random, calls)(Math.floor(random(0, BODIES.length)));
      const point = world.checkpoint();
      for (const floor of [LEFT, RIGHT]) {
        expect(world.movePlatform(floor, { x: 1 }, { up }).carried).toEqual(floor === model.floor ? [RIDER] : []);
        world.rollback(point);
      }
      // Unless it was crushed, the victim is freed onto the press.
      expect(world.move(VICTIM, 0, 0, { dryRun: true }).y).toBe(model.isPressDown && !model.isCrushed ? 15 : 10);
      seen.add(`${model.floor},${model.isCrushed}`);
    }
    expect(seen.size).toBe(6);
  },
);
