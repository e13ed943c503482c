// What a user would write for bullets of one radius. It sweeps, since a step is as long as a wall is thick.

import { ContactList } from "../../contenders/contender";
import { partsOf } from "../forms";
import type { Game, Steps } from "../games";
import { WALL_STRIDE, WallGrid } from "./baseline-walls";
import { MOST_BOUNCES, type Positions } from "./player";

const LONGEST_STEP = 8;

/** Returns the call for a frame. It lists each hit with its normal, and its fraction in place of a depth. */
export function bulletMover(game: Game, { x, y }: Positions, { dx, dy }: Steps): () => void {
  const { radius } = partsOf(game.crowd[0].form)[0];
  const grid = new WallGrid(game, radius + LONGEST_STEP, 32);
  const { walls, starts, listed } = grid;
  const hits = new ContactList();
  /** The share of the step at which the nearest hit so far comes, and its normal. */
  const nearest = new Float64Array(3);

  /** Whether this wall is the nearest so far. */
  function sweep(id: number, wall: number): boolean {
    const cos = walls[wall + 2];
    const sin = walls[wall + 3];
    const fromX = (x[id] - walls[wall]) * cos + (y[id] - walls[wall + 1]) * sin;
    const fromY = (y[id] - walls[wall + 1]) * cos - (x[id] - walls[wall]) * sin;
    const stepX = dx[id] * cos + dy[id] * sin;
    const stepY = dy[id] * cos - dx[id] * sin;
    const reachX = walls[wall + 4] + radius;
    const reachY = walls[wall + 5] + radius;
    if (+(Math.abs(fromX) - Math.abs(stepX) > reachX) | +(Math.abs(fromY) - Math.abs(stepY) > reachY)) return false;

    const signX = stepX < 0 ? -1 : 1;
    const signY = stepY < 0 ? -1 : 1;
    const entryX = (-signX * reachX - fromX) / stepX;
    const entryY = (-signY * reachY - fromY) / stepY;
    let time = Math.max(entryX, entryY, 0);
    const exit = Math.min((signX * reachX - fromX) / stepX, (signY * reachY - fromY) / stepY);
    if (time >= exit || time >= nearest[0]) return false;

    const atX = fromX + stepX * time;
    const atY = fromY + stepY * time;
    const pastEnd = Math.abs(atX) - walls[wall + 4];
    const pastSide = Math.abs(atY) - walls[wall + 5];
    let normalX = pastEnd > pastSide ? Math.sign(atX) : 0;
    let normalY = pastEnd > pastSide ? 0 : Math.sign(atY);
    if (pastEnd > 0 && pastSide > 0) {
      const offX = fromX - Math.sign(atX) * walls[wall + 4];
      const offY = fromY - Math.sign(atY) * walls[wall + 5];
      const closing = -(offX * stepX + offY * stepY);
      const squared = stepX * stepX + stepY * stepY;
      const discriminant = closing * closing - squared * (offX * offX + offY * offY - radius * radius);
      if (discriminant <= 0 || closing <= 0) return false;
      time = (closing - Math.sqrt(discriminant)) / squared;
      normalX = (offX + stepX * time) / radius;
      normalY = (offY + stepY * time) / radius;
    }
    if (time >= nearest[0] || normalX * stepX + normalY * stepY >= 0) return false;
    nearest[0] = time;
    nearest[1] = normalX * cos - normalY * sin;
    nearest[2] = normalX * sin + normalY * cos;
    return true;
  }

  function bounce(id: number, cell: number): void {
    let left = 1;
    for (let bounces = 0; bounces < MOST_BOUNCES; bounces++) {
      let met = -1;
      nearest[0] = left;
      for (let at = starts[cell]; at < starts[cell + 1]; at++) if (sweep(id, listed[at])) met = listed[at];
      x[id] += dx[id] * nearest[0];
      y[id] += dy[id] * nearest[0];
      if (met < 0) return;
      left -= nearest[0];
      const into = 2 * (dx[id] * nearest[1] + dy[id] * nearest[2]);
      dx[id] -= into * nearest[1];
      dy[id] -= into * nearest[2];
      hits.add(id, met / WALL_STRIDE, nearest[1], nearest[2], 1 - left);
    }
  }

  /** The bullets that are near a wall, listed without a branch: id, cell. */
  const near = new Int32Array(2 * x.length);
  return () => {
    hits.clear();
    let end = 0;
    for (let id = 0; id < x.length; id++) {
      const cell = grid.cellAt(x[id], y[id]);
      const isFree = +(starts[cell] === starts[cell + 1]);
      x[id] += isFree * dx[id];
      y[id] += isFree * dy[id];
      near[end] = id;
      near[end + 1] = cell;
      end += 2 - 2 * isFree;
    }
    for (let at = 0; at < end; at += 2) bounce(near[at], near[at + 1]);
  };
}
