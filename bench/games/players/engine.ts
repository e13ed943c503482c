// How a physics engine plays: the crowd is dynamic, without friction or spin, and is steered by its velocities.

import type { Game } from "../games";
import { type Player, type Positions, startOf, steering } from "./player";

/** The engines are tuned for bodies of about a metre, and for 60 steps a second. */
export const METRES = 0.1;
export const STEP_S = 1 / 60;
/** Each substep passes over the contacts twice, so this matches four rounds. The engines' default is 4. */
export const SUBSTEPS = 2;

export interface Engine {
  /** In metres a second. */
  setVelocity(id: number, x: number, y: number): void;
  step(): void;
  read(to: Positions): void;
}

export function enginePlayer(game: Game, { setVelocity, step, read }: Engine): Player {
  const at = startOf(game);
  const steps = steering(game, at);
  const { dx, dy } = game.rule === "bounce" ? game.steps : steps;
  const velocities = (): void => {
    for (let id = 0; id < dx.length; id++) setVelocity(id, (dx[id] * METRES) / STEP_S, (dy[id] * METRES) / STEP_S);
  };
  velocities();
  return {
    stages: game.rule === "bounce" ? { step } : { steering: steps.steer, velocities, step, read: () => read(at) },
    positions() {
      read(at);
      return at;
    },
  };
}
