// Layers in zstd, against the reference encoder and decoder, and frames that no encoder would write.

import fc from "fast-check";
import { World } from "graze2d";
import { addTiled, parseTiled } from "graze2d/tiled";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../bench/scenes/random";
import { withChecksum, zstd } from "../../bench/scenes/zstd";
import { BACKENDS, refuses } from "../support/checks";
import { runModule } from "../support/node";
import { tiledMap } from "../support/tiled";

const hex = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
const bytesOf = (gids) => new Uint8Array(Uint32Array.from(gids).buffer);

function mapOf(frame, width, height = 1) {
  const data = Buffer.from(frame).toString("base64");
  return tiledMap([{ type: "tilelayer", name: "Solid", width, height, encoding: "base64", compression: "zstd", data }]);
}

function worldOf(map, backend) {
  const world = new World({ backend });
  addTiled(world, parseTiled(map));
  return world;
}

function gidsIn(frame, count, backend) {
  const world = worldOf(mapOf(frame, count), backend);
  const gids = Array.from({ length: count }, (_, column) => (world.size > 0 ? world.getTile(0, column, 0) : 0));
  world.dispose();
  return gids;
}

/** It gives no size, and asks for a window of 2 GiB, as `zstd --long=31` does. */
const HEADER = "28b52ffd 00a8";
const [RAW, RLE, COMPRESSED] = [0, 1, 2];
function frameOf(...blocks) {
  const written = blocks.map(([type, content, size = content.length], index) => {
    const header = Buffer.alloc(3);
    header.writeUIntLE(size * 8 + type * 2 + (index === blocks.length - 1), 0, 3);
    return Buffer.concat([header, content]);
  });
  return Buffer.concat([hex(HEADER), ...written]);
}

/** Runs of a few kinds of tile, with noise. */
function terrain(count, kinds, seed) {
  const random = seededRandom(seed);
  const next = (below) => Math.floor(random(0, below));
  const gids = [];
  while (gids.length < count) gids.push(...Array(next(4) ? 1 : next(30)).fill(next(kinds)));
  return gids.slice(0, count);
}

describe.each(BACKENDS)("on %s", (backend) => {
  test("every level of compression gives the gids, with a checksum or without", () => {
    const counts = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.constantFrom(300, 5000, 70_000));
    const levels = fc.constantFrom(-5, 1, 3, 9, 16);
    const check = (count, kinds, seed, level, isChecked) => {
      const gids = terrain(count, kinds, seed);
      const frame = zstd.compress(bytesOf(gids), level);
      const read = gidsIn(isChecked ? withChecksum(frame, bytesOf(gids)) : frame, count, backend);
      expect(read.join()).toBe(gids.join());
    };
    fc.assert(fc.property(counts, fc.constantFrom(1, 3, 60, 900), fc.nat(), levels, fc.boolean(), check));
  });

  test("a valid frame loads however small its blocks are, and whatever window it asks for", () => {
    const gids = terrain(2000, 200, 1);
    const blocks = [...bytesOf(gids)].map((byte) => [RLE, Buffer.of(byte), 1]);
    expect(gidsIn(frameOf(...blocks), gids.length, backend)).toEqual(gids);
  });
});

test("a match can reach back more than 64 MiB", () => {
  const emptyBlocks = Array(768).fill([RLE, Buffer.of(0), 2 ** 17]);
  // One sequence with no literals. The 26 bits of its offset lie above the 7 of its length, which is 131 + 1 bytes.
  const distance = 768 * 2 ** 17 + 4;
  const bits = Buffer.alloc(5);
  bits.writeUIntLE((distance + 3) * 2 ** 7 + 1, 0, 5);
  const rest = 2 ** 14 * 1537 - distance / 4;
  const far = [COMPRESSED, Buffer.concat([hex("00 01 54 00 1a 2b"), bits])];
  const frame = frameOf([RAW, bytesOf([7])], ...emptyBlocks, far, [RLE, Buffer.of(0), 4 * rest - 132]);
  const map = parseTiled(mapOf(frame, 2 ** 14, 1537));
  const world = new World();
  const level = addTiled(world, map);
  const sources = [0, distance / 4].map((cell) => {
    const [x, y] = [16 * (cell % 2 ** 14) + 8, 16 * Math.floor(cell / 2 ** 14) + 8];
    return world.queryPoint(x, y).map((body) => level.source(body, world.tileAt(body, x, y).part).tile.gid);
  });
  expect(sources).toEqual([[7], [7]]);
  world.dispose();
});

test("a frame with a checksum and a damaged byte gives its own gids, or BAD_MAP", () => {
  const gids = terrain(600, 40, 3);
  const frame = withChecksum(zstd.compress(bytesOf(gids), 9), bytesOf(gids));
  let refused = 0;
  const check = (at, bits) => {
    const damaged = Buffer.from(frame);
    damaged[at] ^= bits;
    let read;
    try {
      read = gidsIn(damaged, gids.length);
    } catch (error) {
      refused++;
      expect(error.code).toBe("BAD_MAP");
      return;
    }
    expect(read).toEqual(gids);
  };
  fc.assert(fc.property(fc.nat(frame.length - 1), fc.integer({ min: 1, max: 255 }), check), { numRuns: 1000 });
  expect(refused).toBeGreaterThan(950);
});

const FOUR_GIDS = bytesOf([1, 2, 3, 4]);
const ONE_GID = [RAW, bytesOf([1])];

test("the sequence that the next frames damage is sound", () => {
  expect(gidsIn(frameOf(ONE_GID, [COMPRESSED, hex("00 01 54 00 02 09 07")]), 4)).toEqual([1, 1, 1, 1]);
});

test.each([
  ["no header", Buffer.alloc(30), /no valid zstd header/],
  ["a wrong checksum", withChecksum(zstd.compress(FOUR_GIDS), bytesOf([1, 9, 3, 4])), /checksum is wrong/],
  ["a cut-off checksum", withChecksum(zstd.compress(FOUR_GIDS), FOUR_GIDS).subarray(0, -1), /ends early/],
  ["too few tiles", frameOf(ONE_GID), /the data has 1 tiles, and 4 × 1 needs 4/],
  ["a size of 256 MiB after a dictionary id", hex("28b52ffd a3 00000000 00000010 830000 00"), /more tiles than/],
  ["a size in its high bytes", hex("28b52ffd e0 1000000000000010 830000 00"), /more tiles than/],
  ["a size that is too small", hex("28b52ffd 20 08 830000 00"), /not the one in its header/],
  ["a dictionary", hex("28b52ffd 21 07 10 830000 00"), /needs a dictionary/],
  ["a skippable frame", hex("502a4d18 00000000"), /skippable frame/],
  ["too long a raw block", frameOf([RAW, Buffer.alloc(20)]), /more tiles than/],
  ["too long a run", frameOf([RLE, Buffer.of(0), 20]), /more tiles than/],
  ["too many literals", frameOf([COMPRESSED, hex("a1 00 00")]), /damaged, or holds more tiles than/],
  ["98,047 matches of 64 kB", frameOf(ONE_GID, [COMPRESSED, hex("00 ffffff 54 00 00 34 01")]), /more tiles than/],
  ["a match from before its start", frameOf(ONE_GID, [COMPRESSED, hex("00 01 54 00 04 09 10")]), /damaged/],
  ["bits after its last sequence", frameOf(ONE_GID, [COMPRESSED, hex("00 01 54 00 02 09 00 07")]), /damaged/],
  ["a hundred empty blocks", frameOf(...Array(100).fill([RAW, hex("")]), [RAW, FOUR_GIDS]), /more blocks than bytes/],
  ["Huffman weights without end", frameOf([COMPRESSED, hex("428001 04f0030004 01 00")]), /damaged/],
])("a frame with %s is refused", (_, frame, cause) => {
  refuses(() => parseTiled(mapOf(frame, 4)), "BAD_MAP", cause);
});

test("zstd needs no wasm", () => {
  const map = mapOf(withChecksum(zstd.compress(FOUR_GIDS), FOUR_GIDS), 4);
  const source = `
    import { World } from "graze2d";
    import { addTiled, parseTiled } from "graze2d/tiled";
    const world = new World();
    addTiled(world, parseTiled(${JSON.stringify(map)}));
    console.log(typeof WebAssembly, world.getTile(0, 3, 0));`;
  expect(runModule(source, ["--jitless"])).toBe("undefined 4");
});
