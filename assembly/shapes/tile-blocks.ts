// A tile map's cells are grouped in blocks, with a BVH over the bounds of each block's occupied cells. It lets a wide
// search pass over empty space. The tree keeps its shape for good, and an edit only refits one path of it.

import { StructArray } from "../core/arrays";
import { alloc, release } from "../core/stack";
import { partAt } from "../core/structs";
import { Hull } from "../geometry/hull";
import { setVec2, Vec2 } from "../geometry/primitives";
import { maxInt, minInt, quotient } from "../math/math";
import { buildBvh, bvhBytes } from "../spatial/bvh/build";
import {
  Aabb32,
  Bvh,
  BvhEntry,
  BvhNode,
  childrenOf,
  clearLane,
  Lanes,
  nodeAt,
  nodeOfSlot,
  offsetOfNode,
  rootOf,
  roundOutward,
  setLane,
  setPlainItem,
} from "../spatial/bvh/bvh";
import { fitToChild, refitAncestors } from "../spatial/bvh/edit";
import { clearTileBits, markTile, unmarkTile } from "./tile-bits";
import { cellsOf, TileMapHeader, tileKindAt, tileMapOf } from "./tile-map";

/** In cells. A block of a map that is narrower than this is longer instead, so that it has as many. */
const BLOCK_SIDE: i32 = 16;
const BLOCK_CELLS: i32 = BLOCK_SIDE * BLOCK_SIDE;

/** The bounds of a block's occupied cells. In an empty block, the first row comes after the last. */
@unmanaged
export class TileBlock {
  firstColumn: i32;
  lastColumn: i32;
  firstRow: i32;
  lastRow: i32;
  /** A bit for each class that it has had a tile of. Its lane has these for layers. */
  classes: i32;
  /** Where it sits in the BVH. */
  slot: i32;
}

function columnsPerBlock(columns: i32, rows: i32): i32 {
  return minInt(columns, maxInt(BLOCK_SIDE, quotient(BLOCK_CELLS, rows)));
}

function rowsPerBlock(columns: i32, rows: i32): i32 {
  return quotient(BLOCK_CELLS, columnsPerBlock(columns, rows));
}

function blocksAcross(columns: i32, rows: i32): i32 {
  return quotient(columns - 1, columnsPerBlock(columns, rows)) + 1;
}

export function tileBlockCount(columns: i32, rows: i32): i32 {
  return blocksAcross(columns, rows) * (quotient(rows - 1, rowsPerBlock(columns, rows)) + 1);
}

/** Room for a map's blocks and their BVH. */
export function tileBlockBytes(columns: i32, rows: i32): i32 {
  const count = tileBlockCount(columns, rows);
  return bvhBytes(count) + count * offsetof<TileBlock>();
}

/** The BVH whose items are the indices of the blocks, row by row. */
export function blockTreeOf(map: TileMapHeader): Bvh {
  return partAt<TileMapHeader, Bvh>(map, map.blockTree);
}

export function tileBlockAt(map: TileMapHeader, index: i32): TileBlock {
  return partAt<TileMapHeader, StructArray<TileBlock>>(map, map.blockTree + blockTreeOf(map).end)[index];
}

/** Builds the BVH of a map that has its header. `entries` is room for one per block. */
export function buildTileBlocks(record: Hull, entries: StructArray<BvhEntry>): void {
  const map = tileMapOf(record);
  const count = tileBlockCount(map.columns, map.rows);
  const origin = alloc<Vec2>();
  const block = alloc<TileBlock>();
  setVec2(origin, 0.5 * f64(map.columns) * map.tileWidth, 0.5 * f64(map.rows) * map.tileHeight);
  for (let i = 0; i < count; i++) {
    coverWholeBlock(block, map, i);
    boundBlock(entries[i], block, map, origin);
    setPlainItem(entries[i], i);
  }
  buildBvh(blockTreeOf(map), entries, count, origin);
  release(origin);
}

/** Fits the bits and every block to the cells, once those are filled. */
export function fitTileBlocks(record: Hull): void {
  const map = tileMapOf(record);
  clearTileBits(map);
  fitNode(map, rootOf(blockTreeOf(map)));
}

/** Changes a cell that is on the map. */
export function writeTile(map: TileMapHeader, column: i32, row: i32, value: i32): void {
  const before = tileKindAt(map, column, row);
  cellsOf(map)[row * map.columns + column] = value;
  const kind = tileKindAt(map, column, row);
  if (kind === before) return;
  const index = indexOfBlock(map, column, row);
  const block = tileBlockAt(map, index);
  const classes = block.classes;
  if (before !== null) unmarkTile(map, row * map.columns + column, before);
  if (kind !== null) {
    markTile(map, column, row, kind);
    block.classes |= 1 << kind.tileClass;
  }
  const isInner =
    column > block.firstColumn && column < block.lastColumn && row > block.firstRow && row < block.lastRow;
  if (block.classes === classes && (isInner || (kind !== null && before !== null))) return;
  if (kind === null) trimBlock(block, map);
  else includeCell(block, column, row);
  writeBlockLane(map, index);
  refitAncestors(blockTreeOf(map), nodeOfSlot(blockTreeOf(map), block.slot));
}

function indexOfBlock(map: TileMapHeader, column: i32, row: i32): i32 {
  const blockRow = quotient(row, rowsPerBlock(map.columns, map.rows));
  return blockRow * blocksAcross(map.columns, map.rows) + quotient(column, columnsPerBlock(map.columns, map.rows));
}

function fitNode(map: TileMapHeader, node: BvhNode): void {
  const tree = blockTreeOf(map);
  for (let lane = 0; lane < node.count; lane++) {
    const child = childrenOf(node)[lane];
    if (node.height > 0) {
      fitNode(map, nodeAt(tree, child));
      fitToChild(node, lane, nodeAt(tree, child));
      continue;
    }
    const block = tileBlockAt(map, ~child);
    block.slot = offsetOfNode(tree, node) + lane;
    coverWholeBlock(block, map, ~child);
    trimBlock(block, map);
    markBlock(block, map);
    writeBlockLane(map, ~child);
  }
}

function markBlock(block: TileBlock, map: TileMapHeader): void {
  block.classes = 0;
  for (let row = block.firstRow; row <= block.lastRow; row++) {
    for (let column = block.firstColumn; column <= block.lastColumn; column++) {
      const kind = tileKindAt(map, column, row);
      if (kind === null) continue;
      markTile(map, column, row, kind);
      block.classes |= 1 << kind.tileClass;
    }
  }
}

function writeBlockLane(map: TileMapHeader, index: i32): void {
  const tree = blockTreeOf(map);
  const block = tileBlockAt(map, index);
  const leaf = nodeOfSlot(tree, block.slot);
  if (isEmpty(block)) {
    clearLane(leaf, block.slot & Lanes.Mask);
    return;
  }
  const entry = alloc<BvhEntry>();
  boundBlock(entry, block, map, tree);
  setPlainItem(entry, index);
  entry.layers = block.classes;
  setLane(leaf, block.slot & Lanes.Mask, entry);
  release(entry);
}

function boundBlock(out: Aabb32, block: TileBlock, map: TileMapHeader, origin: Vec2): void {
  const minX = f64(block.firstColumn) * map.tileWidth - origin.x;
  const minY = f64(block.firstRow) * map.tileHeight - origin.y;
  const maxX = f64(block.lastColumn + 1) * map.tileWidth - origin.x;
  const maxY = f64(block.lastRow + 1) * map.tileHeight - origin.y;
  roundOutward(out, minX, minY, maxX, maxY);
}

function coverWholeBlock(out: TileBlock, map: TileMapHeader, index: i32): void {
  const across = blocksAcross(map.columns, map.rows);
  const columns = columnsPerBlock(map.columns, map.rows);
  const rows = rowsPerBlock(map.columns, map.rows);
  out.firstColumn = (index % across) * columns;
  out.lastColumn = minInt(out.firstColumn + columns, map.columns) - 1;
  out.firstRow = quotient(index, across) * rows;
  out.lastRow = minInt(out.firstRow + rows, map.rows) - 1;
}

function isEmpty(block: TileBlock): bool {
  return block.firstRow > block.lastRow;
}

function includeCell(block: TileBlock, column: i32, row: i32): void {
  const wasEmpty = isEmpty(block);
  if (wasEmpty || column < block.firstColumn) block.firstColumn = column;
  if (wasEmpty || column > block.lastColumn) block.lastColumn = column;
  if (wasEmpty || row < block.firstRow) block.firstRow = row;
  if (wasEmpty || row > block.lastRow) block.lastRow = row;
}

/** Moves each side of a block inward, up to an occupied cell. */
function trimBlock(block: TileBlock, map: TileMapHeader): void {
  while (!isEmpty(block) && isRowEmpty(map, block, block.firstRow)) block.firstRow++;
  if (isEmpty(block)) return;
  while (isRowEmpty(map, block, block.lastRow)) block.lastRow--;
  while (isColumnEmpty(map, block, block.firstColumn)) block.firstColumn++;
  while (isColumnEmpty(map, block, block.lastColumn)) block.lastColumn--;
}

function isRowEmpty(map: TileMapHeader, block: TileBlock, row: i32): bool {
  for (let column = block.firstColumn; column <= block.lastColumn; column++)
    if (tileKindAt(map, column, row) !== null) return false;
  return true;
}

function isColumnEmpty(map: TileMapHeader, block: TileBlock, column: i32): bool {
  for (let row = block.firstRow; row <= block.lastRow; row++) if (tileKindAt(map, column, row) !== null) return false;
  return true;
}
