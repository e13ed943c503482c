import { circle, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, refuses, worldOf } from "../support/checks";
import { seededRandom } from "../support/shapes";

const ball = circle(1);
const keys = (pairs) => [...pairs].map(({ a, b }) => `${a},${b}`);

describe.each(BACKENDS)("events on %s", (backend) => {
  test("are the difference between one frame's pairs and the last's, through any churn", () => {
    const [world, random] = [new World({ backend, events: true }), seededRandom(1)];
    let last = [];
    for (let frame = 0; frame < 200; frame++) {
      const gone = new Set();
      for (let edit = 0; edit < 30; edit++) {
        const id = Math.floor(random(0, 150));
        if (!world.has(id)) world.add(ball, { id, x: random(0, 20), y: random(0, 20) });
        else if (edit % 5) world.configure(id, { x: random(0, 20), static: edit % 7 === 0 });
        else {
          const body = world.get(id);
          world.remove(id);
          gone.add(id);
          if (edit % 2) world.add(ball, body);
        }
      }
      if (frame % 9 === 0) world.separate();
      const contacts = world.detect();
      const now = keys(contacts);
      const isNew = (key, others) => !others.includes(key) || key.split(",").some((id) => gone.has(Number(id)));
      expect(keys(contacts.began)).toEqual(now.filter((key) => isNew(key, last)));
      expect(keys(contacts.ended)).toEqual(last.filter((key) => isNew(key, now)));
      expect(contacts.ended.a).toHaveLength(contacts.ended.count);
      last = now;
    }
    expect(last.length).toBeGreaterThan(20);
  });

  test("an id is not reused while an event names it", () => {
    const world = worldOf([{ shape: ball }, { shape: ball }], { backend, events: true });
    world.detect();
    world.remove(0);
    expect(keys(world.detect().ended)).toEqual(["0,1"]);
    expect(world.add(ball, { x: 9 })).toBe(2);
    world.detect();
    expect(world.add(ball)).toBe(0);
  });

  test("adding, removing, moving and querying in a loop over results is safe", () => {
    const world = worldOf(
      [0, 1, 2, 3, 4].map((x) => ({ shape: ball, x: x * 1.5 })),
      { backend, events: true },
    );
    const seen = [];
    for (const { a, b } of world.detect().began) {
      seen.push([a, b]);
      world.remove(b);
      for (let i = 0; i < 3000; i++) world.add(ball, { x: i * 3, y: 9 + 3 * a });
      expect(world.move(a, 0, 99).y).toBeGreaterThan(6.9);
      world.separate();
      expect(world.queryCircle(0, 9, 99).length).toBeGreaterThan(30);
    }
    expect(seen).toEqual([
      [0, 1],
      [2, 3],
    ]);
  });

  test("between turns each pair so that a is in the first layers", () => {
    const world = worldOf(
      [2, 4, 2, 8].map((layer, id) => ({ shape: ball, x: 1.5 * id, layer })),
      { backend, events: true },
    );
    const { began } = world.detect();
    expect([keys(began.between(4, 2)), keys(began.between(2, 12)), keys(began.between(4, 8))]).toEqual([
      ["1,0", "1,2"],
      ["0,1", "2,1", "2,3"],
      [],
    ]);
    refuses(() => began.between(2), "INVALID_ARGUMENT", /between: layersB/);
  });

  test.each([
    ["removed", (world) => world.remove(0)],
    ["replaced", (world) => [world.remove(0), world.add(ball, { id: 0, layer: 8 })]],
    ["replaced twice", (world) => [1, 2].map(() => [world.remove(0), world.add(ball, { id: 0, layer: 8 })])],
    ["reused", (world) => [false, true].map((enabled) => world.configure(0, { enabled, layer: 8 }))],
  ])("a body that was %s ends with the layer that it last had", (_, change) => {
    const world = worldOf([{ shape: ball }, { shape: ball, layer: 4 }], { backend, events: true });
    world.detect();
    world.configure(0, { layer: 2 });
    change(world);
    const [bytes, point] = [world.save(), world.checkpoint()];
    for (const goBack of [() => {}, () => world.restore(bytes), () => world.rollback(point)]) {
      goBack();
      const { ended } = world.detect();
      world.remove(1);
      world.add(ball, { id: 1, layer: 16 });
      expect([keys(ended.between(4, 2)), keys(ended.between(~6, -1))]).toEqual([["1,0"], []]);
    }
  });

  test("must be asked for", () =>
    refuses(() => new World({ backend }).detect().began, "INVALID_ARGUMENT", /events: true/));
});
