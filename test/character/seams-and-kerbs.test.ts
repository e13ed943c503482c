// Characters and one-way bodies where pieces meet: seams, the feet of ramps, kerbs, and round rocks.

import { box, capsule, chain, circle, compound, polygon, rect, segment } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, near, nearAll, worldOf } from "../support/checks";
import { seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

const up = { x: 0, y: 1 };

describe.each(STAGES)("footing, %s", (_, newStage) => {
  /** A floor at y = 0 up to x = 0, and then a 45° hill up to (32, 32), all of separate 16 × 16 cells. */
  function hill() {
    const stage = newStage();
    for (const [x, y] of [
      [-16, -16],
      [0, -16],
      [16, 0],
      [32, 16],
    ])
      stage.wall(x, y, x + 16, y + 16);
    for (const at of [0, 16]) stage.add(polygon([0, 0, 16, 0, 16, 16]), { x: at, y: at, static: true });
    return stage;
  }

  test("a round foot walks on over a seam in the steepest floor", () => {
    const stage = hill();
    const id = stage.ball(0, 0, 4);
    for (const seam of [16, 32]) {
      for (const short of [0, 1e-5, 3e-4, 1e-3, 1e-2]) {
        const [x, y] = [seam - short - 4 * Math.SQRT1_2, seam - short + 4 * Math.SQRT1_2];
        stage.put(id, { x, y });
        const moved = stage.move(id, 1, -0.5, { up });
        near(moved.x, x + 1, 1e-3);
        expect(moved.onWall).toBe(false);
      }
    }
  });

  test("a box meets the foot of a slope as the slope, never as a wall", () => {
    const stage = hill();
    const start = { x: -6, y: 8 };
    const slope = { normalX: -Math.SQRT1_2, normalY: Math.SQRT1_2 };
    nearAll(stage.sweep(box(8, 16), start, 3, 0), slope);
    const id = stage.add(box(8, 16), start);
    const moved = stage.move(id, 3, -0.5, { up });
    nearAll(moved, { x: -3, y: 9 }, 1e-3);
    expect(moved.onWall).toBe(false);
    stage.put(id, { x: -4, y: 8 });
    expect(stage.move(id, 1, -2, { up }).onWall).toBe(false);
    stage.put(id, start);
    nearAll(stage.move(id, 3, 0, { response: "bounce" }), { nextDx: 0, nextDy: 3 });
  });

  test.each([1, 2, 4, 7])("a box walks up a one-way ramp at %d a frame", (speed) => {
    const stage = newStage();
    stage.add(chain([0, 0, 16, 0, 96, 40]), { static: true, oneWay: up });
    near(stage.sweep(box(8, 16), { x: 10, y: 8 }, 20, 0).distance, 2, 1e-3);
    const id = stage.add(box(8, 16), { x: 10, y: 8 });
    for (let frame = 1; frame <= 8; frame++) {
      const x = 10 + speed * frame;
      nearAll(stage.move(id, speed, -1, { up }), { x, y: 8 + Math.max(x - 12, 0) / 2 }, 1e-3);
    }
  });

  test.each([0, 0.5])("a turn that starts %d above a one-way ledge lifts the body", (gap) => {
    for (const angle of [0.001, 0.4, -1]) {
      const stage = newStage();
      stage.wall(-50, -2, 50, 0, { oneWay: up });
      const id = stage.add(box(10, 2), { y: 1 + gap });
      const rest = 5 * Math.abs(Math.sin(angle)) + Math.cos(angle);
      nearAll(stage.turn(id, angle), { x: 0, y: Math.max(rest, 1 + gap), angle }, 1e-3);
      near(stage.move(id, 0, -10).y, rest, 1e-3);
    }
  });

  test.each([
    ["an outline", polygon([-4, -8, 4, -8, 2, 0, 4, 8, -4, 8, -2, 0])],
    ["a compound", compound([rect(-4, -8, 8, 8), rect(-4, 0, 8, 8)])],
  ])("%s lands on a one-way ledge only once all of it is above", (_, shape) => {
    const stage = newStage();
    stage.wall(-50, -4, 50, 0, { oneWay: up });
    const id = stage.add(shape, { y: -20 });
    stage.move(id, 0, 22, { up });
    near(stage.move(id, 0, -20, { up }).y, -18, 1e-3);
    stage.move(id, 0, 30, { up });
    near(stage.move(id, 0, -20, { up }).y, 8, 1e-3);
  });

  test("a mover of stacked pieces falls through a thin ledge that it has not cleared", () => {
    const stage = newStage();
    stage.add(segment(-50, 0, 50, 0), { static: true, oneWay: up });
    const id = stage.add(compound([rect(-4, -8, 8, 8), rect(-4, 0, 8, 8)]), { y: 2 });
    near(stage.move(id, 0, -20, { up }).y, -18, 1e-3);
  });

  test("a running round foot drops through a ledge of many pieces, and is held by its end", () => {
    const stage = newStage();
    for (let x = 0; x < 96; x += 16) stage.wall(x, -4, x + 16, 0, { oneWay: up });
    const id = stage.ball(0, 0, 8);
    for (let x = 8; x < 24; x += 1.5) {
      stage.put(id, { x, y: 8 });
      for (let frame = 1; frame <= 12; frame++)
        expect(stage.move(id, 2, -0.25 * frame, { up, dropThrough: frame === 1 }).hits).toEqual([]);
    }
    stage.put(id, { x: 99, y: 20 });
    near(stage.move(id, 0, -30, { up }).y, Math.sqrt(8 ** 2 - 3 ** 2), 1e-3);
  });

  test("a turn on a crest of one-way ground goes as on solid ground", () => {
    const [solid, oneWay] = [undefined, up].map((oneWay) => {
      const stage = newStage();
      stage.add(chain([-16, -8, 0, 0, 16, 6]), { static: true, oneWay });
      const id = stage.add(box(8, 16), { x: -3, y: 20, angle: -0.25 });
      expect(stage.move(id, 0, -30, { up }).onFloor).toBe(true);
      return stage.turn(id, 0.2);
    });
    nearAll(oneWay, { x: solid.x, y: solid.y, angle: -0.05 }, 1e-3);
  });

  test("a move that ends between a slope and a block says what stopped it", () => {
    const stage = hill();
    stage.wall(0, 16, 16, 32);
    const moved = stage.move(stage.add(box(8, 16), { x: -6, y: 8 }), 4, -0.5, { up });
    nearAll(moved, { x: -4, y: 8 }, 1e-3);
    expect(moved.onWall || moved.onCeiling).toBe(true);
  });

  test("snap holds down only a character that starts on the floor and does not jump", () => {
    const stage = newStage();
    stage.wall(-50, -16, 0, 0);
    stage.wall(0, -16, 50, -2);
    const id = stage.add(box(2, 2));
    for (const [from, rise, y, onFloor] of [
      [1, -0.25, -1, true],
      [1.5, -0.25, 1.25, false],
      [1, 0.5, 1.5, false],
    ]) {
      stage.put(id, { x: -1, y: from });
      const moved = stage.move(id, 4, rise, { up, snap: 5 });
      nearAll(moved, { x: 3, y }, 1e-3);
      expect(moved.onFloor).toBe(onFloor);
    }
  });

  test("a one-way mover is stopped only by what its solid side meets", () => {
    for (const [dx, dy, x, y] of [
      [0, 20, 0, 4],
      [0, -20, 0, -20],
      [20, 0, 20, 0],
    ]) {
      const stage = newStage();
      for (const at of [{ y: 6 }, { y: -6 }, { x: 9 }]) stage.add(box(2, 2), { ...at, static: true });
      nearAll(stage.move(stage.add(box(8, 2), { oneWay: up }), dx, dy), { x, y }, 1e-3);
    }
  });

  test("a character stays on the floor over a crest, wherever a step ends", () => {
    for (const speed of [12, 6, 7.3]) {
      for (const x of [82, 81.99, 82.01, 70]) {
        const stage = newStage();
        stage.add(polygon([-300, 0, 0, 0, 100, 50, 300, 50, 300, -50, -300, -50]), { static: true });
        const id = stage.add(box(12, 24), { x, y: 15 + x / 2 });
        let rise = 0;
        for (let frame = 1; frame <= 5; frame++) {
          const moved = stage.move(id, speed, rise - 0.5, { up, snap: 32 });
          nearAll(moved, { x: x + speed * frame, y: Math.min(15 + moved.x / 2, 62) }, 1e-3);
          expect(moved.onFloor).toBe(true);
          rise = moved.nextDy;
        }
      }
    }
  });

  test("walls that together hold a character up are a floor, and one alone is not", () => {
    for (const [points, isHeld] of [
      [[-50, 60, 0, 0, 50, 60], true],
      [[-10, 60, -10, -12, 50, 60], true],
      [[-50, -60, 0, 0, 50, 60], false],
    ]) {
      for (const shape of [box(12, 24), circle(6)]) {
        const stage = newStage();
        stage.add(chain(points), { static: true });
        const id = stage.add(shape, { y: 40 });
        const landed = stage.move(id, 0, -60, { up });
        expect([landed.onFloor, stage.move(id, 0, -0.5, { up }).onFloor]).toEqual([isHeld, isHeld]);
        if (isHeld) nearAll(stage.move(id, 0, 5, { up, snap: 9 }), { y: landed.y + 5 }, 1e-3);
      }
    }
  });

  test.each([0.3, 2, 9])("at %d a frame, a large ball takes stairs whose risers are within its step", (speed) => {
    const climbed = (radius, stepHeight, steps) => {
      const stage = newStage();
      stage.wall(-99, -9, 900, 0);
      for (const [x, y] of steps) stage.wall(x, 0, 900, y);
      const id = stage.ball(-40, radius, radius);
      for (let frame = 0; frame < 60 + 90 / speed; frame++) stage.move(id, speed, -0.5, { up, stepHeight });
      return stage.pose(id).y - radius;
    };
    const stairs = Array.from({ length: 8 }, (_, i) => [4 * i, 4 * i + 4]);
    near(climbed(12, 4.5, stairs), 32, 1e-3);
    near(climbed(30, 4, stairs), 32, 1e-3);
    near(climbed(12, 3.9, stairs), 0, 1e-3);
    // A low step that stands on a high one.
    near(
      climbed(
        12,
        4.5,
        stairs.slice(1).map(([x, y]) => [x / 2, y]),
      ),
      0,
      1e-3,
    );
  });

  test("a round foot can jump from a kerb's corner", () => {
    const stage = newStage();
    stage.wall(-50, -16, 50, 0);
    stage.wall(0, 0, 50, 4);
    const id = stage.add(capsule(0, -4, 0, 4, 4), { x: -7, y: 8 });
    const perched = stage.move(id, 4, -0.5, { up, stepHeight: 5 });
    const jumped = stage.move(id, 4, 4, { up, stepHeight: 5 });
    expect([perched.onFloor, jumped.onFloor]).toEqual([true, false]);
    near(jumped.y, perched.y + 4, 1e-3);
  });

  test("a ball leaves a round rock on the ground by the nearest way", () => {
    for (const [rockY, x, y] of [
      [8, 1, 3],
      [8, -0.1, 4],
      [0, 0.01, -1],
      [0, 5, 2],
      [-3, -6, 1],
    ]) {
      const stage = newStage();
      stage.wall(-500, -60, 500, 0);
      stage.ball(0, rockY, 8, { static: true });
      const moved = stage.move(stage.ball(x, y, 4), 0, 0);
      // The free places nearby are the arc over the rock, down to where it meets the ground.
      let least = Number.POSITIVE_INFINITY;
      const lowest = Math.asin((4 - rockY) / 12);
      for (let i = 0; i <= 2000; i++) {
        const angle = lowest + (i / 2000) * (Math.PI - 2 * lowest);
        least = Math.min(least, Math.hypot(12 * Math.cos(angle) - x, rockY + 12 * Math.sin(angle) - y));
      }
      // Where both sides are nearly as good, either may win.
      near(Math.hypot(moved.x - x, moved.y - y), least, Math.abs(x) < 0.5 ? 0.25 : 0.01);
      expect(stage.world.detect().count).toBe(0);
    }
  });

  test.each([0.5, 3, 8, 30])("at %d a frame, a character takes a kerb before a ramp, and stairs", (speed) => {
    const ramp = [polygon([10, 0, 10, 4, 110, 54, 110, 0])];
    const stairs = Array.from({ length: 20 }, (_, i) => rect(10 + 4 * i, 0, 4, 4 + 4 * i));
    for (const shapes of [ramp, stairs]) {
      for (const shape of [box(8, 16), capsule(0, -4, 0, 4, 4)]) {
        const stage = newStage();
        for (const solid of [rect(-50, -16, 400, 16), ...shapes]) stage.add(solid, { static: true });
        const id = stage.add(shape, { x: 6, y: 8 });
        for (let frame = 0; frame < 20 + 40 / speed && stage.pose(id).x < 30; frame++)
          stage.move(id, speed, -0.5, { up, stepHeight: 5 });
        expect(stage.pose(id).x).toBeGreaterThanOrEqual(30);
      }
    }
  });
});

test.each(BACKENDS)("snap holds a character whose pose passes through a Float32Array, on %s", (backend) => {
  const random = seededRandom(3);
  for (const shape of [box(8, 16), circle(4)]) {
    const world = worldOf([{ shape: polygon([0, 500, 1000, 0, 0, 0]), static: true }], { backend });
    const id = world.add(shape, { x: 200, y: 500 });
    const columns = { x: new Float32Array(2), y: new Float32Array(2) };
    world.move(id, 0, -500, { up });
    for (let frame = 0; frame < 200; frame++) {
      world.getPoses(columns);
      world.setPoses(columns);
      expect(world.move(id, random(2, 3), -0.5, { up, snap: 6 }).onFloor).toBe(true);
    }
  }
});
