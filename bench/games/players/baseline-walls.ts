// The hand-tuned baseline's walls: rectangles, listed by the grid cells from which a body could reach them.

import { boundsOf } from "../forms";
import { type Level, wallParts } from "../games";

/** Further than any wall sticks out of a level. */
const BORDER = 128;
export const WALL_STRIDE = 6;

export class WallGrid {
  /** For each wall: its middle's x and y, the cosine and sine of its angle, and its half width and height. */
  readonly walls: Float64Array;
  /** A cell's walls, as offsets in `walls`, are `listed` from `starts[cell]` up to `starts[cell + 1]`. */
  readonly starts: Int32Array;
  readonly listed: Int32Array;
  private readonly columns: number;
  private readonly perCell: number;

  constructor(level: Level, reach: number, cellSize: number) {
    const parts = wallParts(level);
    this.perCell = 1 / cellSize;
    this.columns = Math.ceil((level.side + 2 * BORDER) / cellSize);
    this.walls = new Float64Array(parts.length * WALL_STRIDE);
    const cells = Array.from({ length: this.columns ** 2 }, (): number[] => []);
    parts.forEach((part, index) => {
      const [a, b, c] = part.corners;
      const [width, height] = [Math.hypot(b.x - a.x, b.y - a.y), Math.hypot(c.x - b.x, c.y - b.y)];
      const wall = index * WALL_STRIDE;
      this.walls.set(
        [(a.x + c.x) / 2, (a.y + c.y) / 2, (b.x - a.x) / width, (b.y - a.y) / width, width / 2, height / 2],
        wall,
      );
      const [left, top, right, bottom] = boundsOf(part, reach).map((edge) => Math.floor((edge + BORDER) / cellSize));
      for (let row = top; row <= bottom; row++) {
        for (let column = left; column <= right; column++) {
          const [x, y] = [column, row].map((line) => (line + 0.5) * cellSize - BORDER);
          if (this.isWithin(wall, x, y, reach + cellSize * Math.SQRT1_2)) cells[row * this.columns + column].push(wall);
        }
      }
    });
    this.listed = Int32Array.from(cells.flat());
    this.starts = new Int32Array(cells.length + 1);
    for (const [cell, { length }] of cells.entries()) this.starts[cell + 1] = this.starts[cell] + length;
  }

  /** A point outside the grid gets the first cell, which is empty. */
  cellAt(x: number, y: number): number {
    const column = ((x + BORDER) * this.perCell) >>> 0;
    const row = ((y + BORDER) * this.perCell) >>> 0;
    return column < this.columns && row < this.columns ? row * this.columns + column : 0;
  }

  /** Whether a point is in a wall whose sides are moved out by `reach`. */
  isWithin(wall: number, x: number, y: number, reach: number): boolean {
    const { walls } = this;
    const dx = x - walls[wall];
    const dy = y - walls[wall + 1];
    const pastEnd = Math.abs(dx * walls[wall + 2] + dy * walls[wall + 3]) - walls[wall + 4];
    const pastSide = Math.abs(dy * walls[wall + 2] - dx * walls[wall + 3]) - walls[wall + 5];
    return (+(pastEnd < reach) & +(pastSide < reach)) === 1;
  }
}
