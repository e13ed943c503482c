// Which way a body leaves what it is in, where several bodies or pieces have a say.

import { box, capsule, circle, point, polygon } from "graze2d";
import { describe, expect, test } from "vitest";
import { near, nearAll } from "../support/checks";
import { pick, seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

const L = polygon([-4, -4, 4, -4, 4, -2, -2, -2, -2, 4, -4, 4]);

describe.each(STAGES)("%s", (_, newStage) => {
  const FREEING = {
    move: (stage, id) => stage.move(id, 0, 0),
    moveAll: (stage) => stage.world.moveAll(stage.steps({})),
    separate: (stage) => stage.world.separate(),
  };
  test.each(Object.keys(FREEING))("%s takes a unit out of a building on its own side of a cliff", (call) => {
    for (const [shape, x] of [circle(5), box(10, 10)].flatMap((shape) => [8, 3].map((x) => [shape, x]))) {
      const stage = newStage();
      const unit = stage.add(shape, { x, y: 30 });
      stage.wall(-4, -500, 0, 500);
      stage.wall(0, 0, 96, 64);
      FREEING[call](stage, unit);
      nearAll(stage.pose(unit), { x: Math.max(x, 5), y: -5 }, 0.05);

      // Hemmed in above and below, it goes the long way. Hemmed in all round, it takes the nearest.
      stage.wall(0, -4, 96, 0);
      stage.wall(0, 64, 96, 68);
      stage.put(unit, { x, y: 30 });
      FREEING[call](stage, unit);
      nearAll(stage.pose(unit), { x: 101, y: 30 }, 0.05);
      stage.wall(96, -4, 100, 68);
      stage.put(unit, { x, y: 30 });
      FREEING[call](stage, unit);
      nearAll(stage.pose(unit), { x: -9, y: 30 }, 0.05);
    }
  });

  test("a middle on the tip of a narrow notch is buried, and one in a corner is not", () => {
    for (const [opening, isBuried] of [
      [3, true],
      [7, true],
      [20, false],
    ]) {
      const stage = newStage();
      stage.add(polygon([0, 0, 20, opening, 20, 40, -0.5, 40, -0.5, -40, 20, -40, 20, -opening]), { static: true });
      const { x, squeezed } = stage.move(stage.ball(0, 0, 2), 0, 0);
      expect([x < 0, squeezed]).toEqual([isBuried, false]);
    }
  });

  test.each([true, false])("without freeing, a rod across an L (static: %s) goes no deeper", (isStatic) => {
    const stage = newStage();
    stage.add(L, { static: isStatic });
    const rod = stage.add(box(10, 2), { x: -1.99, y: -1, angle: 0.4 });
    const depth = () => stage.world.contactsOf(rod)[0].depth / stage.scale;
    const before = depth();
    stage.move(rod, -2, 2, { free: false });
    expect(depth()).toBeLessThan(before + 1e-3);
  });

  test("a ball whose centre is in a moving L is freed as from a static one", () => {
    const random = seededRandom(9);
    for (let i = 0; i < 40; i++) {
      const [x, y] = [random(-3.9, -2.01), random(-3.9, -1)];
      const [moving, fixed] = [false, true].map((isStatic) => {
        const stage = newStage();
        stage.add(L, { static: isStatic });
        return stage.move(stage.ball(x, y, 1.5), 0, 0);
      });
      expect(moving.squeezed).toBe(false);
      near(Math.hypot(moving.x - x, moving.y - y), Math.hypot(fixed.x - x, fixed.y - y), 0.01);
    }
  });

  test("a turn that is pushed off a round body reports it", () => {
    const random = seededRandom(10);
    let pushes = 0;
    for (let i = 0; i < 40; i++) {
      const stage = newStage();
      stage.ball(random(-4, 0), -4, 3, { static: true });
      const { x, y, hits } = stage.turn(stage.add(capsule(-4, 0, 4, 0, 1)), random(0.2, 1.4));
      if (Math.hypot(x, y) < 1e-3) continue;
      pushes++;
      expect(hits).toMatchObject([{ body: 0 }]);
    }
    expect(pushes).toBeGreaterThan(20);
  });

  test("sweep gives the first hit of sweepAll, also for ties and from inside a wall", () => {
    const random = seededRandom(11);
    const whole = (low, high) => Math.floor(random(low, high));
    for (let i = 0; i < 150; i++) {
      const stage = newStage();
      stage.tiles(Array.from({ length: 4 }, () => Array.from({ length: 4 }, () => whole(0, 2)).join("")));
      const shape = pick(random, [box(16, 16), box(16, 16), circle(8), point()]);
      const cast = [
        shape,
        { x: 8 * whole(0, 8), y: 8 * whole(0, 8) },
        ...pick(random, [
          [48, 0],
          [0, -48],
          [-48, 0],
          [32, 32],
        ]),
      ];
      expect(stage.sweepAll(...cast)[0] ?? null).toEqual(stage.sweep(...cast));
    }
  });
});
