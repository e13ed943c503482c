export interface Point {
  x: number;
  y: number;
}

/** The vector itself, or one in its direction that is `most` long. */
export function limited({ x, y }: Point, most: number): Point {
  const length = Math.hypot(x, y);
  return length > most ? { x: (x / length) * most, y: (y / length) * most } : { x, y };
}

/** A step of at most `reach`, which ends on the goal rather than passing it. */
export const stepToward = (from: Point, goal: Point, reach: number): Point =>
  limited({ x: goal.x - from.x, y: goal.y - from.y }, reach);
