import fc from "fast-check";
import {
  box,
  capsule,
  chain,
  circle,
  compound,
  measure,
  point,
  polygon,
  rect,
  region,
  segment,
  shapeFromData,
  shapeToData,
  subtract,
  transformed,
  World,
} from "graze2d";
import { expect, test } from "vitest";
import { BACKENDS, fewerRuns, near, nearAll, refuses, worldOf } from "../support/checks";
import { SEED } from "../support/mode";
import { boxFigure, hullOf, posed, signedDistance } from "../support/oracle";
import { L_SHAPE, randomOutline } from "../support/outlines";
import { KINDS, pick, randoms, seededRandom } from "../support/shapes";

const areas = (islands) => islands.map((island) => measure(island).area);
const KINDS_WITH_AREA = ["circle", "box", "roundedBox", "capsule", "polygon", "roundedPolygon", "ellipse"];

/** How far a point is outside a convex figure, and how far its polygon may fall short of it. */
function cutOf(figure, pose, origin) {
  const { points, radius } = posed(figure, pose, origin);
  const ring = hullOf(points);
  return { distance: (at) => signedDistance(at, [ring]) - radius, doubt: 0.005 * radius + 1e-5 };
}

/** Expects one island at each of the points that are left, and none at the others. */
function matchPoints(islands, points, isLeft, offset = 0) {
  const worlds = BACKENDS.map((backend) =>
    worldOf(
      islands.map((shape) => ({ shape, static: true })),
      { backend },
    ),
  );
  for (const at of points) {
    const expected = isLeft(at);
    const counts = worlds.map((world) => world.queryPoint(offset + at[0], offset + at[1]).length);
    if (expected !== undefined && counts.some((count) => count !== Number(expected)))
      expect.fail(`${at} lies in ${counts} islands`);
  }
  for (const world of worlds) world.dispose();
}

/** Undefined for a point that is too near an outline to tell. */
function isLeftBy(cuts, at) {
  if (cuts.some(({ distance, doubt }) => distance(at) < -doubt)) return false;
  return cuts.some(({ distance }) => distance(at) < 1e-5) ? undefined : true;
}

test.each([
  ["upright", 0, 0],
  ["upright", 1e7, 0],
  ["slanted", 0, 0.3],
  ["slanted", 1e7, 0.3],
])(
  "after 1,000 cuts of %s terrain %d from the origin, many flush, the islands agree with point tests",
  (_, offset, slant) => {
    const random = seededRandom(SEED + offset);
    const origin = { x: offset, y: offset };
    const frame = { ...origin, angle: slant };
    const place = (x, y) => {
      const [[px, py]] = posed({ points: [[x, y]] }, frame).points;
      return { x: px, y: py, angle: slant };
    };
    const onGrid = () => place(...[0, 1].map(() => 4 * Math.round(random(-25, 25))));
    let islands = [transformed(box(200, 200), frame)];
    const history = [];
    for (let i = 0; i < 1000; i++) {
      const earlier = history[Math.floor(random(0, history.length))];
      const any = () => KINDS[pick(random, KINDS_WITH_AREA)](random, 0.6);
      const cut = pick(random, [
        () => ({ shape: box(4, 4), figure: boxFigure(-2, -2, 2, 2), pose: onGrid() }),
        () => ({ shape: rect(2, 2, 12, 4), figure: boxFigure(2, 2, 14, 6), pose: onGrid() }),
        () => ({ shape: circle(2), figure: { points: [[0, 0]], radius: 2 }, pose: onGrid() }),
        () => ({ ...any(), pose: { ...place(random(-99, 99), random(-99, 99)), angle: random(-3, 3), scale: 1.2 } }),
        () =>
          earlier && {
            ...earlier,
            pose: { ...earlier.pose, x: earlier.pose.x + pick(random, [0, 1e-12, 1e-7, 2e-7, 1e-4]) },
          },
        () =>
          earlier && {
            ...earlier,
            pose: { ...earlier.pose, angle: earlier.pose.angle + pick(random, [1e-9, 1e-7, Math.PI]) },
          },
      ])() ?? { ...any(), pose: onGrid() };
      history.push(cut);
      islands = islands.flatMap((island) => subtract(island, cut.shape, cut.pose));
    }
    const whole = cutOf(boxFigure(-100, -100, 100, 100), frame, origin);
    const cuts = history.map(({ figure, pose }) => cutOf(figure, pose, origin));
    const points = Array.from({ length: 1500 }, () => [random(-130, 130), random(-130, 130)]);
    const isLeft = (at) => whole.distance(at) < 0 && isLeftBy(cuts, at);
    expect(islands.length).toBeGreaterThan(3);
    matchPoints(islands, points, isLeft, offset);
    for (const island of islands) near(measure(shapeFromData(shapeToData(island))).area, measure(island).area, 1e-5);
  },
);

test("any outline, round or not, less any other, agrees with point tests", () => {
  fc.assert(
    fc.property(randoms, (random) => {
      const [own, other] = [0, 1].map(() => ({ ...randomOutline(random), radius: pick(random, [0, 0, 0, 3]) }));
      const [shape, cutter] = [own, other].map(({ rings, radius }) =>
        polygon(rings[0], { holes: rings.slice(1), radius }),
      );
      const pose = {
        x: 10 * random(-5, 5),
        y: 10 * random(-5, 5),
        angle: pick(random, [0, 0, random(-3, 3)]),
        scale: pick(random, [1, 0.2]),
      };
      const rings = other.outline.map((points) => posed({ points }, pose).points);
      const cuts = [{ distance: (at) => signedDistance(at, rings) - other.radius * pose.scale, doubt: 0.02 }];
      const turn = pick(random, [0, random(-3, 3)]);
      const ownRings = own.outline.map((points) => posed({ points }, { angle: turn }).points);
      const isLeft = (at) => {
        const distance = signedDistance(at, ownRings) - own.radius;
        return Math.abs(distance) < 0.02 ? undefined : distance < 0 && isLeftBy(cuts, at);
      };
      const islands = subtract(transformed(shape, { angle: turn }), cutter, pose);
      matchPoints(
        islands,
        Array.from({ length: 200 }, () => [0, 1].map(() => 140 * random(0, 1) - 70)),
        isLeft,
      );
      expect(areas(islands).every((area, i, all) => i === 0 || area <= all[i - 1] + 1e-9)).toBe(true);
      for (const island of islands) expect(subtract(island, box(1, 1), { x: 999 }).length).toBe(1);
    }),
  );
});

test("on a grid of cells, the islands are the groups that share sides", () => {
  fc.assert(
    fc.property(randoms, (random) => {
      const cells = Array.from({ length: 100 }, () => random(0, 1) < 0.55);
      const holes = cells.flatMap((isLeft, i) => (isLeft ? [] : rect(i % 10, Math.floor(i / 10), 1, 1)));
      const flood = (i) => {
        if (!cells[i]) return 0;
        cells[i] = false;
        return 1 + (i % 10 > 0 ? flood(i - 1) : 0) + (i % 10 < 9 ? flood(i + 1) : 0) + flood(i - 10) + flood(i + 10);
      };
      const sizes = cells
        .map((_, i) => flood(i))
        .filter(Boolean)
        .sort((a, b) => b - a);
      const atOnce = subtract(rect(0, 0, 10, 10), compound(holes));
      const inTurn = holes.reduce(
        (islands, hole) => islands.flatMap((island) => subtract(island, hole)),
        [rect(0, 0, 10, 10)],
      );
      expect(areas(atOnce)).toEqual(sizes);
      expect(areas(inTurn).sort((a, b) => b - a)).toEqual(sizes);
    }),
    fewerRuns(3),
  );
});

test("an island in a hole of another keeps its own holes", () => {
  const square = (size) => [-size, -size, size, -size, size, size, -size, size];
  const islands = subtract(box(20, 20), region([8, 6, 2].map(square)));
  expect(areas(islands)).toEqual([400 - 256, 144 - 16]);
  expect(islands.map((island) => shapeToData(island).rings.length)).toEqual([2, 2]);
});

test("cuts that are flush leave no vertex behind, and what is convex is stored so", () => {
  let ground = rect(0, 0, 100, 10);
  for (let x = 0; x < 100; x += 5) [ground] = subtract(ground, rect(x, 6, 5, 4));
  expect(shapeToData(ground)).toEqual({ type: "hull", points: [0, 0, 100, 0, 100, 6, 0, 6], radius: 0 });
});

test("nothing is left of a shape less itself, nor of a sliver", () => {
  for (const shape of [circle(5), box(3, 4), polygon(L_SHAPE, { radius: 2 }), compound([circle(2), box(9, 1)])])
    expect(subtract(shape, shape)).toEqual([]);
  expect(subtract(box(10, 10), box(10, 10), { x: 1e-9 })).toEqual([]);
  expect(areas(subtract(box(2 ** -20, 2 ** -20), circle(1), { x: 1e9 - 5 }))).toEqual([2 ** -40]);
  expect(subtract(box(10, 10), box(1e9, 1e9))).toEqual([]);
  near(areas(subtract(box(10, 10), box(10, 10), { x: 1e-4 }))[0], 1e-3, 1e-9);
});

test("parts that overlap are merged, and a round outline gets 32 sides", () => {
  const [merged, apart] = subtract(compound([rect(0, 0, 4, 4), rect(2, 2, 4, 4), rect(9, 0, 1, 1)]), rect(0, 0, 1, 1));
  expect(areas([merged, apart])).toEqual([27, 1]);
  const [drilled] = subtract(box(10, 10), circle(1), { x: 1, scale: 2 });
  expect(
    shapeToData(drilled)
      .rings.map((ring) => ring.length / 2)
      .sort(),
  ).toEqual([32, 4]);
  nearAll(measure(drilled), { area: 100 - 64 * Math.sin(Math.PI / 16), y: 0 }, 1e-9);
  expect(subtract(box(10, 10), capsule(0, -9, 0, 9, 1)).length).toBe(2);
});

test("bad input is refused by name", () => {
  const ground = box(9, 9);
  for (const thin of [point(), segment(0, 0, 1, 1), chain([0, 0, 5, 0, 5, 5], { loop: true }), box(0, 4)]) {
    refuses(() => subtract(thin, ground), "INVALID_SHAPE", /subtract: shape .*no area/);
    refuses(() => subtract(ground, compound([ground, thin])), "INVALID_SHAPE", /subtract: cutter has a part .*no area/);
  }
  const world = new World();
  const { shape } = world.get(world.addTiles({ columns: 1, tileWidth: 1, tileHeight: 1, tiles: [1] }));
  refuses(() => subtract(shape, ground), "INVALID_SHAPE", /tile map/);
  refuses(() => subtract([ground], ground), "INVALID_SHAPE", /subtract: shape must be a shape/);
  refuses(() => subtract(ground, ground, { x: Number.NaN }), "INVALID_ARGUMENT", /subtract: pose.x/);
  refuses(() => subtract(ground, ground, { rotation: 1 }), "INVALID_ARGUMENT", /called angle/);
  refuses(
    () => subtract(ground, compound(Array(4000).fill(circle(1)))),
    "LIMIT_EXCEEDED",
    /cutter, as a polygon.*100,000/,
  );
});
