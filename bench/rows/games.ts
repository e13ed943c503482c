// What walls add to detect(), and what separate() and detectBetween() cost beside it.

import * as graze2d from "../../dist/index.js";
import { framesOf, GAMES } from "../games/games";
import { gameWorld, grazePlayer } from "../games/players/graze";
import { medianMs } from "../measure/timing";
import { populate } from "../scenes/populate";
import { seededRandom } from "../scenes/random";
import { makeScene } from "../scenes/scenes";
import { compared, type Row } from "./row";

const TURN_MS = 100;

export function hordeWalls(): Row[] {
  const game = GAMES.horde();
  const [walled, open] = [game, { ...game, walls: [] }].map((level) => gameWorld(level, graze2d));
  const { stages, positions } = grazePlayer(game, walled);
  let played = 0;
  return [30, framesOf("horde")].map((frame) => {
    for (; played < frame; played++) for (const run of Object.values(stages)) run();
    const poses = positions();
    // The poses are handed over again each time, so that nothing is left from the last detect().
    const detectMs = (world: graze2d.World) => (): number =>
      medianMs(
        () => world.detect(),
        () => world.setPoses(poses),
        TURN_MS,
      );
    return compared(
      `detect() of the horde in frame ${frame}`,
      "ms",
      detectMs(walled),
      "without its walls",
      detectMs(open),
    );
  });
}

export function crowdSeparation(): Row[] {
  const world = new graze2d.World();
  const reset = populate(world, makeScene("circles", 100_000));
  const timed = (call: () => void) => (): number => medianMs(call, reset, TURN_MS);
  return [
    compared(
      "separate() of the crowd, 4 iterations",
      "ms",
      timed(() => world.separate()),
      "one detect()",
      timed(() => world.detect()),
    ),
  ];
}

const [PLAYER, SHOT, ENEMY] = [1, 2, 4];

export function shotsAmongEnemies(): Row[] {
  const world = new graze2d.World();
  const random = seededRandom(4);
  const add = (count: number, shape: graze2d.Shape, layer: number): void => {
    for (let i = 0; i < count; i++) world.add(shape, { x: random(0, 4000), y: random(0, 4000), layer });
  };
  add(1, graze2d.circle(10), PLAYER);
  add(30_000, graze2d.circle(6), ENEMY);
  add(200, graze2d.circle(2), SHOT);
  const poses = { x: new Float64Array(world.size), y: new Float64Array(world.size) };
  world.getPoses(poses);
  const contacts = world.detectBetween(PLAYER | SHOT, ENEMY);
  const timed = (call: () => void) => (): number => medianMs(call, () => world.setPoses(poses), TURN_MS);
  return [
    compared(
      "detectBetween() of a player and 200 shots, among 30,000 enemies",
      "ms",
      timed(() => world.detectBetween(PLAYER | SHOT, ENEMY, contacts)),
      "detect()",
      timed(() => world.detect()),
    ),
  ];
}
