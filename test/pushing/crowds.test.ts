// Platforms and pushers in crowds: pushing is local and bounded, and crushes only what has no room.

import fc from "fast-check";
import { box, capsule, circle, compound, polygon, rect, transformed, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, fewerRuns, near, nearAll } from "../support/checks";
import { IS_LONG } from "../support/mode";
import { allPairs, boxFigure, depthFunction, depthOf, pointFigure, posed } from "../support/oracle";
import { pick, randoms, seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

/** The manual's bound on how far a body goes, as a multiple of the pusher's own motion. */
const MOST_SLIDE = 16;
/** The room reaches this far from its middle, and has walls 1 thick. */
const HALF = 24;

const convex = (points, radius = 0) => ({ shape: polygon(points, { radius }), figure: { points, radius } });
const plank = (x, y) => ({ shape: box(2 * x, 2 * y), figure: boxFigure(-x, -y, x, y) });
const ball = (radius) => ({ shape: circle(radius), figure: pointFigure(0, 0, radius) });
/** Each fits a cell of 4 × 4, and has its middle at its position. */
// biome-ignore format: one row each
const MEMBERS = [
  ball(2),
  plank(2, 2),
  { shape: capsule(-1, 0, 1, 0, 1), figure: { points: [[-1, 0], [1, 0]], radius: 1 } },
  convex([[-2, -1], [2, -1], [0, 2]]),
];
const PUSHERS = [plank(1, 14), plank(4, 4), ball(6)];

const CROWDS = {
  loose: (random) =>
    Array.from({ length: 70 }, () => ({ x: random(-21, 21), y: random(-21, 21), angle: random(-3, 3) })),
  packed: (random) =>
    Array.from({ length: 100 }, (_, i) => ({ x: 4 * (i % 10) - 22, y: 4 * Math.floor(i / 10) - 22 })).filter(
      () => random(0, 1) < 0.95,
    ),
  overlapping: (random) => Array.from({ length: 90 }, () => ({ x: random(-21, 21), y: random(-21, 21) })),
};

/** Body 0 is the pusher. Nothing starts in it, or in a wall. */
function crowdedRoom(stage, random, { crowd, isWalled, isStatic }) {
  const bodies = [];
  const add = (kind, pose) => bodies.push({ ...kind, static: pose.static, id: stage.add(kind.shape, pose) });
  add(pick(random, PUSHERS), { static: isStatic });
  for (const side of isWalled ? [-1, 1] : []) {
    add(plank(0.5, HALF + 1), { x: side * (HALF + 0.5), static: true });
    add(plank(HALF + 1, 0.5), { y: side * (HALF + 0.5), static: true });
    add(plank(2, 2), { x: side * random(10, 18), y: random(-18, 18), angle: random(0, 1), static: true });
  }
  const firstMember = bodies.length;
  const kinds = pick(random, [[MEMBERS[0]], [MEMBERS[1]], MEMBERS]);
  for (const pose of CROWDS[crowd](random)) {
    const kind = pick(random, kinds);
    const met = stage.world.queryShape(stage.shape(kind.shape), stage.place(pose));
    if (met.every((id) => id >= firstMember && crowd === "overlapping")) add(kind, pose);
  }
  const read = () => bodies.map((body) => ({ ...body, ...stage.pose(body.id) }));
  return { read, firstMember };
}

/** The ids that a chain of pairs leads to from some first ones, through those that `passes` takes. */
function reachedFrom(first, pairs, passes = () => true) {
  const reached = new Set(first);
  for (const id of reached) {
    for (const { a, b } of pairs) if ((a === id || b === id) && passes(a + b - id)) reached.add(a + b - id);
  }
  return reached;
}

/** Whether a body would be clear of all others after some shift of up to `length`. */
function hasRoom(bodies, id, length) {
  const own = posed(bodies[id].figure, bodies[id]);
  const others = bodies.filter((other) => other.id !== id).map((other) => posed(other.figure, other));
  const depths = others.filter((other) => depthOf(other, own) > -length).map((other) => depthFunction(other, own));
  const shifts = Array.from({ length: 96 }, (_, i) => [(length * ((i % 4) + 1)) / 4, ((i >> 2) * Math.PI) / 12]);
  return shifts.some(([far, angle]) => depths.every((at) => at(far * Math.cos(angle), far * Math.sin(angle)) <= 0));
}

describe.each(STAGES)("%s", (_, newStage) => {
  test.each(Object.keys(CROWDS))("a pusher in a %s crowd moves only what it must, and no further", (crowd) => {
    const totals = { pushed: 0, crushed: 0 };
    const check = (random, drive, isWalled) => {
      const stage = newStage();
      const { read, firstMember } = crowdedRoom(stage, random, { crowd, isWalled, isStatic: drive !== "move" });
      const margin = 4 * stage.tolerance;
      const heading = random(-3, 3);
      const victims = new Set();
      let before = read();
      for (let frame = 0; frame < 8; frame++) {
        const speed = drive === "turn" ? 0 : random(0.2, 3);
        const [dx, dy] = [speed * Math.cos(heading), speed * Math.sin(heading)];
        const turn = drive === "turn" ? random(0.02, 0.2) : 0;
        const { x, y, angle } = before[0];
        const { pushed, crushed = [] } =
          drive === "move"
            ? stage.move(0, dx, dy, { push: 1 })
            : stage.movePlatform(0, { x: x + dx, y: y + dy, angle: angle + turn });
        const after = read();
        const gone = after.map((body, id) => Math.hypot(body.x - before[id].x, body.y - before[id].y));
        const motion = speed + turn * Math.hypot(1, 14);
        expect(gone.flatMap((length, id) => (id > 0 && length > 0 ? [id] : []))).toEqual(pushed);
        expect(Math.max(...gone)).toBeLessThanOrEqual(MOST_SLIDE * motion);

        // Bodies that touched on the way may have parted since, by as much as the pusher and they have gone.
        const pairs = allPairs(after, 2 * motion + 2 * Math.max(...gone));
        const touched = pairs.filter(({ a, b, depth }) => -depth <= motion + gone[a] + gone[b]);
        expect(new Set([0, ...pushed])).toEqual(reachedFrom([0], touched, (id) => gone[id] > 0));

        const depthsBefore = new Map(allPairs(before).map(({ a, b, depth }) => [`${a},${b}`, Math.max(depth, 0)]));
        const deepened = pairs.filter(({ a, b, depth }) => depth > (depthsBefore.get(`${a},${b}`) ?? 0) + margin);
        expect(
          deepened.filter(({ a, b }) => a > 0 || !(b < firstMember || crushed.includes(b) || victims.has(b))),
        ).toEqual([]);

        if (!isWalled) expect(crushed).toEqual([]);
        const walls = after.slice(1, firstMember).map(({ id }) => id);
        const propped = reachedFrom(walls, touched, (id) => id > 0);
        expect(crushed.filter((id) => !propped.has(id))).toEqual([]);
        for (const { b, depth } of deepened.filter(({ b }) => b >= firstMember && !victims.has(b)))
          expect(hasRoom(after, b, Math.min(2 * depth, 0.5)), `room for ${b}`).toBe(false);
        for (const id of crushed) victims.add(id);

        for (const id of crushed) stage.move(id, random(-1, 1), random(-1, 1));
        before = read();
        for (const body of isWalled ? before.slice(firstMember) : []) {
          expect(Math.max(Math.abs(body.x), Math.abs(body.y))).toBeLessThan(HALF);
          const own = posed(body.figure, body);
          for (const id of victims.has(body.id) ? walls : [])
            expect(depthOf(posed(before[id].figure, before[id]), own)).toBeLessThan(margin);
        }
        totals.pushed += pushed.length;
        totals.crushed += crushed.length;
      }
    };
    for (const drive of ["slide", "turn", "move"]) {
      const property = fc.property(randoms, (random) => {
        for (const isWalled of [true, false]) check(random, drive, isWalled);
      });
      fc.assert(property, fewerRuns(100));
    }
    expect(totals.pushed).toBeGreaterThan(50);
    if (crowd === "packed") expect(totals.crushed).toBeGreaterThan(0);
  });

  test("a press packs loose balls nearly as tightly as they go, and pushes them on down a corridor", () => {
    const random = seededRandom(4);
    const stage = newStage();
    const press = stage.add(rect(0, 0, 40, 100), { y: 150, static: true });
    for (const x of [-2, 40]) stage.wall(x, -100, x + 2, 300);
    const floor = stage.wall(0, -2, 40, 0);
    while (stage.world.size < 4 + 120) {
      const at = { x: random(2, 38), y: random(2, 148) };
      if (stage.world.queryShape(circle(2), stage.place(at)).length === 0) stage.ball(at.x, at.y, 2);
    }
    let [y, point] = [150, null];
    do point = stage.world.checkpoint();
    while (stage.movePlatform(press, { y: --y }).crushed.length === 0);
    // Discs at random jam at about 0.8 in a box of this size.
    expect((120 * Math.PI * 4) / (40 * y)).toBeGreaterThan(0.73);
    stage.world.rollback(point);
    stage.world.remove(floor);
    for (const end = y - 20; y > end; y--) expect(stage.movePlatform(press, { y }).crushed).toEqual([]);
    expect(stage.world.detect().count).toBe(0);
  });

  test("bodies that lock into each other, or lie in any order, are pushed as one", () => {
    const stage = newStage();
    const piston = stage.wall(-10, -40, 0, 40);
    const cup = polygon([0, -4, 12, -4, 12, 4, 10, 4, 10, -2, 2, -2, 2, 4, 0, 4]);
    const rods = Array.from({ length: 12 }, (_, i) => transformed(box(1, 6), { x: 12.5 + i + ((i * 7) % 12) * 9 }));
    const ids = [
      stage.add(cup),
      stage.add(compound([rect(2, -2, 4, 4), rect(6, -2, 4, 4)])),
      ...rods.map((rod, i) => stage.add(rod, { x: -((i * 7) % 12) * 9 })),
    ];
    const starts = ids.map((id) => stage.pose(id).x);
    expect(stage.movePlatform(piston, { x: 2 })).toEqual({ carried: [], pushed: ids, crushed: [] });
    for (const [i, id] of ids.entries()) near(stage.pose(id).x, starts[i] + 7, 4 * stage.tolerance);
  });

  test("a row is crushed up to the wall, and a body that only touches it is not", () => {
    const stage = newStage();
    const piston = stage.wall(-10, -4, 0, 4);
    stage.wall(24, -4, 30, 4);
    const row = [4, 12, 20].map((x) => stage.add(box(8, 8), { x }));
    stage.add(box(8, 8), { x: 12, y: 8 });
    stage.ball(6, -8, 4);
    expect(stage.movePlatform(piston, { x: -4 })).toEqual({ carried: [], pushed: [], crushed: row });
  });

  test("a heap on one spot gives way to a platform and to a pusher", () => {
    const stage = newStage();
    const heap = Array.from({ length: 200 }, () => stage.ball(0, 0, 4));
    const pusher = stage.add(box(40, 4), { y: -6 });
    expect(stage.movePlatform(pusher, { y: -4 })).toEqual({ carried: [], pushed: heap, crushed: [] });
    expect(stage.move(pusher, 0, 2, { push: 1 })).toMatchObject({ y: expect.closeTo(-2, 3), pushed: heap });
    for (const id of heap) nearAll(stage.pose(id), { x: 0, y: 4 }, stage.tolerance);
  });

  test("a press that is all but level crushes a ball where it lies", () => {
    const stage = newStage();
    stage.wall(-200, -10, 200, 0);
    const press = stage.add(box(300, 4), { y: 11, angle: 0.02, static: true });
    const victim = stage.ball(0, 4, 4);
    expect(stage.movePlatform(press, { y: 8 }).crushed).toEqual([victim]);
    near(stage.pose(victim).x, 0, 0.1);
  });
});

describe.each(BACKENDS)("on %s", (backend) => {
  test.each([100, 1e5, 5e8])("a crate is pushed %d along fine tiles in one call", (far) => {
    for (const isPlatform of [true, false]) {
      const world = new World({ backend });
      world.addTiles({ columns: 30000, tileWidth: 4, tileHeight: 4, tiles: Array(60000).fill(1) }, { x: -100, y: -8 });
      const [pusher, crate] = [0, 20].map((x) => world.add(box(16, 16), { x, y: 8 }));
      if (isPlatform) expect(world.movePlatform(pusher, { x: far }).crushed).toEqual([]);
      else world.move(pusher, far, 0, { push: 1 });
      near(world.getPose(crate).x, far + 16, 1e-4);
    }
  });

  test.runIf(backend === "wasm" || IS_LONG)("a blade that goes far in one call takes a whole crowd along", () => {
    const world = new World({ backend });
    const blade = world.add(rect(-4, -200, 4, 400), { static: true });
    // With fewer, no body has so many neighbours that the push is split into shorter passes.
    const count = IS_LONG ? 150 : 75;
    for (let i = 0; i < count; i++) world.add(box(2, 2), { x: 5 + 3 * (i % 10), y: 3 * Math.floor(i / 10) });
    expect(world.movePlatform(blade, { x: 5000 }).crushed).toEqual([]);
    expect(world.queryRect(5000, -10, 20, 100).length).toBe(count);
    expect(world.detect().count).toBe(0);
  });
});
