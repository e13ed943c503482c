// The `push` option of move, and what all pushing must keep to.

import fc from "fast-check";
import { box, capsule, circle, compound, polygon, rect, transformed, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../bench/scenes/random";
import { BACKENDS, near, nearAll, refuses } from "../support/checks";
import { allPairs, boxFigure } from "../support/oracle";
import { KINDS, pick, randoms } from "../support/shapes";
import { STAGES } from "../support/stage";

const up = { x: 0, y: 1 };
const CRATE = 2;

describe.each(STAGES)("%s", (_, newStage) => {
  const expectNoOverlap = (stage) => expect([...stage.world.detect()]).toEqual([]);

  test.each([0.7, 6, 200])("a tank pushes a row of three crates up to a wall, %s at a time", (speed) => {
    const stage = newStage();
    const wall = stage.wall(100, -50, 102, 50);
    const tank = stage.add(box(20, 12));
    const crates = [
      [45, 2],
      [20, -1],
      [30, 0],
    ].map(([x, y]) => stage.add(box(10, 10), { x, y, layer: CRATE }));
    const pushed = new Set();
    for (let x = speed; x < 60 + speed; x += speed) {
      const move = stage.move(tank, speed, 0, { push: CRATE });
      nearAll(move, { x: Math.min(x, 60), y: 0 }, 2 * stage.tolerance);
      if (x < 59.9) expect(move).toMatchObject({ hits: [], nextDx: expect.closeTo(speed, 6) });
      for (const id of move.pushed) pushed.add(id);
      expectNoOverlap(stage);
    }
    expect(pushed).toEqual(new Set(crates));
    expect(stage.move(tank, speed, 0, { push: CRATE })).toMatchObject({
      nextDx: expect.closeTo(0, 9),
      pushed: [],
      hits: [{ body: crates[1] }],
    });
    for (const [i, [x, y]] of [
      [95, 2],
      [75, -1],
      [85, 0],
    ].entries())
      nearAll(stage.pose(crates[i]), { x, y }, 2 * stage.tolerance);
    expect(stage.world.contactsOf(wall)).toEqual([]);
  });

  test("a tank pushes another tank, at any angle, until that meets a wall", () => {
    const shape = compound([box(20, 12), transformed(box(12, 2), { x: 10 })]);
    for (const angle of [0, 0.3, Math.PI / 2, 2.5, Math.PI]) {
      const stage = newStage();
      for (const wall of [
        [100, -60, 102, 60],
        [-50, 20, 100, 22],
        [-50, -22, 100, -20],
      ])
        stage.wall(...wall);
      const [tank, other] = [stage.add(box(20, 36)), stage.add(shape, { x: 40, angle })];
      for (let frame = 0; frame < 30; frame++) {
        stage.move(tank, 4, 0, { push: 1 });
        expectNoOverlap(stage);
      }
      expect(stage.move(other, 1, 0, { dryRun: true }).hits[0]).toMatchObject({ body: 0, distance: 0 });
      expect(stage.move(tank, 4, 0, { push: 1 })).toMatchObject({ pushed: [], hits: [{ body: other }] });
    }
  });

  test("only the given layers give way, and no static body or sensor", () => {
    const stage = newStage();
    const tank = stage.add(box(10, 10));
    const crate = stage.add(box(10, 10), { x: 15, layer: CRATE, mass: 1e6 });
    const coin = stage.ball(30, 0, 2, { layer: CRATE, sensor: true });
    const next = stage.add(box(10, 10), { x: 50, layer: 4 });
    expect(stage.move(tank, 50, 0)).toMatchObject({ pushed: [], hits: [{ body: crate }] });
    expect(stage.move(tank, 50, 0, { push: CRATE })).toMatchObject({ pushed: [crate], sensors: [coin] });
    nearAll(stage.pose(crate), { x: 40 }, stage.tolerance);
    stage.world.configure(next, { static: true });
    expect(stage.move(tank, 50, 0, { push: -1 }).pushed).toEqual([]);
  });

  test("where one of two crates jams, the other goes no further than the tank", () => {
    const stage = newStage();
    stage.wall(23, -20, 30, -1);
    const tank = stage.add(box(10, 30));
    const [free, beyond] = [10, 20].map((x) => stage.add(box(10, 10), { x, y: 8 }));
    stage.add(box(10, 10), { x: 10, y: -8 });
    nearAll(stage.move(tank, 30, 0, { push: 1 }), { x: 8 }, stage.tolerance);
    nearAll(stage.pose(free), { x: 18, y: 8 }, stage.tolerance);
    nearAll(stage.pose(beyond), { x: 28, y: 8 }, stage.tolerance);
  });

  test("a body is pushed along the normal: a slanted step slips, and a ball is pushed aside", () => {
    const stage = newStage();
    const [tank, crate] = [stage.add(box(10, 10)), stage.add(box(10, 40), { x: 10 })];
    nearAll(stage.move(tank, 6, 8, { push: 1 }), { x: 6, y: 8 }, stage.tolerance);
    nearAll(stage.pose(crate), { x: 16, y: 0 }, 2 * stage.tolerance);
    for (const [y, speed, within] of [
      [100, 1, 0.05],
      [200, 60, 1],
    ]) {
      const [cue, ball] = [stage.ball(0, y, 5), stage.ball(20, y + 6, 5)];
      for (let x = speed; x <= 60; x += speed)
        nearAll(stage.move(cue, speed, 0, { push: 1 }), { x, y }, stage.tolerance);
      near(stage.pose(ball).y, y + 10, within);
      expect(stage.pose(ball).x).toBeLessThan(30);
    }
  });

  test("a character pushes a crate over tiles and up a slope, but not the one that it stands on", () => {
    const stage = newStage();
    stage.tiles(["11111111", "00002111"], { 2: { shape: polygon([0, 0, 16, 0, 16, 16]) } });
    const hero = stage.add(capsule(0, -2, 0, 2, 4), { x: 8, y: 22 });
    const crate = stage.add(box(12, 24), { x: 24, y: 28, layer: CRATE });
    const options = { up, push: CRATE, snap: 2, stepHeight: 3 };
    for (let frame = 1; frame <= 25; frame++) {
      expect(stage.move(hero, 2, -1, options)).toMatchObject({
        x: expect.closeTo(8 + 2 * frame, 3),
        onFloor: true,
        onWall: false,
      });
      expectNoOverlap(stage);
    }
    nearAll(stage.pose(crate), { x: 68, y: 38 }, 1e-3);
    stage.put(crate, { x: 20, y: 100 });
    stage.put(hero, { x: 20, y: 130 });
    expect(stage.move(hero, 1, -30, options)).toMatchObject({ pushed: [], floor: { body: crate } });
  });

  test("a dry run lists what would be pushed, and moves none of it", () => {
    const stage = newStage();
    const [tank, crate] = [0, 12].map((x) => stage.add(box(10, 10), { x }));
    const before = stage.world.save();
    const tried = stage.move(tank, 9, 0, { push: 1, dryRun: true });
    expect(stage.world.save()).toEqual(before);
    expect(stage.world.raycast(...Object.values(stage.place({ x: 8 })).slice(0, 2), 1e-9, 0)?.body).toBe(crate);
    expect(stage.move(tank, 9, 0, { push: 1 })).toEqual({ ...tried, pushed: [crate] });
    expect(tried.pushed).toEqual([crate]);
  });

  /** A closed room with walls 2 thick, and bodies of every solid kind that stand apart. The first is the pusher. */
  function furnishedRoom(random, isStatic) {
    const stage = newStage();
    const bodies = [];
    const add = ({ shape, figure }, pose) => bodies.push({ figure, static: pose.static, id: stage.add(shape, pose) });
    const kinds = ["circle", "box", "capsule", "polygon", "roundedBox", "roundedPolygon"];
    const pushers = [
      { shape: rect(-2, -12, 4, 24), figure: boxFigure(-2, -12, 2, 12) },
      KINDS[pick(random, kinds)](random, 1),
    ];
    add(pick(random, pushers), { x: 0, y: 0, static: isStatic });
    for (const [x, y, width, height] of [
      [-42, -42, 84, 2],
      [-42, 40, 84, 2],
      [-42, -42, 2, 84],
      [40, -42, 2, 84],
    ])
      add({ shape: rect(x, y, width, height), figure: boxFigure(x, y, x + width, y + height) }, { static: true });
    for (let i = 0; i < 40; i++) {
      const pose = { x: random(-34, 34), y: random(-34, 34), angle: pick(random, [0, random(-3, 3)]), static: i < 2 };
      const made = KINDS[pick(random, kinds)](random, 1);
      if (stage.world.queryShape(stage.shape(made.shape), stage.place(pose)).length === 0) add(made, pose);
    }
    const overlaps = () =>
      allPairs(bodies.map((body) => ({ ...body, ...stage.pose(body.id) }))).filter(
        ({ depth }) => depth > 2 * stage.tolerance,
      );
    const poses = () => bodies.map(({ id }) => stage.world.getPose(id));
    const movedSince = (before) =>
      poses().flatMap(({ x, y }, id) => (id > 0 && (x !== before[id].x || y !== before[id].y) ? [id] : []));
    const expectAllInside = () => {
      for (const { id } of bodies)
        expect(Math.max(Math.abs(stage.pose(id).x), Math.abs(stage.pose(id).y))).toBeLessThan(45);
    };
    return { stage, overlaps, poses, movedSince, expectAllInside };
  }

  test("in a crowded room, pushing lists all that it moves and leaves no overlap", () => {
    let pushes = 0;
    const check = (random) => {
      const { stage, overlaps, poses, movedSince, expectAllInside } = furnishedRoom(random, false);
      for (let frame = 0; frame < 8; frame++) {
        const before = poses();
        const options = { push: 1, ...pick(random, [{}, {}, { response: "stop" }, { response: "bounce" }, { up }]) };
        const { pushed } = stage.move(0, random(-50, 50), random(-50, 50), options);
        expect(pushed).toEqual(movedSince(before));
        expect(overlaps()).toEqual([]);
        pushes += pushed.length;
      }
      expectAllInside();
    };
    fc.assert(fc.property(randoms, check), { numRuns: 8 });
    expect(pushes).toBeGreaterThan(80);
  });

  test("in a crowded room, a platform overlaps only what it has reported as crushed, and nothing else overlaps", () => {
    const totals = { pushed: 0, crushed: 0 };
    const check = (random) => {
      const { stage, overlaps, poses, movedSince, expectAllInside } = furnishedRoom(random, true);
      const everCrushed = new Set();
      for (let frame = 0; frame < 6; frame++) {
        const before = poses();
        const pose = {
          x: random(-40, 40),
          y: random(-40, 40),
          angle: pick(random, [stage.pose(0).angle, random(-3, 3)]),
        };
        const { carried, pushed, crushed } = stage.movePlatform(0, pose, pick(random, [{}, { up }]));
        expect(movedSince(before).filter((id) => !carried.includes(id))).toEqual(pushed);
        for (const id of crushed) everCrushed.add(id);
        expect(overlaps().filter(({ a, b }) => a !== 0 || !everCrushed.has(b))).toEqual([]);
        totals.pushed += pushed.length;
        totals.crushed += crushed.length;
      }
      expectAllInside();
    };
    fc.assert(fc.property(randoms, check), { numRuns: 8 });
    expect(totals.pushed).toBeGreaterThan(80);
    expect(totals.crushed).toBeGreaterThan(0);
  });
});

describe.each(BACKENDS)("on %s", (backend) => {
  test("a row of 3,000 gives way", () => {
    const world = new World({ backend });
    for (let i = 0; i <= 3000; i++) world.add(box(2, 2), { x: 2 * i });
    expect(world.move(0, 5, 0, { push: 1 }).pushed.length).toBe(3000);
    expect(world.movePlatform(0, { x: 5.5 }).pushed.length).toBe(3000);
    nearAll(world.getPose(3000), { x: 6005.5, y: 0 });
  });

  test("a tight pile of balls gives way as a whole, and is crushed only at the wall", () => {
    const world = new World({ backend });
    const piston = world.add(rect(-10, -1, 9, 25), { static: true });
    for (const wall of [rect(-10, -3, 100, 2), rect(-10, 24, 100, 2), rect(50, -3, 2, 30)])
      world.add(wall, { static: true });
    for (let i = 0; i < 240; i++) {
      const column = Math.floor(i / 12);
      world.add(circle(1), { x: Math.sqrt(3) * column, y: 2 * (i % 12) + (column % 2) });
    }
    const room = 49 - 19 * Math.sqrt(3);
    for (let x = 2; x < room; x += 2) {
      expect(world.movePlatform(piston, { x }).crushed).toEqual([]);
      expect(world.detect().count).toBe(0);
    }
    expect(world.movePlatform(piston, { x: room + 0.5 }).crushed.length).toBeGreaterThan(11);
    expect([...world.detect()].filter(({ a }) => a !== piston)).toEqual([]);
  });

  /** Most of its bodies are flush with their neighbours. */
  function packedRoom(random) {
    const shapes = [circle(2), box(4, 4), capsule(-1, 0, 1, 0, 1), polygon([-2, -2, 2, -2, 0, 2])];
    const world = new World({ backend });
    const pusher = world.add(pick(random, [box(4, 24), circle(7)]));
    const walls = [rect(-26, -26, 52, 2), rect(-26, 24, 52, 2), rect(-26, -26, 2, 52), rect(24, -26, 2, 52)].map(
      (wall) => world.add(wall, { static: true }),
    );
    for (let cell = 0; cell < 144; cell++) {
      const [shape, pose] = [pick(random, shapes), { x: 4 * (cell % 12) - 22, y: 4 * Math.floor(cell / 12) - 22 }];
      if (random(0, 1) < 0.9 && world.queryShape(shape, pose).length === 0) world.add(shape, pose);
    }
    return { world, pusher, walls };
  }

  test("in a packed room, pushing leaves no overlap", () => {
    const check = (random) => {
      const { world, pusher } = packedRoom(random);
      world.move(pusher, random(-15, 15), random(-15, 15), { push: 1 });
      expect(world.detect().count).toBe(0);
    };
    fc.assert(fc.property(randoms, check), { numRuns: 5 });
  });

  test("in a packed room, a platform moves no wall, and overlaps only what it crushes", () => {
    const check = (random) => {
      const { world, pusher, walls } = packedRoom(random);
      const { crushed } = world.movePlatform(pusher, { x: random(-15, 15), y: random(-15, 15) });
      const excused = [...crushed, ...walls];
      expect([...world.detect()].filter(({ a, b }) => a !== pusher || !excused.includes(b))).toEqual([]);
      for (const wall of walls) expect(world.getPose(wall)).toMatchObject({ x: 0, y: 0 });
    };
    // In this example, a slide is lengthened until it is blocked by a body that it had only grazed.
    fc.assert(fc.property(randoms, check), { numRuns: 3, examples: [[seededRandom(57)]] });
  });

  test("with a large tolerance, a slow piston still pushes", () => {
    const world = new World({ backend, tolerance: 0.5 });
    const [piston, crate] = [0, 10].map((x) => world.add(box(10, 10), { x }));
    for (let frame = 1; frame <= 100; frame++) world.movePlatform(piston, { x: frame / 20 });
    near(world.getPose(crate).x, 15, 0.5);
  });

  test("a push past the limit on coordinates, or into a result that can't be written to, moves nothing", () => {
    const world = new World({ backend });
    const [tank, crate] = [1e9 - 20, 1e9 - 5].map((x) => world.add(box(10, 10), { x }));
    const before = world.save();
    refuses(() => world.move(tank, 15, 0, { push: 1 }), "LIMIT_EXCEEDED", new RegExp(`move: body ${crate}`));
    refuses(() => world.movePlatform(tank, { x: 1e9 - 5, angle: 0.01 }), "LIMIT_EXCEEDED", /movePlatform: body/);
    const readOnly = Object.defineProperty({}, "crushed", { value: undefined });
    refuses(() => world.movePlatform(tank, { x: 1e9 - 12 }, {}, readOnly), "INVALID_ARGUMENT", /out/);
    expect(world.save()).toEqual(before);
    expect(world.queryPoint(1e9 - 9, 0)).toEqual([crate]);
  });
});
