// Groups the blocks of a layer, so that neighbours share a tile map, and no tile map is mostly void.

import { MAX_TILES } from "../limits";

/** A range of grid cells, from `min` up to but not including `max`. */
export interface Extent {
  readonly min: readonly [number, number];
  readonly max: readonly [number, number];
}

export interface Block extends Extent {
  /** How many cells the file holds for it. */
  readonly cells: number;
}

export interface Cluster<B> extends Block {
  readonly blocks: readonly B[];
}

/** A tile map may have this many cells for each one in the file. An isometric layer needs 4. */
const MOST_SPREAD = 8;
/** Any tile map this small is dense enough. */
const FEW_CELLS = 1024;
/** Cuts at gaps can be lopsided. Past this depth every cut is in half, which bounds the work by n log² n. */
const DEEPEST_GAP = 16;

function clusterOf<B extends Block>(blocks: readonly B[]): Cluster<B> {
  const least = (axis: number): number => blocks.reduce((bound, { min }) => Math.min(bound, min[axis]), Infinity);
  const most = (axis: number): number => blocks.reduce((bound, { max }) => Math.max(bound, max[axis]), -Infinity);
  const cells = blocks.reduce((sum, block) => sum + block.cells, 0);
  return { blocks, cells, min: [least(0), least(1)], max: [most(0), most(1)] };
}

function sortedAlong<B extends Block>(blocks: readonly B[], axis: number): B[] {
  return [...blocks].sort((a, b) => a.min[axis] - b.min[axis]);
}

function cutAtGaps<B extends Block>(blocks: readonly B[], axis: number): B[][] {
  const groups: B[][] = [];
  let reach = -Infinity;
  for (const block of sortedAlong(blocks, axis)) {
    if (block.min[axis] > reach) groups.push([]);
    groups[groups.length - 1].push(block);
    reach = Math.max(reach, block.max[axis]);
  }
  return groups;
}

function cutInHalf<B extends Block>(blocks: readonly B[], axis: number): B[][] {
  const sorted = sortedAlong(blocks, axis);
  return [sorted.slice(0, sorted.length >> 1), sorted.slice(sorted.length >> 1)];
}

export function clustersOf<B extends Block>(blocks: readonly B[], depth: number = 0): Cluster<B>[] {
  if (blocks.length === 0) return [];
  const whole = clusterOf(blocks);
  const [width, height] = [0, 1].map((axis) => whole.max[axis] - whole.min[axis]);
  const isDense = width * height <= Math.min(Math.max(MOST_SPREAD * whole.cells, FEW_CELLS), MAX_TILES);
  if (isDense || blocks.length === 1) return [whole];

  const apart = depth < DEEPEST_GAP && [0, 1].map((axis) => cutAtGaps(blocks, axis)).find(({ length }) => length > 1);
  return (apart || cutInHalf(blocks, width > height ? 0 : 1)).flatMap((group) => clustersOf(group, depth + 1));
}
