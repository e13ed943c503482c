// Set-ups that several measurements share.

import type { Backend, World } from "../../dist/index.js";
import type { Library } from "./library";
import { seededRandom } from "./random";

/** Rays of length 100, as x, y, dx, dy, ..., from places in a world of 5,000² where a 6 × 6 box is free. */
export function freeRays(world: World, count: number): Float64Array {
  const random = seededRandom(6);
  const rays = new Float64Array(4 * count);
  for (let at = 0; at < rays.length; ) {
    const [x, y, angle] = [random(0, 5000), random(0, 5000), random(0, 2 * Math.PI)];
    if (world.queryRect(x - 3.1, y - 3.1, 6.2, 6.2).length > 0) continue;
    rays.set([x, y, 100 * Math.cos(angle), 100 * Math.sin(angle)], at);
    at += 4;
  }
  return rays;
}

/** A floor every eighth row, with slopes and blocks on it. */
export function platformTiles(side: number): Uint8Array {
  return new Uint8Array(side * side).map((_, i) => {
    const row = Math.floor(i / side) % 8;
    return row === 0 ? 1 : row === 1 ? ([2, 1, 1][i % 16] ?? 0) : 0;
  });
}

export function addPlatforms({ polygon }: Library, world: World, side: number, tiles: Uint8Array): number {
  return world.addTiles({
    columns: side,
    tileWidth: 16,
    tileHeight: 16,
    tiles,
    shapes: { 2: polygon([0, 0, 16, 0, 16, 16]) },
  });
}

/** 1,000 characters walk to and fro on a map. Returns the call for a frame, which gives the sum of their heights. */
export function platformWorld(library: Library, side: number, backend?: Backend): () => number {
  const world = new library.World({ backend });
  addPlatforms(library, world, side, platformTiles(side));
  const random = seededRandom(4);
  const shape = library.capsule(0, -6, 0, 6, 6);
  const ids = Array.from({ length: 1000 }, () =>
    world.add(shape, { x: 16 * random(8, side - 8), y: 128 * Math.floor(random(0, side / 8)) + 50, layer: 2, mask: 1 }),
  );
  const options = { up: { x: 0, y: 1 }, snap: 4, stepHeight: 4 };
  const out = world.move(ids[0], 0, 0);
  let frame = 0;
  return () => {
    const run = frame++ % 100 < 50 ? 2 : -2;
    let heights = 0;
    for (const id of ids) heights += world.move(id, run, -3, options, out).y;
    return heights;
  };
}
