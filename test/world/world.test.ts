import { box, circle, ellipse, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, refuses, worldOf } from "../support/checks";

const ball = circle(1);
const pairs = (contacts) => [...contacts].map(({ a, b }) => [a, b]);
const row = (count, options) => Array.from({ length: count }, (_, i) => ({ shape: ball, x: i * 1.5, ...options?.(i) }));

describe.each(BACKENDS)("a world on %s", (backend) => {
  test("keeps each body's options, and what is left out stays", () => {
    const world = new World({ backend });
    expect(world.backend).toBe(backend);
    const id = world.add(ball);
    const plain = {
      id,
      shape: ball,
      x: 0,
      y: 0,
      angle: 0,
      scale: 1,
      static: false,
      sensor: false,
      layer: 1,
      mask: 2 ** 32 - 1,
      mass: 1,
    };
    expect(world.get(id)).toMatchObject(plain);
    const changed = {
      x: 1,
      y: 2,
      angle: 3,
      scale: 4,
      static: true,
      sensor: true,
      layer: 2 ** 31,
      mask: 6,
      mass: Number.POSITIVE_INFINITY,
    };
    world.configure(id, changed);
    const shape = box(1, 2);
    world.configure(id, { shape });
    world.setPose(id, 5, 6);
    expect(world.get(id)).toMatchObject({ ...changed, x: 5, y: 6 });
    expect(world.get(id).shape).toBe(shape);
    const pose = world.getPose(id);
    world.setPose(id, 7, 8, undefined, 2);
    expect(world.getPose(id, pose)).toBe(pose);
    expect(pose).toEqual({ x: 7, y: 8, angle: 3, scale: 2 });
  });

  test("hands out the lowest id that the latest contacts don't mention", () => {
    const world = worldOf([...row(2), { shape: ball, x: 50 }, { shape: ball, x: 60 }], { backend });
    world.detect();
    for (const id of [3, 0, 2]) world.remove(id);
    expect([world.add(ball), world.add(ball), world.add(ball)]).toEqual([2, 3, 4]);
    world.detect();
    expect(world.add(ball)).toBe(0);
    expect(world.add(ball, { id: 900 })).toBe(900);
    expect(world.add(ball)).toBe(5);
    expect([world.ids(), world.size]).toEqual([[0, 1, 2, 3, 4, 5, 900], 7]);
    expect([900, 6, -1, 0.5, "0", "length"].map((id) => world.has(id))).toEqual([
      true,
      false,
      false,
      false,
      false,
      false,
    ]);
    world.clear();
    expect([world.ids(), world.size, world.detect().count, world.add(ball)]).toEqual([[], 0, 0, 0]);
  });

  test("layers must match both ways, walls ignore walls, and sensors are reported", () => {
    const count = (a, b) =>
      worldOf(
        [
          { shape: ball, ...a },
          { shape: ball, ...b },
        ],
        { backend },
      ).detect().count;
    expect(count({ layer: 2 }, { mask: 1 })).toBe(0);
    expect(count({ mask: 4 }, { layer: 2 })).toBe(0);
    expect(count({ layer: 1 << 31, mask: 2 }, { layer: 2, mask: 2 ** 31 })).toBe(1);
    expect(count({ static: true }, { static: true })).toBe(0);
    expect(count({ static: true, sensor: true }, { sensor: true })).toBe(1);
  });

  test.each([Float64Array, Float32Array, Array])("poses go in and out of columns by id", (Column) => {
    const world = worldOf(
      row(4, (i) => ({ static: i === 1, angle: 0.5 })),
      { backend },
    );
    world.remove(2);
    world.add(ball, { id: 5, static: true });
    world.setPoses({ x: Column.from([10, 11, Number.NaN, 13]), y: Column.from([20, 21, 22, 23]) });
    world.setPoses(
      { x: Column.from([0, 31]), y: Column.from([0, 32]), angle: Column.from([0, 2]), scale: Column.from([0, 3]) },
      [1],
    );
    const out = Object.fromEntries(["x", "y", "angle", "scale"].map((name) => [name, Column.from([-1, -1, -1, -1])]));
    world.getPoses(out);
    expect([[...out.x], [...out.y], [...out.angle]]).toEqual([
      [10, -1, -1, 13],
      [20, -1, -1, 23],
      [0.5, -1, -1, 0.5],
    ]);
    world.getPoses(out, new Uint16Array([1]));
    expect([out.x[1], out.y[1], out.angle[1], out.scale[1]]).toEqual([31, 32, 2, 3]);
  });

  test("bulk angles and scales reach the contacts", () => {
    const world = worldOf([{ shape: box(10, 2) }, { shape: ball, y: 7 }], { backend });
    world.setPoses({ angle: [Math.PI / 2, 0], scale: [1, 3] });
    expect(world.detect().depth[0]).toBeCloseTo(1, 12);
  });

  test("between turns each contact toward the layers asked for", () => {
    const contacts = worldOf(
      row(4, (i) => ({ layer: [2, 4, 2, 2][i] })),
      { backend },
    ).detect();
    expect([...contacts.between(4, 2)]).toEqual([
      { a: 1, b: 0, partA: 0, partB: 0, normalX: -1, normalY: 0, depth: 0.5 },
      { a: 1, b: 2, partA: 0, partB: 0, normalX: 1, normalY: 0, depth: 0.5 },
    ]);
    expect([pairs(contacts.between(2, 2)), pairs(contacts.between(1, 6))]).toEqual([[[2, 3]], []]);
  });

  test("a bullet removed at its first contact hits no second enemy, even if its id is reused", () => {
    const world = worldOf(
      row(3, (i) => ({ layer: i === 1 ? 2 : 4 })),
      { backend },
    );
    const hit = [];
    for (const { a: bullet, b: enemy } of world.detect().between(2, 4)) {
      hit.push(enemy);
      world.remove(bullet);
      world.add(ball, { id: bullet, x: 1.5, layer: 2 });
    }
    expect(hit).toEqual([0]);
    expect(world.detect().count).toBe(2);
  });

  test("a nested detect is reported, not silently mixed in", () => {
    const world = worldOf(row(3), { backend });
    const nested = () => {
      for (const _ of world.detect()) world.detect();
    };
    refuses(nested, "INVALID_ARGUMENT", /middle of this loop/);
  });

  test("contacts survive memory growth and the use of another world", () => {
    const world = worldOf(row(3), { backend });
    const contacts = world.detect();
    const other = new World({ backend });
    for (let i = 0; i < 30_000; i++) {
      world.add(i % 100 ? ball : ellipse(1, 1, { sides: 50 }), { x: i * 3, y: 50, static: i % 2 === 0 });
      if (i % 10 === 0) other.add(ball, { x: i / 10 });
      if (i % 5000 === 0) expect(other.detect().count).toBe(i / 10);
    }
    expect([[...contacts.a], [...contacts.b], [...contacts.depth]]).toEqual([
      [0, 1],
      [1, 2],
      [0.5, 0.5],
    ]);
    expect(pairs(world.detect())).toEqual([
      [0, 1],
      [1, 2],
    ]);
    expect(world.getPose(30_002).x).toBe(89_997);
  });

  test("a disposed world refuses calls, and leaves nothing behind for the next", () => {
    const world = worldOf(
      row(50, (i) => ({ static: i % 2 === 0 })),
      { backend },
    );
    world.detect();
    world.dispose();
    world.dispose();
    for (const call of [() => world.add(ball), () => world.detect(), () => world.size]) refuses(call, "DISPOSED");
    const next = worldOf(row(2), { backend });
    expect([next.size, pairs(next.detect())]).toEqual([2, [[0, 1]]]);
  });
});
