// Reads the gids of a tile layer, in any encoding.

import { COMPRESSIONS, decompress } from "../compression/decompress";
import type { Chunk } from "../maps/cells";
import { type Fields, numberOf } from "../maps/fields";
import { type Budget, badMap, messageOf } from "../maps/limits";

/** The top four bits of a gid. On a hexagonal map, `Diagonal` is a turn of 60°. */
export const enum GidFlag {
  Horizontal = 0x80000000,
  Vertical = 0x40000000,
  Diagonal = 0x20000000,
  Turn120 = 0x10000000,
}

export function withoutFlags(gid: number): number {
  return gid & 0x0fffffff;
}

/** Tools that hold gids in signed integers write the flipped ones as negative. */
export function gidOf(value: unknown, owner: Fields): number {
  const gid = typeof value === "number" ? value : numberOf(value);
  if (typeof gid === "number" && (gid === gid >>> 0 || gid === (gid | 0))) return gid >>> 0;
  throw badMap(owner.place, `a gid must be a 32-bit integer, got ${owner.describe(value)}`);
}

function fromList(list: readonly unknown[], owner: Fields): Uint32Array {
  const gids = new Uint32Array(list.length);
  for (let i = 0; i < list.length; i++) gids[i] = gidOf(list[i], owner);
  return gids;
}

function fromCsv(text: string, owner: Fields): Uint32Array {
  const csv = text.trimEnd().replace(/,$/, "");
  let list: unknown[];
  try {
    list = JSON.parse(`[${csv}]`);
  } catch {
    // The slow way names the value at fault.
    list = csv.split(",").map((value) => value.trim());
  }
  return fromList(list, owner);
}

function fromBase64(
  text: string,
  compression: (typeof COMPRESSIONS)[number],
  count: number,
  place: string,
): Uint32Array {
  let bytes: Uint8Array;
  try {
    const binary = atob(text);
    bytes = new Uint8Array(binary.length);
    for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  } catch (cause) {
    throw badMap(place, "the tile data is not base64", { cause });
  }
  try {
    bytes = decompress(bytes, compression, 4 * count);
  } catch (cause) {
    throw badMap(place, `the ${compression} tile data can't be read: ${messageOf(cause)}`, { cause });
  }
  if (bytes.length % 4 !== 0) throw badMap(place, `the tile data has ${bytes.length} bytes, and a tile takes 4`);
  // The gids are little-endian, as the whole library takes typed arrays to be.
  return new Uint32Array(bytes.buffer, 0, bytes.length / 4);
}

/** `holder` is the layer itself, or one of its chunks. */
function readGids(layer: Fields, holder: Fields, count: number): Uint32Array {
  const { data } = holder.raw;
  if (typeof data !== "string") return fromList(holder.list("data"), holder);
  if (layer.choice("encoding", ["csv", "base64"]) === "csv") return fromCsv(data, holder);
  return fromBase64(data, layer.choice("compression", COMPRESSIONS, ""), count, holder.place);
}

export function readChunks(layer: Fields, map: Fields, budget: Budget): Chunk[] {
  const chunkOf = (holder: Fields, column: number, row: number, columns: number, rows: number): Chunk => {
    budget.spend("cells", columns * rows, holder.place);
    const values = readGids(layer, holder, columns * rows);
    if (values.length === columns * rows) return { column, row, columns, rows, values };
    throw badMap(holder.place, `the data has ${values.length} tiles, and ${columns} × ${rows} needs ${columns * rows}`);
  };

  const { data = [] } = layer.raw;
  const hasNoData = typeof data === "string" ? data.trim() === "" : Array.isArray(data) && data.length === 0;
  if (!layer.has("chunks") && !(hasNoData && map.flag("infinite", false))) {
    const sideOf = (name: string): number => (layer.has(name) ? layer : map).integer(name, 0);
    return [chunkOf(layer, 0, 0, sideOf("width"), sideOf("height"))];
  }
  return Array.from(layer.children("chunks", "chunk"), (chunk) => {
    budget.spend("items", 1, chunk.place);
    const [column, row] = ["x", "y"].map((name) => chunk.integer(name, Number.NEGATIVE_INFINITY));
    return chunkOf(chunk, column, row, chunk.integer("width", 0), chunk.integer("height", 0));
  });
}
