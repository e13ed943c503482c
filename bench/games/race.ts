// The contenders play one game in short turns, so that noise hits them alike.

import { CONTENDER_NAMES, CONTENDERS, type ContenderName } from "../contenders/index";
import { Isolate } from "../isolate";
import type { GameName } from "./games";
import type { FrameTimes } from "./play";
import { PLAYERS } from "./players/index";
import type { Quality } from "./quality";

export interface Entrant {
  readonly contender: ContenderName;
  /** An earlier build of graze2d. */
  readonly commit?: string;
}

export interface GameRun extends Entrant {
  readonly turns: FrameTimes[][];
  readonly quality: Quality;
}

export interface GameResult {
  readonly game: GameName;
  /** The others are compared with the first. */
  readonly runs: GameRun[];
}

const TURNS = 30;
const SHORTEST_TURN = 5;

export function labelOf({ contender, commit }: Entrant): string {
  return CONTENDERS[contender].label + (commit ? ` at ${commit}` : "");
}

/** Wasm, and those asked for that can play. By default, the only peer is the fastest. */
export function entrantsOf(game: GameName, asked?: readonly ContenderName[]): Entrant[] {
  const enters = (name: ContenderName): boolean => {
    const { games = [], fastestIn = games } = PLAYERS[name] ?? {};
    return asked ? asked.includes(name) && games.includes(game) : fastestIn.includes(game);
  };
  return CONTENDER_NAMES.filter((name) => name === "wasm" || enters(name)).map((contender) => ({ contender }));
}

export async function raceGame(game: GameName, entrants: readonly Entrant[], frames: number): Promise<GameResult> {
  const seats = entrants.map((entrant) => ({
    entrant,
    isolate: new Isolate("./games/play"),
    turns: [] as FrameTimes[][],
  }));
  try {
    await Promise.all(
      seats.map(({ entrant, isolate }) => isolate.call("start", game, entrant.contender, entrant.commit)),
    );
    const turnFrames = Math.max(Math.ceil(frames / TURNS), SHORTEST_TURN);
    for (let played = 0; played < frames; played += turnFrames) {
      for (const { isolate, turns } of seats)
        turns.push(await isolate.call("play", Math.min(turnFrames, frames - played)));
    }
    const runs = seats.map(async ({ entrant, isolate, turns }) => ({
      ...entrant,
      turns,
      quality: await isolate.call<Quality>("judge"),
    }));
    return { game, runs: await Promise.all(runs) };
  } finally {
    await Promise.all(seats.map(({ isolate }) => isolate.end()));
  }
}
