// Outlines as lists of edges, which is how they are stored and swept.

import type { Rings } from "./points";

/** x1, y1, x2, y2 for each edge, in any order. */
export type Edges = readonly number[];

/** Lines through x, y, ... One that is closed ends with its first point. */
export type Paths = readonly (readonly number[])[];

export function closed(ring: readonly number[]): number[] {
  return ring.concat(ring.slice(0, 2));
}

export function edgesOfPaths(paths: Paths): number[] {
  const edges: number[] = [];
  for (const path of paths)
    for (let i = 2; i < path.length; i += 2) edges.push(path[i - 2], path[i - 1], path[i], path[i + 1]);
  return edges;
}

export function edgesOfRings(rings: Rings): number[] {
  return edgesOfPaths(rings.map(closed));
}

/** Joins edges end to end. Where rings touch, any way of joining them bounds the same solid. */
export function ringsOfEdges(edges: Edges): number[][] {
  const keyAt = (at: number): string => `${edges[at]},${edges[at + 1]}`;
  const unused = new Map<string, number[]>();
  for (let at = 0; at < edges.length; at += 4) if (!unused.get(keyAt(at))?.push(at)) unused.set(keyAt(at), [at]);
  const rings: number[][] = [];
  for (const leaving of unused.values()) {
    const ring: number[] = [];
    for (let at = leaving.pop(); at !== undefined; at = unused.get(keyAt(at + 2))?.pop())
      ring.push(edges[at], edges[at + 1]);
    if (ring.length > 0) rings.push(ring);
  }
  return rings;
}

export function perimeterOf(edges: Edges): number {
  let sum = 0;
  for (let i = 0; i < edges.length; i += 4) {
    const dx = edges[i + 2] - edges[i];
    const dy = edges[i + 3] - edges[i + 1];
    sum += Math.sqrt(dx * dx + dy * dy);
  }
  return sum;
}
