// What a user would write for a crowd of circles: one search with a margin, then rounds over its pairs in cell
// order. It checks no input, does not sweep, and misses a pair that closes by more than the margin in one frame.

import { ContactList } from "../../contenders/contender";
import { partsOf } from "../forms";
import type { Game } from "../games";
import { WALL_STRIDE, WallGrid } from "./baseline-walls";
import { PAIR_MARGIN, type Player, type Positions, ROUNDS, WALL_MARGIN } from "./player";

/** Further than any body strays from the level. */
const BORDER = 96;
const MOST_PAIRS_PER_BODY = 32;

/** The stages read the crowd from `from`, and `writeBack` leaves it in `to`. */
export function crowdStages(game: Game, from: Positions, to: Positions): Player["stages"] {
  const { x, y } = from;
  const count = x.length;
  const radii = Float64Array.from(game.crowd, ({ form }) => partsOf(form)[0].radius);
  const largest = radii.reduce((most, radius) => Math.max(most, radius));
  const perCell = 1 / (2 * largest + PAIR_MARGIN);
  const columns = Math.ceil((game.side + 2 * BORDER) * perCell);
  const starts = new Int32Array(columns * (columns + 1) + 3);
  const cellOf = new Int32Array(count);
  /** In cell order: id and cell; and x, y, radius. */
  const owners = new Int32Array(2 * count);
  const bodies = new Float64Array(3 * count);
  // Whole pushes, each seen by the next, make a crowd under pressure boil. There, each body takes a fifth of an
  // overlap, as it was at the start of the round.
  const isPressed = game.rule === "chase";
  const stiffness = isPressed ? 0.2 : 0.5;
  const before = isPressed ? new Float64Array(3 * count) : bodies;
  /** Two offsets in `bodies` each; and one in `bodies` with one in `walls`. */
  const pairs = new Int32Array(2 * MOST_PAIRS_PER_BODY * count);
  const wallPairs = new Int32Array(2 * MOST_PAIRS_PER_BODY * count);
  let pairsEnd = 0;
  let wallPairsEnd = 0;
  const grid = new WallGrid(game, largest + WALL_MARGIN, 16);
  const { walls, starts: wallStarts, listed } = grid;
  const found = new ContactList();

  function sort(): void {
    starts.fill(0);
    for (let id = 0; id < count; id++) {
      const cell = (((y[id] + BORDER) * perCell) | 0) * columns + (((x[id] + BORDER) * perCell) | 0);
      cellOf[id] = cell;
      starts[cell]++;
    }
    for (let cell = 0, total = 0; cell < starts.length; cell++) starts[cell] = total = (total + starts[cell]) | 0;
    for (let id = 0; id < count; id++) {
      const place = --starts[cellOf[id]];
      owners[2 * place] = id;
      owners[2 * place + 1] = cellOf[id];
      bodies[3 * place] = x[id];
      bodies[3 * place + 1] = y[id];
      bodies[3 * place + 2] = radii[id];
    }
  }

  /** Lists the bodies of a run that are near body `a`, without a branch on the outcome. */
  function scan(a: number, first: number, last: number, start: number): number {
    let end = start;
    for (let b = first; b < last; b += 3) {
      const dx = bodies[b] - bodies[a];
      const dy = bodies[b + 1] - bodies[a + 1];
      const reach = bodies[a + 2] + bodies[b + 2] + PAIR_MARGIN;
      pairs[end] = a;
      pairs[end + 1] = b;
      end += 2 * +(dx * dx + dy * dy < reach * reach);
    }
    return end;
  }

  function listPairs(): void {
    let end = 0;
    for (let i = 0; i < count; i++) {
      const cell = owners[2 * i + 1];
      end = scan(3 * i, 3 * i + 3, 3 * starts[cell + 2], end);
      end = scan(3 * i, 3 * starts[cell + columns - 1], 3 * starts[cell + columns + 2], end);
    }
    pairsEnd = end;
  }

  function listWalls(): void {
    let end = 0;
    for (let body = 0; body < bodies.length; body += 3) {
      const cell = grid.cellAt(bodies[body], bodies[body + 1]);
      for (let at = wallStarts[cell]; at < wallStarts[cell + 1]; at++) {
        wallPairs[end] = body;
        wallPairs[end + 1] = listed[at];
        end += 2 * +grid.isWithin(listed[at], bodies[body], bodies[body + 1], bodies[body + 2] + WALL_MARGIN);
      }
    }
    wallPairsEnd = end;
  }

  /** Pushes the pairs that overlap apart, or else reports them. */
  function meetPairs(pushes: boolean): void {
    const seen = pushes ? before : bodies;
    for (let at = 0, end = pairsEnd; at < end; at += 2) {
      const a = pairs[at];
      const b = pairs[at + 1];
      const dx = seen[b] - seen[a];
      const dy = seen[b + 1] - seen[a + 1];
      const reach = seen[a + 2] + seen[b + 2];
      const squared = dx * dx + dy * dy;
      if (squared >= reach * reach - 1e-6) continue;
      const distance = Math.sqrt(squared) + 1e-300;
      if (pushes) {
        const share = (stiffness * reach) / distance - stiffness;
        bodies[a] -= dx * share;
        bodies[a + 1] -= dy * share;
        bodies[b] += dx * share;
        bodies[b + 1] += dy * share;
      } else {
        found.add(owners[2 * ((a / 3) | 0)], owners[2 * ((b / 3) | 0)], dx / distance, dy / distance, reach - distance);
      }
    }
  }

  /** Pushes bodies out of the walls that they overlap, or else reports them. */
  function meetWalls(pushes: boolean): void {
    for (let at = 0, end = wallPairsEnd; at < end; at += 2) {
      const body = wallPairs[at];
      const wall = wallPairs[at + 1];
      const cos = walls[wall + 2];
      const sin = walls[wall + 3];
      const dx = bodies[body] - walls[wall];
      const dy = bodies[body + 1] - walls[wall + 1];
      const along = dx * cos + dy * sin;
      const across = dy * cos - dx * sin;
      const pastEnd = Math.abs(along) - walls[wall + 4];
      const pastSide = Math.abs(across) - walls[wall + 5];
      const isAtCorner = pastEnd > 0 && pastSide > 0;
      const distance = isAtCorner ? Math.sqrt(pastEnd * pastEnd + pastSide * pastSide) : Math.max(pastEnd, pastSide);
      const depth = bodies[body + 2] - distance;
      if (depth <= 1e-6) continue;
      const outAlong = (isAtCorner ? pastEnd / distance : +(pastEnd > pastSide)) * (1 - 2 * +(along < 0));
      const outAcross = (isAtCorner ? pastSide / distance : +(pastEnd <= pastSide)) * (1 - 2 * +(across < 0));
      const normalX = outAlong * cos - outAcross * sin;
      const normalY = outAlong * sin + outAcross * cos;
      if (pushes) {
        bodies[body] += normalX * depth;
        bodies[body + 1] += normalY * depth;
      } else {
        found.add(count + wall / WALL_STRIDE, owners[2 * ((body / 3) | 0)], normalX, normalY, depth);
      }
    }
  }

  return {
    search() {
      sort();
      listPairs();
      if (walls.length > 0) listWalls();
    },
    rounds() {
      for (let round = 0; round < ROUNDS; round++) {
        if (isPressed) before.set(bodies);
        meetPairs(true);
        meetWalls(true);
      }
    },
    contacts() {
      found.clear();
      meetPairs(false);
      meetWalls(false);
    },
    writeBack() {
      for (let i = 0; i < count; i++) {
        to.x[owners[2 * i]] = bodies[3 * i];
        to.y[owners[2 * i]] = bodies[3 * i + 1];
      }
    },
  };
}
