// Casts that turn, and hits on what a cast starts in.

import fc from "fast-check";
import { box, capsule, chain, circle, compound, point, polygon, rect, segment, transformed, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, fewerRuns, near, nearAll, refuses, worldOf } from "../support/checks";
import { depthOf, posed } from "../support/oracle";
import { edgesOf, L_SHAPE, randomOutline } from "../support/outlines";
import { KINDS, pick, randomBody, randoms } from "../support/shapes";
import { STAGES } from "../support/stage";

const { PI } = Math;
const SUBSTEPS = 600;
const BLADE = segment(0, 0, 50, 0);
const ids = (hits) => hits.map(({ body }) => body);

function randomCast(random, offset, spread) {
  const reach = pick(random, [0, 0, 3, 30]);
  return {
    pose: { x: offset + random(-spread, spread), y: offset + random(-spread, spread), angle: random(-7, 7) },
    dx: random(-reach, reach),
    dy: random(-reach, reach),
    turn: pick(random, [0.6, -1.5, PI, random(-1, 1) || 1, random(-14, 14) || 1]),
  };
}

/** A figure at a time of a cast, relative to where that starts. */
const figureAt = (figure, { pose, dx, dy, turn }, time) =>
  posed(figure, { x: dx * time, y: dy * time, angle: pose.angle + turn * time, scale: pose.scale });

const reachOf = ({ points, radius }, [x, y]) => radius + Math.max(...points.map((p) => Math.hypot(p[0] - x, p[1] - y)));

/** The first substep before `end` at which any of some moving figures is more than `depth` into any fixed one. */
function firstOverlap(movers, cast, fixed, end, depth) {
  for (let time = 0; time < end; time += 1 / SUBSTEPS) {
    for (const figure of movers.map((mover) => figureAt(mover, cast, time))) {
      const [centre] = figure.points;
      const mayMeet = (other) =>
        Math.hypot(centre[0] - other.points[0][0], centre[1] - other.points[0][1]) <
        reachOf(figure, centre) + reachOf(other, other.points[0]);
      if (fixed.some((other) => mayMeet(other) && depthOf(other, figure) > depth)) return time;
    }
  }
}

const depthAt = (movers, cast, fixed, time) =>
  Math.max(...movers.flatMap((mover) => fixed.map((other) => depthOf(other, figureAt(mover, cast, time)))));

/** Expects a touch at a hit, and no overlap before it. Without a hit, expects none at all. */
function matchSubsteps(hit, movers, cast, fixed) {
  expect(firstOverlap(movers, cast, fixed, hit?.fraction ?? 1, 1.1e-6)).toBeUndefined();
  if (!hit) return;
  near(depthAt(movers, cast, fixed, hit.fraction), 0, 1e-6);
  near(hit.distance, hit.fraction * Math.hypot(cast.dx, cast.dy), 1e-9);
  near(Math.hypot(hit.normalX, hit.normalY), 1, 1e-9);
  const spot = [{ points: [[hit.x - cast.pose.x, hit.y - cast.pose.y]], radius: 0 }];
  near(Math.max(...fixed.map((figure) => depthOf(figure, spot[0]))), 0, 1e-5);
  near(depthAt(movers, cast, spot, hit.fraction), 0, 1e-3);
}

const argumentsOf = (shape, { pose, dx, dy, turn }) => [shape, pose, dx, dy, { turn }];

describe.each(BACKENDS.flatMap((backend) => [0, 1e7].map((offset) => [backend, offset])))(
  "against fine substeps, on %s, %d from the origin",
  (backend, offset) => {
    test("any convex shape among any others", () => {
      let hitCount = 0;
      fc.assert(
        fc.property(randoms, (random) => {
          const kinds = Object.keys(KINDS).filter((kind) => kind !== "largePolygon");
          const bodies = Array.from({ length: 4 }, () =>
            randomBody(random, { kind: pick(random, kinds), spread: 18, offset }),
          );
          const world = worldOf(bodies, { backend });
          const { shape, figure } = KINDS[pick(random, kinds)](random, 2);
          const cast = randomCast(random, offset, 8);
          cast.pose.scale = pick(random, [1, 1.5]);
          const hits = world.sweepAll(...argumentsOf(shape, cast));
          for (const body of bodies) {
            const fixed = [posed(body.figure, body, cast.pose)];
            if (depthAt([figure], cast, fixed, 0) > -1e-5) continue;
            const hit = hits.find(({ body: id }) => id === body.id);
            matchSubsteps(hit, [figure], cast, fixed);
            hitCount += hit ? 1 : 0;
          }
          expect(hits.map(({ fraction }) => fraction)).toEqual(
            hits.map(({ fraction }) => fraction).sort((a, b) => a - b),
          );
          expect(world.sweep(...argumentsOf(shape, cast))).toEqual(hits[0] ?? null);
          world.dispose();
        }),
        fewerRuns(3),
      );
      expect(hitCount).toBeGreaterThan(0);
    });

    test("a concave shape, a chain or a compound against an outline, a chain or tiles", () => {
      const hook = L_SHAPE.map(([x, y]) => [x / 5, y / 8]);
      const [ball, rod] = [
        { points: [[15, 0]], radius: 2 },
        {
          points: [
            [0, 0],
            [9, 4],
          ],
          radius: 0,
        },
      ];
      const movers = [
        [polygon(hook), edgesOf([hook])],
        [chain(hook), edgesOf([hook]).slice(0, -1)],
        [compound([transformed(circle(2), { x: 15 }), segment(0, 0, 9, 4)]), [ball, rod]],
        [segment(0, 0, 9, 4), [rod]],
      ];
      fc.assert(
        fc.property(randoms, (random) => {
          const world = new World({ backend });
          const place = { x: offset, y: offset, angle: pick(random, [0, random(-3, 3)]), static: true };
          const { rings, outline } = randomOutline(random);
          const tiles = Array.from({ length: 16 }, () => Number(random(0, 1) < 0.4));
          const cell = (i) => [0, 1, 3, 2].map((k) => [12 * ((i % 4) + (k & 1)), 12 * ((i >> 2) + (k >> 1))]);
          const solid = pick(random, [
            () => [world.add(polygon(rings[0], { holes: rings.slice(1) }), place), outline],
            () => [world.add(chain(outline[0], { loop: true }), place), [outline[0]]],
            () => [
              world.addTiles({ columns: 4, tileWidth: 12, tileHeight: 12, tiles }, place),
              tiles.flatMap((tile, i) => (tile ? [cell(i)] : [])),
            ],
          ])()[1];
          const [shape, figures] = pick(random, movers);
          const cast = randomCast(random, offset, 60);
          const fixed = edgesOf(solid).map((edge) => posed(edge, place, cast.pose));
          if (world.queryShape(shape, cast.pose).length === 0 && !(depthAt(figures, cast, fixed, 0) > -1e-5)) {
            const hit = world.sweep(...argumentsOf(shape, cast));
            matchSubsteps(hit, figures, cast, fixed);
            expect(world.sweepAll(...argumentsOf(shape, cast))[0] ?? null).toEqual(hit);
          }
          world.dispose();
        }),
        fewerRuns(4),
      );
    });

    test("a blade of no thickness meets a point, or a wall that it lands flat on, at any speed", () => {
      fc.assert(
        fc.property(randoms, (random) => {
          const world = new World({ backend });
          const [turn, share, distance] = [pick(random, [1e-3, 0.6, -6, 50]), random(0.01, 0.99), random(1, 49)];
          const angle = Math.sign(turn) * share * Math.min(Math.abs(turn), 2 * PI);
          const wall = pick(random, [transformed(point(), { x: distance }), segment(distance, 0, distance + 9, 0)]);
          world.add(wall, { x: offset, y: offset, angle: 1 + angle });
          const hit = world.sweep(BLADE, { x: offset, y: offset, angle: 1 }, 0, 0, { turn });
          near(hit.fraction * turn, angle, 1e-7);
          nearAll(hit, { normalX: Math.sign(turn) * Math.sin(1 + angle), distance: 0 }, 1e-5);
          world.dispose();
        }),
      );
    });
  },
);

describe.each(STAGES)("%s", (_, stageOf) => {
  test("a swing gives each body in its arc in order, and none outside it", () => {
    const stage = stageOf();
    const at = (angle, distance) => stage.ball(distance * Math.cos(angle), distance * Math.sin(angle), 2);
    const [late, early] = [at(1.2, 40), at(0.3, 20), at(0.7, 52.01), at(1.7, 30), at(-0.2, 30)];
    const hits = stage.sweepAll(BLADE, {}, 0, 0, { turn: 1.5 });
    expect(ids(hits)).toEqual([early, late]);
    const angle = 0.3 - Math.asin(2 / 20);
    const along = Math.sqrt(20 ** 2 - 2 ** 2);
    nearAll(hits[0], { fraction: angle / 1.5, distance: 0, normalX: Math.sin(angle), normalY: -Math.cos(angle) }, 1e-5);
    nearAll(hits[0], { x: along * Math.cos(angle), y: along * Math.sin(angle) }, 1e-4);
  });

  test.each([
    ["segment", BLADE, 0],
    ["capsule", capsule(0, 0, 48, 0, 2), 2],
    ["triangle", polygon([0, 0, 50, 0, 50, 5]), 0],
  ])("a %s whose hilt slides on a floor hits it only when it comes down", (_, blade, radius) => {
    const floors = [
      (stage) => stage.tiles(["1111111111"]),
      (stage) => stage.add(chain([0, 16, 40, 16, 50, 16, 60, 16, 160, 16]), { static: true }),
      (stage) => [0, 1, 2, 3].map((i) => stage.wall(40 * i, 0, 40 * i + 40, 16)),
      (stage) => stage.add(polygon([0, 0, 45, 9, 55, 0, 160, 0, 160, 16, 0, 16]), { static: true }),
    ];
    for (const addFloor of floors) {
      const stage = stageOf();
      addFloor(stage);
      const pose = { x: 30, y: 16 + radius, angle: 1 };
      expect(stage.sweepAll(blade, pose, 60, 0, { turn: -0.9 })).toEqual([]);
      nearAll(stage.sweep(blade, pose, 60, 0, { turn: -2 }), { fraction: 0.5, normalY: 1, y: 16 }, 1e-4);
    }
  });

  test("a tip that only grazes a wall does not hit it, and one that dips in does", () => {
    for (const blade of [BLADE, capsule(0, 0, 48, 0, 2)]) {
      for (const wall of [rect(0, -40, 9, 80), segment(0, -40, 0, 40)]) {
        const stage = stageOf();
        stage.add(wall, { x: 50 });
        expect(stage.sweep(blade, { angle: -1 }, 0, 0, { turn: 2 })).toBeNull();
        nearAll(stage.sweep(blade, { x: 3 * stage.tolerance, angle: -1 }, 0, 0, { turn: 2 }), { fraction: 0.5 }, 0.01);
      }
    }
  });

  test("a point meets the true surface at a seam, and does not pass between tiles that touch at a corner", () => {
    const tip = transformed(point(), { x: 20 });
    const stage = stageOf();
    stage.tiles(["11"]);
    const landing = stage.sweep(tip, { x: 0, y: 28, angle: 0 }, 0, 0, { turn: -1 });
    nearAll(landing, { x: 16, y: 16, normalY: 1, fraction: Math.atan2(12, 16) }, 1e-4);
    const pinch = stageOf();
    pinch.tiles(["10", "01"]);
    nearAll(pinch.sweep(tip, { y: 4, angle: 0.3 }, 0, 0, { turn: 0.7 }), { x: 16, y: 16 }, 1e-4);
  });

  test("a thin shape that runs along a wall stops in the inner corner, with or without a turn", () => {
    const corners = [
      (stage) => stage.add(polygon(L_SHAPE)),
      (stage) => [stage.wall(0, 0, 20, 100), stage.wall(20, 0, 100, 20)],
      (stage) => [stage.wall(0, 20, 20, 100), stage.wall(0, 0, 100, 20)],
    ];
    for (const addCorner of corners) {
      const stage = stageOf();
      addCorner(stage);
      for (const [shape, turn] of [
        [point(), 0],
        [segment(0, 0, 0, 3), 0],
        [segment(0, 0, 0, 3), -0.5],
      ]) {
        nearAll(stage.sweep(shape, { x: 20, y: 40 }, 0, -100, { turn }), { fraction: 0.2, normalY: 1 }, 1e-4);
        expect(stage.sweep(shape, { x: 20, y: 40, angle: turn }, 0, 100)).toBeNull();
      }
      nearAll(stage.sweep(point(), { x: 40, y: 20 }, -100, 0), { fraction: 0.2, normalX: 1 }, 1e-4);
    }
  });

  test("a blade that pivots on the end of a thin wall hits it when it lands on it", () => {
    const stage = stageOf();
    stage.add(segment(0, 0, 10, 10));
    const hit = stage.sweep(segment(-5, 0, 5, 0), {}, 0, 0, { turn: 1 });
    nearAll(hit, { fraction: PI / 4, x: hit.y }, 1e-4);
  });

  test("a shape that starts in some tiles also meets the others that it passes through", () => {
    const stage = stageOf();
    stage.tiles(["1111"]);
    for (const shape of [circle(4), box(8, 8), chain([-3, 2, 2, -1, 3, 1])]) {
      for (const turn of [0, 1]) {
        const hits = stage.sweepAll(shape, { x: 8, y: 7 }, 48, 0, { turn, initialOverlaps: true });
        expect(new Set(hits.map(({ part }) => part)).size).toBe(4);
      }
    }
  });

  test("of tiles that it lands flat on, the first is the lowest", () => {
    const stage = stageOf();
    stage.tiles(["1111"]);
    const hits = stage.sweepAll(BLADE, { x: 2, y: 16, angle: 1 }, 0, 0, { turn: -2 });
    expect(hits.map(({ part }) => part)).toEqual([0, 1, 2, 3]);
    for (const hit of hits) nearAll(hit, { fraction: 0.5, normalY: 1 }, 1e-4);
  });

  test("what it starts in is hit if it gets deeper, or once it comes back", () => {
    const stage = stageOf();
    stage.ball(0, 0, 8);
    const enemy = stage.ball(30, 1, 4);
    expect(stage.sweepAll(BLADE, {}, 0, 0, { turn: 1 })).toMatchObject([{ body: enemy, fraction: 0 }]);
    expect(stage.sweepAll(BLADE, {}, 0, 0, { turn: -5 })).toEqual([]);
    const back = 2 * PI - Math.atan2(1, 30) - Math.asin(4 / Math.hypot(30, 1));
    nearAll(stage.sweep(BLADE, {}, 0, 0, { turn: -7 }), { body: enemy, fraction: back / 7 }, 1e-5);
  });

  test("from where it hit, it hits again at once, or is free to swing back", () => {
    for (const blade of [BLADE, rect(0, -1, 50, 2)]) {
      for (const wall of [rect(0, 0, 99, 9), segment(0, 0, 99, 0), circle(3)]) {
        const stage = stageOf();
        stage.add(wall, { x: 9, y: 30 });
        const angle = 1.5 * stage.sweep(blade, {}, 0, 0, { turn: 1.5 }).fraction;
        near(stage.sweep(blade, { angle }, 0, 0, { turn: 1 }).fraction, 0, 1e-7);
        expect(stage.sweep(blade, { angle }, 0, 0, { turn: -1 })).toBeNull();
      }
    }
  });

  test("a blade that is drawn out of an outline does not catch on its pieces", () => {
    const stage = stageOf();
    const teeth = Array.from({ length: 21 }, (_, i) => [3 * i, -20 - 5 * (i % 2)]);
    stage.add(polygon([...teeth, [60, 0], [0, 0]]), { static: true });
    const pose = { y: 40, angle: -Math.asin(40.5 / 50) };
    expect(stage.sweep(BLADE, pose, 25, 0, { turn: 0.03 })).toBeNull();
    nearAll(stage.sweep(BLADE, pose, 0, 0, { turn: -0.03 }), { fraction: 0, normalY: 1 }, 1e-4);
  });

  test("one-way tiles stop a blade only from their solid side, also after it has passed them", () => {
    const stage = stageOf();
    stage.tiles(["2222"], { 2: { shape: rect(0, 14, 16, 2), oneWay: { x: 0, y: 1 } } });
    const blade = rect(0, -1, 30, 2);
    nearAll(stage.sweep(blade, { x: 20, y: 30, angle: 0 }, 0, 0, { turn: -1 }), { y: 16, normalY: 1 }, 1e-4);
    expect(stage.sweepAll(blade, { x: 30, y: 0, angle: 0 }, 0, 0, { turn: PI })).toEqual([]);
    const risen = stage.sweep(blade, { x: 20, y: 0 }, 0, 40, { turn: -0.2 });
    expect(risen).toBeNull();
    expect(stage.sweep(blade, { x: 20, y: 30 }, 0, 0, { turn: -1, oneWays: false })).toBeNull();
  });

  test("initialOverlaps gives every part that the shape starts in, with or without a step or a turn", () => {
    const stage = stageOf();
    const tiles = stage.tiles(["111"]);
    const [behind, ahead] = [stage.ball(14, 22, 3), stage.ball(60, 19, 2)];
    stage.ball(16, 25, 2);
    const shot = [capsule(0, 0, 2, 0, 4), { x: 16, y: 19 }];
    const options = { initialOverlaps: true };
    expect(ids(stage.sweepAll(...shot, 50, 0))).toEqual([ahead]);
    expect(ids(stage.sweepAll(...shot, 50, 0, options)).filter((id) => id !== tiles)).toEqual([behind, ahead]);
    for (const turn of [0, 0.1]) {
      const hits = stage.sweepAll(...shot, 0, 0, { ...options, turn, ignore: behind + 2 });
      expect(hits).toMatchObject([tiles, tiles, behind].map((body) => ({ body, fraction: 0, distance: 0 })));
      for (const hit of hits.slice(0, 2)) nearAll(hit, { normalY: 1, y: 16 }, 1e-4);
      nearAll(hits[2], { normalX: 2 / Math.hypot(2, 3), x: 14 + 6 / Math.hypot(2, 3) }, 1e-4);
      expect(stage.sweep(...shot, 0, 0, { ...options, turn })).toEqual(hits[0]);
    }
  });
});

describe.each(BACKENDS)("on %s", (backend) => {
  test("the initial overlaps are the parts of queryParts", () => {
    fc.assert(
      fc.property(randoms, (random) => {
        const world = worldOf(
          Array.from({ length: 6 }, () => randomBody(random, { spread: 15 })),
          { backend },
        );
        world.addTiles({ columns: 3, tileWidth: 4, tileHeight: 4, tiles: [1, 1, 0, 1, 1, 1] });
        world.add(compound([circle(3), polygon(L_SHAPE), rect(-9, -9, 5, 5)]), { x: random(-9, 9), scale: 0.5 });
        const { shape, ...pose } = randomBody(random);
        const probe = pick(random, [
          shape,
          compound([shape, box(9, 1)]),
          transformed(polygon(L_SHAPE), { scaleX: 0.1, scaleY: 0.1 }),
        ]);
        const hits = world.sweepAll(probe, pose, 0, 0, { initialOverlaps: true });
        expect(hits.map(({ body, part }) => ({ body, part }))).toEqual(world.queryParts(probe, pose));
        for (const { body, part, x, y, normalX, normalY } of hits) {
          near(Math.hypot(normalX, normalY), 1, 1e-9);
          expect(world.queryParts(circle(1e-4), { x, y })).toContainEqual({ body, part });
        }
        world.dispose();
      }),
    );
  });

  test("with initialOverlaps, a swing lists every part that queryParts finds on its way, no later than that", () => {
    const blades = [
      rect(0, -1, 14, 2),
      chain([-6, 4, 4, -2, 6, 2]),
      compound([circle(2), polygon([0, 0, 9, 0, 3, 2, 0, 9])]),
    ];
    fc.assert(
      fc.property(randoms, (random) => {
        const world = new World({ backend });
        const tiles = Array.from({ length: 64 }, () => pick(random, [0, 0, 1, 1, 2]));
        const shapes = { 2: polygon([0, 0, 4, 0, 4, 4]) };
        world.addTiles({ columns: 8, tileWidth: 4, tileHeight: 4, tiles, shapes }, { x: -16, y: -16 });
        world.add(compound([circle(3), polygon(L_SHAPE), rect(-19, -9, 5, 5)]), { x: random(-9, 9), scale: 0.3 });
        const [blade, { pose, dx, dy, turn }] = [pick(random, blades), randomCast(random, 0, 16)];
        const hits = world.sweepAll(blade, pose, dx, dy, { turn, initialOverlaps: true });
        for (let time = 0; time < 1; time += 0.02) {
          const now = { x: pose.x + time * dx, y: pose.y + time * dy, angle: pose.angle + time * turn };
          for (const { body, part } of world.queryParts(blade, now))
            expect(hits.find((hit) => hit.body === body && hit.part === part)?.fraction).toBeLessThanOrEqual(time);
        }
        world.dispose();
      }),
    );
  });

  test("a turn that moves nothing gives the straight cast", () => {
    const world = new World({ backend });
    world.add(box(9, 9), { x: 20 });
    expect(world.sweep(circle(2), {}, 30, 1, { turn: 9 })).toEqual(world.sweep(circle(2), {}, 30, 1));
    for (const turn of [1e-300, function methodOfAnEntity() {}])
      expect(world.sweep(box(2, 2), {}, 30, 1, { turn })).toEqual(world.sweep(box(2, 2), {}, 30, 1));
  });

  test("a spinning axe that is thrown 1e8 hits a thin wall, and with a tolerance of 0", () => {
    for (const tolerance of [1e-6, 0]) {
      const world = new World({ backend, tolerance });
      world.add(segment(0, -1e9, 0, 1e9), { x: 5e7 });
      const { fraction } = world.sweep(segment(-5, 0, 5, 0), {}, 1e8, 0, { turn: 16 * PI });
      near(fraction * 1e8, 5e7 - 5, 1e-4);
    }
  });

  test("a fine wheel that rolls along a floor does not hit it", () => {
    const world = new World({ backend });
    world.add(rect(-99, -9, 999, 9));
    const rim = Array.from({ length: 20_000 }, (_, i) => [Math.cos((i * PI) / 1e4), Math.sin((i * PI) / 1e4)]);
    expect(world.sweep(polygon(rim), { y: 10, scale: 10 }, 500, 0, { turn: -50 })).toBeNull();
  });

  test("bad options are refused by name", () => {
    const world = new World({ backend });
    for (const call of ["sweep", "sweepAll"]) {
      const cast = (options) => () => world[call](BLADE, {}, 0, 0, options);
      refuses(cast({ turn: Number.NaN }), "INVALID_ARGUMENT", `${call}: turn must be a finite number`);
      refuses(cast({ turn: "1" }), "INVALID_ARGUMENT", `${call}: turn`);
      refuses(cast({ turn: -90 }), "LIMIT_EXCEEDED", /8 whole turns.*radians/);
      refuses(cast({ initialOverlaps: 1 }), "INVALID_ARGUMENT", /initialOverlaps must be true or false/);
      refuses(cast({ initialOverlap: true }), "INVALID_ARGUMENT", /called initialOverlaps/);
    }
  });
});
