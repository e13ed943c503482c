import type { Game, Steps } from "../games";

/** For those that search once a frame: the rounds of pushes, and the gaps within which a pair is listed. */
export const ROUNDS = 4;
export const PAIR_MARGIN = 2;
export const WALL_MARGIN = 4;
/** In one step of a bullet. */
export const MOST_BOUNCES = 8;

export interface Positions {
  readonly x: Float64Array;
  readonly y: Float64Array;
}

/** A library set up for one game. */
export interface Player {
  /** The calls of a frame, in order. Each is timed. */
  readonly stages: Record<string, () => unknown>;
  /** Where the crowd is now. Not timed. */
  positions(): Positions;
  /** Puts the crowd where another build of the same library has it. Not timed. */
  place?(positions: Positions): void;
}

export type PlayerMaker = (game: Game) => Player | Promise<Player>;

export function startOf({ crowd }: Game): Positions {
  return { x: Float64Array.from(crowd, ({ x }) => x), y: Float64Array.from(crowd, ({ y }) => y) };
}

/**
 * The game's own work, which is the same for every contender: `steer` aims a step of 1 at the middle. Those who are
 * through a door there walk straight on.
 */
export function steering(game: Game, { x, y }: Positions): Steps & { steer(): void } {
  const [dx, dy] = [new Float64Array(x.length), new Float64Array(x.length)];
  const middle = game.side / 2;
  function steer(): void {
    for (let id = 0; id < x.length; id++) {
      const towardX = middle - x[id];
      const towardY = middle - y[id];
      const scale = 1 / (Math.sqrt(towardX * towardX + towardY * towardY) || 1);
      dx[id] = towardX * scale;
      dy[id] = towardY * scale;
    }
  }
  function steerThroughDoor(): void {
    steer();
    for (let id = 0; id < x.length; id++) {
      if (x[id] < middle - 1) continue;
      dx[id] = 1;
      dy[id] = 0;
    }
  }
  return { dx, dy, steer: game.rule === "chase" && game.hasDoor ? steerThroughDoor : steer };
}

/** The first stages of a chase for those that step without sweeping. */
export function blindSteps(game: Game, at: Positions): Player["stages"] {
  const { x, y } = at;
  const { dx, dy, steer } = steering(game, at);
  return {
    steering: steer,
    step() {
      for (let id = 0; id < x.length; id++) {
        x[id] += dx[id];
        y[id] += dy[id];
      }
    },
  };
}
