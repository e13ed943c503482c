// Bullets against moving targets, platforms, and crowds of characters.

import RAPIER from "@dimforge/rapier2d-simd-compat";
import * as library from "../../dist/index.js";
import { METRES } from "../games/players/engine";
import { type Timer, timerOf } from "../measure/timing";
import { addPlatforms, platformTiles } from "../scenes/levels";
import { seededRandom } from "../scenes/random";
import { compared, type Row } from "./row";

const { World, box, circle } = library;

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

const LIFTS = 50;

/** The microseconds to move one lift with a stack of two on it. Of the other bodies, none is near, and a tenth are walls. */
function liftsAmong(count: number, isStatic: boolean): Timer {
  const world = new World();
  const random = seededRandom(5);
  const [ball, wall, side] = [circle(4), box(20, 8), 16 * Math.sqrt(count)];
  for (let i = 0; i < count; i++)
    world.add(i % 10 ? ball : wall, { x: random(0, side), y: random(0, side), static: i % 10 === 0 });
  const lifts = Array.from({ length: LIFTS }, (_, i) => {
    for (const y of [-190, -178]) world.add(box(12, 12), { x: 80 * i, y });
    return world.add(box(48, 8), { x: 80 * i, y: -200, static: isStatic });
  });
  const options = { up: { x: 0, y: 1 } };
  const out = world.movePlatform(lifts[0], {}, options);
  let frame = 0;
  const timer = timerOf(() => {
    const shift = 2 * Math.abs((++frame % 20) - 10) - 20;
    for (const [i, id] of lifts.entries()) world.movePlatform(id, { x: 80 * i + shift, y: shift - 200 }, options, out);
    if (out.carried.length !== 2) throw new Error("a lift has lost a rider");
  });
  return () => (1000 * timer()) / LIFTS;
}

export function lifts(): Row[] {
  return [true, false].map((isStatic) =>
    compared(
      `\`movePlatform\` of a ${isStatic ? "static" : "non-static"} lift with two riders, among 100,000 bodies`,
      "µs",
      liftsAmong(100_000, isStatic),
      "among 1,000",
      liftsAmong(1000, isStatic),
    ),
  );
}

/** A frame of 20,000 circles that drift among 600 walls. */
function crowdFrame(withPlatform: boolean): Timer {
  const world = new World();
  const bodies = scatter(ENEMIES, 1);
  const ids = Int32Array.from(bodies, ({ x, y }) => world.add(circle(ENEMIES.radius), { x, y }));
  for (const { x, y } of scatter({ ...ENEMIES, count: 600 }, 6)) world.add(box(60, 8), { x, y, static: true });
  const paddle = world.add(box(120, 8), { x: 2000, y: 2000, static: true });
  const steps = { dx: Float64Array.from(bodies, ({ dx }) => dx), dy: Float64Array.from(bodies, ({ dy }) => dy) };
  const options = { ids, response: "bounce" } as const;
  const hits = world.moveAll(steps, options);
  let angle = 0;
  return timerOf(() => {
    angle += 0.02;
    if (withPlatform) world.movePlatform(paddle, { angle });
    world.moveAll(steps, options, hits);
    world.detect();
  });
}

export function platformInCrowd(): Row[] {
  const name = "`moveAll` and `detect()` of 20,000 circles among 600 walls, with one `movePlatform`";
  return [compared(name, "ms", crowdFrame(true), "without it", crowdFrame(false))];
}
