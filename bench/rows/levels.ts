import { capsule, polygon, World } from "../../dist/index.js";
import { seededRandom } from "../random";
import { medianMs } from "../timing";
import { bytesTakenBy } from "./memory";
import type { Row } from "./row";

function outlineMs(radiusAt: (index: number) => number, count: number): number {
  const points = new Float64Array(2 * count);
  for (let i = 0; i < count; i++) {
    const radius = radiusAt(i);
    points.set([radius * Math.cos((2 * Math.PI * i) / count), radius * Math.sin((2 * Math.PI * i) / count)], 2 * i);
  }
  return medianMs(() => new World().add(polygon(points)), undefined, 300);
}

export function outlines(): Row[] {
  const random = seededRandom(3);
  const kinds: Record<string, (index: number) => number> = {
    coastline: (i) => 1000 + 100 * Math.sin(i / 300) + random(0, 1),
    star: (i) => (i % 2 ? 500 : 1000),
  };
  return Object.entries(kinds).map(([name, radiusAt]) => ({
    name: `build and add a ${name} of 100,000 vertices (n log n gives 12.5×)`,
    value: outlineMs(radiusAt, 100_000),
    unit: "ms",
    against: { name: "10,000 vertices", value: outlineMs(radiusAt, 10_000) },
  }));
}

/** A floor every eighth row, with slopes and blocks on it. */
function addMap(world: World, side: number, tiles: Uint8Array): number {
  return world.addTiles({
    columns: side,
    tileWidth: 16,
    tileHeight: 16,
    tiles,
    shapes: { 2: polygon([0, 0, 16, 0, 16, 16]) },
  });
}

function tilesOf(side: number): Uint8Array {
  return new Uint8Array(side * side).map((_, i) => {
    const row = Math.floor(i / side) % 8;
    return row === 0 ? 1 : row === 1 ? ([2, 1, 1][i % 16] ?? 0) : 0;
  });
}

function charactersMs(side: number): number {
  const world = new World();
  addMap(world, side, tilesOf(side));
  const random = seededRandom(4);
  const shape = capsule(0, -6, 0, 6, 6);
  const ids = Array.from({ length: 1000 }, () =>
    world.add(shape, { x: 16 * random(8, side - 8), y: 128 * Math.floor(random(0, side / 8)) + 50, layer: 2, mask: 1 }),
  );
  const options = { up: { x: 0, y: 1 }, snap: 4, stepHeight: 4 };
  const out = world.move(ids[0], 0, 0);
  let frame = 0;
  return medianMs(() => {
    const run = frame++ % 100 < 50 ? 2 : -2;
    for (const id of ids) world.move(id, run, -3, options, out);
  });
}

export function tileMaps(): Row[] {
  const tiles = tilesOf(4096);
  const world = new World();
  return [
    {
      name: "memory of a 4,096 × 4,096 map, per cell",
      value: bytesTakenBy(() => addMap(world, 4096, tiles)) / tiles.length,
      unit: "bytes",
    },
    {
      name: "1,000 characters on a 4,096 × 4,096 map",
      value: charactersMs(4096),
      unit: "ms",
      against: { name: "256 × 256", value: charactersMs(256) },
    },
  ];
}
