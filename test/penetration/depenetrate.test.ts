// Bodies that start in overlap. Here y is down.

import { box, capsule, chain, circle, compound, point, polygon, rect, segment, transformed } from "graze2d";
import { describe, expect, test } from "vitest";
import { near, nearAll } from "../support/checks";
import { seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

const up = { x: 0, y: -1 };
const HERO = box(12, 24);
const ELL = polygon([0, 0, 10, 0, 10, 3, 3, 3, 3, 10, 0, 10]);
const bodiesOf = (hits) => hits.map(({ body }) => body);

describe.each(STAGES)("getting free, %s", (_, newStage) => {
  /** Every call that frees a body, asked for no movement of its own. */
  const CALLS = {
    move: (stage, id) => stage.move(id, 0, 0),
    character: (stage, id) => stage.move(id, 0, 0, { up }),
    turn: (stage, id) => stage.turn(id, 0),
    moveAll: (stage, id) =>
      stage.world.moveAll({ dx: new Float64Array(id + 1), dy: new Float64Array(id + 1) }, { ids: [id] }),
    separate: (stage) => stage.world.separate(),
  };

  test.each(Object.keys(CALLS))("%s does not let a press put a body through a thin floor", (call) => {
    for (const depth of [0.5, 6, 11.9]) {
      const stage = newStage();
      stage.wall(-500, 0, 500, 4);
      stage.wall(-500, -224 + depth, 500, -24 + depth);
      const hero = stage.add(HERO, { y: -12 });
      CALLS[call](stage, hero);
      nearAll(stage.pose(hero), { x: 0, y: -12 }, 1e-3);
    }
  });

  test("a squeezed body says what it is in, and how deep", () => {
    const stage = newStage();
    stage.add(rect(-500, 0, 1000, 4), { static: true });
    const press = stage.add(rect(-500, -218, 1000, 200), { static: true });
    const hero = stage.add(HERO, { y: -12 });
    for (const moved of [stage.move(hero, 0, 0), stage.turn(hero, 0), stage.move(hero, 0, 3, { up })]) {
      expect([moved.squeezed, bodiesOf(moved.overlaps)]).toEqual([true, [press]]);
      nearAll(moved.overlaps[0], { x: 0, y: -18, normalX: 0, normalY: 1, distance: 6, fraction: 0 }, 1e-3);
    }
    const out = stage.move(hero, 600, 0);
    expect([out.squeezed, bodiesOf(out.overlaps)]).toEqual([false, [press]]);
    expect(stage.move(hero, 0, 0)).toMatchObject({ squeezed: false, overlaps: [] });
  });

  test("a crowd does not throw a body through the wall beside it", () => {
    const stage = newStage();
    stage.add(rect(10, -500, 16, 1000), { static: true });
    for (let x = 4; x >= -92; x -= 12) for (let y = -96; y <= 96; y += 12) stage.ball(x, y, 6);
    const moved = stage.move(stage.ball(0, 0, 10), -2, 0);
    expect([moved.x < 1e-3, moved.squeezed]).toEqual([true, true]);
    expect(Math.hypot(moved.x, moved.y)).toBeLessThan(2.01);
  });

  test("a point stays between a wall and a box that has come up to it", () => {
    for (const wall of [box(4, 200), segment(-2, -100, -2, 100)]) {
      const stage = newStage();
      stage.add(wall, { x: 52, static: true });
      const dot = stage.add(point());
      stage.move(dot, 100, 0);
      stage.move(stage.add(box(20, 20)), 100, 0);
      for (const step of [0, 5, 0, 1e6]) nearAll(stage.move(dot, step, 0), { x: 50, y: 0 }, 0.05);
      expect(stage.move(dot, 0, 0).squeezed).toBe(false);
    }
  });

  test.each([
    [1e8, undefined],
    [100, 0],
  ])("a point in the corner of a loop stays in after a step of %d, with tolerance %s", (length, tolerance) => {
    for (const rest of [20, 0.01]) {
      for (let angle = 0; angle < 6.2; angle += Math.PI / 8) {
        const stage = newStage({ tolerance });
        stage.add(chain([0, 0, 10, 0, 10, 10, 0, 10], { loop: true }), { static: true });
        const dot = stage.add(point(), { x: 5, y: 5 });
        for (const step of [20, rest, rest]) stage.move(dot, step, step);
        stage.move(dot, length * Math.cos(angle), length * Math.sin(angle));
        nearAll(stage.move(dot, 20, 20), { x: 10, y: 10 }, 1e-3);
      }
    }
  });

  test("a body is not sent round the end of what squeezes it", () => {
    for (const isStatic of [true, false]) {
      for (const [x, end] of [
        [3, 3],
        [39, 39],
        [41, 46],
      ]) {
        const stage = newStage();
        stage.wall(-500, 0, 500, 50);
        stage.add(rect(-40, -37, 80, 16), { static: isStatic });
        const moved = stage.move(stage.add(HERO, { x, y: -12 }), 0, 0.5, { up });
        nearAll(moved, { x: end, y: -12 }, 1e-3);
        expect([moved.squeezed, moved.onFloor]).toEqual([end === x, true]);
      }
    }
  });

  test("a piston that comes down on a body's middle never shoots it out sideways", () => {
    for (const shape of [HERO, capsule(0, -6, 0, 6, 6), transformed(ELL, { x: -5, y: -12, scaleY: 2.4 })]) {
      for (let depth = 1; depth < 8; depth++) {
        const stage = newStage();
        stage.wall(-500, 0, 500, 50);
        stage.wall(-40, -60, 40, depth - 24);
        nearAll(stage.move(stage.add(shape, { x: 36, y: -12 }), 0, 0.5, { up }), { x: 36, y: -12 }, 1e-3);
      }
    }
  });

  test("a squeezed body is stopped by a wall that it was clear of", () => {
    for (const isStatic of [true, false]) {
      const stage = newStage();
      stage.wall(-500, 0, 500, 40);
      stage.wall(-100, -32, 100, -16, { static: isStatic });
      const block = stage.wall(20, -40, 36, -18);
      const moved = stage.move(stage.add(HERO, { y: -12 }), 25, 0, { up });
      expect([moved.x, moved.hits.at(-1).body]).toEqual([expect.closeTo(14, 3), block]);
    }
  });

  test("a box between two others stays on the floor", () => {
    const stage = newStage();
    stage.wall(-500, 0, 500, 50);
    const [left, middle] = [-14, 0, 17].map((x) => stage.add(box(16, 16), { x, y: -8 }));
    const moved = stage.move(middle, 0, 1);
    nearAll(moved, { x: 0, y: -8 }, 1e-3);
    expect([moved.squeezed, bodiesOf(moved.overlaps)]).toEqual([true, [left]]);
  });

  test("a body that starts inside another lists it", () => {
    for (const isStatic of [true, false]) {
      const stage = newStage();
      const tank = stage.add(box(50, 25), { static: isStatic });
      const moved = stage.move(stage.ball(10, 3, 2), 60, 0, { response: "stop" });
      expect([bodiesOf(moved.overlaps), moved.squeezed]).toEqual([[tank], false]);
      nearAll(moved.overlaps[0], { x: 10, y: 12.5, normalY: 1, distance: 11.5 }, 1e-3);
      nearAll(moved, { x: 70, y: 14.5 }, 1e-3);
    }
  });

  test("sensors and one-way bodies are not among the overlaps", () => {
    const stage = newStage();
    stage.wall(-9, -9, 9, 9, { sensor: true });
    stage.wall(-9, -9, 9, 9, { oneWay: up });
    const map = stage.tiles(["21"], { 2: { oneWay: up } });
    const moved = stage.move(stage.ball(11, 8, 6), 0, 0);
    expect([bodiesOf(moved.overlaps), moved.squeezed]).toEqual([[map], false]);
    nearAll(moved.overlaps[0], { distance: 1, normalX: -1 }, 1e-3);
  });

  test("where overlaps conflict, the wall wins", () => {
    const stage = newStage();
    stage.wall(5, -500, 50, 500);
    stage.wall(-50, -500, -3, 500, { static: false });
    const moved = stage.move(stage.add(HERO), 0, 0);
    nearAll(moved, { x: -1, y: 0 }, 1e-3);
    expect([moved.squeezed, bodiesOf(moved.overlaps)]).toEqual([true, [0, 1]]);
  });

  test("a body leaves a thin wall on the side of its middle, though the other side is nearer", () => {
    const stage = newStage();
    stage.add(segment(4, -99, 4, 99), { static: true });
    // Its centroid is at x = 3.
    nearAll(stage.move(stage.add(polygon([0, -3, 9, 0, 0, 3])), 0, 0), { x: -5, y: 0 }, 1e-3);
    const hammer = compound([rect(0, -6, 3, 12), rect(3, -0.25, 20, 0.5)]);
    nearAll(stage.move(stage.add(hammer, { x: -1.5, y: 30 }), 0, 0), { x: -19, y: 30 }, 1e-3);
  });

  test("only a body whose middle is in a wall may leave it by the far side", () => {
    for (const [y, end] of [
      [-1, -1],
      [0, 0],
      [1, 16],
    ]) {
      const stage = newStage();
      stage.wall(-500, 0, 0, 4);
      stage.wall(0, 0, 500, 4);
      stage.wall(-500, -200, 500, -13);
      const hero = stage.add(HERO, { y });
      nearAll(stage.move(hero, 0, 0), { x: 0, y: end }, 1e-3);
      near(stage.move(hero, 0, 3).y, end === 16 ? 19 : end, 1e-3);
    }
  });

  test("a body that is buried in a cave leaves by the nearest way, however small the pocket", () => {
    const random = seededRandom(12);
    for (let run = 0; run < 4; run++) {
      const stage = newStage();
      const rows = Array.from({ length: 13 }, () => Array.from({ length: 13 }, () => +(random(0, 1) < 0.93)).join(""));
      stage.tiles(rows);
      const [x, y] = [random(90, 118), random(90, 118)];
      const moved = stage.move(stage.add(box(12, 12), { x, y }), 0, 0);
      // Its centre can be within 2 of an empty cell's, or 6 off the map.
      let least = Math.min(x, y, 208 - x, 208 - y) + 6;
      const isEmpty = (column, row) => rows[row]?.[column] === "0";
      for (let row = 0; row < 13; row++) {
        for (let column = 0; column < 13; column++) {
          if (!isEmpty(column, row)) continue;
          const [dx, dy] = [x - 16 * column - 8, y - 16 * row - 8];
          const gapX = Math.max(Math.abs(dx) - (isEmpty(column + Math.sign(dx), row) ? 8 : 2), 0);
          const gapY = Math.max(Math.abs(dy) - (isEmpty(column, row + Math.sign(dy)) ? 8 : 2), 0);
          least = Math.min(
            least,
            Math.hypot(gapX, Math.max(Math.abs(dy) - 2, 0)),
            Math.hypot(Math.max(Math.abs(dx) - 2, 0), gapY),
          );
        }
      }
      near(Math.hypot(moved.x - x, moved.y - y), least, 1e-3);
    }
  });

  test("a concave body is held by a pillar in its hollow, and is not buried in it", () => {
    const stage = newStage();
    stage.ball(0, 0, 5, { static: true });
    stage.wall(-99, 9, 99, 10);
    stage.wall(-99, -99, 99, -7.5);
    const ring = polygon([-8, -8, 8, -8, 8, 8, -8, 8], { holes: [[-5, -5, 5, -5, 5, 5, -5, 5]] });
    const moved = stage.move(stage.add(ring), 0, 0);
    nearAll(moved, { x: 0, y: 0 }, 1e-3);
    expect(moved.squeezed).toBe(true);
  });

  test("a concave body that is squeezed stays, whichever way its cuts run", () => {
    for (const [angle, y] of [
      [0, -10],
      [Math.PI / 2, -10],
      [Math.PI, 0],
      [-Math.PI / 2, 0],
    ]) {
      const stage = newStage();
      stage.wall(-99, -0.5, 99, 3);
      stage.wall(-30, -20, 30, -9.5);
      const moved = stage.move(stage.add(ELL, { angle, y }), 0, 0);
      nearAll(moved, { x: 0, y }, 1e-3);
      expect(moved.squeezed).toBe(true);
    }
  });

  test("with free: false a body is not displaced, goes no deeper, and can leave", () => {
    // The second is deeper than it is wide, and on a seam.
    for (const [x, y] of [
      [40, -9],
      [48, -4],
    ]) {
      const stage = newStage();
      const map = stage.tiles(["11111111", "11111111"]);
      const hero = stage.add(HERO, { x, y });
      const free = false;
      for (const moved of [
        stage.move(hero, 0, 0, { free }),
        stage.move(hero, 0, 5, { free }),
        stage.turn(hero, 0, { free }),
      ]) {
        nearAll(moved, { x, y }, 1e-3);
        expect([moved.squeezed, bodiesOf(moved.overlaps)]).toEqual([true, [map]]);
        near(moved.overlaps[0].distance, y + 12, 1e-3);
      }
      stage.world.moveAll({ dx: [0, 0], dy: [0, 0] }, { free });
      nearAll(stage.move(hero, 30, 5, { free }), { x: x + 30, y }, 1e-3);
      expect(stage.move(hero, 0, -9, { free }).squeezed).toBe(false);
    }
  });

  test("with free: false a body goes no deeper into a post that reaches past its middle", () => {
    const stage = newStage();
    stage.wall(-13, -2.5, -3, 7.5);
    const plank = stage.add(box(30, 2));
    nearAll(stage.move(plank, 0, 20, { free: false }), { x: 0, y: 0 }, 1e-3);
    nearAll(stage.move(plank, -20, 0, { free: false }), { x: 0, y: 0 }, 1e-3);
    nearAll(stage.move(plank, 0, -1, { free: false }), { x: 0, y: -1 }, 1e-3);
  });

  test("with free: false a turn goes only as far as fits in place", () => {
    const stage = newStage();
    stage.wall(-99, 5, 99, 9);
    const turned = stage.turn(stage.add(box(20, 2)), 1, { free: false });
    nearAll(turned, { x: 0, y: 0 }, 1e-6);
    near(10 * Math.sin(turned.angle) + Math.cos(turned.angle), 5, 1e-3);
  });

  test("a turn does not take a body into a wall as deep as another body is in it", () => {
    const stage = newStage();
    stage.wall(-99, 1.5, 99, 9);
    stage.ball(0, -2, 5, { static: false });
    stage.turn(stage.add(box(20, 2)), 0.2, { free: false });
    expect(stage.world.contactsOf(2).map(({ b }) => b)).toEqual([1]);
  });

  test("a turn does not swing a thin body across a thin wall", () => {
    const stage = newStage();
    stage.add(segment(50, 0.1, 200, 0.1), { static: true });
    stage.add(segment(50, -0.1, 200, -0.1), { static: true });
    const turned = stage.turn(stage.add(segment(99, 0, 101, 0)), 0.01);
    expect(Math.abs(turned.y + 100 * Math.sin(turned.angle))).toBeLessThan(0.1);
  });

  test("a tile map that is moved itself gets free of a body, and turns", () => {
    const stage = newStage();
    const map = stage.tiles(["1111", "1111"]);
    const ball = stage.ball(32, -4, 5);
    const from = stage.pose(map);
    const moved = stage.move(map, 0, 0);
    nearAll(moved, { x: from.x, y: 1 }, 1e-3);
    expect([moved.squeezed, bodiesOf(moved.overlaps)]).toEqual([false, [ball]]);
    near(stage.turn(map, 0.1).angle, 0.1);
    expect(stage.world.detect().count).toBe(0);
  });

  test("a turn that has moved a body says what pushed it", () => {
    const stage = newStage();
    stage.wall(1, 3, 3, 5);
    const turned = stage.turn(stage.add(box(10, 2)), 1.4);
    expect(turned.hits.length > 0).toBe(Math.hypot(turned.x, turned.y) > 1e-3);
  });

  test.each([
    ["a blade", rect(0, -2, 60, 4), circle(10)],
    ["a wire", segment(0, 0, 60, 0), circle(0.05)],
  ])("%s reports the sensors that it turns through, in order", (_, blade, target) => {
    const stage = newStage();
    const [late, early] = [1.3, 0.79, 1.9, -0.4].map((angle) =>
      stage.add(target, { x: 49.5 * Math.cos(angle), y: 49.5 * Math.sin(angle), sensor: true }),
    );
    stage.add(target, { x: 50, y: 50, sensor: true });
    expect(stage.turn(stage.add(blade), Math.PI / 2).sensors).toEqual([early, late]);
  });
});
