// A level that is built as real ones are: in layers, with far more scenery than walls. It is plain data.

import { seededRandom } from "../scenes/random";
import type { Form, Piece } from "./forms";

/** What a level has besides its walls. The layers have the same cells as its solid tiles, row by row. */
export interface Scenery {
  /** `WATER` is a sensor. Every other value of these two layers is only a picture, from 1 up to `PICTURES`. */
  readonly ground: Uint8Array;
  readonly decoration: Uint8Array;
  /** 1 for a tree, whose trunk is `TREE` about the middle of its cell. */
  readonly trees: Uint8Array;
  /** Sensors that only the players meet. */
  readonly pickups: readonly Piece[];
  /** Sensors that everybody meets. */
  readonly zones: readonly Piece[];
  /** x, y, ... of a closed line round the level. */
  readonly coast: readonly number[];
  /** Each slides to and fro along x, by its own width. */
  readonly doors: readonly Piece[];
}

export const PICTURES = 40;
export const WATER = PICTURES + 1;
/** It is wider than a cell. */
export const TREE = { kind: "circle", radius: 20 } as const satisfies Form;
export const DOOR = { kind: "box", width: 32, height: 8 } as const satisfies Form;
/** One body in this many is a player. */
export const PLAYER_SPACING = 1000;

/** In cells. Each lot has a house, a pond or a wood. */
const LOT = 12;
const PICKUP: Form = { kind: "circle", radius: 4 };
const ZONES: Form[] = [
  { kind: "box", width: 160, height: 96 },
  { kind: "ell", side: 200, arm: 80 },
];

function coastOf(side: number): number[] {
  return Array.from({ length: 8000 }, (_, i) => {
    const angle = (2 * Math.PI * i) / 8000;
    const radius = side * (0.74 + 0.01 * Math.sin(90 * angle));
    return [side / 2 + radius * Math.cos(angle), side / 2 + radius * Math.sin(angle)];
  }).flat();
}

export function village(side: number, tile: number): { tiles: Uint8Array; scenery: Scenery } {
  const random = seededRandom(26);
  const columns = side / tile;
  const layer = (cellOf: () => number): Uint8Array => new Uint8Array(columns ** 2).map(cellOf);
  const picture = (): number => Math.floor(random(1, PICTURES + 1));
  const [tiles, trees, ground] = [layer(() => 0), layer(() => 0), layer(picture)];
  const decoration = layer(() => (random(0, 1) < 0.3 ? picture() : 0));
  const doors: Piece[] = [];
  const lots = Math.floor(columns / LOT);
  for (let lot = 0; lot < lots ** 2; lot++) {
    const [left, top] = [(lot % lots) * LOT + 3, Math.floor(lot / lots) * LOT + 3];
    const use = random(0, 1);
    for (let y = 0; y < 6; y++) {
      for (let x = 0; x < 8; x++) {
        const cell = (top + y) * columns + left + x;
        const isDoorway = y === 5 && x === 3;
        if (use < 0.6) tiles[cell] = +((x % 7 === 0 || y % 5 === 0) && !isDoorway);
        else if (use < 0.85) trees[cell] = +(random(0, 1) < 0.2);
        else ground[cell] = WATER;
      }
    }
    if (use < 0.08) doors.push({ form: DOOR, x: (left + 3.5) * tile, y: (top + 5.5) * tile, angle: 0 });
  }
  const strewn = (count: number, formOf: (i: number) => Form): Piece[] =>
    Array.from({ length: count }, (_, i) => ({ form: formOf(i), x: random(0, side), y: random(0, side), angle: 0 }));
  const [pickups, zones] = [strewn(4000, () => PICKUP), strewn(40, (i) => ZONES[i % 2])];
  return { tiles, scenery: { ground, decoration, trees, pickups, zones, coast: coastOf(side), doors } };
}
