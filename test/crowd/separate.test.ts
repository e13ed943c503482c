import { box, capsule, circle } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, near, nearAll, refuses, worldOf } from "../support/checks";
import { CROWD_SHAPES } from "../support/crowds";
import { STAGES } from "../support/stage";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** 2,000 circles round a sealed pen, and a call that presses them on it for some frames. */
function siege(stage) {
  const ids = [];
  for (let i = 0; ids.length < 2000; i++) {
    const distance = Math.sqrt(145 ** 2 + 70 * i);
    ids.push(stage.ball(distance * Math.cos(i * 2.399963), distance * Math.sin(i * 2.399963), 8));
  }
  for (const corners of [
    [-100, -100, 100, -98],
    [-100, 98, 100, 100],
    [-100, -98, -98, 98],
    [98, -98, 100, 98],
  ])
    stage.wall(...corners);
  const [x, y] = [new Float64Array(2000), new Float64Array(2000)];
  return (frames, options) => {
    let before;
    for (let frame = 0; frame < frames; frame++) {
      stage.world.getPoses({ x, y });
      if (frame === frames - 1) before = ids.map((id) => stage.pose(id));
      for (const id of ids) {
        const pull = stage.scale / Math.hypot(x[id] - stage.offset, y[id] - stage.offset);
        x[id] -= (x[id] - stage.offset) * pull;
        y[id] -= (y[id] - stage.offset) * pull;
      }
      stage.world.setPoses({ x, y });
      stage.world.separate(options);
    }
    const poses = ids.map((id) => stage.pose(id));
    return {
      inside: poses.filter((pose) => Math.max(Math.abs(pose.x), Math.abs(pose.y)) < 100).length,
      motion: mean(poses.map((pose, id) => Math.hypot(pose.x - before[id].x, pose.y - before[id].y))),
      overlap: mean([...stage.world.detect().depth]) / stage.scale,
    };
  };
}

describe.each(STAGES)("separate, %s", (_, newStage) => {
  test("a crowd settles against a pen, and none gets in", () => {
    const press = siege(newStage());
    const settled = press(500);
    expect(settled.inside).toBe(0);
    expect(settled.motion).toBeLessThan(0.1);
    expect(settled.overlap).toBeLessThan(4);
    const firmer = press(40, { iterations: 12 });
    expect(firmer.inside).toBe(0);
    expect(firmer.overlap).toBeLessThan(0.8 * settled.overlap);
  });

  test("flush walls push once, and straight out", () => {
    for (const x of [10, 6]) {
      const stage = newStage();
      stage.wall(0, 0, 10, 10);
      stage.wall(10, 0, 20, 10);
      const id = stage.add(box(10, 10), { x, y: -3 });
      stage.world.separate();
      nearAll(stage.pose(id), { x, y: -5 });
    }
  });

  test("a lone pair ends fully apart, by mass", () => {
    for (const [mass, left, right] of [
      [1, -3, 13],
      [2, -2, 14],
      [Number.POSITIVE_INFINITY, 0, 16],
    ]) {
      const stage = newStage();
      const [a, b] = [stage.ball(0, 0, 8, { mass }), stage.ball(10, 0, 8)];
      stage.world.separate({ iterations: 1 });
      nearAll({ left: stage.pose(a).x, right: stage.pose(b).x }, { left, right });
    }
  });

  test.each([
    ["boxes", box(10, 10)],
    ["tall boxes", box(6, 16)],
    ["capsules", capsule(0, -4, 0, 4, 4)],
    ["concave shapes", CROWD_SHAPES.ell.shape],
  ])("%s on one spot spread into a blob", (_name, shape) => {
    const stage = newStage();
    const ids = Array.from({ length: 60 }, () => stage.add(shape));
    for (let frame = 0; frame < 250; frame++) stage.world.separate();
    const [width, height] = ["x", "y"].map((axis) => {
      const values = ids.map((id) => stage.pose(id)[axis]);
      return Math.max(...values) - Math.min(...values);
    });
    expect(Math.min(width, height)).toBeGreaterThan(0.3 * Math.max(width, height));
    expect(Math.max(0, ...stage.world.detect().depth) / stage.scale).toBeLessThan(0.2);
  });

  test("a pile stays on a one-way ledge, and a body from below still passes", () => {
    const stage = newStage();
    const up = { x: 0, y: -1 };
    stage.wall(-99, 0, 99, 4, { oneWay: up });
    const pile = Array.from({ length: 12 }, (_, i) => stage.add(box(10, 10), { y: -5 - 12 * i }));
    const riser = stage.add(box(10, 10), { x: 60, y: 7 });
    const lift = stage.add(box(10, 10), { x: 60, y: 17, mass: Number.POSITIVE_INFINITY });
    const falls = Object.fromEntries(pile.map((id) => [id, [0, 1]]));
    for (let frame = 0; frame < 100; frame++) {
      stage.world.moveAll(stage.steps({ ...falls, [lift]: [0, -0.2] }), stage.options({ up }));
      stage.world.separate();
    }
    expect(Math.max(...pile.map((id) => stage.pose(id).y))).toBeLessThan(-5 + stage.tolerance);
    near(stage.pose(riser).y, -13, 1e-3);
  });

  test("circles with one centre part", () => {
    for (const count of [2, 30]) {
      const stage = newStage();
      for (let i = 0; i < count; i++) stage.ball(0, 0, 8);
      for (let frame = 0; frame < (count === 2 ? 1 : 60); frame++) stage.world.separate();
      expect(Math.max(0, ...stage.world.detect().depth) / stage.scale).toBeLessThan(0.01);
    }
  });
});

describe.each(BACKENDS)("separate on %s", (backend) => {
  const ball = circle(1);

  test("exchanges momentum, and rebounds from walls", () => {
    for (const [restitution, expected] of [
      [1, [-2, 2, 0, 3]],
      [0, [1, 1, 0, 0]],
    ]) {
      const world = worldOf(
        [
          { shape: ball },
          { shape: ball, x: 1.5, mass: 3 },
          { shape: box(2, 9), x: 50, static: true },
          { shape: ball, x: 51.5 },
        ],
        { backend },
      );
      const velocities = { x: [4, 0, 0, -3], y: [7, 0, 0, 5] };
      world.separate({ velocities, restitution });
      expect(velocities).toEqual({ x: expected, y: [7, 0, 0, 5] });
    }
  });

  test("bodies that are already parting keep their velocities", () => {
    const world = worldOf([{ shape: ball }, { shape: ball, x: 1.5 }], { backend });
    const velocities = { x: [1, 4], y: [2, 0] };
    world.separate({ velocities });
    expect([world.getPose(0).x, world.getPose(1).x, velocities]).toEqual([-0.25, 1.75, { x: [1, 4], y: [2, 0] }]);
  });

  test("presses a body through neither a one-way ledge nor a solid one", () => {
    for (const oneWay of [{ x: 0, y: 1 }, null]) {
      const world = worldOf(
        [
          { shape: ball, y: 1 },
          { shape: ball, y: 2.5, mass: Number.POSITIVE_INFINITY },
          { shape: box(9, 2), y: -1, static: true, oneWay },
        ],
        { backend },
      );
      world.separate();
      nearAll(world.getPose(0), { x: 0, y: 1 });
    }
  });

  test("leaves alone sensors, other layers and two immovable bodies, and never pushes through a wall", () => {
    const heavy = { shape: circle(20), mass: Number.POSITIVE_INFINITY };
    for (const pair of [
      [{ shape: ball, sensor: true }, { shape: ball }],
      [{ shape: ball, mask: 2 }, { shape: ball }],
      [heavy, heavy],
    ]) {
      const world = worldOf([{ ...pair[0] }, { ...pair[1], x: 1 }], { backend });
      world.separate();
      expect([world.getPose(0).x, world.getPose(1).x]).toEqual([0, 1]);
    }
    const world = worldOf(
      [
        { ...heavy, mask: 1 },
        { shape: ball, x: 2 },
        { shape: box(0.1, 99), x: 5, static: true, layer: 2 },
      ],
      { backend },
    );
    world.separate();
    near(world.getPose(1).x, 3.95);
  });

  test("spreads a heap whose pairs are far more than the limit on contacts", () => {
    const world = worldOf(
      Array.from({ length: 1500 }, () => ({ shape: ball })),
      { backend, maxContacts: 100_000 },
    );
    refuses(() => world.detect(), "LIMIT_EXCEEDED");
    for (let frame = 0; frame < 300; frame++) world.separate();
    expect(Math.max(...world.detect().depth)).toBeLessThan(0.5);
  });

  test("a failure changes nothing, and the last contacts stay", () => {
    const world = worldOf(
      [1, 1.9, 3.95, 6].map((x) => ({ shape: ball, x })),
      { backend, maxContacts: 1 },
    );
    const contacts = world.detect();
    refuses(() => world.separate(), "LIMIT_EXCEEDED", /separate/);
    refuses(
      () => world.separate({ velocities: { x: [0, 0, 0, 0], y: [0, 0, Number.NaN, 0] } }),
      "INVALID_ARGUMENT",
      /velocities.y of body 2/,
    );
    refuses(() => world.separate({ iterations: 0 }), "INVALID_ARGUMENT", /iterations/);
    expect(world.ids().map((id) => world.getPose(id).x)).toEqual([1, 1.9, 3.95, 6]);
    expect([...contacts]).toMatchObject([{ a: 0, b: 1 }]);
  });
});
