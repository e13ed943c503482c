import type { Game } from "../games";
import { bulletMover } from "./baseline-bullets";
import { crowdStages } from "./baseline-crowd";
import { blindSteps, type Player, startOf } from "./player";

/** Plain TS, specialised to circles, which shares no code with graze2d. */
export function baseline(game: Game): Player {
  const at = startOf(game);
  if (game.rule === "bounce") return { stages: { sweep: bulletMover(game, at, game.steps) }, positions: () => at };
  if (game.rule === "chase")
    return { stages: { ...blindSteps(game, at), ...crowdStages(game, at, at) }, positions: () => at };
  // This game's frame reads no poses back, so the baseline is not charged for that either.
  const { search, rounds, writeBack } = crowdStages(game, game.scene, at);
  return {
    stages: { search, rounds },
    positions() {
      writeBack();
      return at;
    },
  };
}
