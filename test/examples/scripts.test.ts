// The examples that run in Node.

import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

test("the simulation takes flags, and explains bad ones", () => {
  const simulate = (...flags) =>
    spawnSync(process.execPath, ["--import", "tsx", "examples/simulate.ts", ...flags], { encoding: "utf8" });
  expect(simulate("--scene", "boxes", "--count", "500", "--frames", "3", "--threads", "3").stdout).toMatch(
    /boxes: 500 bodies[\s\S]*wasm +3 threads[\s\S]*ts +1 thread [\s\S]*agree/,
  );
  expect(simulate("--count", "500", "--frames", "30").stdout).toMatch(
    /horde: 500 bodies[\s\S]* [1-9]\d+ contacts.*\n.*\n.*agree/,
  );
  expect(simulate("--count", "many")).toMatchObject({ status: 1, stderr: expect.stringContaining("--count must be") });
});

test("the rooms example passes snapshots through a worker pool", () => {
  const { stdout } = spawnSync(process.execPath, ["--import", "tsx", "examples/rooms/main.ts", "3", "2"], {
    encoding: "utf8",
  });
  const [first, second] = [...stdout.matchAll(/3 rooms on \d+ threads, (\d+) meetings/g)].map(([, count]) =>
    Number(count),
  );
  expect([first > 100, second > first]).toEqual([true, true]);
});
