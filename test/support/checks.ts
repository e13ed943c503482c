import fc from "fast-check";
import { CollisionError, World } from "graze2d";
import { expect } from "vitest";
import { allPairs } from "./oracle";

export const BACKENDS = ["wasm", "ts"];

/** For a slow property. The count is whole, since fast-check never ends on a fraction. */
export const fewerRuns = (divisor) => ({ numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / divisor) });

export function near(actual, expected, within = 1e-6) {
  if (!(Math.abs(actual - expected) <= within)) expect.fail(`expected ${expected} within ${within}, got ${actual}`);
}

/** Expects a `CollisionError` with this code, whose message matches. */
export function refuses(call, code, message = /./) {
  let error;
  try {
    call();
  } catch (thrown) {
    error = thrown;
  }
  expect(error, `${call}`).toBeInstanceOf(CollisionError);
  expect({ code: error.code, message: error.message }).toEqual({ code, message: expect.stringMatching(message) });
}

/** A world of these bodies, which learn their ids. */
export function worldOf(bodies, options) {
  const world = new World(options);
  for (const body of bodies) body.id = world.add(body.shape, body);
  return world;
}

/** Expects the oracle's pairs and depths, and normals along which the depth parts each pair. */
export function matchOracle(contacts, bodies, within = 1e-7) {
  const expected = new Map(allPairs(bodies).map((pair) => [`${pair.a},${pair.b}`, pair]));
  for (const { a, b, normalX, normalY, depth } of contacts) {
    const key = `${Math.min(a, b)},${Math.max(a, b)}`;
    const pair = expected.get(key);
    if (!pair) expect.fail(`${key} is reported twice, or is no contact`);
    expected.delete(key);
    near(depth, pair.depth, within);
    near(Math.hypot(normalX, normalY), 1, 1e-12);
    const push = a < b ? depth : -depth;
    near(pair.depthAfter(normalX * push, normalY * push), 0, within);
  }
  expect([...expected.values()].filter(({ depth }) => depth > 1e-6 + within)).toEqual([]);
}

/** Expects each number of `expected` in `actual`. */
export function nearAll(actual, expected, within = 1e-6) {
  for (const [key, value] of Object.entries(expected)) {
    if (!(Math.abs(actual?.[key] - value) <= within))
      expect.fail(`expected ${key} ${value} within ${within}, got ${JSON.stringify(actual)}`);
  }
}
