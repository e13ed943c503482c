import type { TilesGeometry } from "../shapes/geometry";

/** A checkpoint copies a map's cells in chunks of this many. */
export const CHUNK_CELLS: number = 4096;

/** A map's cells. Neither the list nor a chunk is ever changed, so checkpoints can share them. */
export type CellChunks = readonly Uint32Array[];

interface KnownCells {
  readonly chunks: CellChunks;
  /** The indices of the chunks that the map may differ from by now. */
  readonly edited: Set<number>;
}

/** Which cells have changed since each map was last saved in a checkpoint, or rolled back to one. */
export class TileEdits {
  private readonly maps: WeakMap<TilesGeometry, KnownCells> = new WeakMap();

  knownCellsOf(map: TilesGeometry): KnownCells | undefined {
    return this.maps.get(map);
  }

  /** The map has just these cells now. */
  remember(map: TilesGeometry, chunks: CellChunks): void {
    this.maps.set(map, { chunks, edited: new Set() });
  }

  note(map: TilesGeometry, cell: number): void {
    this.maps.get(map)?.edited.add(Math.floor(cell / CHUNK_CELLS));
  }
}
