// Bullets against moving targets, platforms, and crowds of characters.

import RAPIER from "@dimforge/rapier2d-simd-compat";
import * as library from "../../dist/index.js";
import { METRES } from "../games/players/engine";
import { addPlatforms, platformTiles } from "../levels";
import { seededRandom } from "../random";
import { timerOf } from "../timing";
import { compared, type Row } from "./row";

const { World, circle } = library;

const ENEMIES = { count: 20_000, radius: 6, step: 2, layer: 1, mask: -1 };
const BULLETS = { count: 5000, radius: 1, step: 50, layer: 2, mask: 1 };

interface Shot {
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
}

function scatter({ count, step }: typeof ENEMIES, seed: number): Shot[] {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => {
    const angle = random(0, 2 * Math.PI);
    return { x: random(0, 4000), y: random(0, 4000), dx: step * Math.cos(angle), dy: step * Math.sin(angle) };
  });
}

/** Rapier casts each bullet against enemies that stand still, and is not charged for updating its tree. */
async function rapierCasts(enemies: Shot[], bullets: Shot[]): Promise<() => number> {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0 });
  for (const { x, y } of enemies)
    world.createCollider(RAPIER.ColliderDesc.ball(ENEMIES.radius * METRES).setTranslation(x * METRES, y * METRES));
  world.step();
  const ball = new RAPIER.Ball(BULLETS.radius * METRES);
  return () => {
    let hits = 0;
    for (const { x, y, dx, dy } of bullets) {
      const from = { x: x * METRES, y: y * METRES };
      if (world.castShape(from, 0, { x: dx * METRES, y: dy * METRES }, ball, 0, 1, true)) hits++;
    }
    return hits;
  };
}

export async function shooter(): Promise<Row[]> {
  const world = new World();
  const [enemies, bullets] = [scatter(ENEMIES, 1), scatter(BULLETS, 2)];
  const addAll = (shots: Shot[], { radius, layer, mask }: typeof ENEMIES): number[] =>
    shots.map(({ x, y }) => world.add(circle(radius), { x, y, layer, mask }));
  addAll(enemies, ENEMIES);
  const options = { ids: Int32Array.from(addAll(bullets, BULLETS)) };
  const all = [...enemies, ...bullets];
  const steps = { dx: Float64Array.from(all, ({ dx }) => dx), dy: Float64Array.from(all, ({ dy }) => dy) };
  const impacts = world.detectSwept(steps, options);
  const casts = await rapierCasts(enemies, bullets);
  const [ours, theirs] = [new Set(impacts.b).size, casts()];
  if (Math.abs(ours - theirs) > 0.05 * theirs) throw new Error(`${ours} bullets hit, and ${theirs} in Rapier`);

  const swept = timerOf(() => world.detectSwept(steps, options, impacts));
  const name = "shooter: `detectSwept` of 5,000 bullets among 20,000 moving enemies";
  return [
    compared(
      name,
      "ms",
      swept,
      "`detect()`",
      timerOf(() => world.detect()),
    ),
    compared(name, "ms", swept, "Rapier's shape cast for each bullet", timerOf(casts)),
  ];
}

export function characterCrowd(): Row[] {
  const options = { up: { x: 0, y: 1 }, snap: 4, stepHeight: 4 };
  const shape = library.capsule(0, -6, 0, 6, 6);
  const [together, singly] = [0, 1].map(() => {
    const world = new World();
    const random = seededRandom(4);
    addPlatforms(library, world, 1024, platformTiles(1024));
    for (let i = 0; i < 10_000; i++)
      world.add(shape, { x: 16 * random(8, 1016), y: 128 * Math.floor(random(0, 128)) + 50, layer: 2, mask: 1 });
    return world;
  });
  const ids = singly.ids().slice(1);
  const steps = { dx: new Float64Array(ids.length + 1), dy: new Float64Array(ids.length + 1) };
  const hits = together.moveAll(steps, options);
  const out = singly.move(ids[0], 0, 0, options);
  const walking = (frame: (run: number) => void): (() => void) => {
    let count = 0;
    return () => frame(count++ % 20 < 10 ? 2 : -2);
  };
  const inBulk = walking((run) => together.moveAll({ dx: steps.dx.fill(run), dy: steps.dy.fill(-3) }, options, hits));
  const oneByOne = walking((run) => {
    for (const id of ids) singly.move(id, run, -3, options, out);
  });
  // All have landed by then.
  for (let frame = 0; frame < 20; frame++) for (const play of [inBulk, oneByOne]) play();
  const name = "`moveAll` of 10,000 characters on a tile map";
  return [compared(name, "ms", timerOf(inBulk), "`move` for each", timerOf(oneByOne))];
}
