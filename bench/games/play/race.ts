// The contenders play one game in short turns, so that noise hits them alike.

import { CONTENDER_NAMES, CONTENDERS, type ContenderName } from "../../contenders/index";
import { Isolate } from "../../measure/isolate";
import { type GameName, isChase } from "../games";
import { PLAYERS } from "../players/index";
import type { FrameTimes } from "./play";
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
/** Those that give the same bits as wasm. In a chase they skip ahead to its positions, and play a part of each turn. */
const FOLLOWERS: readonly ContenderName[] = ["scalar", "ts"];
const SAMPLED_FRAMES = 4;

interface Seat {
  readonly entrant: Entrant;
  readonly isolate: Isolate;
  readonly turns: FrameTimes[][];
}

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
  const seats = entrants.map((entrant): Seat => ({ entrant, isolate: new Isolate("games/play/play"), turns: [] }));
  const followers = seats.filter(({ entrant }) => isChase(game) && FOLLOWERS.includes(entrant.contender));

  async function catchUp(): Promise<void> {
    for (const { entrant, isolate } of followers) {
      const leader = seats.find((seat) => seat.entrant.contender === "wasm" && seat.entrant.commit === entrant.commit);
      await isolate.call("place", await leader?.isolate.call("positions"));
    }
  }

  async function takeTurn(seat: Seat, length: number): Promise<void> {
    // A follower's first frame comes after a jump, and does not count.
    const [untimed, timed] = followers.includes(seat) ? [1, Math.min(SAMPLED_FRAMES, length)] : [0, length];
    seat.turns.push((await seat.isolate.call<FrameTimes[]>("play", untimed + timed)).slice(untimed));
  }

  try {
    await Promise.all(
      seats.map(({ entrant, isolate }) => isolate.call("start", game, entrant.contender, entrant.commit)),
    );
    const turnFrames = Math.max(Math.ceil(frames / TURNS), SHORTEST_TURN);
    for (let played = 0; played < frames; played += turnFrames) {
      for (const seat of seats) await takeTurn(seat, Math.min(turnFrames, frames - played));
      await catchUp();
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
