// Checkpoints and snapshots.

import * as library from "../../dist/index.js";
import { FIRST_RELEASE, loadCommit } from "../measure/checkout";
import { elapsedMs, medianOver, type Timer, timerOf } from "../measure/timing";
import type { Library } from "../scenes/library";
import { populate } from "../scenes/populate";
import { seededRandom } from "../scenes/random";
import { makeScene } from "../scenes/scenes";
import { compared, type Row } from "./row";

type AddLevel = (world: library.World) => void;

function addLargeMap(world: library.World, tileSize: number): void {
  const random = seededRandom(1);
  const tiles = new Uint8Array(1024 ** 2).map(() => Number(random(0, 1) < 0.05));
  world.addTiles({ columns: 1024, tileWidth: tileSize, tileHeight: tileSize, tiles });
}

const LEVELS: Record<string, AddLevel> = {
  "": () => {},
  " on a 1,024² tile map": (world) => addLargeMap(world, 32),
  " among 10,000 walls"(world) {
    const random = seededRandom(2);
    const wall = library.box(60, 8);
    for (let i = 0; i < 10_000; i++) world.add(wall, { x: random(0, 16_000), y: random(0, 16_000), static: true });
  },
};

/** Between a checkpoint and the rollback to it, every body moves. That is not timed. */
function rollbackRow(count: number, where: string): Row {
  const world = new library.World({ events: true });
  const scene = makeScene("circles", count);
  const handOverPoses = populate(world, scene);
  LEVELS[where](world);
  const detect = timerOf(() => world.detect(), 1000);
  const cycle = (): number => {
    let point!: library.Checkpoint;
    const saving = elapsedMs(() => (point = world.checkpoint()));
    scene.step();
    handOverPoses();
    const restoring = elapsedMs(() => {
      world.rollback(point);
      world.detect();
    });
    return 1000 * (saving + restoring);
  };
  medianOver(200, cycle);
  const name = `\`checkpoint\`, \`rollback\` and \`detect()\` of ${count.toLocaleString("en")} circles${where}`;
  return compared(name, "µs", () => medianOver(50, cycle), "`detect()`", detect);
}

export function rollbacks(): Row[] {
  return [1000, 10_000].flatMap((count) => Object.keys(LEVELS).map((where) => rollbackRow(count, where)));
}

const SAVED_WORLDS: Record<string, (world: library.World, build: Library) => unknown> = {
  "1,000 circles": (world, build) => populate(world, makeScene("circles", 1000), build),
  "10,000 mixed bodies": (world, build) => populate(world, makeScene("mixed", 10_000), build),
  "10,000 polygons that share no shape"(world, { ellipse }) {
    for (let i = 0; i < 10_000; i++) world.add(ellipse(3 + i / 1e4, 4, { sides: 6 }), { x: 12 * (i % 100), y: i / 8 });
  },
  "a 1,024² tile map": (world) => addLargeMap(world, 16),
};

function snapshotTimers(build: Library, what: string): { save: Timer; restore: Timer } {
  const world = new build.World({ events: true });
  SAVED_WORLDS[what](world, build);
  world.detect();
  const bytes = world.save();
  return { save: timerOf(() => world.save()), restore: timerOf(() => world.restore(bytes)) };
}

export async function snapshots(): Promise<Row[]> {
  const released = await loadCommit(FIRST_RELEASE);
  return Object.keys(SAVED_WORLDS).flatMap((what) => {
    const [ours, theirs] = [library, released].map((build) => snapshotTimers(build, what));
    return (["save", "restore"] as const).map((call) =>
      compared(`\`${call}\` of ${what}`, "ms", ours[call], `in ${FIRST_RELEASE}`, theirs[call]),
    );
  });
}
