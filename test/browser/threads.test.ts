import * as graze from "graze2d";
import { beforeAll, describe, expect, test } from "vitest";
import { SCRIPTS } from "../support/large-scenes";
import { IS_LONG } from "../support/mode";
import { BROWSERS, resultOf } from "./site";

/** As docs/threads.md has them. */
const ISOLATED = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
const withPolicy = (more) => ({
  ...ISOLATED,
  "content-security-policy": `script-src 'self' 'wasm-unsafe-eval'; ${more}`,
});

/** By script: its answers in Node, on one thread. */
const inNode = {};

beforeAll(async () => {
  for (const [name, script] of Object.entries(SCRIPTS)) inNode[name] = (await script(graze, 1, IS_LONG)).answers;
});

describe.each(BROWSERS)("in %s", (browser) => {
  const run = (headers, ...task) => resultOf(browser, "threads-page.js", headers, [IS_LONG, ...task].join());

  test.each(Object.keys(SCRIPTS))("1, 2, 3 and 8 threads give Node's bits in the %s script", async (name) => {
    const counts = [1, 2, 3, 8];
    expect(await run(withPolicy("worker-src blob:"), name, ...counts)).toEqual(
      counts.map((threads) => ({ answers: inNode[name], threads })),
    );
  });

  test.each([
    ["a page without isolation", {}],
    ["a CSP that forbids workers", withPolicy("worker-src 'none'")],
    ["a CSP that says nothing of workers", withPolicy("")],
  ])("%s gets those bits on one thread", async (_, headers) => {
    expect(await run(headers, "growing", 3)).toEqual([{ answers: inNode.growing, threads: 1 }]);
  });

  test.each(["throws", "hangs"])("a worker that %s in the middle of a job changes no answer", async (fault) => {
    expect(await run(ISOLATED, fault)).toEqual({ before: 3, after: 1, wrong: [] });
  });
});

test("a page that requires Trusted Types runs on one thread in Chromium", async () => {
  const headers = withPolicy("worker-src blob:; require-trusted-types-for 'script'");
  expect(await resultOf("Chromium", "threads-page.js", headers, "false,golden,2")).toEqual([
    { answers: inNode.golden, threads: 1 },
  ]);
});
