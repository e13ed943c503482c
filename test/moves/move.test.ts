import fc from "fast-check";
import { bounce, box, capsule, circle, point, polygon, segment, slide, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, near, nearAll, refuses, worldOf } from "../support/checks";
import { depthOf, posed } from "../support/oracle";
import { pick, randomBody, randoms, seededRandom } from "../support/shapes";
import { STAGES } from "../support/stage";

describe.each(STAGES)("move, %s", (_, newStage) => {
  test("slides, stops or bounces, and says what it met", () => {
    const run = (options) => {
      const stage = newStage();
      stage.wall(-100, -2, 100, 0);
      return stage.move(stage.ball(0, 5, 1), 6, -8, options);
    };
    nearAll(run(), { x: 6, y: 1, nextDx: 6, nextDy: 0 });
    nearAll(run({ response: "stop" }), { x: 3, y: 1, nextDx: 0, nextDy: 0 });
    nearAll(run({ response: "bounce" }), { x: 6, y: 5, nextDx: 6, nextDy: 8 });
    nearAll(run({ response: "bounce", restitution: 0.5 }), { x: 6, y: 3, nextDx: 6, nextDy: 4 });
    expect(run().hits).toHaveLength(1);
    nearAll(run().hits[0], { body: 0, part: 0, x: 3, y: 0, normalX: 0, normalY: 1, distance: 5, fraction: 0.5 });
    nearAll(run({ mask: 2 }), { x: 6, y: -3 });
  });

  test("moves freely away from a shared corner", () => {
    const stage = newStage();
    stage.wall(16, 0, 48, 32);
    const moved = stage.move(stage.wall(0, 32, 16, 48, { static: false }), -5, -5);
    nearAll(moved, { x: 3, y: 35 });
    expect(moved.hits).toEqual([]);
  });

  test("a step of nothing frees a body by the least move", () => {
    const stage = newStage();
    for (let i = 0; i < 100; i++)
      stage.wall((i % 10) * 10, Math.floor(i / 10) * 10, (i % 10) * 10 + 10, Math.floor(i / 10) * 10 + 10);
    stage.wall(100, 0, 110, 200);
    const freed = (shape, x, y) => {
      const id = stage.add(shape, { x, y });
      const moved = stage.move(id, 0, 0);
      stage.world.remove(id);
      return moved;
    };
    nearAll(freed(box(4, 4), 33, 58), { x: -2, y: 58 });
    nearAll(freed(circle(3), 50, 70), { x: 50, y: 103 });
    nearAll(freed(box(0.1, 20), 50, 106), { x: 50, y: 110 });
    nearAll(freed(box(10, 10), 96, 103), { x: 95, y: 105 });
    nearAll(freed(point(), 50, 80), { x: 50, y: 100 }, stage.tolerance);
  });

  test("a squeezed body stays in its corridor, and moves along it", () => {
    const stage = newStage();
    for (let i = -9; i < 9; i++) for (const y of [-6.5, 4.5]) stage.wall(i * 20, y, i * 20 + 20, y + 2);
    const id = stage.add(box(10, 10));
    for (let frame = 1; frame < 40; frame++)
      nearAll(stage.move(id, 3, frame % 2 ? 1 : -1), { x: 3 * frame, y: 0 }, 1e-4);
  });

  test("a squeezed body is not pushed through a thin wall, though that is the least way out", () => {
    const stage = newStage();
    stage.wall(-50, -9, 50, 0);
    stage.add(segment(-50, 1.6, 50, 1.6), { static: true });
    nearAll(stage.move(stage.add(box(2, 2), { y: 0.8 }), 3, 0), { x: 3, y: 0.8 }, 1e-3);
  });

  test("a body is freed from a wedge by up to 16 times its depth, and no more", () => {
    for (const [times, x] of [
      [3, 3],
      [15, 15],
      [17, 17 * 0.99],
    ]) {
      // The unit ball fits at x = times, and starts 0.01 into both sides.
      const stage = newStage();
      for (const side of [1, -1])
        stage.add(polygon([0, 0, 9 * Math.sqrt(times ** 2 - 1), 9 * side, 0, 9 * side]), { static: true });
      nearAll(stage.move(stage.ball(0.99 * times, 0, 1), 0, 0), { x, y: 0 }, 1e-3);
    }
  });

  test("a ball that is buried among round bodies leaves by the nearest notch between them", () => {
    const stage = newStage();
    stage.ball(-1, 4, 6, { static: true });
    stage.ball(6, -4, 7, { static: true });
    stage.ball(-6, -3, 9, { static: true });
    // (6, 4) is 7 from the first centre and 8 from the second, so the unit ball just touches both.
    nearAll(stage.move(stage.ball(0, 0, 1), 0, 0), { x: 6, y: 4 }, 0.01);
  });

  test("a body that lands on two boxes at once has a hit on the top of each", () => {
    const stage = newStage();
    stage.wall(-9, -2, -7, 0);
    stage.wall(3, -12, 9, 0);
    const { hits } = stage.move(stage.add(box(20, 2), { y: 5 }), 0, -9);
    expect(hits).toHaveLength(2);
    nearAll(hits[0], { x: -8, y: 0, normalY: 1 }, 1e-3);
    nearAll(hits[1], { x: 6, y: 0, normalY: 1 }, 1e-3);
  });

  test("corner to corner, a step slides along the face that takes less from it", () => {
    for (const [dx, dy, x, y] of [
      [3, -1, 2, 1],
      [1, -3, -1, -2],
    ]) {
      const stage = newStage();
      stage.wall(0, -10, 10, 0);
      nearAll(stage.move(stage.add(box(2, 2), { x: -1, y: 1 }), dx, dy), { x, y }, stage.tolerance);
    }
  });

  test("nothing passes a segment or a seam, at any speed", () => {
    for (const shape of [point(), segment(0, -1, 0, 1), circle(1e-9), capsule(0, -1, 0, 1, 0.5)]) {
      for (const speed of [0.3, 1e8]) {
        const stage = newStage();
        stage.wall(-10, -10, 0, 0);
        stage.wall(0, -10, 10, 0);
        stage.add(segment(40, 0, 50, 0), { static: true });
        stage.add(segment(50, 0, 60, 0), { static: true });
        for (const x of [0, 45, 50]) {
          const id = stage.add(shape, { x, y: 3 });
          for (let frame = 0; frame < 20; frame++) stage.move(id, 0, -speed, { response: "stop" });
          expect(stage.pose(id).y).toBeGreaterThan(-1e-4);
          expect(stage.pose(id).y).toBeLessThan(1.6);
        }
      }
    }
  });

  test("lists the sensors crossed in order, and is not blocked by them", () => {
    const stage = newStage();
    const sensors = [30, 10, 20, 70].map((x) =>
      stage.add(x === 20 ? segment(0, -9, 0, 9) : box(2, 9), { x, sensor: true, static: x > 15 }),
    );
    stage.wall(50, -9, 52, 9);
    stage.add(box(2, 9), { x: 40, sensor: true, mask: 2 });
    const moved = stage.move(stage.add(point()), 100, 0);
    expect(moved.sensors).toEqual([sensors[1], sensors[2], sensors[0]]);
    near(moved.x, 50, stage.tolerance);
    nearAll(stage.move(stage.ball(0, 0, 1, { sensor: true }), 100, 0), { x: 100 });
  });

  test("2,000 bullets keep their speed in a room, and none gets out", () => {
    const [stage, random] = [newStage(), seededRandom(8)];
    for (let i = -4; i < 4; i++) {
      for (const side of [-102, 100]) {
        stage.wall(i * 25, side, i * 25 + 25, side + 2);
        stage.wall(side, i * 25, side + 2, i * 25 + 25);
      }
    }
    const [dx, dy] = [new Float64Array(2032), new Float64Array(2032)];
    const bullets = Array.from({ length: 2000 }, (_, i) => {
      const radius = [0, 1, 0.25][i % 3];
      const [x, y, speed] = [Math.round(random(-90, 90)), Math.round(random(-90, 90)), i % 7 ? random(1, 500) : 500];
      const edge = 100 - radius;
      const [toX, toY] = [
        [edge, -edge],
        [100, 100],
        [25, edge],
        [-edge, 50],
        [x, 100],
        [random(-99, 99), -100],
      ][Math.floor(i / 3) % 6];
      const id = stage.add(i % 5 === 0 && radius ? box(2 * radius, 2 * radius) : circle(radius), { x, y });
      const length = Math.hypot(toX - x, toY - y);
      const [vx, vy] = [((toX - x) / length) * speed, ((toY - y) / length) * speed];
      ({ x: dx[id], y: dy[id] } = stage.vector(vx, vy));
      return { id, x, y, vx, vy, edge };
    });
    let hits;
    for (let frame = 0; frame < 12; frame++) hits = stage.world.moveAll({ dx, dy }, { response: "bounce" }, hits);
    // In a square room, each axis is a triangle wave of the distance flown.
    const folded = (at, edge) => Math.abs(((((at - edge) % (4 * edge)) + 4 * edge) % (4 * edge)) - 2 * edge) - edge;
    for (const { id, x, y, vx, vy, edge } of bullets) {
      nearAll(stage.pose(id), { x: folded(x + 12 * vx, edge), y: folded(y + 12 * vy, edge) }, 200 * stage.tolerance);
      near(Math.hypot(dx[id], dy[id]) / stage.scale, Math.hypot(vx, vy));
    }
    expect(hits.count).toBeGreaterThan(2000);
  });
});

/** Where a step ends if nothing but `hits` turns it aside. `visit` gets each hit, and the place where it is made. */
function replay(from, step, response, hits, visit) {
  const kept = { stop: 0, slide: 1, bounce: 1 }[response];
  let [x, y, [dx, dy], done] = [from.x, from.y, step, 0];
  for (const hit of hits) {
    [x, y, done] = [x + dx * (hit.fraction - done), y + dy * (hit.fraction - done), hit.fraction];
    visit(hit, { x, y });
    const into = (dx * hit.normalX + dy * hit.normalY) * (response === "bounce" ? 2 : 1);
    [dx, dy] = [kept * (dx - into * hit.normalX), kept * (dy - into * hit.normalY)];
  }
  return { x: x + dx * (1 - done), y: y + dy * (1 - done) };
}

describe.each(BACKENDS)("movement on %s", (backend) => {
  test("any shape among any others goes its whole step but for what it hits, and ends clear of them", () => {
    const seen = { free: 0, stop: 0, slide: 0, bounce: 0, pushed: 0 };
    fc.assert(
      fc.property(randoms, (random) => {
        const walls = Array.from({ length: 12 }, () => ({
          ...randomBody(random, { spread: 25 }),
          static: random(0, 1) < 0.7,
        }));
        const mover = { ...randomBody(random), x: 60 };
        const world = worldOf([...walls, mover], { backend });
        for (let frame = 0; frame < 25; frame++) {
          const from = world.getPose(mover.id);
          const [dx, dy] = [random(-20, 20) - from.x / 3, random(-20, 20) - from.y / 3];
          const response = pick(random, ["slide", "slide", "stop", "bounce"]);
          const moved = world.move(mover.id, dx, dy, { response });
          expect(Math.hypot(moved.x - from.x, moved.y - from.y)).toBeLessThan(Math.hypot(dx, dy) + 1e-5);
          expect(world.contactsOf(mover.id)).toEqual([]);
          nearAll(world.getPose(mover.id), { x: moved.x, y: moved.y, angle: from.angle }, 0);
          // A slide among several surfaces is no chain of projections, and a bounce may jam between them.
          const isWedged = moved.hits.slice(1).some(({ distance }, i) => distance - moved.hits[i].distance < 1e-2);
          if (response === "slide" ? moved.hits.length < 2 : response === "stop" || !isWedged) {
            const end = replay(from, [dx, dy], response, moved.hits, ({ body }, at) => {
              const figure = posed(mover.figure, { ...from, ...at });
              near(depthOf(posed(walls[body].figure, walls[body]), figure), 0, 1e-5);
            });
            nearAll(moved, end, 1e-5);
            seen[moved.hits.length === 0 ? "free" : response]++;
          }
          const change = random(-1, 1);
          const turned = world.turn(mover.id, change);
          near(turned.angle, from.angle + change * (turned.hits[0]?.fraction ?? 1));
          if (turned.hits.length > 0) seen.pushed++;
          expect(world.contactsOf(mover.id)).toEqual([]);
          for (const { body } of turned.hits)
            near(
              depthOf(posed(walls[body].figure, walls[body]), posed(mover.figure, { ...mover, ...turned })),
              0,
              1e-5,
            );
        }
      }),
    );
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(fc.readConfigureGlobal().numRuns);
  });

  test("moveAll is move against the static bodies", () => {
    const random = seededRandom(9);
    const bodies = Array.from({ length: 300 }, (_, i) => ({
      ...randomBody(random, { spread: 90 }),
      static: i % 3 === 0,
      layer: i % 3 ? 2 : 1,
    }));
    const [all, single] = [worldOf(bodies, { backend }), worldOf(bodies, { backend })];
    const [dx, dy] = [0, 1].map(() => bodies.map(() => random(-40, 40)));
    const ids = bodies.filter((body) => body.id % 3 === 1).map(({ id }) => id);
    const moves = ids.map((id) => single.move(id, dx[id], dy[id], { mask: 1 }));
    const hits = all.moveAll({ dx, dy }, { ids: [...ids, ids[0]] });
    expect(hits.count).toBeGreaterThan(30);
    expect([...hits]).toEqual(moves.flatMap((move, i) => move.hits.map((hit) => ({ ...hit, mover: ids[i] }))));
    expect(ids.map((id) => [dx[id], dy[id]])).toEqual(moves.map((move) => [move.nextDx, move.nextDy]));
    expect(bodies.map(({ id }) => all.getPose(id))).toEqual(bodies.map(({ id }) => single.getPose(id)));
  });

  test("a body meets one that was posed just before it", () => {
    const world = worldOf([{ shape: circle(1) }, { shape: circle(1), y: 50 }], { backend });
    expect(world.queryPoint(0, 50)).toEqual([1]);
    world.setPose(1, 10, 0);
    world.setPose(0, 2, 0);
    near(world.move(0, 20, 0).x, 8);
  });

  test("a bad step changes nothing", () => {
    const world = worldOf([{ shape: circle(1) }, { shape: circle(1), x: 9e8 }], { backend });
    const [dx, dy] = [
      [1, 9e8],
      [1, 1],
    ];
    refuses(() => world.moveAll({ dx, dy }), "LIMIT_EXCEEDED", /body 1 would end past/);
    refuses(() => world.moveAll({ dx, dy: [1, Number.NaN] }), "INVALID_ARGUMENT", /dy of body 1/);
    refuses(() => world.move(1, 9e8, 0), "LIMIT_EXCEEDED", /body 1/);
    refuses(() => world.move(0, 1), "INVALID_ARGUMENT", /dy of body 0/);
    refuses(() => world.move(0, 1, 1, { response: "stick" }), "INVALID_ARGUMENT", /response/);
    refuses(() => world.move(0, 1, 1, { restitution: 2 }), "INVALID_ARGUMENT", /restitution/);
    refuses(() => world.turn(0, Number.NaN), "INVALID_ARGUMENT", /angle/);
    refuses(() => world.turn(2, 1), "UNKNOWN_BODY");
    expect([world.getPose(0).x, world.getPose(1).x, dx, dy]).toEqual([0, 9e8, [1, 9e8], [1, 1]]);
  });

  test("an earlier result is refilled", () => {
    const world = new World({ backend });
    world.add(box(100, 2), { static: true });
    const ball = world.add(circle(1), { y: 5 });
    const first = world.move(ball, 0, -9);
    expect(first.hits).toHaveLength(1);
    expect(world.move(ball, 0, 9, undefined, first)).toBe(first);
    expect(first).toMatchObject({ y: 11, hits: [] });
  });
});

test("slide finds the nearest velocity that enters no surface", () => {
  const floor = { x: 0, y: 2 };
  expect(slide({ x: 3, y: -4 }, [floor, floor])).toEqual({ x: 3, y: 0 });
  expect(slide({ x: 3, y: 4 }, [floor])).toEqual({ x: 3, y: 4 });
  expect(slide({ x: 3, y: -4 }, [floor, { x: 99, y: 99, normalX: -1, normalY: 0 }])).toEqual({ x: 0, y: 0 });
  nearAll(slide({ x: 3, y: -1 }, [floor, { x: -1, y: 1 }]), { x: 1, y: 1 });
  refuses(() => slide({ x: 1, y: 1 }, [{ x: 0, y: 0 }]), "INVALID_ARGUMENT", /normals\[0\]/);
});

test("bounce reflects only what is closing", () => {
  const velocity = { x: 3, y: -4 };
  expect(bounce(velocity, { x: 0, y: -1 })).toEqual({ x: 3, y: -4 });
  expect(bounce(velocity, { x: 0, y: 5 }, 0.5, velocity)).toBe(velocity);
  expect(velocity).toEqual({ x: 3, y: 2 });
});
