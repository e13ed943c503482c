// Where there is no wasm.

import { expect, test } from "vitest";
import { runModule } from "../support/node";

const SAMPLE = `
  import { World, batch, box, capsule, collide, distance, ellipse } from "graze2d";
  const world = new World();
  for (let i = 0; i < 9; i++) world.add(i % 2 ? box(4, 2) : ellipse(3, 1), { x: i, angle: i });
  const pair = [capsule(0, 0, 3, 1, 1), { angle: 1 }, ellipse(3, 1)];
  let refusal;
  try { new World({ backend: "wasm" }); } catch (error) { refusal = error.code; }
  const results = [[...world.detect()], collide(...pair, { x: 1 }), distance(...pair, { x: 9 }), [...batch.circles([0, 0, 1, 1, 1, 1])]];
  console.log(JSON.stringify({ backend: world.backend, refusal, results }));
`;

test("the TS back end takes over under --jitless, with the same answers", () => {
  const normal = JSON.parse(runModule(SAMPLE));
  expect(normal).toEqual({ backend: "wasm", results: expect.any(Array) });
  expect(JSON.parse(runModule(SAMPLE, ["--jitless"]))).toEqual({
    backend: "ts",
    refusal: "BACKEND_UNAVAILABLE",
    results: normal.results,
  });
});
