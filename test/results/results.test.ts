// Results as values that users hold, loop over and wrap.

import * as graze from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, refuses, worldOf } from "../support/checks";
import { buildWorld, runFrame } from "../support/golden";

const { box, circle, World } = graze;

/** Wraps an object and all that is reached through it, as reactive frameworks do. */
function deepProxy(value) {
  if (Object.prototype.toString.call(value) !== "[object Object]" || Object.isFrozen(value)) return value;
  return new Proxy(value, { get: (target, key, receiver) => deepProxy(Reflect.get(target, key, receiver)) });
}

describe.each(BACKENDS)("on %s", (backend) => {
  test("the hits of many rays can be iterated", () => {
    const world = worldOf(
      [
        { shape: circle(1), y: 50 },
        { shape: box(2, 2), x: 5 },
      ],
      { backend },
    );
    expect([...world.raycastMany([0, 0, -8, 0, 0, 0, 8, 0])]).toEqual([
      { ray: 0, body: -1, part: 0, fraction: 1, normalX: 0, normalY: 0 },
      { ray: 1, body: 1, part: 0, fraction: 0.5, normalX: -1, normalY: 0 },
    ]);
  });

  const row = () =>
    worldOf(
      [0, 1, 2].map((x) => ({ shape: circle(2), x })),
      { backend, events: true },
    );

  test.each([(contacts) => contacts, (contacts) => contacts.between(1, 1), (contacts) => contacts.began])(
    "restore() makes a loop over %s throw, and a later loop works",
    (listOf) => {
      const world = row();
      const list = listOf(world.detect());
      const saved = world.save();
      const loop = () => {
        for (const _ of list) world.restore(saved);
      };
      refuses(loop, "INVALID_ARGUMENT", /restore\(\) replaced them/);
      expect([...list]).toHaveLength(3);
    },
  );

  test("a world in a Proxy gives the same results", () => {
    const [plain, wrapped] = [buildWorld(graze, backend), deepProxy(buildWorld(graze, backend))];
    for (let frame = 0; frame < 3; frame++) expect(runFrame(graze, wrapped, frame)).toBe(runFrame(graze, plain, frame));
  });

  test.each(Object.getOwnPropertyNames(World.prototype).slice(1))("%s does the same through a Proxy", (name) => {
    const outcome = (world) => {
      try {
        return JSON.stringify(typeof world[name] === "function" ? world[name]() : world[name]);
      } catch (error) {
        return error.message;
      }
    };
    expect(outcome(deepProxy(row()))).toBe(outcome(row()));
  });

  test("contacts work in a Proxy", () => {
    const read = (found) => [...found, ...found.between(1, 1), ...found.began, ...found.ended, found.points(0)];
    expect(read(deepProxy(row().detect()))).toEqual(read(row().detect()));
  });
});
