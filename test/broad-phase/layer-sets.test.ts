import { circle, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, matchOracle, worldOf } from "../support/checks";
import { pointFigure } from "../support/oracle";
import { pick, seededRandom } from "../support/shapes";

const shape = circle(1);
const ball = (x, y, options) => ({ shape, figure: pointFigure(0, 0, 1), x, y, ...options });

describe.each(BACKENDS)("parked bodies on %s", (backend) => {
  test("leave and rejoin the contacts as their layers change", () => {
    const random = seededRandom(1);
    const kinds = [{ mask: 0 }, { layer: 0 }, { layer: 2, mask: 1 }, {}, {}];
    const randomOptions = () => ({ layer: 1, mask: -1, static: random(0, 1) < 0.2, ...pick(random, kinds) });
    const bodies = Array.from({ length: 60 }, () => ball(random(0, 12), random(0, 12), randomOptions()));
    const world = worldOf(bodies, { backend });
    for (let step = 0; step < 300; step++) {
      const body = Object.assign(pick(random, bodies), randomOptions());
      if (step % 3 === 0) {
        world.remove(body.id);
        world.add(shape, body);
      } else {
        world.configure(body.id, body);
      }
      matchOracle(world.detect(), bodies);
    }
  });

  test("with no mask are still posed in bulk and found by queries, and separate leaves them be", () => {
    const world = worldOf([ball(0, 0, { mask: 0 }), ball(1, 0), ball(2, 0)], { backend });
    world.setPoses({ y: [5, 5, 5] });
    world.separate();
    expect(world.queryPoint(-0.9, 5)).toEqual([0]);
    expect([0, 1, 2].map((id) => world.getPose(id).x)).toEqual([0, 0.5, 2.5]);
    for (const id of [1, 2]) world.configure(id, { layer: 0 });
    expect(world.detect().count).toBe(0);
  });

  test("in piles that ignore themselves still meet all else", () => {
    const random = seededRandom(2);
    const piles = [
      [{ layer: 2, mask: 1 }],
      [2, 4, 8, 16, 32].map((layer) => ({ layer, mask: 1 })),
      [
        { layer: 2, mask: 1 },
        { layer: 2, mask: 4 },
        { layer: 4, mask: 2 },
        { layer: 4, mask: 9 },
      ],
    ];
    for (const kinds of piles) {
      const bodies = Array.from({ length: 1500 }, (_, i) => {
        if (i % 13 === 0) return ball(random(50, 51), random(50, 51), pick(random, kinds));
        return ball(random(0, 100), random(0, 100), random(0, 1) < 0.03 ? pick(random, kinds) : {});
      });
      bodies.push(ball(50, 50), ball(51, 51, { layer: 8, mask: 12 }), ball(50, 51, { layer: 2, mask: 3 }));
      matchOracle(worldOf(bodies, { backend }).detect(), bodies);
    }
  });
});

// Searched against itself, a pile of this size has more pairs than one call may look at.
test.each(BACKENDS)("a huge minority pile is not refused, on %s", (backend) => {
  const world = new World({ backend, maxContacts: 100 });
  for (let i = 0; i < 400_000; i++) {
    if (i % 11 === 0) world.add(shape, { x: -9, y: -9, layer: 2 << (i % 7), mask: 1 });
    else world.add(shape, { x: 3 * (i % 600), y: 3 * Math.floor(i / 600) });
  }
  expect(world.detect().count).toBe(0);
  world.dispose();
});
