// The limits on map files, and the error for a file that can't be read.

import { CollisionError } from "../errors";

export const MAX_FILE_SIZE: number = 2 ** 26;
export const MAX_XML_TAGS: number = 2 ** 22;
/** Of groups, of property values, and of files that name files. */
export const MAX_DEPTH: number = 64;

/** What one map may come to. A template or a tile counts each time that it is used, so reuse can't blow a map up. */
const TOTALS = {
  files: [10_000, "10,000 files"],
  size: [2 ** 28, "256 MiB in all its files"],
  cells: [2 ** 26, "2^26 cells in all its layers"],
  placedTiles: [2 ** 24, "2^24 tiles in its tile layers and auto-layers"],
  items: [2 ** 22, "2^22 layers, objects, properties and points"],
  vertices: [2 ** 22, "2^22 vertices in its bodies"],
  // These two take far longer each than a plain vertex or tile does.
  crossings: [100_000, "100,000 vertices in polygons that cross themselves"],
  obliqueTiles: [100_000, "100,000 solid tiles on an oblique grid"],
} as const;

/** `place` is a file, and perhaps a path of things in it. */
export function badMap(place: string, cause: string, options?: { cause: unknown }): CollisionError {
  return new CollisionError("BAD_MAP", `${place}: ${cause}`, options);
}

export function messageOf(error: unknown): string {
  return String((error as Error | undefined)?.message ?? error);
}

export function checkFileSize(size: number, path: string): void {
  if (size > MAX_FILE_SIZE) throw badMap(path, "the file is larger than the limit of 64 MiB");
}

export function checkDepth(depth: number, place: string, what: string): void {
  if (depth > MAX_DEPTH) throw badMap(place, `${what} nest deeper than the limit of ${MAX_DEPTH}`);
}

/** Adds up what a map comes to, before the work is done. */
export class Budget {
  readonly #spent = {
    files: 0,
    size: 0,
    cells: 0,
    placedTiles: 0,
    items: 0,
    vertices: 0,
    crossings: 0,
    obliqueTiles: 0,
  };

  spend(what: keyof typeof TOTALS, count: number, place: string): void {
    const [most, limit] = TOTALS[what];
    this.#spent[what] += count;
    if (this.#spent[what] > most) throw badMap(place, `the map is past the limit of ${limit}`);
  }
}
