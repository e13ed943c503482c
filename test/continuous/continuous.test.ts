// Continuous collision detection: detectSwept, timeOfImpact and sweepAll.

import fc from "fast-check";
import { box, chain, circle, compound, point, polygon, segment, timeOfImpact, transformed, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, near, nearAll, refuses } from "../support/checks";
import { boxFigure, castByBisection, depthFunction, depthOf, pointFigure, posed } from "../support/oracle";
import { L_SHAPE } from "../support/outlines";
import { KIND_NAMES, KINDS, pick, randomBody, randoms, seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

const pairsOf = (rows) => [...rows].map(({ a, b }) => [a, b]);

/** Shapes of several pieces, each with convex figures that cover it exactly. */
const CONCAVE = [
  () => ({
    shape: transformed(polygon(L_SHAPE), { scaleX: 0.1, scaleY: 0.1 }),
    figures: [boxFigure(0, 0, 10, 2), boxFigure(0, 0, 2, 10)],
  }),
  () => ({
    shape: chain([-5, 0, 0, 3, 5, 0]),
    figures: [-5, 5].map((x) => ({ points: [pointFigure(x, 0).points[0], [0, 3]], radius: 0 })),
  }),
  (random) => {
    const children = [KINDS.capsule(random, 0.7), KINDS.polygon(random, 0.7)];
    return { shape: compound(children.map(({ shape }) => shape)), figures: children.map(({ figure }) => figure) };
  },
];

function addRandomBody(stage, random, { spread, speed, kinds = KIND_NAMES }) {
  const made =
    kinds.length > 1 && random(0, 1) < 0.2 ? pick(random, CONCAVE)(random) : KINDS[pick(random, kinds)](random, 1);
  const body = {
    x: random(-spread, spread),
    y: random(-spread, spread),
    angle: pick(random, [0, random(-3, 3)]),
    static: random(0, 1) < 0.15,
    sensor: random(0, 1) < 0.2,
    oneWay: random(0, 1) < 0.1 ? { x: 0, y: 1 } : undefined,
    layer: pick(random, [1, 1, 2, 4, 6]),
    mask: pick(random, [-1, -1, -1, 1, 6]),
  };
  const length = body.static ? 0 : pick(random, [0, 1, speed / 4, speed]);
  const step = [random(-1, 1) * length, random(-1, 1) * length];
  return { ...body, id: stage.add(made.shape, body), figures: made.figures ?? [made.figure], step };
}

function addRandomTiles(stage, random) {
  const rows = Array.from({ length: 3 }, () => Array.from({ length: 3 }, () => +(random(0, 1) < 0.3)).join(""));
  const figures = rows.flatMap((row, y) =>
    [...row].flatMap((tile, x) => (+tile ? [boxFigure(16 * x, 16 * y, 16 * x + 16, 16 * y + 16)] : [])),
  );
  return { id: stage.tiles(rows), static: true, layer: 1, mask: -1, figures, step: [0, 0] };
}

/** For each pair of figures that comes near: how deep they are at a time, and when they first touch. */
function castsOf(a, b) {
  const [dx, dy] = [b.step[0] - a.step[0], b.step[1] - a.step[1]];
  return a.figures.flatMap((figureA) =>
    b.figures.flatMap((figureB) => {
      const depthAfter = depthFunction(posed(figureA, a), posed(figureB, b));
      const depthAt = (time) => depthAfter(dx * time, dy * time);
      const isFar = depthAt(0.5) < -1 - Math.hypot(dx, dy) / 2;
      return isFar ? [] : [{ depthAt, depthAfter, ...castByBisection(depthAt) }];
    }),
  );
}

function matchSweptOracle(impacts, bodies, { tolerance, ids }) {
  const found = new Map(impacts.map((impact) => [`${impact.a},${impact.b}`, impact]));
  expect(found.size).toBe(impacts.length);
  expect(impacts).toEqual(impacts.toSorted((p, q) => p.fraction - q.fraction || p.a - q.a || p.b - q.b));
  let checked = 0;
  for (const [a, b] of bodies.flatMap((a, i) => bodies.slice(i + 1).map((b) => [a, b]))) {
    const impact = found.get(`${a.id},${b.id}`);
    const isWanted = !ids || ids.includes(a.id) || ids.includes(b.id);
    const interact = isWanted && a.layer & b.mask && b.layer & a.mask && !(a.static && b.static);
    const casts = interact ? castsOf(a, b) : [];
    const peak = Math.max(-1, ...casts.map((cast) => cast.peak));
    if (peak > 2 * tolerance && !impact) expect.fail(`${a.id} and ${b.id} meet, and are not reported`);
    if (!impact) continue;
    checked++;
    expect(peak).toBeGreaterThan(-tolerance);
    if (peak <= 2 * tolerance) continue;
    const { fraction, normalX, normalY } = impact;
    const deep = casts.filter((cast) => cast.peak > 2 * tolerance);
    expect(fraction).toBeLessThanOrEqual(Math.min(...deep.map((cast) => cast.fraction)) + 1e-5);
    const depth = Math.max(...casts.map((cast) => cast.depthAt(fraction)));
    expect(depth).toBeGreaterThan(-tolerance);
    near(Math.hypot(normalX, normalY), 1, 1e-9);
    if (fraction === 0) continue;
    near(depth, 0, tolerance);
    const [dx, dy] = [0, 1].map((axis) => (b.step[axis] - a.step[axis]) * fraction);
    expect(normalX * dx + normalY * dy).toBeLessThan(0);
    // The normal parts them at full speed, and the point is on both.
    expect(casts.some(({ depthAfter }) => Math.abs(depthAfter(dx + normalX, dy + normalY) + 1) < 1e-3)).toBe(true);
    for (const body of [a, b]) {
      const at = pointFigure(impact.x - body.step[0] * fraction, impact.y - body.step[1] * fraction);
      near(Math.max(...body.figures.map((figure) => depthOf(posed(figure, body), at))), 0, 1e-3);
    }
  }
  expect(checked).toBe(impacts.length);
}

describe.each(STAGES)("%s", (_, newStage) => {
  test("detectSwept agrees with brute force, for every kind of shape, with layers and sensors", () => {
    let total = 0;
    const check = (random) => {
      const stage = newStage();
      const bodies = [addRandomTiles(stage, random)];
      for (let i = 0; i < 16; i++) bodies.push(addRandomBody(stage, random, { spread: 25, speed: 60 }));
      const ids = pick(random, [undefined, undefined, [1, 5, 5, 9], [0, 3]]);
      const before = stage.world.save();
      const impacts = stage.detectSwept(Object.fromEntries(bodies.map(({ id, step }) => [id, step])), { ids });
      matchSweptOracle(impacts, bodies, { tolerance: stage.tolerance, ids });
      expect(stage.world.save()).toEqual(before);
      total += impacts.length;
    };
    fc.assert(fc.property(randoms, check), { numRuns: 16 });
    expect(total).toBeGreaterThan(60);
  });

  test("with zero steps it finds the pairs of detect()", () => {
    const check = (random) => {
      const stage = newStage();
      addRandomTiles(stage, random);
      for (let i = 0; i < 60; i++) addRandomBody(stage, random, { spread: 30, speed: 0 });
      const impacts = stage.detectSwept({});
      expect(pairsOf(impacts).map(String)).toEqual([...new Set(pairsOf(stage.world.detect()).map(String))]);
      expect(new Set(impacts.map(({ fraction }) => fraction))).toEqual(new Set([0]));
    };
    fc.assert(fc.property(randoms, check), { numRuns: 15 });
  });

  test.each([circle(1), box(2, 2)])("paths that cross meet only if they do so at the same time", (shape) => {
    const stage = newStage();
    stage.add(shape, { x: -50 });
    stage.add(shape, { x: 0.5, y: -50 });
    stage.add(shape, { x: 30, y: -20 });
    const impacts = stage.detectSwept({ 0: [100, 0], 1: [0, 100], 2: [0, 100] });
    expect(pairsOf(impacts)).toEqual([[0, 1]]);
    near(impacts[0].fraction, 0.487, 0.003);
  });

  test("an impact has the time, the place and the normal at which the bodies touch", () => {
    const stage = newStage();
    stage.ball(0, 0, 2);
    stage.ball(25, 0, 3);
    stage.add(box(10, 10), { x: 0, y: 100 });
    stage.ball(1, 126, 1);
    const [circles, mixed] = stage.detectSwept({ 0: [10, 4], 1: [-70, 4], 2: [6, 10], 3: [6, -30] });
    nearAll(circles, { a: 0, b: 1, fraction: 0.25, x: 4.5, y: 1, normalX: 1, normalY: 0 });
    nearAll(mixed, { a: 2, b: 3, fraction: 0.5, x: 4, y: 110, normalX: 0, normalY: 1 });
  });

  test("bodies that slide along each other, part, or end in a touch do not meet", () => {
    const stage = newStage();
    stage.tiles(["1111"]);
    const ids = [8, 24, 40].map((x) => stage.add(box(4, 4), { x, y: 18 }));
    const falling = stage.ball(60, 30, 2);
    expect(stage.detectSwept({ [ids[0]]: [12, 0], [ids[2]]: [3, 9], [falling]: [0, -12] })).toEqual([]);
    nearAll(stage.detectSwept({ [ids[1]]: [1, -1] })[0], { b: ids[1], fraction: 0, normalX: 0, normalY: 1 });
  });

  test("a seam between tiles neither lets a point in nor lends its hidden face", () => {
    const stage = newStage();
    stage.tiles(["111", "111"]);
    const bullet = stage.add(point(), { x: 16, y: 42 });
    const crate = stage.add(box(4, 4), { x: 20, y: 44 });
    const impacts = stage.detectSwept({ [bullet]: [0, -100], [crate]: [20, -20] });
    nearAll(impacts[0], { b: bullet, fraction: 0.1, x: 16, y: 32, normalX: 0, normalY: 1 }, 1e-5);
    nearAll(impacts[1], { b: crate, fraction: 0.5, normalX: 0, normalY: 1 });
    expect(impacts.length).toBe(2);
  });

  test("a point in an inner corner meets the wall that it goes into, whichever has the lower id", () => {
    const room = polygon([-60, -60, 60, -60, 60, 60, -60, 60], { holes: [[-50, -50, 50, -50, 50, 50, -50, 50]] });
    for (const [bullet, sign] of [
      [0, 1],
      [1, -1],
    ]) {
      const stage = newStage();
      for (const id of [0, 1]) id === bullet ? stage.add(point()) : stage.add(room, { static: true });
      for (const gap of [0, 0.75 * stage.tolerance]) {
        stage.put(bullet, { x: 50 - gap, y: 50 - gap });
        for (const [dx, dy] of [
          [-28, 28],
          [-10, 28],
          [-28, 10],
          [28, -28],
          [10, -28],
        ]) {
          const [impact] = stage.detectSwept({ [bullet]: [dx, dy] });
          nearAll(impact, { fraction: 0, normalX: dx > 0 ? sign : 0, normalY: dy > 0 ? sign : 0 }, 1e-5);
        }
      }
    }
  });

  test("sweepAll meets what brute force does, and starts with the hit of sweep", () => {
    let total = 0;
    const check = (random) => {
      const stage = newStage();
      const bodies = Array.from({ length: 14 }, () => ({ ...randomBody(random, { spread: 14 }), scale: 1 }));
      for (const body of bodies) stage.add(body.shape, body);
      const { shape, figure } = randomBody(random);
      const pose = { x: -45, y: random(-9, 9), angle: random(-3, 3) };
      const [dx, dy] = [random(40, 90), random(-9, 9)];
      const hits = stage.sweepAll(shape, pose, dx, dy);
      expect(hits[0] ?? null).toEqual(stage.sweep(shape, pose, dx, dy));
      expect(hits).toEqual(hits.toSorted((p, q) => p.distance - q.distance));
      bodies.forEach((body, id) => {
        const depthAfter = depthFunction(posed(body.figure, body), posed(figure, pose));
        const { peak, fraction } = castByBisection((time) => depthAfter(dx * time, dy * time));
        const hit = hits.find((each) => each.body === id);
        if (peak < -1e-3) expect(hit).toBeUndefined();
        if (peak <= 1e-3) return;
        near(hit.fraction, fraction, 1e-5);
        near(depthOf(posed(body.figure, body), pointFigure(hit.x, hit.y)), 0, 1e-3);
        near(depthAfter(dx * fraction + hit.normalX, dy * fraction + hit.normalY), -1, 1e-3);
        total++;
      });
    };
    fc.assert(fc.property(randoms, check), { numRuns: 25 });
    expect(total).toBeGreaterThan(40);
  });

  test("sweepAll keeps the rules of sweep for grazes, seams, thin walls, sensors and one-way bodies", () => {
    const stage = newStage();
    const bodiesOf = (...args) => stage.sweepAll(...args).map(({ body }) => body);
    const floor = stage.wall(0, -10, 100, 0);
    const thin = stage.add(segment(0, -5, 0, 5), { x: 10, static: true });
    const [upper, lower] = [stage.wall(120, 0, 130, 9), stage.wall(120, -9, 130, 0)];
    const sensor = stage.ball(40, 0, 3, { sensor: true });
    const gate = stage.wall(60, -5, 62, 5, { oneWay: { x: 1, y: 0 } });
    expect(bodiesOf(point(), { x: -5 }, 150, 0).sort()).toEqual([thin, upper, lower]);
    expect(bodiesOf(box(2, 2), { x: -5, y: 1 }, 150, 0, { sensors: true })).toEqual([thin, sensor, upper]);
    expect(bodiesOf(box(2, 2), { x: 90, y: 1 }, -150, 0, { ignore: thin })).toEqual([gate]);
    expect(bodiesOf(box(2, 2), { x: 9, y: 1 }, 1, -1)).toEqual([floor, thin]);
    expect(bodiesOf(box(2, 2), { x: 9, y: 1 }, -1, 1)).toEqual([]);
  });

  test("sweepAll has one hit for each tile", () => {
    const stage = newStage();
    stage.tiles(["111", "111"]);
    const hits = stage.sweepAll(box(8, 8), { x: 16, y: 46 }, 0, -40);
    expect(new Set(hits.map(({ part }) => part)).size).toBe(4);
    for (const [i, hit] of hits.entries()) nearAll(hit, { distance: i < 2 ? 10 : 26, normalX: 0, normalY: 1 });
  });
});

/** Every pair of circles that meets, from the quadratic formula. */
function meetingCircles(circles) {
  return circles.flatMap((a, i) =>
    circles.slice(i + 1).flatMap((b) => {
      const [x, y, dx, dy] = ["x", "y", "dx", "dy"].map((name) => b[name] - a[name]);
      const [speed, closing, gap] = [dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - (a.radius + b.radius) ** 2];
      const fraction = gap < 0 ? 0 : (-closing - Math.sqrt(closing * closing - speed * gap)) / speed;
      const interact = a.layer & b.mask && b.layer & a.mask && !(a.static && b.static);
      return interact && fraction >= 0 && fraction < 1 ? [{ a: a.id, b: b.id, fraction }] : [];
    }),
  );
}

describe.each(BACKENDS)("on %s", (backend) => {
  test.each([
    ["short steps", { speed: 30 }],
    ["steps across the whole crowd", { speed: 900 }],
    ["a crowd that drifts as one", { speed: 30, drift: 5e4, statics: 0 }],
    ["many kinds of layer", { speed: 30, layers: [2, 4, 8, 16, 32] }],
  ])("a crowd of circles agrees with brute force: %s", (_, { speed, drift = 0, statics = 60, layers = [2] }) => {
    const random = seededRandom(speed);
    const world = new World({ backend });
    const circles = Array.from({ length: 900 }, (_, i) => {
      const isBullet = i % 3 === 0;
      const layer = isBullet || layers.length > 1 ? pick(random, layers) : 1;
      const body = { x: random(0, 500), y: random(0, 500), layer, mask: layer > 1 ? ~layer : -1, static: i < statics };
      const [radius, length] = isBullet ? [0.5, speed] : [random(2, 4), 2];
      const [dx, dy] = body.static ? [0, 0] : [drift + random(-length, length), random(-length, length)];
      return { ...body, radius, dx, dy, id: world.add(circle(radius), body) };
    });
    const steps = { dx: circles.map(({ dx }) => dx), dy: Float64Array.from(circles, ({ dy }) => dy) };
    const expected = meetingCircles(circles).sort((p, q) => p.fraction - q.fraction || p.a - q.a || p.b - q.b);
    const isIn = { all: () => true, bullets: (id) => id % 3 === 0 && id >= statics, most: (id) => id % 7 !== 0 };
    for (const [name, isWanted] of Object.entries(isIn)) {
      const impacts = world.detectSwept(steps, { ids: name === "all" ? undefined : world.ids().filter(isWanted) });
      const wanted = expected.filter(({ a, b }) => isWanted(a) || isWanted(b));
      expect(wanted.length).toBeGreaterThan(100);
      expect(pairsOf(impacts)).toEqual(pairsOf(wanted));
      for (const [i, { fraction }] of wanted.entries()) near(impacts.fraction[i], fraction, 1e-8);
    }
    expect(world.detectSwept(steps, { ids: [] }).count).toBe(0);
  });

  function shootingRange() {
    const world = new World({ backend });
    const enemies = [30, 10, 20].map((x) => world.add(circle(2), { x, layer: 1 }));
    const bullet = world.add(circle(0.5), { layer: 2 });
    return { world, enemies, bullet, steps: { dx: [0, 0, 0, 50], dy: [0, 0, 0, 0] } };
  }

  test("between turns each impact, and a bullet that is removed at its first hit has no others", () => {
    const { world, bullet, steps } = shootingRange();
    const impacts = world.detectSwept(steps);
    expect([...impacts.between(2, 1)].map(({ a, b, normalX }) => [a, b, normalX])).toEqual(
      [1, 2, 0].map((enemy) => [bullet, enemy, 1]),
    );
    const hit = [];
    for (const { a, b } of impacts.between(2, 1)) {
      hit.push(b);
      world.remove(a);
      // A spark that takes the bullet's id is not the bullet.
      expect(world.add(circle(1), { layer: 2 })).toBe(bullet);
    }
    expect(hit).toEqual([1]);
    expect(impacts.count).toBe(3);
    expect([...world.detectSwept(steps, {}, impacts)].length).toBe(3);
  });

  test("results are refilled only when asked, and a loop over replaced ones throws", () => {
    const { world, steps } = shootingRange();
    const impacts = world.detectSwept(steps);
    const still = { dx: [0, 0, 0, 0], dy: [0, 0, 0, 0] };
    world.detect();
    expect(world.detectSwept(still).count).toBe(0);
    expect(pairsOf(new Proxy(impacts, {})).length).toBe(3);
    const loopWith = (action) => () => {
      for (const _ of world.detectSwept(steps, {}, impacts)) action();
    };
    refuses(
      loopWith(() => world.detectSwept(still, {}, impacts)),
      "INVALID_ARGUMENT",
      /middle of this loop/,
    );
    refuses(
      loopWith(() => world.restore(world.save())),
      "INVALID_ARGUMENT",
      /middle of this loop/,
    );
    refuses(
      loopWith(() => world.dispose()),
      "DISPOSED",
    );
  });

  test("an impact names its parts", () => {
    const world = new World({ backend });
    world.addTiles({ columns: 3, tileWidth: 10, tileHeight: 10, tiles: [0, 0, 1] });
    world.add(compound([circle(1), transformed(circle(1), { x: 4 })]), { y: 5 });
    nearAll([...world.detectSwept({ dx: [0, 30], dy: [0, 0] })][0], { partA: 2, partB: 1, fraction: 0.5 });
    world.setPose(1, 17, 5);
    nearAll([...world.detectSwept({ dx: [0, 30], dy: [0, 0] })][0], { partA: 2, partB: 1, fraction: 0, normalX: -1 });
  });

  test.each([circle(1), box(2, 2)])("with a large tolerance, an impact is where detect() would begin", (shape) => {
    const world = new World({ backend, tolerance: 0.5 });
    world.add(shape);
    world.add(shape, { x: 11.5 });
    expect(world.detectSwept({ dx: [0, -9.9], dy: [0, 0] }).count).toBe(0);
    near(world.detectSwept({ dx: [0, -20], dy: [0, 0] }).fraction[0], 0.5);
  });

  test("more impacts than maxContacts are refused", () => {
    const world = new World({ backend, maxContacts: 40 });
    for (let i = 0; i < 10; i++) world.add(circle(1), { x: 10 * i });
    const dx = world.ids().map((id) => -20 * id);
    refuses(() => world.detectSwept({ dx, dy: dx.map(() => 0) }), "LIMIT_EXCEEDED", /detectSwept: .*maxContacts/);
  });
});

test("timeOfImpact agrees with brute force", () => {
  let hits = 0;
  const check = (random) => {
    const [a, b] = [randomBody(random), randomBody(random, { spread: 20 })];
    const [dx, dy] = [random(-9, 9) - b.x, random(-9, 9) - b.y];
    const impact = timeOfImpact(a.shape, a, b.shape, b, dx, dy);
    const bodies = [a, b].map((body, id) => ({ ...body, id, layer: 1, mask: 1, figures: [body.figure] }));
    Object.assign(bodies[0], { step: [0, 0] });
    Object.assign(bodies[1], { step: [dx, dy] });
    matchSweptOracle(impact ? [{ ...impact, a: 0, b: 1 }] : [], bodies, { tolerance: 1e-6 });
    if (impact) hits++;
  };
  fc.assert(fc.property(randoms, check), { numRuns: 300 });
  expect(hits).toBeGreaterThan(80);
});

test("timeOfImpact refills its out, and is 0 for shapes that start in overlap", () => {
  const out = timeOfImpact(box(2, 2), {}, circle(1), { x: 12 }, -20, 0);
  expect(out).toEqual({ fraction: 0.5, x: 1, y: 0, normalX: 1, normalY: 0 });
  expect(timeOfImpact(box(2, 2), {}, circle(1), { y: 1.5 }, 0, 20, out)).toBe(out);
  expect(out).toEqual({ fraction: 0, x: 0, y: 0.75, normalX: 0, normalY: 1 });
  expect(timeOfImpact(box(2, 2), {}, circle(1), { x: 2 }, 0, 20, out)).toBeNull();
});
