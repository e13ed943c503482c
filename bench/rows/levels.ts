import * as graze2d from "../../dist/index.js";
import { polygon, World } from "../../dist/index.js";
import { type Timer, timerOf } from "../measure/timing";
import { addPlatforms, platformTiles, platformWorld } from "../scenes/levels";
import { seededRandom } from "../scenes/random";
import { bytesTakenBy } from "./memory";
import { compared, type Row } from "./row";

function outlineMs(radiusAt: (index: number) => number, count: number): Timer {
  const points = new Float64Array(2 * count);
  for (let i = 0; i < count; i++) {
    const radius = radiusAt(i);
    points.set([radius * Math.cos((2 * Math.PI * i) / count), radius * Math.sin((2 * Math.PI * i) / count)], 2 * i);
  }
  return timerOf(() => new World().add(polygon(points)));
}

export function outlines(): Row[] {
  const random = seededRandom(3);
  const kinds: Record<string, (index: number) => number> = {
    coastline: (i) => 1000 + 100 * Math.sin(i / 300) + random(0, 1),
    star: (i) => (i % 2 ? 500 : 1000),
  };
  return Object.entries(kinds).map(([name, radiusAt]) =>
    compared(
      `build and add a ${name} of 100,000 vertices (n log n gives 12.5×)`,
      "ms",
      outlineMs(radiusAt, 100_000),
      "10,000 vertices",
      outlineMs(radiusAt, 10_000),
    ),
  );
}

function charactersMs(side: number): Timer {
  return timerOf(platformWorld(graze2d, side));
}

export function tileMaps(): Row[] {
  const tiles = platformTiles(4096);
  const world = new World();
  return [
    {
      name: "memory of a 4,096 × 4,096 map, per cell",
      value: bytesTakenBy(() => addPlatforms(graze2d, world, 4096, tiles)) / tiles.length,
      unit: "bytes",
    },
    compared("1,000 characters on a 4,096 × 4,096 map", "ms", charactersMs(4096), "256 × 256", charactersMs(256)),
  ];
}
