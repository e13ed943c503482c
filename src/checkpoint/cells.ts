// The cells of tile maps in checkpoints. Only the chunks that `setTile` has touched are copied or compared.

import type { WorldState } from "../bodies/state";
import { type CellChunks, CHUNK_CELLS } from "../bodies/tile-edits";
import { cellsOf, recordOf } from "../bodies/tiles";
import type { TilesGeometry } from "../shapes/geometry";

export function saveCells(state: WorldState, map: TilesGeometry): CellChunks {
  const known = state.tileEdits.knownCellsOf(map);
  if (known?.edited.size === 0) return known.chunks;
  const cells = cellsOf(state, map);
  const chunks = Array.from({ length: Math.ceil(cells.length / CHUNK_CELLS) }, (_, i) =>
    known && !known.edited.has(i) ? known.chunks[i] : cells.slice(i * CHUNK_CELLS, (i + 1) * CHUNK_CELLS),
  );
  state.tileEdits.remember(map, chunks);
  return chunks;
}

/** For a map whose record has just been written, and has no cells yet. */
export function fillWithCells(state: WorldState, map: TilesGeometry, chunks: CellChunks): void {
  const cells = cellsOf(state, map);
  for (const [i, chunk] of chunks.entries()) cells.set(chunk, i * CHUNK_CELLS);
  state.heap.kernel.fitTileBlocks(recordOf(state, map));
  state.tileEdits.remember(map, chunks);
}

/** For a map that is still in the world. */
export function restoreCells(state: WorldState, map: TilesGeometry, chunks: CellChunks): void {
  const known = state.tileEdits.knownCellsOf(map);
  const cells = cellsOf(state, map);
  const record = recordOf(state, map);
  chunks.forEach((chunk, index) => {
    if (known?.chunks[index] === chunk && !known.edited.has(index)) return;
    for (let i = 0, cell = index * CHUNK_CELLS; i < chunk.length; i++, cell++) {
      if (cells[cell] !== chunk[i])
        state.heap.kernel.setTile(record, cell % map.columns, Math.floor(cell / map.columns), chunk[i] | 0);
    }
  });
  state.tileEdits.remember(map, chunks);
}
