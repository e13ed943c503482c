import { pathToFileURL } from "node:url";
import type { Backend } from "../../../dist/index.js";
import type { ContenderName } from "../../contenders/index";
import { entryOf } from "../../measure/checkout";
import { useVariant } from "../../measure/variants";
import { GAME_NAMES, type GameName, isChase } from "../games";
import type { PlayerMaker } from "./player";

interface Entry {
  /** Runs only in the process that times it. With a commit, graze2d is that commit's build. */
  load(commit?: string): Promise<PlayerMaker>;
  /** The games that it can play. */
  readonly games: readonly GameName[];
  /** Of a peer: the games in which no other peer is faster. It plays the rest only when asked for by name. */
  readonly fastestIn?: readonly GameName[];
}

async function graze(backend: Backend, commit?: string, isSplit?: boolean): Promise<PlayerMaker> {
  const library = await import(pathToFileURL(entryOf(commit)).href);
  const { gameWorld, grazePlayer } = await import("./graze");
  return (game) => grazePlayer(game, gameWorld(game, library, { backend }), isSplit);
}

const ENGINE_GAMES = GAME_NAMES.filter((name) => !["crowd", "village", "horde-100k"].includes(name));

export const PLAYERS: Partial<Record<ContenderName, Entry>> = {
  wasm: { games: GAME_NAMES, load: (commit) => graze("wasm", commit) },
  split: { games: GAME_NAMES.filter(isChase), load: () => graze("wasm", undefined, true) },
  scalar: {
    games: GAME_NAMES,
    load() {
      useVariant("scalar");
      return graze("wasm");
    },
  },
  ts: { games: GAME_NAMES, load: (commit) => graze("ts", commit) },
  baseline: {
    games: ["horde", "horde-100k", "dungeon", "door", "crowd", "ricochet"],
    load: async () => (await import("./baseline")).baseline,
  },
  flatbush: {
    games: ["horde", "horde-mixed", "dungeon", "crowd"],
    fastestIn: ["crowd"],
    load: async () => (await import("./flatbush")).flatbush,
  },
  rapier: {
    games: ENGINE_GAMES,
    fastestIn: ENGINE_GAMES.filter(isChase),
    load: async () => (await import("./rapier")).rapier,
  },
  box2d: { games: ENGINE_GAMES, fastestIn: ["ricochet"], load: async () => (await import("./box2d")).box2d },
};
