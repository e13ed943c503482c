// What a body remembers: the floor that it stands on, and the platform that crushes it.

import { box, capsule, chain, circle, polygon, rect, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, near, nearAll } from "../support/checks";
import { seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

const up = { x: 0, y: 1 };
/** Each is 12 wide and 24 high. */
const HEROES = { box: box(12, 24), capsule: capsule(0, -6, 0, 6, 6) };

describe.each(STAGES)("%s", (_, newStage) => {
  describe.each(Object.entries(HEROES))("a %s", (_, shape) => {
    /** A hero on a floor 16 thick, under a press whose underside is at its position. */
    function underPress(thickness, x = 0) {
      const stage = newStage();
      stage.wall(-200, -16, 200, 0);
      const press = stage.add(rect(-30, 0, 60, thickness), { y: 30, static: true });
      return { stage, press, hero: stage.add(shape, { x, y: 12 }) };
    }
    const walk = {
      move: (stage, hero, run) => stage.move(hero, run, -1, { up }),
      "move without up": (stage, hero, run) => stage.move(hero, run, -1),
      moveAll: (stage, hero, run) => stage.world.moveAll(stage.steps({ [hero]: [run, -1] }), stage.options({ up })),
      step: (stage, hero, run) => stage.step({ [hero]: [run, -1] }),
    };

    test.each(Object.keys(walk))("stays on the floor under a press that comes and goes, with %s", (call) => {
      for (const [thickness, x, speed] of [
        [4, 0, 3],
        [16, 22, 1.5],
        [100, -10, 10],
      ]) {
        const { stage, press, hero } = underPress(thickness, x);
        const heights = Array.from({ length: 30 / speed + 1 }, (_, i) => 30 - i * speed);
        for (const y of [...heights, 0, ...heights.toReversed()]) {
          const expected = { carried: [], pushed: [], crushed: y < 24 ? [hero] : [] };
          expect(stage.movePlatform(press, { y }, { up })).toEqual(expected);
          walk[call](stage, hero, 0);
          nearAll(stage.pose(hero), { x, y: 12 }, stage.tolerance);
        }
      }
    });

    test.each([20, 8, 0])("walks out either way from under a press at %s, and can't jump into it", (y) => {
      for (const run of [-5, 5]) {
        const { stage, press, hero } = underPress(40, 15);
        stage.movePlatform(press, { y });
        expect(stage.move(hero, 0, 5, { up })).toMatchObject({ squeezed: true, onFloor: true });
        nearAll(stage.pose(hero), { x: 15, y: 12 }, stage.tolerance);
        for (let frame = 0; frame < 12; frame++) stage.move(hero, run, -1, { up });
        nearAll(stage.pose(hero), { x: 15 + 12 * run, y: 12 }, stage.tolerance);
        expect(stage.movePlatform(press, { y }).crushed).toEqual([]);
        nearAll(stage.move(hero, -12 * run, 0, { up }), { x: 36 * Math.sign(run) }, 0.5);
      }
    });

    test("leaves a press on the side that it was pushed to, once there is room", () => {
      const { stage, press, hero } = underPress(4);
      stage.movePlatform(press, { y: 5 });
      stage.world.remove(0);
      expect(stage.move(hero, 0, 0)).toMatchObject({ y: expect.closeTo(-7, 3), squeezed: false });
    });

    test("forgets the press when it is teleported, but not when it is posed where it is", () => {
      const { stage, press, hero } = underPress(4);
      stage.movePlatform(press, { y: 2 });
      const { x, y } = stage.world.getPose(hero);
      const pose = (x) => stage.world.setPoses({ x: [0, 0, x], y: [0, 0, y] });
      const point = stage.world.checkpoint();
      const teleports = [(x) => stage.world.setPose(hero, x, y), (x) => stage.world.configure(hero, { x }), pose];
      for (const teleport of teleports) {
        stage.world.rollback(point);
        teleport(x);
        near(stage.move(hero, 0, 0).y, 12, stage.tolerance);
        teleport(x + 50);
        teleport(x);
        near(stage.move(hero, 0, 0).y, 18, stage.tolerance);
      }
    });

    test.each([0.5, 7, 30])("stays on a ledge that a platform passes flush through, %s at a time", (speed) => {
      for (const [x, isMoved, isPlatformFirst] of [0, 4, -3].flatMap((x, i) => [
        [x, true, i > 0],
        [x, false, i === 0],
      ])) {
        const stage = newStage();
        const adds = [() => stage.add(rect(-40, -8, 40, 8), { x: -30, static: true }), () => stage.wall(-8, -20, 8, 0)];
        const [platform, ledge] = isPlatformFirst
          ? adds.map((add) => add())
          : adds
              .toReversed()
              .map((add) => add())
              .toReversed();
        const hero = stage.add(shape, { x, y: 12 });
        for (let at = -30; at < 70; at += speed) {
          expect(stage.movePlatform(platform, { x: at }, { up }).carried).toEqual([]);
          if (isMoved) expect(stage.move(hero, 0, -1, { up }).floor.body).toBe(ledge);
        }
        nearAll(stage.pose(hero), { x, y: 12 }, stage.tolerance);
      }
    });

    test("rides a platform through a flush ledge, and changes over by walking off", () => {
      const stage = newStage();
      const ledge = stage.wall(30, -20, 200, 0);
      const platform = stage.wall(-20, -8, 20, 0);
      const hero = stage.add(shape, { y: 12 });
      for (let x = 5; x <= 60; x += 5) {
        expect(stage.movePlatform(platform, { x }, { up }).carried).toEqual([hero]);
        expect(stage.move(hero, 0, -1, { up }).floor.body).toBe(platform);
      }
      expect(stage.move(hero, 19, -1, { up }).floor.body).toBe(platform);
      expect(stage.move(hero, 2, -1, { up }).floor.body).toBe(ledge);
      expect(stage.movePlatform(platform, { x: 70 }, { up }).carried).toEqual([]);
    });

    test("is carried once by a train, whatever the order of its cars", () => {
      const random = seededRandom(5);
      for (const start of [35, 39, 40, 41, 80]) {
        const stage = newStage();
        const cars = [0, 1, 2].map((i) => stage.add(rect(40 * i, -8, 40, 8), { static: true }));
        const hero = stage.add(shape, { x: start, y: 12 });
        for (let frame = 0, x = 0; frame < 12; frame++) {
          x += random(-12, 12);
          const order = cars.map((id) => [random(0, 1), id]).sort(([a], [b]) => a - b);
          for (const [, id] of order) stage.movePlatform(id, { x }, { up });
          if (frame % 3 === 2) stage.move(hero, 0, -1, { up });
          nearAll(stage.pose(hero), { x: start + x, y: 12 }, stage.tolerance);
        }
      }
    });

    const ONE_WAY_FLOORS = {
      body: (stage) => stage.add(rect(0, 12, 64, 4), { static: true, oneWay: up }),
      chain: (stage) => stage.add(chain([0, 16, 30, 16, 64, 16, 70, 0]), { static: true, oneWay: up }),
      tiles: (stage) => stage.tiles(["1111"], { 1: { oneWay: up } }),
    };
    test.each(Object.keys(ONE_WAY_FLOORS))("stays on a one-way floor (%s) while its middle is above it", (kind) => {
      const stage = newStage();
      const floor = ONE_WAY_FLOORS[kind](stage);
      const hero = stage.add(shape, { x: 31, y: 30 });
      const { x, y, angle, scale } = stage.world.getPose(floor);
      const raise = (height) =>
        stage.world.setPose(floor, x + stage.vector(0, height).x, y + stage.vector(0, height).y, angle);
      const fall = () => stage.move(hero, 0, -3, { up });
      fall();
      const landed = stage.world.checkpoint();
      stage.world.configure(hero, { scale: 1.5 * scale });
      expect(fall()).toMatchObject({ y: expect.closeTo(34, 3), floor: { body: floor } });

      stage.world.rollback(landed);
      raise(11);
      expect(fall()).toMatchObject({ y: expect.closeTo(39, 3), onFloor: true, squeezed: false });
      raise(24);
      expect(fall()).toMatchObject({ y: expect.closeTo(36, 3), onFloor: false });

      // Under a ceiling it can't be lifted, and walks on as deep as it is.
      stage.world.rollback(landed);
      stage.wall(-50, 42, 100, 50);
      raise(5);
      for (const x of [37, 43, 49]) {
        expect(stage.move(hero, 6, -3, { up }).onFloor).toBe(true);
        nearAll(stage.pose(hero), { x, y: 28 }, stage.tolerance);
      }
    });

    test.each(Object.keys(ONE_WAY_FLOORS))("is not lifted by a one-way floor (%s) that it has left", (kind) => {
      const stage = newStage();
      const floor = ONE_WAY_FLOORS[kind](stage);
      stage.wall(0, -40, 64, -20);
      const hero = stage.add(shape, { x: 31, y: 30 });
      expect(stage.move(hero, 0, -3, { up }).floor.body).toBe(floor);
      stage.move(hero, 0, -2, { dropThrough: true });
      near(stage.move(hero, 0, -2, { up }).y, 24, stage.tolerance);
      stage.move(hero, 0, -50, { up });
      near(stage.move(hero, 0, 34, { up }).y, 26, stage.tolerance);
      expect(stage.move(hero, 0, -1, { up })).toMatchObject({ y: expect.closeTo(25, 3), onFloor: false });
    });
  });

  test("riders that overlap are each carried as they would be alone", () => {
    const random = seededRandom(8);
    const shapes = [box(8, 10), capsule(0, -2, 0, 2, 3), circle(5), box(30, 10)];
    const riders = Array.from({ length: 10 }, (_, i) => [shapes[i % 4], { x: random(-3, 3), y: 5 }]);
    const poses = Array.from({ length: 10 }, (_, i) => ({
      x: random(-8, 8),
      y: random(-8, 8),
      angle: i < 5 ? 0 : random(-0.05, 0.05),
    }));
    const ride = (options) => {
      const stage = newStage();
      const lift = stage.add(rect(-60, -8, 120, 8), { static: true });
      const ids = riders.map(([shape, pose]) => stage.add(shape, { ...pose, ...options }));
      return poses.flatMap((pose) => {
        expect(stage.movePlatform(lift, pose, { up })).toEqual({ carried: ids, pushed: [], crushed: [] });
        return ids.map((id) => stage.pose(id));
      });
    };
    const alone = ride({ group: 1 });
    for (const [i, pose] of ride({}).entries()) nearAll(pose, alone[i], 1e-3);
  });

  test("a stack that overlaps a little rides together, and a jumper in a rider does not", () => {
    const stage = newStage();
    const lift = stage.wall(-60, -8, 60, 0);
    const stack = [4, 11.9].map((y) => stage.add(box(8, 8), { y }));
    const rider = stage.add(box(20, 8), { x: 30, y: 4 });
    stage.add(box(20, 8), { x: 30, y: 8 });
    expect(stage.movePlatform(lift, { x: 3 }, { up })).toEqual({ carried: [...stack, rider], pushed: [], crushed: [] });
  });

  test.each([2, 4, 8])("a character pushes a crate back from a kerb of %s, and steps up", (kerb) => {
    for (const isJammed of [false, true]) {
      const stage = newStage();
      stage.wall(-200, -20, 400, 0);
      stage.wall(100, 0, 400, kerb);
      if (isJammed) stage.wall(128, kerb, 140, 60);
      const crate = stage.add(box(28, 28), { x: 114, y: kerb + 14, layer: 2 });
      const hero = stage.add(capsule(0, -8, 0, 8, 10), { y: 18 });
      for (let frame = 0; frame < 60; frame++) stage.move(hero, 3.5, -0.5, { up, snap: 6, stepHeight: 9, push: 2 });
      near(stage.pose(hero).x, isJammed ? 90 : 208, isJammed ? 1e-3 : 3);
      near(stage.pose(crate).x, stage.pose(hero).x + 24, 1e-3);
      expect(stage.world.detect().count).toBe(0);
    }
  });

  test("a character that lands on the corner of a crate on a slope moves it no further than its own step", () => {
    let pushes = 0;
    for (let x = -17.9; x < -14; x += 0.2) {
      const stage = newStage();
      stage.add(polygon([-200, -120, 200, 120, 200, -120]), { static: true });
      const crate = stage.add(box(20, 20), { y: 16, layer: 2 });
      const hero = stage.add(capsule(0, -8, 0, 8, 8), { x, y: 50 });
      for (let frame = 0; frame < 8; frame++) {
        const before = stage.pose(crate);
        pushes += stage.move(hero, 1, -6, { up, push: 2 }).pushed.length;
        const { x, y } = stage.pose(crate);
        expect(Math.hypot(x - before.x, y - before.y)).toBeLessThan(1.001 * Math.hypot(1, 6));
      }
    }
    expect(pushes).toBeGreaterThan(15);
  });
});

describe.each(BACKENDS)("on %s", (backend) => {
  test("a body that takes the id of a floor is not remembered", () => {
    const world = new World({ backend });
    const floor = world.add(rect(-50, -4, 100, 4), { static: true, oneWay: up });
    const hero = world.add(HEROES.box, { y: 12 });
    world.move(hero, 0, -1, { up });
    world.remove(floor);
    world.add(rect(-50, 0, 100, 4), { id: floor, static: true, oneWay: up });
    expect(world.move(hero, 0, -1, { up }).y).toBe(11);
  });

  test("a pose that has been through a Float32Array keeps its floor, and a dry run changes none", () => {
    const world = new World({ backend });
    const floor = world.add(rect(0, -4, 1000, 4), { y: 0.1, static: true, oneWay: up });
    const hero = world.add(HEROES.box, { x: 700.1, y: 13 });
    world.move(hero, 0, -1, { up });
    const poses = { x: new Float32Array(2), y: new Float32Array(2) };
    world.getPoses(poses);
    world.setPoses(poses);
    world.move(hero, 0, 50, { up, dryRun: true });
    world.setPose(floor, 0, 3);
    near(world.move(hero, 0, -1, { up }).y, 15);
  });
});
