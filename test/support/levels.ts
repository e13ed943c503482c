// Seeded crowds among walls, large enough for the bulk calls to take their quick ways.

import { box, capsule, chain, circle, compound, polygon, rect, transformed } from "graze2d";
import { pick, randomBody } from "./shapes";

const ELL = polygon([0, 0, 30, 0, 30, 10, 10, 10, 10, 30, 0, 30]);
const CROWD = [circle(4), circle(4), circle(2.5), box(8, 8), box(6, 9), capsule(0, -2, 0, 2, 3)];
const ODD = [transformed(ELL, { scaleX: 0.3, scaleY: 0.3 }), compound([circle(3), rect(0, -1, 7, 2)]), circle(30)];

/** Mostly circles, boxes and capsules, and now and then any other shape. */
export function crowdShape(random) {
  const kind = random(0, 1);
  return kind < 0.85 ? pick(random, CROWD) : kind < 0.88 ? pick(random, ODD) : randomBody(random).shape;
}

/** The options of `count` dynamic bodies within `half` of (offset, offset). */
export function randomCrowd(random, count, { half = 130, offset = 0 } = {}) {
  return Array.from({ length: count }, () => ({
    shape: crowdShape(random),
    x: offset + random(-half, half),
    y: offset + random(-half, half),
    angle: pick(random, [0, 0, 0, random(-3, 3)]),
    mass: pick(random, [1, 1, 1, 3]),
    mask: pick(random, [-1, -1, -1, -1, 3]),
  }));
}

/** Adds static bodies of every kind, all in layer 2 or 4, and a tile map last. Returns their ids. */
export function addWalls(world, random, offset = 0) {
  const at = () => ({ x: offset + random(-130, 130), y: offset + random(-130, 130), static: true });
  const shapes = [box(40, 6), box(14, 14), ELL, chain([0, 0, 25, 5, 40, -10]), box(300, 2)];
  const walls = Array.from({ length: 24 }, (_, i) =>
    world.add(i < 15 ? shapes[i % 5] : randomBody(random, { size: 2 }).shape, {
      ...at(),
      angle: pick(random, [0, random(-3, 3)]),
      layer: i % 4 ? 2 : 4,
      sensor: i === 7,
      oneWay: i === 5 ? { x: 0, y: 1 } : null,
    }),
  );
  const tiles = Array.from({ length: 144 }, () => pick(random, [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 3]));
  const kinds = { 2: polygon([0, 0, 16, 0, 16, 16]), 3: { oneWay: { x: 0, y: 1 } } };
  const pose = { x: offset - 96, y: offset - 96, angle: pick(random, [0, 0, 0.3]), scale: pick(random, [1, 1, 1.25]) };
  return [
    ...walls,
    world.addTiles({ columns: 12, tileWidth: 16, tileHeight: 16, tiles, shapes: kinds }, { ...pose, layer: 2 }),
  ];
}

export function positionsOf(world, count) {
  const columns = { x: new Float64Array(count), y: new Float64Array(count) };
  world.getPoses(columns);
  return columns;
}
