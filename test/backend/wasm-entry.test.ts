// The entry without the TS back end.

import * as full from "graze2d";
import * as light from "graze2d/wasm";
import { expect, test } from "vitest";
import { GOLDEN_HASH, goldenHash } from "../support/golden.js";
import { runModule } from "../support/node";

const unavailable = (message) =>
  expect.objectContaining({ code: "BACKEND_UNAVAILABLE", message: expect.stringMatching(message) });

test("it exports what the main entry does, and gives the same bits", () => {
  expect(Object.keys(light)).toEqual(Object.keys(full));
  expect(goldenHash(light, "auto")).toEqual({ hash: GOLDEN_HASH, backend: "wasm" });
});

test("the two entries take each other's shapes, snapshots and errors", () => {
  for (const [one, other] of [
    [full, light],
    [light, full],
  ]) {
    const world = new one.World();
    world.add(other.polygon([0, 0, 9, 0, 3, 3, 0, 9]));
    world.add(other.circle(2), { x: -1, y: 4 });
    const copy = other.World.load(world.save());
    expect([copy.backend, copy.detect().depth[0]]).toEqual(["wasm", 1]);
    expect(() => one.circle(-1)).toThrow(other.CollisionError);
  }
});

test("a call that asks for the TS back end is told where that is", () => {
  const bytes = new light.World().save();
  const refusal = (call) => unavailable(`^${call}: backend "ts" is not in "graze2d/wasm".*"graze2d" has`);
  expect(() => new light.World({ backend: "ts" })).toThrow(refusal("World"));
  expect(() => light.World.load(bytes, { backend: "ts" })).toThrow(refusal("load"));
  expect(() => light.batch.circles([0, 0, 1], { backend: "ts" })).toThrow(refusal("batch.circles"));
});

test("where wasm can't run, it imports and makes shapes, and each call that needs the kernels says why", () => {
  const bytes = JSON.stringify([...new light.World().save()]);
  const printed = runModule(
    `import { World, batch, box, collide } from "graze2d/wasm";
    const shape = box(2, 2);
    const load = () => World.load(Uint8Array.from(${bytes}));
    for (const call of [() => new World(), load, () => collide(shape, {}, shape, {}), () => batch.circles([0, 0, 1])])
      try { call(); } catch (error) { console.log(error.code, error.message); }`,
    ["--jitless"],
  );
  expect(printed.split("\n")).toEqual(
    ["World", "load", "collide", "batch.circles"].map((call) =>
      expect.stringMatching(
        `^BACKEND_UNAVAILABLE ${call}: .*WebAssembly is not defined.*"graze2d" has the TS back end`,
      ),
    ),
  );
});
