// What `step` promises of a few bodies, for every kind of shape.

import fc from "fast-check";
import { box, capsule, chain, circle, point, polygon, segment } from "graze2d";
import { describe, expect, test } from "vitest";
import { fewerRuns, near, nearAll } from "../support/checks";
import { CROWD_SHAPES, depthBetween, SHAPE_NAMES, toward } from "../support/crowds";
import { pick, randoms, seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

const IMMOVABLE = Number.POSITIVE_INFINITY;
const ROOM = ["111111111", "100000001", "100001001", "100001101", "110000001", "100120101", "111111111"];
const SLOPE = { 2: { shape: polygon([0, 0, 16, 0, 0, 16]) } };

const anyKind = (random) => CROWD_SHAPES[pick(random, SHAPE_NAMES)];
const anyAngle = (random) => pick(random, [0, 0, random(-3, 3)]);
const shifted = (pose, [dx, dy], share = 1) => ({ ...pose, x: pose.x + share * dx, y: pose.y + share * dy });

/** The greatest depth of two bodies along their steps, from samples that are at most a unit apart near each other. */
function deepestOnTheWay([a, b], [stepA, stepB]) {
  const length = Math.hypot(stepA[0] - stepB[0], stepA[1] - stepB[1]);
  let deepest = Number.NEGATIVE_INFINITY;
  for (let share = 0; ; ) {
    const depth = depthBetween(a.kind, shifted(a, stepA, share), b.kind, shifted(b, stepB, share));
    deepest = Math.max(deepest, depth);
    if (share === 1) return deepest;
    share = Math.min(share + Math.max(-depth, 0.25) / length, 1);
  }
}

describe.each(STAGES)("step, %s", (_, newStage) => {
  test("a body that meets nothing takes exactly its step, and so do a sensor and a ghost", () => {
    const stage = newStage();
    stage.wall(-50, 100, 900, 110);
    const ids = SHAPE_NAMES.flatMap((name, i) => [
      stage.add(CROWD_SHAPES[name].shape, { x: 100 * i, y: 90 }),
      stage.add(CROWD_SHAPES[name].shape, { x: 100 * i + 1, y: 91, sensor: true }),
      stage.add(CROWD_SHAPES[name].shape, { x: 100 * i + 2, y: 92, solidTo: 0 }),
    ]);
    const steps = stage.steps(Object.fromEntries(ids.map((id, i) => [id, [0.1 * i + 0.3, i % 3 ? 37.3 : 0.7]])));
    const wanted = structuredClone(steps);
    const starts = ids.map((id) => stage.world.getPose(id));
    expect(stage.world.step(steps).count).toBe(0);
    expect(steps).toEqual(wanted);
    expect(ids.map((id) => stage.world.getPose(id))).toEqual(
      ids.map((id, i) => shifted(starts[i], [steps.dx[id], steps.dy[id]])),
    );
  });

  test("two bodies alone never pass through each other, and are not stopped if they would miss", () => {
    const seen = { hits: 0, misses: 0 };
    const property = fc.property(randoms, (random) => {
      const stage = newStage();
      const reach = pick(random, [3, 30, 600]);
      const start = { x: random(-1, 1) * reach, y: pick(random, [-1, 1]) * (20 + random(0, reach)) };
      const bodies = [{ x: 0, y: 0 }, start].map((at) => ({ ...at, kind: anyKind(random), angle: anyAngle(random) }));
      const masses = bodies.map(() => pick(random, [1, 1, 3, IMMOVABLE]));
      bodies.forEach(({ kind, ...pose }, id) => void stage.add(kind.shape, { ...pose, mass: masses[id] }));
      const aim = toward(start, random(-18, 18), random(-18, 18), random(0.5, 2) * Math.hypot(start.x, start.y));
      const stepA = pick(random, [[0, 0], aim.map((value) => -value / 2), [random(-reach, reach), random(-9, 9)]]);
      const steps = [stepA, [stepA[0] + aim[0], stepA[1] + aim[1]]];
      const deepest = deepestOnTheWay(bodies, steps);
      const { made, touches } = stage.step(steps);
      const ends = bodies.map((body, id) => ({ ...body, ...stage.pose(id) }));
      for (const id of [0, 1]) nearAll(ends[id], { x: bodies[id].x + made[id][0], y: bodies[id].y + made[id][1] });
      if (deepest < -0.2) {
        seen.misses++;
        expect(touches).toEqual([]);
        for (const id of [0, 1]) nearAll(made[id], steps[id]);
      } else if (deepest > 0.01) {
        seen.hits++;
        expect(touches.length).toBeGreaterThan(0);
        expect(depthBetween(ends[0].kind, ends[0], ends[1].kind, ends[1])).toBeLessThan(2 * stage.tolerance);
        // Round a concave shape, the way is not straight.
        if (bodies.every(({ kind }) => kind.pieces.length === 1))
          expect(deepestOnTheWay(bodies, made)).toBeLessThan(2 * stage.tolerance);
        if (masses.every(Number.isFinite)) {
          for (const axis of [0, 1])
            near(masses[0] * (made[0][axis] - steps[0][axis]) + masses[1] * (made[1][axis] - steps[1][axis]), 0, 1e-5);
        } else if (masses.some(Number.isFinite)) {
          nearAll(made[masses.indexOf(IMMOVABLE)], steps[masses.indexOf(IMMOVABLE)]);
        }
      }
    });
    fc.assert(property);
    expect(Math.min(seen.hits, seen.misses)).toBeGreaterThan(fc.readConfigureGlobal().numRuns / 10);
  });

  test.each([
    ["a cup", polygon([-20, -20, 0, -20, 0, -16, -16, -16, -16, 16, 0, 16, 0, 20, -20, 20]), circle(2)],
    ["a funnel", chain([0, -30, -16, 0, 0, 30]), box(3, 3)],
    ["a segment", segment(-16, -900, -16, 900), point()],
  ])("a body stays in front of %s that it flies into", (_name, shape, shot) => {
    for (const speed of [30, 5000]) {
      for (const slant of [0, 0.1, -0.4]) {
        const stage = newStage();
        stage.add(shape);
        stage.add(shot, { x: 5 });
        for (let frame = 0; frame < 3; frame++) {
          stage.step({ 1: [-speed, Math.min(speed, 100) * slant] });
          expect(stage.pose(1).x - stage.pose(0).x).toBeGreaterThan(-16);
        }
      }
    }
  });

  test.each([
    [1, 1, [0, 0]],
    [3, 1, [2, 2]],
    [IMMOVABLE, 1, [4, 4]],
    [IMMOVABLE, IMMOVABLE, [0, 0]],
  ])("a mass of %s against one of %s decides who gives way", (massA, massB, expected) => {
    for (const name of ["circle", "box", "capsule"]) {
      const stage = newStage();
      const { shape } = CROWD_SHAPES[name];
      stage.add(shape, { mass: massA });
      stage.add(shape, { x: name === "capsule" ? 10 : 12, mass: massB });
      const { made, touches } = stage.step([
        [4, 0],
        [-4, 0],
      ]);
      nearAll([made[0][0], made[1][0]], expected);
      expect(touches).toMatchObject([{ a: 0, b: 1, depth: 0 }]);
      nearAll(touches[0], { normalX: 1, normalY: 0 });
    }
  });

  test("an immovable body that stands still is not pushed by another", () => {
    const stage = newStage();
    stage.ball(0, 0, 5, { mass: IMMOVABLE });
    stage.ball(15, 0, 5, { mass: IMMOVABLE });
    nearAll(stage.step([[100, 0]]).made.flat(), [5, 0, 0, 0]);
  });

  test.each([2, 6, 12])("%i immovable bodies that press along a wall don't sink into each other", (count) => {
    const stage = newStage();
    stage.wall(-2000, 30, 2000, 50);
    const ids = Array.from({ length: count }, (_, i) => stage.ball(26 * i, 3 - 11 * i, 12, { mass: IMMOVABLE }));
    const steps = Object.fromEntries(ids.map((id, i) => [id, i === 0 ? [-1, 0] : [-3, 3]]));
    for (let frame = 0; frame < 94; frame++) stage.step(steps);
    const places = ids.map((id) => stage.pose(id));
    const distances = places.flatMap((a, i) => places.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
    near(Math.min(...distances), 24, 1);
  });

  test("an immovable body backs out of another that it drives into, by no more than its step", () => {
    const stage = newStage();
    stage.ball(0, 0, 5, { mass: IMMOVABLE });
    stage.ball(4, 0, 5, { mass: IMMOVABLE });
    nearAll(stage.step([[1, 0]]).made.flat(), [-1, 0, 0, 0]);
  });

  test.each([
    ["along", [0, 1], [-1, 1]],
    ["barely into", [1e-9, 1], [-1, 1]],
    ["out of", [-1, 0], [-1, 0]],
  ])("an immovable body that walks %s one that it overlaps backs out by its step", (_, step, made) => {
    const stage = newStage();
    stage.ball(0, 0, 5, { mass: IMMOVABLE });
    stage.ball(4, 0, 5, { mass: IMMOVABLE });
    nearAll(stage.step([step]).made.flat(), [...made, 0, 0]);
  });

  test("a body alone among walls ends where move puts it, and touches what that hits", () => {
    let hitCount = 0;
    const property = fc.property(randoms, (random) => {
      const stage = newStage();
      stage.tiles(ROOM, SLOPE);
      stage.wall(20, 40, 60, 42, { oneWay: { x: 0, y: -1 } });
      stage.add(box(20, 3), { x: 110, y: 25, angle: 0.5, static: true });
      const id = stage.add(anyKind(random).shape, { x: 40, y: 28, angle: anyAngle(random) });
      for (let frame = 0; frame < 30; frame++) {
        const reach = pick(random, [1, 5, 5, 600]);
        const step = [random(-reach, reach), pick(random, [0, random(-reach, reach)])];
        const move = stage.move(id, ...step, { dryRun: true });
        const { touches } = stage.step({ [id]: step });
        // At a graze, a hair's breadth across the way decides the place of the touch along it.
        nearAll(stage.pose(id), { x: move.x, y: move.y }, 5 * Math.sqrt(stage.tolerance));
        const walls = new Set([...move.hits, ...move.overlaps].map(({ body }) => body));
        expect(touches.length > 0).toBe(walls.size > 0);
        for (const { a, b } of touches) expect([walls.has(a), b]).toEqual([true, id]);
        hitCount += touches.length;
      }
    });
    fc.assert(property, fewerRuns(5));
    expect(hitCount).toBeGreaterThan(fc.readConfigureGlobal().numRuns);
  });

  test.each([
    ["plain", {}, {}],
    ["sensors", { sensor: true }, {}],
    ["without a mask", { mask: 0 }, {}],
    ["solid to some", { solidTo: 1 }, { layer: 3 }],
    ["on a layer that some pass", { layer: 2 }, { mask: 1 }],
  ])("many bodies that meet only walls, some of them %s, each end where move puts them", (_kind, ofSome, ofThird) => {
    const random = seededRandom(7);
    const stage = newStage();
    const shapes = [circle(2), circle(5), box(6, 4), capsule(0, -2, 0, 2, 3), circle(12)];
    stage.tiles(ROOM, SLOPE);
    stage.tiles(["000000000", "000000000", "001000000", "000200000"], { 2: { layer: 2 } }, ofSome);
    stage.add(box(14, 3), { x: 110, y: 25, angle: 0.5, static: true });
    stage.wall(20, 50, 28, 58, ofSome);
    const ids = Array.from({ length: 100 }, (_, i) =>
      stage.add(shapes[i % 5], { x: random(50, 66), y: 30, ...(i % 3 ? {} : ofThird), group: 1 }),
    );
    const headings = ids.map(() => random(0, 7));
    let [hitCount, otherParts] = [0, 0];
    for (let frame = 0; frame < 80; frame++) {
      for (const i of ids.keys()) headings[i] += random(-0.3, 0.3);
      const steps = Object.fromEntries(
        ids.map((id, i) => [id, [2 * Math.cos(headings[i]), 2 * Math.sin(headings[i])]]),
      );
      const moves = ids.map((id) => stage.move(id, ...steps[id], { dryRun: true }));
      const { touches } = stage.step(steps);
      for (const [i, { x, y, hits, overlaps }] of moves.entries()) {
        nearAll(stage.pose(ids[i]), { x, y }, 5 * Math.sqrt(stage.tolerance));
        const own = touches.filter(({ b }) => b === ids[i]);
        if (overlaps.length > 0 || hits.length > 1) continue;
        expect(own.map(({ a }) => a)).toEqual(hits.map(({ body }) => body));
        if (hits.length === 0) continue;
        nearAll(own[0], { normalX: hits[0].normalX, normalY: hits[0].normalY }, 0.01);
        hitCount++;
        otherParts += +(own[0].partA !== hits[0].part);
      }
    }
    expect(hitCount).toBeGreaterThan(1500);
    // A touch names the tile beside the start of the step, and a hit that beside the impact.
    expect(otherParts / hitCount).toBeLessThan(0.02);
  });

  test.each([
    [{}, 3],
    [{ sensor: true }, 4],
    [{ mask: 0 }, 4],
    [{ layer: 0 }, 4],
    [{ solidTo: 0 }, 4],
  ])("a row of bodies that each face a wall or a tile with %j end at y = %i", (options, y) => {
    const stage = newStage();
    stage.tiles(["00000000", "11111111"], {}, options);
    for (let i = 8; i < 60; i++) stage.wall(16 * i + 4, 16, 16 * i + 12, 32, options);
    const ids = Array.from({ length: 30 }, (_, i) => stage.ball(32 * i + 8, 2, 13));
    stage.step(Object.fromEntries(ids.map((id) => [id, [0, 2]])));
    for (const id of ids) near(stage.pose(id).y, y, stage.tolerance);
  });

  test("the normal of a touch that leaves no overlap leads from a to b where they met", () => {
    const stage = newStage();
    const [slow, standing] = [stage.ball(0, 0, 5), stage.ball(6.3, 8.4, 5)];
    const [fast, grazed] = [stage.ball(0, 100, 1), stage.ball(50, 104.8, 7, { mass: 1e9 })];
    const [slowTouch, fastTouch] = stage.step({ [slow]: [0.6, 0.8], [fast]: [200, 0] }).touches;
    nearAll(slowTouch, { a: slow, b: standing, normalX: 0.6, normalY: 0.8, depth: 0 }, 1e-5);
    nearAll(fastTouch, { a: fast, b: grazed, normalX: 0.8, normalY: 0.6, depth: 0 }, 1e-5);
  });

  test.each(SHAPE_NAMES.slice(0, 5))("a %s that is pushed along a floor catches on no seam", (name) => {
    const stage = newStage();
    for (let i = -2; i < 30; i++) stage.wall(7 * i, 0, 7 * i + 7, 9);
    const id = stage.add(CROWD_SHAPES[name].shape, { y: -9 });
    const blade = stage.add(box(4, 40), { x: -12, y: -20.5, mass: 1e9 });
    for (let frame = 0; frame < 150; frame++) {
      stage.step({ [id]: [0, 1], [blade]: [1, 0] });
      expect(Math.max(0, ...stage.world.detect().depth) / stage.scale).toBeLessThan(0.01);
    }
    near(stage.pose(blade).x, 138, 1e-3);
  });

  test("a wall stops a body before that can block one on its other side", () => {
    const stage = newStage();
    stage.ball(0, 0, 2);
    stage.ball(100, 0, 2);
    stage.wall(10, -50, 11, 50);
    nearAll(
      stage
        .step([
          [100, 0],
          [-60, 0],
        ])
        .made.flat(),
      [8, 0, -60, 0],
    );
  });

  test("a one-way body blocks only with its solid side", () => {
    for (const [x, expected] of [
      [-20, 14],
      [20, -40],
    ]) {
      const stage = newStage();
      stage.add(box(4, 40), { mass: IMMOVABLE, oneWay: { x: -1, y: 0 } });
      stage.ball(x, 0, 4);
      near(stage.step({ 1: [-2 * x, 0] }).made[1][0], expected);
    }
  });

  test("a buried body is freed, and then takes its step", () => {
    const stage = newStage();
    stage.wall(-50, -10, 50, 50);
    stage.ball(0, 0, 4);
    const { made, touches } = stage.step({ 1: [3, 0] });
    nearAll(made[1], [3, -14]);
    expect(touches).toMatchObject([{ a: 0, b: 1, depth: 0 }]);
  });
});
