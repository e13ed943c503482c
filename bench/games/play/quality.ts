// Judges a crowd from its positions alone.

import { placedParts } from "../forms";
import { type Game, wallParts } from "../games";
import { overlapFinder } from "../overlap";
import type { Positions } from "../players/player";

/** Lengths are in the game's units. A figure is left out where the game gives it no meaning. */
export interface Quality {
  /** Over the pairs of bodies that overlap. */
  readonly overlaps?: { readonly count: number; readonly mean: number; readonly deepest: number };
  /** How many bodies have their centre in a wall. */
  readonly buried?: number;
  /** How many are through the door. */
  readonly passed?: number;
  /** In the packed crowd: how much a body's step differs from its last one, and the share of steps that turn back. */
  readonly calm?: { readonly jitter: number; readonly reversals: number };
}

/** A shorter step is too small to see, and does not count as turning back. */
const VISIBLE_STEP = 0.01;

function overlapsOf({ crowd }: Game, { x, y }: Positions): Quality["overlaps"] {
  const bodies = crowd.map((piece, id) => placedParts({ ...piece, x: x[id], y: y[id] }));
  const owners = bodies.flatMap((parts, id) => parts.map(() => id));
  const partsUnder = overlapFinder(bodies.flat());
  let [count, sum, deepest] = [0, 0, 0];
  bodies.forEach((parts, id) => {
    const depths = new Map<number, number>();
    for (const { index, depth } of parts.flatMap(partsUnder)) {
      if (owners[index] > id) depths.set(owners[index], Math.max(depth, depths.get(owners[index]) ?? 0));
    }
    for (const depth of depths.values()) [count, sum, deepest] = [count + 1, sum + depth, Math.max(deepest, depth)];
  });
  return { count, mean: sum / (count || 1), deepest };
}

function countBuried(game: Game, { x, y }: Positions): number {
  const wallsUnder = overlapFinder(wallParts(game));
  return x.filter((_, id) => wallsUnder({ corners: [{ x: x[id], y: y[id] }], radius: 0 }).length > 0).length;
}

/** The packed crowd is the tenth that ends nearest the middle. */
function calmOf({ side, crowd }: Game, trail: readonly Positions[]): Quality["calm"] {
  const last = trail[trail.length - 1];
  const away = last.x.map((x, id) => Math.hypot(x - side / 2, last.y[id] - side / 2));
  const packed = [...crowd.keys()].sort((a, b) => away[a] - away[b]).slice(0, crowd.length / 10);
  let [jitter, reversals] = [0, 0];
  for (let frame = 2; frame < trail.length; frame++) {
    for (const id of packed) {
      const [[ax, ay], [bx, by]] = [frame - 1, frame].map((to) => [
        trail[to].x[id] - trail[to - 1].x[id],
        trail[to].y[id] - trail[to - 1].y[id],
      ]);
      jitter += Math.hypot(bx - ax, by - ay);
      if (ax * bx + ay * by < 0 && Math.hypot(bx, by) > VISIBLE_STEP) reversals++;
    }
  }
  const steps = (trail.length - 2) * packed.length;
  return { jitter: jitter / steps, reversals: reversals / steps };
}

/** `trail` has the positions after each of several frames in a row. The last is the one judged. */
export function qualityOf(game: Game, trail: readonly Positions[]): Quality {
  const last = trail[trail.length - 1];
  return {
    overlaps: game.rule === "bounce" ? undefined : overlapsOf(game, last),
    buried: game.rule === "part" ? undefined : countBuried(game, last),
    passed: game.rule === "chase" && game.hasDoor ? last.x.filter((x) => x > game.side / 2).length : undefined,
    calm: game.rule === "chase" ? calmOf(game, trail) : undefined,
  };
}
