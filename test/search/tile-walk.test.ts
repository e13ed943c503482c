import { rect, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, near } from "../support/checks";
import { pick, seededRandom } from "../support/shapes";

const [WIDTH, HEIGHT] = [3, 2];
const [FULL, NOTHING, OVERHANGING, HIGH] = [1, 2, 3, 2 ** 32 - 1];
const shapes = { [NOTHING]: null, [OVERHANGING]: rect(-7, 1, 9, 6) };

/** The box that each tile covers in the map's frame, as x, y, width and height. */
function boxesOf(tiles, columns) {
  return [...tiles].flatMap(([cell, value]) => {
    if (value === 0 || value === NOTHING) return [];
    const [x, y] = [(cell % columns) * WIDTH, Math.floor(cell / columns) * HEIGHT];
    return [value === OVERHANGING ? [x - 7, y + 1, 9, 6] : [x, y, WIDTH, HEIGHT]];
  });
}

const gap = (low, size, otherLow, otherSize) => Math.max(low - otherLow - otherSize, otherLow - low - size);

function matchBruteForce(world, boxes, { columns, rows, pose }, random) {
  const [x, y] = [random(-40, columns * WIDTH + 40), random(-40, rows * HEIGHT + 40)];
  const [cos, sin] = [Math.cos(pose.angle) * pose.scale, Math.sin(pose.angle) * pose.scale];
  const at = { ...pose, x: pose.x + cos * x - sin * y, y: pose.y + sin * x + cos * y };
  const distances = boxes.map((box) =>
    Math.hypot(Math.max(gap(box[0], box[2], x, 0), 0), Math.max(gap(box[1], box[3], y, 0), 0)),
  );
  const least = Math.min(...distances) * pose.scale;
  for (const range of [Number.POSITIVE_INFINITY, least + 1e-5, Math.max(least - 1e-3, 0), random(0, 9)]) {
    const hit = world.nearest(at.x, at.y, range);
    if (least > range || boxes.length === 0) expect(hit).toBeNull();
    else near(hit?.distance, least);
  }

  const [width, height] = [random(60, 200), random(60, 200)];
  const overlaps = boxes.some((box) => gap(box[0], box[2], x, width) < 0 && gap(box[1], box[3], y, height) < 0);
  expect(world.queryShape(rect(0, 0, width, height), at)).toEqual(overlaps ? [0] : []);
}

describe.each(BACKENDS)("wide searches of a tile map on %s", (backend) => {
  test.each([
    [1, 1],
    [16, 16],
    [17, 33],
    [200, 150],
    [1, 3000],
    [3000, 1],
    [700, 5],
    [7, 600],
  ])("equal brute force as %i × %i cells fill and empty, and after a load", (columns, rows) => {
    const random = seededRandom(columns + rows);
    const pose = { x: random(-1e5, 1e5), y: 7, angle: pick(random, [0, 0.6]), scale: pick(random, [1, 0.3]) };
    const anyCell = () => Math.floor(random(0, columns * rows));
    const anyValue = () => pick(random, [FULL, FULL, NOTHING, OVERHANGING, HIGH]);
    const tiles = new Map(Array.from({ length: 9 }, () => [anyCell(), anyValue()]));
    const world = new World({ backend });
    const first = Array.from({ length: columns * rows }, (_, cell) => tiles.get(cell) ?? 0);
    world.addTiles({ columns, tileWidth: WIDTH, tileHeight: HEIGHT, tiles: first, shapes }, pose);
    for (let step = 0; step < 400; step++) {
      const known = pick(random, [...tiles.keys()]) ?? anyCell();
      const beside = known + Math.round(random(-3, 3)) + columns * Math.round(random(-3, 3));
      const fills = step % 200 < 70;
      const cell = fills ? pick(random, [anyCell(), beside, beside, beside]) : known;
      if (cell < 0 || cell >= columns * rows) continue;
      const value = fills ? anyValue() : pick(random, [0, 0, 0, NOTHING]);
      world.setTile(0, cell % columns, Math.floor(cell / columns), value);
      expect(world.getTile(0, cell % columns, Math.floor(cell / columns))).toBe(value);
      if (value === 0) tiles.delete(cell);
      else tiles.set(cell, value);
      if (step % 90 === 50) world.restore(world.save());
      matchBruteForce(world, boxesOf(tiles, columns), { columns, rows, pose }, random);
    }
  });

  test("give each tile once", () => {
    const random = seededRandom(1);
    const tiles = Array.from({ length: 90 * 90 }, () => (random(0, 1) < 0.01 ? 1 : 0));
    const world = new World({ backend });
    world.addTiles({ columns: 90, tileWidth: 1, tileHeight: 1, tiles });
    world.add(rect(9.5, 20.5, 61, 50), { sensor: true });
    const isUnder = (cell) => cell % 90 >= 9 && cell % 90 <= 70 && cell >= 20 * 90 && cell < 71 * 90;
    expect([...world.detect().partA]).toEqual([...tiles.keys()].filter((cell) => tiles[cell] && isUnder(cell)));
  });

  test("take the lowest tile of those that are equally near", () => {
    const world = new World({ backend });
    world.addTiles({ columns: 101, tileWidth: 1, tileHeight: 1, tiles: new Uint8Array(101 * 101) });
    const cells = [50, 50 * 101, 50 * 101 + 100, 100 * 101 + 50];
    for (const cell of cells.toReversed()) {
      world.setTile(0, cell % 101, Math.floor(cell / 101), 1);
      expect(world.nearest(50.5, 50.5)).toMatchObject({ part: cell, distance: 49.5 });
    }
  });
});
