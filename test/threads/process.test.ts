// What threads do to the process that they run in.

import { expect, test } from "vitest";
import { runModule } from "../support/node";

/** It leaves a `world` that has done a job, and the `count` of its contacts. */
const BUSY_WORLD = `
  const { World, circle } = await import("graze2d");
  let world = new World({ threads: 3 });
  for (let x = 0; x < 20_000; x++) world.add(circle(0.6), { x });
  await world.threadsReady;
  const { count } = world.detect();
`;

test("workers don't keep Node alive, whether they have started or not", () => {
  expect(runModule(`${BUSY_WORLD} console.log(world.threads, count);`)).toBe("3 19999");
  expect(runModule(`import { World } from "graze2d"; console.log(new World({ threads: 3 }).size);`)).toBe("0");
});

test("a Node that can't load modules at run time gets one thread", () => {
  expect(runModule(`delete process.getBuiltinModule; ${BUSY_WORLD} console.log(world.threads, count);`)).toBe(
    "1 19999",
  );
});

test("a world that is collected ends its workers", () => {
  const source = `
    let running = 0;
    process.on("worker", (worker) => (running++, worker.on("exit", () => running--)));
    ${BUSY_WORLD}
    const before = running;
    world = undefined;
    for (let tries = 0; tries < 2000 && running > 0; tries++) await new Promise((go) => (gc(), setTimeout(go, 10)));
    console.log(before, running);
  `;
  expect(runModule(source, ["--expose-gc"])).toBe("2 0");
});
