// Results as values that users hold, loop over and wrap.

import { box, circle } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, worldOf } from "./support/checks";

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
});
