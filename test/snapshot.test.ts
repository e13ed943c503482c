import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import * as graze from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, refuses } from "./support/checks";
import { buildWorld, GOLDEN_HASH, goldenHash, runFrame } from "./support/golden";
import { seededRandom } from "./support/shapes";

const { World, CollisionError, circle } = graze;
/** Never regenerate this file: it stands for what users have stored. */
const VERSION_1 = new Uint8Array(readFileSync("test/fixtures/version-1.bin"));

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
      expect(loaded.save()).toEqual(bytes);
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
    const newer = VERSION_1.slice().fill(2, 4, 5);
    refuses(() => world.restore(sealed(newer)), "BAD_SNAPSHOT", /version 2, which is newer/);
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

  test("damage behind a good checksum is refused, or gives a world that works", () => {
    const random = seededRandom(2);
    const outcomes = { refused: 0, loaded: 0 };
    for (let i = 0; i < 600; i++) {
      const bytes = VERSION_1.slice();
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
        JSON.stringify(answers, (_, value) => (Number.isNaN(value) ? expect.fail(`NaN after damage at ${at}`) : value));
        world.dispose();
        outcomes.loaded++;
      } catch (error) {
        if (!(error instanceof CollisionError)) throw error;
        outcomes.refused++;
      }
    }
    expect(Math.min(outcomes.refused, outcomes.loaded)).toBeGreaterThan(100);
  });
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
