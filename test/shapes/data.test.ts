import fc from "fast-check";
import * as graze from "graze2d";
import { expect, test } from "vitest";
import { near, refuses } from "../support/checks";
import { signedDistance } from "../support/oracle";
import { L_SHAPE, randomOutline } from "../support/outlines";
import { pick, randomBody, randoms } from "../support/shapes";

const { box, chain, circle, collide, compound, distance, point, polygon, region, transformed } = graze;
const { shapeFromData, shapeToData } = graze;

/** Through JSON, which must lose nothing. */
function copyOf(shape) {
  const data = shapeToData(shape);
  const parsed = JSON.parse(JSON.stringify(data));
  expect(parsed).toStrictEqual(data);
  return shapeFromData(parsed);
}

test("data says what a shape is, in the terms of the functions that make one", () => {
  const shapes = [circle(2), box(4, 6), graze.capsule(0, 0, 3, 0, 1), chain([0, 0, 1, 0, 0, 1], { loop: true })];
  expect(shapeToData(compound(shapes))).toEqual({
    type: "compound",
    shapes: [
      { type: "circle", radius: 2 },
      { type: "box", width: 4, height: 6 },
      { type: "hull", points: [0, 0, 3, 0], radius: 1 },
      { type: "chain", points: [0, 0, 1, 0, 0, 1], loop: true },
    ],
  });
  const { type, rings } = shapeToData(polygon(L_SHAPE));
  expect([type, rings.length, rings[0].toSorted()]).toEqual(["region", 1, L_SHAPE.flat().sort()]);
});

test("a copy gives the same bits", () => {
  const crossing = region([[0, 0, 9, 9, 9, 0, 0, 9]], { radius: 0.5 });
  const mirrored = transformed(chain([0, 0, 5, 0, 7, 3]), { scaleX: -1 });
  fc.assert(
    fc.property(randoms, (random) => {
      const [a, b] = [randomBody(random), randomBody(random)];
      const concave = pick(random, [polygon(L_SHAPE), crossing, mirrored, chain([0, 0, 4, 4, 0, 0])]);
      for (const shape of [a.shape, concave, compound([compound([a.shape]), concave])]) {
        expect(shapeToData(copyOf(shape))).toEqual(shapeToData(shape));
        expect(collide(copyOf(shape), a, b.shape, b)).toEqual(collide(shape, a, b.shape, b));
      }
    }),
  );
});

test("the rings of an outline fill what it does, and give it back, however it was transformed", () => {
  fc.assert(
    fc.property(randoms, (random) => {
      const transform = { angle: pick(random, [0, random(-3, 3)]), scaleX: pick(random, [1, -1, 0.7]) };
      const [outline, ...holes] = randomOutline(random).rings;
      const shape = transformed(polygon(outline, { holes }), transform);
      const copy = copyOf(shape);
      const { points, rings = [points] } = shapeToData(shape);
      const paths = rings.map((ring) => ring.flatMap((x, i) => (i % 2 ? [] : [[x, ring[i + 1]]])));
      for (let i = 0; i < 9; i++) {
        const [x, y] = [random(-60, 60), random(-60, 60)];
        const expected = Math.max(signedDistance([x, y], paths), 0);
        for (const each of [shape, copy]) near(distance(each, {}, point(), { x, y }).distance, expected, 1e-9);
      }
    }),
  );
});

test("changing the data changes no shape", () => {
  const shape = graze.segment(0, 0, 4, 0);
  const data = shapeToData(shape);
  const copy = shapeFromData(data);
  data.points.fill(99);
  expect([shape, copy].map((each) => shapeToData(each).points)).toEqual(new Array(2).fill([0, 0, 4, 0]));
});

test("rings may be written by hand, in any winding", () => {
  const shape = shapeFromData({ type: "region", rings: [L_SHAPE.toReversed().flat(), [5, 5, 9, 5, 5, 9]] });
  expect([2, 6].map((x) => graze.overlaps(shape, {}, point(), { x, y: x }))).toEqual([true, false]);
});

const cycle = { type: "compound", shapes: [] };
cycle.shapes.push(cycle);
const doubled = (data, times) => (times ? doubled({ type: "compound", shapes: [data, data] }, times - 1) : data);

// biome-ignore format: a table
test.each([
  [null, "INVALID_SHAPE", /data must be an object, got null/],
  ['{"type":"circle"}', "INVALID_SHAPE", /data must be an object/],
  [{ type: "star" }, "INVALID_SHAPE", /data.type must be one of "circle", .* got "star"/],
  [{ type: "circle" }, "INVALID_SHAPE", /radius must be a finite number, got undefined/],
  [{ type: "circle", radius: -1 }, "INVALID_SHAPE", /radius must be zero or more/],
  [{ type: "box", width: 1, height: 2e9 }, "LIMIT_EXCEEDED", /height/],
  [{ type: "hull", points: [0, 0, 1, null] }, "INVALID_SHAPE", /y of point 1/],
  [{ type: "hull", points: [] }, "INVALID_SHAPE", /at least one point/],
  [{ type: "region", rings: [[0, 0, 1, 1], []] }, "INVALID_SHAPE", /fill no area/],
  [{ type: "region", rings: [[0, 0, 1, 0, 0, 1]], radius: "1" }, "INVALID_SHAPE", /radius/],
  [{ type: "region", rings: 7 }, "INVALID_SHAPE", /rings must be an array/],
  [{ type: "chain", points: [1, 1, 1, 1] }, "INVALID_SHAPE", /two different points/],
  [{ type: "compound", shapes: [] }, "INVALID_SHAPE", /at least one shape/],
  [{ type: "compound", shapes: [{ type: "circle", radius: 1 }, { type: "box" }] }, "INVALID_SHAPE", /data.shapes\[1\]: box: width/],
  [cycle, "LIMIT_EXCEEDED", /nesting depth/],
  [doubled({ type: "box", width: 1, height: 1 }, 30), "LIMIT_EXCEEDED", /vertex count/],
])("bad data %# is refused", (data, code, message) => {
  refuses(() => shapeFromData(data), code, message);
  refuses(() => shapeFromData(data), code, /^shapeFromData: /);
});

test("only a shape that can stand alone has data", () => {
  const world = new graze.World();
  const map = world.addTiles({ columns: 1, tileWidth: 1, tileHeight: 1, tiles: [1] });
  refuses(() => shapeToData(world.get(map).shape), "INVALID_SHAPE", /shapeToData: shape is a tile map/);
  refuses(() => shapeToData({ type: "circle", radius: 1 }), "INVALID_SHAPE", /shapeToData: shape must be a shape/);
});
