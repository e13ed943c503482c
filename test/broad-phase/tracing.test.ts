import { box, capsule, chain, circle, compound, point, polygon, segment } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, matchOracle, worldOf } from "../support/checks";
import { boxFigure, pointFigure } from "../support/oracle";
import { pick, randomBody, seededRandom } from "../support/shapes";

const SIDE = 120;

/** Shapes about `length` long, along x. */
const LONG_CONVEX = [
  (length) => ({ shape: segment(0, 0, length, 0), figure: boxFigure(0, 0, length, 0) }),
  (length) => ({
    shape: capsule(0, 0, length, 9, 1.5),
    figure: {
      points: [
        [0, 0],
        [length, 9],
      ],
      radius: 1.5,
    },
  }),
  (length) => ({ shape: box(length, 2), figure: boxFigure(-length / 2, -1, length / 2, 1) }),
  (length) => ({
    shape: polygon([0, 0, length, -3, length, 4]),
    figure: {
      points: [
        [0, 0],
        [length, -3],
        [length, 4],
      ],
      radius: 0,
    },
  }),
  (length) => ({ shape: box(length, 25), figure: boxFigure(-length / 2, -12.5, length / 2, 12.5) }),
];

const LONG_MESHES = [
  (length) => ({ shape: chain([0, 0, length, 5, 0, 10, length, 40]) }),
  (length) => ({ shape: polygon([0, 0, length, 0, length, 3, 3, 3, 3, length, 0, length]) }),
  (length) => ({ shape: compound([capsule(0, 0, length, 0, 1), circle(3), segment(0, 0, 20, length)]) }),
];

function longBody(random, kinds, offset) {
  return {
    ...pick(random, kinds)(random(0.7, 1.2) * SIDE),
    x: offset + random(0.2, 0.8) * SIDE,
    y: offset + random(0.2, 0.8) * SIDE,
    angle: pick(random, [0, Math.PI / 2, Math.PI / 4, random(-7, 7), random(-7, 7), random(-7, 7), random(-7, 7)]),
    scale: pick(random, [1, random(0.7, 1.3)]),
    ...pick(random, [{}, {}, {}, { layer: 2, mask: 2 }]),
  };
}

const SMALL = {
  circles: () => ({ shape: circle(0.5), figure: pointFigure(0, 0, 0.5) }),
  points: () => ({ shape: point(), figure: pointFigure(0, 0) }),
  planks: () => ({ shape: box(2, 0.4), figure: boxFigure(-1, -0.2, 1, 0.2) }),
  mixed: (random) => randomBody(random, { kind: pick(random, ["circle", "box", "segment", "polygon"]), size: 0.07 }),
};

function smallBodies(random, kind, count, offset) {
  return Array.from({ length: count }, () => ({
    ...SMALL[kind](random),
    x: offset + random(0, SIDE),
    y: offset + random(0, SIDE),
  }));
}

const withStatic = (bodies, isStatic) => bodies.map((body) => ({ ...body, static: isStatic }));

describe.each(BACKENDS)("long slanted bodies on %s", (backend) => {
  describe.each([
    { longAreStatic: true, smallAreStatic: false },
    { longAreStatic: false, smallAreStatic: false },
    { longAreStatic: false, smallAreStatic: true },
  ])("%o", ({ longAreStatic, smallAreStatic }) => {
    function sceneOf(kind, longKinds) {
      const random = seededRandom(kind.length + longKinds.length);
      const offset = kind === "mixed" ? 1e7 : 0;
      const long = Array.from({ length: 14 }, () => longBody(random, longKinds, offset));
      return [
        ...withStatic(smallBodies(random, kind, 1500, offset), smallAreStatic),
        ...withStatic(
          [...long, { shape: circle(20), figure: pointFigure(0, 0, 20), x: offset, y: offset }],
          longAreStatic,
        ),
        ...withStatic(smallBodies(random, "planks", 40, offset), !smallAreStatic),
      ];
    }

    test.each(Object.keys(SMALL))("equal all pairs among %s", (kind) => {
      const bodies = sceneOf(kind, LONG_CONVEX);
      matchOracle(worldOf(bodies, { backend }).detect(), bodies, 4e-7);
    });

    test.each(["circles", "mixed"])("of many pieces have the contacts that each body finds alone, among %s", (kind) => {
      const world = worldOf(sceneOf(kind, LONG_MESHES), { backend });
      const alone = world.ids().flatMap((id) => world.contactsOf(id).filter(({ b }) => b > id));
      expect(alone.length).toBeGreaterThan(300);
      expect([...world.detect()]).toEqual(alone);
    });

    // The boxes of these overlap in 40,000 pairs, and one call may have only 64 for each contact that is allowed.
    test("are not paired with all that their boxes cover", () => {
      const small = Array.from({ length: 2000 }, (_, i) => ({
        shape: circle(0.4),
        x: 50 + (i % 50),
        y: Math.floor(i / 50),
      }));
      const shapes = [segment(0, 0, 200, 200), ...(smallAreStatic ? [] : [chain([0, 0, 90, 100, 200, 200])])];
      const long = Array.from({ length: 20 }, (_, i) => ({ shape: shapes[i % shapes.length], x: -20 * i ** 0.5 }));
      const bodies = [...withStatic(small, smallAreStatic), ...withStatic(long, longAreStatic)];
      for (const body of bodies.slice(-20)) Object.assign(body, { layer: 2, mask: 1 });
      expect(worldOf(bodies, { backend, maxContacts: 100 }).detect().count).toBe(0);
    });
  });
});

describe.each(BACKENDS)("small queries beside long slanted bodies on %s", (backend) => {
  const ends = [3, 5, 103, 80];
  const [normalX, normalY] = [0.6, -0.8];
  const cases = {
    segment: [segment(...ends), 0],
    capsule: [capsule(...ends, 2), 2],
    chain: [chain([...ends, 0, 200]), 0],
    compound: [compound([capsule(...ends, 2), segment(0, 200, 103, 80)]), 2],
  };

  test.each(Object.entries(cases))("just reach a %s, or just miss it", (_, [shape, radius]) => {
    const random = seededRandom(9);
    for (let i = 0; i < 60; i++) {
      const pose = { x: pick(random, [0, 1e7]), y: 9, angle: random(-4, 4), scale: pick(random, [1, 0.5, 3]) };
      const world = worldOf([{ shape, ...pose, static: i % 2 === 0 }], { backend });
      const [cos, sin] = [Math.cos(pose.angle), Math.sin(pose.angle)];
      const turned = (x, y) => [cos * x - sin * y, sin * x + cos * y];
      const along = random(0.2, 0.8);
      const [nx, ny] = turned(normalX, normalY);
      const [onX, onY] = turned(3 + 100 * along + radius * normalX, 5 + 75 * along + radius * normalY);
      const gap = random(0.1, 2);
      const [x, y] = [pose.x + onX * pose.scale + gap * nx, pose.y + onY * pose.scale + gap * ny];
      for (const extra of [1e-5, -1e-5]) {
        const reach = gap + extra;
        const found = [
          world.queryCircle(x, y, reach).length > 0,
          world.raycast(x, y, -reach * nx, -reach * ny) !== null,
          world.sweep(circle(0.05), { x, y }, (0.05 - reach) * nx, (0.05 - reach) * ny) !== null,
        ];
        expect(found).toEqual([extra > 0, extra > 0, extra > 0]);
      }
      world.dispose();
    }
  });
});
