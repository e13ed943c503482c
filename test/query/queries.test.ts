import fc from "fast-check";
import { box, circle, point, segment, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, fewerRuns, near, nearAll, refuses, worldOf } from "../support/checks";
import { boxFigure, castByBisection, depthFunction, depthOf, pointFigure, posed } from "../support/oracle";
import { KIND_NAMES, pick, randomBody, randoms, seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

describe.each(STAGES)("casts, %s", (_, newStage) => {
  const among = (...walls) => {
    const stage = newStage();
    for (const wall of walls) Array.isArray(wall) ? stage.wall(...wall) : stage.add(wall);
    return stage;
  };

  test("rays that break other libraries", () => {
    nearAll(among([-2, -1, 3, 4]).raycast(-4, 2, 2, 0), { fraction: 1, normalX: -1 });
    expect(among(segment(0, 0, 10, 10)).raycast(8, 4, 5, 11)).toBeNull();
    expect(among(segment(1, 2, 1, -2)).raycast(0, 0, 0, -5)).toBeNull();
    nearAll(among([-10, -10, 10, 10]).raycast(0, 20, 0, -50), { distance: 10, x: 0, y: 10 });
  });

  test("a ray into a seam hits the surface, from any side", () => {
    for (const walls of [
      [
        [0, 0, 10, 10],
        [10, 0, 20, 10],
      ],
      [
        [10, 0, 20, 10],
        [0, 0, 10, 10],
      ],
    ]) {
      for (const dx of [0, 20, -20, 60])
        nearAll(among(...walls).raycast(10 - dx / 2, -20, dx, 40), { fraction: 0.5, normalX: 0, normalY: -1 });
    }
  });

  test("the first hit of raycastAll into a seam has the surface's normal", () => {
    const stage = among([0, 0, 10, 10], [10, 0, 20, 10]);
    for (const dx of [0, 20, -20, 60, -60]) {
      const [from, by] = [stage.place({ x: 10 - dx / 2, y: -20 }), stage.vector(dx, 40)];
      const [first] = stage.world.raycastAll(from.x, from.y, by.x, by.y);
      nearAll(stage.hit(first), { fraction: 0.5, normalX: 0, normalY: -1 });
    }
  });

  test("a ray into a lone corner gets the face that it meets more head-on", () => {
    const stage = among([0, 0, 10, 10]);
    nearAll(stage.raycast(-4, -2, 8, 4), { fraction: 0.5, normalX: -1, normalY: 0 });
    nearAll(stage.raycast(-2, -4, 4, 8), { fraction: 0.5, normalX: 0, normalY: -1 });
  });

  test("the outline is part of the shape, and a ray that leaves it does not hit", () => {
    for (const shape of [box(10, 10), circle(5), box(10, 10, { radius: 2 })]) {
      const stage = among(shape);
      nearAll(stage.raycast(1, 1, 30, 40), { distance: 0, x: 1, y: 1, normalX: -0.6, normalY: -0.8 });
      nearAll(stage.raycast(5, 0, -1, 1), { distance: 0 });
      expect(stage.raycast(5, 0, 1, 3)).toBeNull();
      nearAll(stage.raycast(-20, 5, 40, 0), { y: 5 });
      expect(stage.raycast(-20, 5.001, 40, 0)).toBeNull();
      nearAll(stage.raycast(0, 1, 0, 0), { distance: 0, fraction: 0 });
    }
    nearAll(among(point()).raycast(-3, 0, 6, 0), { distance: 3, normalX: -1 });
    nearAll(among(segment(0, 0, 4, 0)).raycast(-3, 0, 6, 0), { distance: 3, normalX: -1 });
  });

  test("sweeps that break other libraries", () => {
    nearAll(among([1, 39, 2, 40]).sweep(circle(0.5), { x: 2.34812546, y: 40.4136238 }, 0, -0.106166691), {
      fraction: 0.515459,
    });
    nearAll(among([0, 0, 100, 100]).sweep(circle(1), { x: 50, y: 200 }, 0, -100), { fraction: 0.99, x: 50, y: 100 });
    nearAll(among([475, 200, 525, 250]).sweep(circle(50), { x: 540 }, 0, 500), {
      fraction: 0.304606,
      x: 525,
      y: 200,
      normalX: 0.3,
    });
  });

  test("a sweep hits what it starts on only by moving further in, and passes over seams", () => {
    const stage = among([0, 0, 10, 10], [10, 0, 20, 10]);
    for (const [shape, y] of [
      [box(2, 2), 11],
      [circle(1), 11],
      [point(), 10],
      [segment(-1, 0, 1, 0), 10],
    ]) {
      expect(stage.sweep(shape, { x: 5, y }, 30, 0)).toBeNull();
      expect(stage.sweep(shape, { x: 5, y: y - 0.5 }, 0, 1)).toBeNull();
      nearAll(stage.sweep(shape, { x: 5, y }, 1, -1), { fraction: 0, normalY: 1 });
      nearAll(stage.sweep(shape, { x: 10, y: y + 5 }, 0, -10), { fraction: 0.5, normalY: 1, y: 10 }, stage.tolerance);
    }
  });

  test("rays and sweeps match the oracle for every pair of kinds", () => {
    const [stage, random] = [newStage(), seededRandom(3)];
    let hits = 0;
    for (const fixedKind of KIND_NAMES) {
      const fixed = { ...randomBody(random, { kind: fixedKind, spread: 1 }), scale: 1 };
      stage.world.clear();
      stage.add(fixed.shape, fixed);
      for (const kind of [...KIND_NAMES, "ray", "ray", "ray"]) {
        const from = random(0, 7);
        const mover = {
          ...randomBody(random, { kind: kind === "ray" ? "point" : kind }),
          x: 25 * Math.cos(from),
          y: 25 * Math.sin(from),
          scale: 1,
        };
        const [dx, dy] = [random(-7, 7) - mover.x * 1.3, random(-7, 7) - mover.y * 1.3];
        const depthAfter = depthFunction(posed(fixed.figure, fixed), posed(mover.figure, mover));
        const { peak, fraction } = castByBisection((time) => depthAfter(dx * time, dy * time));
        const hit = kind === "ray" ? stage.raycast(mover.x, mover.y, dx, dy) : stage.sweep(mover.shape, mover, dx, dy);
        expect(hit !== null).toBe(peak > -1e-9);
        if (!hit) continue;
        hits++;
        nearAll(hit, { fraction, distance: fraction * Math.hypot(dx, dy) }, 10 * stage.tolerance);
        near(depthOf(posed(fixed.figure, fixed), pointFigure(hit.x, hit.y)), 0, 10 * stage.tolerance);
        near(
          depthOf(posed(mover.figure, mover), pointFigure(hit.x - dx * fraction, hit.y - dy * fraction)),
          0,
          10 * stage.tolerance,
        );
        near(depthAfter(dx * fraction + hit.normalX, dy * fraction + hit.normalY), -1, 10 * stage.tolerance);
      }
    }
    expect(hits).toBeGreaterThan(100);
  });
});

describe.each(BACKENDS)("queries on %s", (backend) => {
  test("an empty world has nothing", () => {
    const world = new World({ backend });
    const lists = [
      world.queryPoint(0, 0),
      world.queryRect(0, 0, 1, 1),
      world.queryCircle(0, 0, 1),
      world.queryShape(circle(1)),
      world.raycastAll(0, 0, 1, 1),
    ];
    expect(lists).toEqual([[], [], [], [], []]);
    expect([world.nearest(0, 0), world.raycast(0, 0, 1, 1), world.sweep(circle(1), {}, 1, 1)]).toEqual([
      null,
      null,
      null,
    ]);
    expect([...world.raycastMany([0, 0, 1, 1]).body]).toEqual([-1]);
  });

  test("contactsOf breaks ties as detect does", () => {
    const shapes = [circle(2), box(4, 4), circle(1), box(6, 4)];
    const world = worldOf(
      shapes.map((shape) => ({ shape })),
      { backend },
    );
    for (const id of [0, 1, 2])
      expect(world.contactsOf(id).filter(({ b }) => b > id)).toEqual([...world.detect()].filter(({ a }) => a === id));
  });

  test("are exact, filtered and current after any edit", () => {
    const property = fc.property(randoms, (random) => {
      const newBody = () => ({
        ...randomBody(random, { spread: 40 }),
        static: random(0, 1) < 0.5,
        sensor: random(0, 1) < 0.2,
        layer: pick(random, [1, 2, 3]),
        mask: pick(random, [0, -1]),
      });
      const bodies = Array.from({ length: 90 }, newBody);
      const world = worldOf(bodies, { backend });
      for (let round = 0; round < 6; round++) {
        const index = Math.floor(random(0, 0.99) * 90);
        if (round % 3 === 2) {
          for (const body of bodies) if (!body.static) body.x += random(-9, 9);
          world.setPoses({ x: bodies.map(({ x }) => x) });
        } else {
          bodies[index] = { ...newBody(), id: index };
          world.configure(index, bodies[index]);
        }
        const filter = { mask: pick(random, [-1, 1, 2]), ignore: index ^ 1, sensors: round % 2 === 0 };
        const seen = bodies.filter(
          (body) => body.layer & filter.mask && body.id !== filter.ignore && (filter.sensors || !body.sensor),
        );
        const depths = (figure) => seen.map((body) => depthOf(posed(body.figure, body), figure));
        const deeperThan = (figure, least) => depths(figure).flatMap((depth, i) => (depth > least ? [seen[i].id] : []));
        const probe = randomBody(random, { spread: 40, kind: pick(random, KIND_NAMES.slice(0, 9)) });
        const { x, y } = probe;
        expect(world.queryPoint(x, y, filter)).toEqual(deeperThan(pointFigure(x, y), -1e-12));
        expect(world.queryCircle(x, y, 9, filter)).toEqual(deeperThan(pointFigure(x, y, 9), 1e-6));
        expect(world.queryRect(x, y, 20, 5, filter)).toEqual(deeperThan(boxFigure(x, y, x + 20, y + 5), 1e-6));
        expect(world.queryShape(probe.shape, probe, filter)).toEqual(deeperThan(posed(probe.figure, probe), 1e-6));

        const closest = world.nearest(x, y, undefined, filter);
        near(closest.distance, Math.max(0, -Math.max(...depths(pointFigure(x, y)))));
        near(depthOf(posed(bodies[closest.body].figure, bodies[closest.body]), pointFigure(closest.x, closest.y)), 0);
        if (closest.distance > 1e-3) expect(world.nearest(x, y, closest.distance * 0.99, filter)).toBeNull();

        const ray = [x + 0.123, y + 0.321, random(-60, 60) + 0.1, random(-60, 60)];
        const all = world.raycastAll(...ray, filter);
        const line = {
          points: [
            [ray[0], ray[1]],
            [ray[0] + ray[2], ray[1] + ray[3]],
          ],
          radius: 0,
        };
        expect(all.map(({ body }) => body).sort((a, b) => a - b)).toEqual(deeperThan(line, -1e-12));
        expect(all.map(({ distance }) => distance)).toEqual(all.map(({ distance }) => distance).sort((a, b) => a - b));
        expect(world.raycast(...ray, filter)).toEqual(all[0] ?? null);
        const many = world.raycastMany([0, 0, 1, 1, ...ray], filter);
        expect([many.body[1], many.fraction[1], many.normalY[1]]).toEqual(
          all[0] ? [all[0].body, all[0].fraction, all[0].normalY] : [-1, 1, 0],
        );

        const own = [...world.detect()].filter(({ a, b }) => a === index || b === index);
        const turned = own.map((c) =>
          c.a === index ? c : { ...c, a: c.b, b: c.a, normalX: 0 - c.normalX, normalY: 0 - c.normalY },
        );
        expect(world.contactsOf(index)).toEqual(turned);
      }
    });
    fc.assert(property, fewerRuns(4));
  });

  test.each([true, false])("find a body's corners after a nudge in any direction, with static: %s", (isStatic) => {
    const bodies = Array.from({ length: 100 }, (_, i) => ({
      shape: box(4, 4),
      x: 10 * (i % 10),
      y: 10 * Math.floor(i / 10),
      static: isStatic,
    }));
    for (const [dx, dy] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]) {
      const world = worldOf(bodies, { backend });
      expect(world.queryPoint(0, 0)).toEqual([0]);
      for (const { id, x, y } of bodies) {
        world.setPose(id, x + dx, y + dy);
        for (const side of [-1.9, 1.9]) expect(world.queryPoint(x + dx + side, y + dy + side)).toEqual([id]);
      }
    }
  });

  test.each([true, false])("find all of a flood of new bodies, with static: %s", (isStatic) => {
    const world = new World({ backend });
    const ids = [];
    for (const count of [20, 3000]) {
      while (ids.length < count) ids.push(world.add(circle(1), { x: ids.length % 50, static: isStatic }));
      expect(world.queryRect(0, -1, 50, 2)).toEqual(ids);
    }
  });

  test("ties go to the lower id, and earlier results are refilled", () => {
    const world = worldOf(
      [0, 1, 2].map((i) => ({ shape: box(2, 2), x: 5, static: i === 2 })),
      { backend },
    );
    const hit = world.raycast(0, 0, 9, 0);
    expect([hit.body, world.nearest(0, 0).body, world.sweep(circle(1), {}, 9, 0).body]).toEqual([0, 0, 0]);
    expect(world.nearest(0, 0, 8, { ignore: 0 }, hit)).toBe(hit);
    expect(hit).toEqual({ body: 1, part: 0, x: 4, y: 0, normalX: -1, normalY: 0, distance: 4, fraction: 0.5 });
    const ids = [7, 7, 7, 7];
    expect(world.queryPoint(4, 1, undefined, ids)).toBe(ids);
    expect(ids).toEqual([0, 1, 2]);
  });

  test("bad queries are refused", () => {
    const world = new World({ backend });
    refuses(() => world.raycast(0, 0, Number.NaN, 0), "INVALID_ARGUMENT", /raycast: dx/);
    refuses(() => world.raycastMany([0, 0, 1, 1, 0, 0, 1, 2e9]), "LIMIT_EXCEEDED", /rays\[7\]/);
    refuses(() => world.queryRect(0, 0, -1, 1), "INVALID_ARGUMENT", /width/);
    refuses(() => world.queryPoint(0, 0, { mask: "all" }), "INVALID_ARGUMENT", /filter.mask/);
    refuses(() => world.nearest(0, 0, { mask: 1 }), "INVALID_ARGUMENT", /maxDistance/);
    refuses(() => world.contactsOf(0), "UNKNOWN_BODY");
  });
});
