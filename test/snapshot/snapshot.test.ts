import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import * as graze from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, refuses } from "../support/checks";
import { buildWorld, GOLDEN_HASH, goldenHash, runFrame } from "../support/golden";
import { seededRandom } from "../support/shapes";

const { World, CollisionError, circle } = graze;
/** Never regenerate these files: they stand for what users have stored. */
const FIXTURES = [1, 2, 3].map((n) => new Uint8Array(readFileSync(`test/fixtures/version-${n}.bin`)));
const [VERSION_1, VERSION_2, VERSION_3] = FIXTURES;

function sealed(bytes) {
  new DataView(bytes.buffer).setUint32(bytes.length - 4, crc32(bytes.subarray(0, -4)), true);
  return bytes;
}

describe.each(BACKENDS)("snapshots on %s", (backend) => {
  test("the golden simulation gives its hash", () =>
    expect(goldenHash(graze, backend)).toEqual({ backend, hash: GOLDEN_HASH }));

  test("a world goes on bit for bit from any frame, on either back end", () => {
    const original = buildWorld(graze, backend);
    const rolledBack = buildWorld(graze, backend);
    for (let frame = 0; frame < 60; frame++) {
      const bytes = original.save();
      const loaded = World.load(bytes, { backend: backend === "ts" ? "wasm" : "ts" });
      runFrame(graze, rolledBack, 999 - frame);
      rolledBack.restore(bytes);
      expect(Buffer.compare(loaded.save(), bytes)).toBe(0);
      const said = runFrame(graze, original, frame);
      expect([runFrame(graze, loaded, frame), runFrame(graze, rolledBack, frame)]).toEqual([said, said]);
      expect(said).not.toContain("!");
    }
  });

  test("version 1 loads whole", () => {
    const world = World.load(VERSION_1, { backend });
    expect([world.size, world.has(8), world.getTile(0, 3, 1), world.getTile(0, 5, 2)]).toEqual([30, false, 2, 3]);
    expect(world.get(6)).toMatchObject({ x: 120, y: 140, static: true, oneWay: { x: 0, y: -1 } });
    expect([world.get(5).sensor, world.get(5).layer, world.get(2).mass, world.get(7).mask]).toEqual([true, 3, 5, 1]);
    expect([
      world.raycast(70, 60, 0, -60).y,
      world.raycast(110, 70, 0, -60).y,
      world.raycast(60, 200, 0, -60).y,
    ]).toEqual([30, 60, 180]);
    // Body 8 was removed while in contact: its id is held back, and its pairs are still to end.
    expect(world.add(circle(1), { x: 999 })).toBe(31);
    const contacts = world.detect();
    expect([
      contacts.began.count,
      [...contacts.ended].every(({ a, b }) => a === 8 || b === 8),
      contacts.ended.count > 0,
    ]).toEqual([0, true, true]);
    expect([...contacts.ended.between(1, 1)]).toHaveLength(contacts.ended.count);
    expect(world.ids().map((id) => world.get(id))).toMatchObject(new Array(31).fill({ enabled: true, group: 0 }));
  });

  test("version 2 loads whole", () => {
    const world = World.load(VERSION_2, { backend });
    expect(world.ids().map((id) => world.get(id))).toMatchObject([
      { layer: 1, tiles: { columns: 4, rows: 1, tileWidth: 10, tileHeight: 10 } },
      { x: 15, y: 5, layer: 16, group: 0xffffffff },
      { x: 14, y: 5, layer: 16, group: 0xffffffff, mask: 16 },
      { x: 15, y: 4, enabled: false, static: true, oneWay: { x: 0, y: -1 }, group: 3 },
    ]);
    const partsOf = (filter) => world.raycastAll(1, 9, 50, 0, filter).map(({ part }) => part);
    expect([partsOf(), partsOf({ sensors: true }), partsOf({ mask: 8 })]).toEqual([[2, 3], [1, 2, 3], [2]]);
    // Body 1 was in the water, tile 1, and touched body 4, which had layer 32 and has been removed.
    world.setPose(1, 99, 99);
    const { ended } = world.detect();
    expect([ended.count, ...ended.between(16, 4), ...ended.between(16, 32)]).toEqual([
      2,
      { a: 1, b: 0 },
      { a: 1, b: 4 },
    ]);
  });

  test("the bodies of versions 1 and 2 are solid to all layers", () => {
    for (const world of [VERSION_1, VERSION_2].map((bytes) => World.load(bytes, { backend })))
      expect(new Set(world.ids().map((id) => world.get(id).solidTo))).toEqual(new Set([0xffffffff]));
  });

  test("version 3 loads whole", () => {
    const world = World.load(VERSION_3, { backend });
    expect(world.ids().map((id) => world.get(id))).toMatchObject([
      { solidTo: 2, tiles: { columns: 2, rows: 1, tileWidth: 10, tileHeight: 10 } },
      { x: 5, y: -5, layer: 2, solidTo: 0x80000001, group: 9, mass: 3 },
      { x: 15, y: -5, layer: 4, solidTo: 0xffffffff },
      { x: 15, y: -5, solidTo: 0, static: true, oneWay: { x: 0, y: -1 }, group: 5 },
      { y: -100, static: true },
      { y: -98, static: true },
      { x: 0, y: -95 },
    ]);
    // Body 6 stands on body 4, and body 5 has crushed it.
    expect(world.move(6, 0, 0)).toMatchObject({ y: -95, squeezed: true });
    world.remove(5);
    world.setPose(4, 0, -98);
    expect(world.move(6, 0, 0).y).toBe(-93);
    expect([world.move(1, 0, 20).y, world.move(2, 0, 20).y]).toEqual([-1, 15]);
  });

  test("the checksum is the CRC-32 of zip, and many shapes and bodies come back as they were", () => {
    const world = new World({ backend });
    for (let i = 0; i < 2000; i++) {
      const shape = i % 7 ? circle(1 + i / 1000) : graze.ellipse(2, 1 + i, { sides: 5 });
      world.add(i % 100 ? shape : graze.compound([shape, circle(1)]), {
        id: 2 * i,
        x: 9 * i,
        group: i % 3,
        layer: i % 9,
        solidTo: (i % 5) - 1,
      });
      if (i % 600 === 0) world.addTiles({ columns: 1, tileWidth: 1, tileHeight: 1, tiles: [i] }, { id: 2 * i + 1 });
    }
    const bytes = world.save();
    expect(Buffer.compare(sealed(bytes.slice()), bytes)).toBe(0);
    // It is taken in runs of 128 KiB.
    expect(bytes.length).toBeGreaterThan(2 ** 17);
    const loaded = World.load(bytes, { backend });
    expect(loaded.ids().map((id) => loaded.get(id))).toEqual(world.ids().map((id) => world.get(id)));
    expect([loaded.getTile(1201, 0, 0), loaded.add(circle(1)), Object.isFrozen(loaded.get(2).shape)]).toEqual([
      600,
      3,
      true,
    ]);
  });

  test("bytes may lie anywhere in a buffer", () => {
    const padded = Buffer.concat([Buffer.alloc(3), VERSION_1]).subarray(3);
    expect([World.load(padded, { backend }).size, World.load(VERSION_1.slice().buffer, { backend }).size]).toEqual([
      30, 30,
    ]);
  });

  test("damaged, cut-off and newer bytes are refused, and change nothing", () => {
    const [world, random] = [buildWorld(graze, backend), seededRandom(1)];
    const before = world.save();
    const newer = VERSION_1.slice().fill(4, 4, 5);
    refuses(() => world.restore(sealed(newer)), "BAD_SNAPSHOT", /version 4, which is newer/);
    refuses(() => world.restore(new TextEncoder().encode("{ hello, world }")), "BAD_SNAPSHOT", /not one that save/);
    refuses(() => world.restore(Uint8Array.from([...VERSION_1, 0])), "BAD_SNAPSHOT", /too long/);
    refuses(() => world.restore([...VERSION_1]), "INVALID_ARGUMENT", /Uint8Array/);
    for (let i = 0; i < 400; i++) {
      const at = i < 20 ? i : Math.floor(random(0, VERSION_1.length));
      refuses(() => world.restore(VERSION_1.subarray(0, at)), "BAD_SNAPSHOT", /cut off|empty/);
      refuses(
        () => world.restore(VERSION_1.map((byte, j) => (j === at ? byte ^ (1 << (i % 8)) : byte))),
        "BAD_SNAPSHOT",
      );
    }
    expect(world.save()).toEqual(before);
  });

  test.each([1, 2, 3])(
    "damage to version %d behind a good checksum is refused, or gives a world that works",
    (version) => {
      const random = seededRandom(2);
      const outcomes = { refused: 0, loaded: 0 };
      for (let i = 0; i < 600; i++) {
        const bytes = FIXTURES[version - 1].slice();
        const at = 12 + 4 * Math.floor(random(0, (bytes.length - 24) / 4));
        const view = new DataView(bytes.buffer);
        if (i % 3 === 0)
          view.setFloat64(at, [Number.NaN, Number.POSITIVE_INFINITY, -1, 0, 1e300, 1e-300, 900][i % 7], true);
        else view.setUint32(at, i % 3 === 1 ? random(0, 40) : random(0, 2 ** 32), true);
        try {
          const world = World.load(sealed(bytes), { backend });
          const answers = [
            [...world.detect()],
            world.raycastAll(0, 0, 240, 170),
            world
              .ids()
              .slice(1, 12)
              .map((id) => world.move(id, 5, -30)),
          ];
          JSON.stringify(answers, (_, value) =>
            Number.isNaN(value) ? expect.fail(`NaN after damage at ${at}`) : value,
          );
          world.dispose();
          outcomes.loaded++;
        } catch (error) {
          if (!(error instanceof CollisionError)) throw error;
          outcomes.refused++;
        }
      }
      expect(Math.min(outcomes.refused, outcomes.loaded)).toBeGreaterThan(100);
    },
  );
});

describe.each(BACKENDS)("held contacts on %s", (backend) => {
  test("may be changed or transferred without harm to ids or snapshots", () => {
    const run = (meddle) => {
      const world = new World({ backend, events: true });
      for (let i = 0; i < 2; i++) world.add(circle(1));
      meddle(world.detect().b);
      world.remove(1);
      return [world.add(circle(1)), World.load(world.save()).save()];
    };
    const untouched = run(() => {});
    expect(run((column) => column.fill(71))).toEqual(untouched);
    expect(run((column) => structuredClone(column, { transfer: [column.buffer] }))).toEqual(untouched);
  });

  test("outlast a restore of their own frame, and never pass to a new body", () => {
    const world = new World({ backend });
    world.add(circle(1));
    const earlier = world.save();
    world.add(circle(1));
    const contacts = world.detect();
    world.restore(world.save());
    expect([...contacts]).toHaveLength(1);
    world.restore(earlier);
    expect(world.add(circle(1), { x: 999 })).toBe(1);
    expect([...contacts]).toEqual([]);
  });
});
