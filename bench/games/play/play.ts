// One contender plays one game, turn by turn, in a process of its own.

import type { ContenderName } from "../../contenders/index";
import { elapsedMs } from "../../measure/timing";
import { GAMES, type Game, type GameName } from "../games";
import { PLAYERS } from "../players/index";
import type { Player, Positions } from "../players/player";
import { type Quality, qualityOf } from "./quality";

/** The milliseconds of each call of a frame. */
export type FrameTimes = Record<string, number>;

/** These build the indexes and compile the code. */
const UNTIMED_FRAMES = 5;
const JUDGED_FRAMES = 12;

let game: Game;
let player: Player;

function playFrame(): FrameTimes {
  if (game.rule === "part") game.scene.step();
  const times: FrameTimes = {};
  for (const stage in player.stages) times[stage] = elapsedMs(player.stages[stage]);
  return times;
}

export function play(frames: number): FrameTimes[] {
  return Array.from({ length: frames }, playFrame);
}

export async function start(name: GameName, contender: ContenderName, commit?: string): Promise<void> {
  const makePlayer = await PLAYERS[contender]?.load(commit);
  if (!makePlayer) throw new Error(`${contender} plays no games`);
  game = GAMES[name]();
  player = await makePlayer(game);
  globalThis.gc?.();
  play(UNTIMED_FRAMES);
}

export function positions(): Positions {
  return player.positions();
}

export function place(at: Positions): void {
  player.place?.(at);
}

/** A chase is played a little further, to see how calm it is. */
export function judge(): Quality {
  const trail = Array.from({ length: game.rule === "chase" ? JUDGED_FRAMES : 1 }, () => {
    playFrame();
    return structuredClone(player.positions());
  });
  return qualityOf(game, trail);
}
