import * as graze from "graze2d";
import { describe, expect, onTestFinished, test } from "vitest";
import { refuses } from "../support/checks";
import { GOLDEN_HASH } from "../support/golden";
import { CALLS, LargeScene, SCRIPTS } from "../support/large-scenes";
import { IS_LONG } from "../support/mode";
import { FAULTS, useWorkerClass, watchWorkers } from "../support/workers";

const { World, circle } = graze;
const COUNT = 20_000;

/** The same scene on one thread and on several. */
async function twins(threads, options, count = COUNT) {
  const scenes = [1, threads].map((each) => new LargeScene(graze, count, { threads: each, ...options }));
  onTestFinished(() => scenes[1].world.dispose());
  await scenes[1].world.threadsReady;
  return scenes;
}

function expectSameAnswers([alone, shared], calls = CALLS) {
  for (const call of calls) expect([call, shared[call]()]).toEqual([call, alone[call]()]);
}

describe("1, 2, 3 and 8 threads give the same bits", () => {
  test.each(Object.keys(SCRIPTS))("in the %s script", async (name) => {
    const { answers } = await SCRIPTS[name](graze, 1, IS_LONG);
    if (name === "golden") expect(answers).toBe(GOLDEN_HASH);
    if (name === "growing") expect(answers.filter(([, count]) => count < 300)).toEqual([]);
    for (const threads of [2, 3, 8]) expect(await SCRIPTS[name](graze, threads, IS_LONG)).toEqual({ answers, threads });
  });
});

test("the TS back end gives those bits too, and keeps to one thread", async () => {
  const scenes = await twins(2);
  scenes[0] = new LargeScene(graze, COUNT, { backend: "ts", threads: 2 });
  await scenes[0].world.threadsReady;
  expect(scenes.map(({ world }) => world.threads)).toEqual([1, 2]);
  expectSameAnswers(scenes);
});

test.each(CALLS)("workers do a part of %s, and none of it has to be done again", async (call) => {
  const workers = watchWorkers();
  const [, scene] = await twins(3);
  // Tasks fail while the memory is still growing, and a worker may be too slow to get one.
  let isShared = false;
  for (let tries = 0; tries < 300 && !isShared; tries++) {
    const [tasks, failedTasks] = [workers.tasks(), workers.failedTasks()];
    scene[call]();
    isShared = workers.tasks() > tasks && workers.failedTasks() === failedTasks;
  }
  expect(isShared).toBe(true);
});

test("a small world gives its workers nothing to do", async () => {
  const workers = watchWorkers();
  const scenes = await twins(2, {}, 200);
  for (let frame = 0; frame < 20; frame++) expectSameAnswers(scenes);
  expect(workers.tasks()).toBe(0);
});

test("idle workers sleep", async () => {
  const workers = watchWorkers();
  const [, scene] = await twins(3);
  scene.detect();
  await expect.poll(workers.asleep, { timeout: 20_000 }).toBe(2);
});

test("workers join a world that is already running, though its thread never yields", () => {
  const scenes = [1, 3].map((threads) => new LargeScene(graze, 5000, { threads }));
  onTestFinished(() => scenes[1].world.dispose());
  for (let tries = 0; tries < 5000 && scenes[1].world.threads < 3; tries++) expectSameAnswers(scenes, ["detect"]);
  expect(scenes[1].world.threads).toBe(3);
  expectSameAnswers(scenes);
});

test("a snapshot holds nothing of threads, and load takes the option", async () => {
  const scenes = await twins(2);
  expectSameAnswers(scenes);
  const bytes = scenes[1].world.save();
  expect(Buffer.from(bytes).equals(scenes[0].world.save())).toBe(true);
  scenes[1].world.dispose();
  [scenes[0].world, scenes[1].world] = [World.load(bytes), World.load(bytes, { threads: 3 })];
  await scenes[1].world.threadsReady;
  expect(scenes.map(({ world }) => world.threads)).toEqual([1, 3]);
  expectSameAnswers(scenes);
});

describe("errors and limits are those of one thread", () => {
  const errorOf = (call) => {
    try {
      call();
    } catch ({ code, message }) {
      return { code, message };
    }
  };
  /** A column with bad values in three places, which different threads would find. */
  const spoilt = (scene, value, bad) => {
    const column = scene.zeros().fill(value);
    for (const index of [COUNT - 1, 9000, 300]) column[scene.ids[index]] = bad;
    return column;
  };
  const BAD_INPUT = {
    setPoses: (s) => s.world.setPoses({ x: s.column(9), scale: spoilt(s, 2, -1) }),
    detectSwept: (s) => s.world.detectSwept({ dx: s.column(1), dy: spoilt(s, 1, Number.NaN) }),
    separate: (s) => s.world.separate({ velocities: { x: s.column(1), y: spoilt(s, 1, Number.NaN) } }),
    step: (s) => s.world.step({ dx: s.column(1), dy: spoilt(s, 1, Number.NaN) }),
    moveAll: (s) => s.world.moveAll({ dx: spoilt(s, 1, Number.POSITIVE_INFINITY), dy: s.column(1) }),
    raycastMany: (s) => s.world.raycastMany(spoilt(s, 1, Number.NaN).subarray(0, COUNT)),
  };

  test.each(Object.keys(BAD_INPUT))("for bad input to %s", async (call) => {
    const scenes = await twins(3);
    const before = scenes.map((scene) => scene.posesHash());
    const [alone, shared] = scenes.map((scene) => errorOf(() => BAD_INPUT[call](scene)));
    expect([alone.code, shared]).toEqual(["INVALID_ARGUMENT", alone]);
    expect(scenes.map((scene) => scene.posesHash())).toEqual(before);
    expectSameAnswers(scenes);
    expect(scenes[1].world.threads).toBe(3);
  });

  test.each(["detect", "detectSwept", "step", "separate", "neighbors"])("for too many results of %s", async (call) => {
    const scenes = await twins(3, { maxContacts: 500 });
    const before = scenes.map((scene) => scene.posesHash());
    const [alone, shared] = scenes.map((scene) => errorOf(() => scene[call]()));
    expect([alone.code, shared]).toEqual(["LIMIT_EXCEEDED", alone]);
    expect(scenes.map((scene) => scene.posesHash())).toEqual(before);
  });

  test.each(["detect", "neighbors"])("at the very limit of %s", async (call) => {
    const [count] = new LargeScene(graze, COUNT)[call]();
    expectSameAnswers(await twins(3, { maxContacts: count }), [call]);
    const [, scene] = await twins(3, { maxContacts: count - 1 });
    refuses(() => scene[call](), "LIMIT_EXCEEDED");
  });
});

describe("a worker that fails in the middle of a job", () => {
  /** Makes the call until the worker has come to that task, and has every answer checked. */
  async function failIn(fault, call, task) {
    const workers = watchWorkers(FAULTS[fault]);
    const scenes = await twins(3);
    expectSameAnswers(scenes, [call]);
    workers.failIn(task);
    for (let tries = 0; tries < 300 && !workers.hasFailed(); tries++) expectSameAnswers(scenes, [call]);
    expect(scenes[1].world.threads).toBe(1);
    workers.wakeHung();
    await Promise.race(workers.exits);
    return scenes;
  }

  test.each(CALLS)("changes no answer of %s", async (call) => {
    for (const [i, task] of (IS_LONG ? [1, 6, 25, 70] : [6, 25]).entries())
      expectSameAnswers(await failIn(Object.keys(FAULTS)[i % 2], call, task), [call, "detect"]);
  });

  test.each(Object.keys(FAULTS).slice(2))("is left behind if it %s", async (fault) => {
    const scenes = await failIn(fault, "separate", 20);
    expectSameAnswers(scenes);
    const { world } = scenes[1];
    world.restore(world.save());
    await world.threadsReady;
    expect(world.threads).toBe(3);
    expectSameAnswers(scenes);
  });
});

describe("where workers can't be had, a world runs on one thread", () => {
  const { Worker } = process.getBuiltinModule("node:worker_threads");

  test.each([
    ["starting one throws", () => JSON.parse("{")],
    ["its script fails", (_, options) => new Worker("throw new Error('boom')", options)],
    ["it ends at once", (_, options) => new Worker("", options)],
  ])("if %s", async (_, start) => {
    useWorkerClass(new Proxy(Worker, { construct: (_, args) => start(...args) }));
    const scenes = await twins(3, {}, 5000);
    expect(scenes[1].world.threads).toBe(1);
    expectSameAnswers(scenes);
  });
});

test("dispose() ends the workers, also those that are still starting, and restore() keeps them", async () => {
  const workers = watchWorkers();
  const [running, starting] = [new World({ threads: 3 }), new World({ threads: 3 })];
  const ready = starting.threadsReady;
  starting.dispose();
  await Promise.all([ready, running.threadsReady]);
  running.add(circle(1));
  running.restore(running.save());
  expect([running.threads, workers.exits.length]).toEqual([3, 4]);
  running.dispose();
  await Promise.all(workers.exits);
  expect(running.threads).toBe(1);
});

test('threads is a count or "auto"', async () => {
  const world = new World({ threads: "auto" });
  onTestFinished(() => world.dispose());
  await world.threadsReady;
  expect(world.threads).toBe(Math.min(process.getBuiltinModule("node:os").availableParallelism(), 16));
  expect(new World().threads).toBe(1);
  for (const threads of [0, -1, 1.5, Number.NaN, Number.POSITIVE_INFINITY, "2", true, null]) {
    refuses(
      () => new World({ threads }),
      "INVALID_ARGUMENT",
      /World: threads must be an integer of 1 or more, or "auto"/,
    );
    refuses(() => World.load(world.save(), { threads }), "INVALID_ARGUMENT", /load: threads/);
  }
});
