// What a snapshot keeps of the last `detect()`: all that later ids and events depend on.

import { Region } from "../../assembly/abi";
import type { WorldState } from "../bodies/state";
import { pairKey, type TouchedTiles } from "../bodies/touched-tiles";
import { MAX_IDS } from "../limits";
import type { Reader, Writer } from "./bytes";

/** Version 1 did not keep the layer of a removed body, so that counts with the default. */
const UNKNOWN_LAYER = 1;

export function writeEvents(out: Writer, { ids, touching, touchedTiles }: WorldState): void {
  out.integers(ids.listMentioned());
  const removed = ids.listRemovedMentions();
  out.integer(removed.length);
  for (const value of removed.flat()) out.integer(value);
  out.integers(touching);
  const { pairs, layers } = touchedTiles;
  out.integer(pairs.length);
  pairs.forEach((key, i) => {
    for (const value of [Math.floor(key / MAX_IDS), key % MAX_IDS, layers[2 * i], layers[2 * i + 1]])
      out.integer(value);
  });
}

function readId(input: Reader): number {
  return input.integer(MAX_IDS - 1, "id");
}

export function readEvents(input: Reader, state: WorldState): void {
  const { heap, bodies, ids } = state;
  const mentioned = input.indices(MAX_IDS - 1, "id");
  const removed = input.list(4, () => [readId(input), input.version > 1 ? input.integer() : UNKNOWN_LAYER] as const);
  let end = 0;
  for (let i = 0; i < mentioned.length; i++) end = Math.max(end, mentioned[i] + 1);
  for (const [id] of removed) end = Math.max(end, id + 1);
  // The flags of removed bodies are read and written while events are found, so they need their rows too.
  bodies.reserve(end);
  ids.reserve(end);
  ids.recall(mentioned, removed, end);

  const touching = input.indices(MAX_IDS - 1, "id");
  input.expect(touching.length % 2 === 0, "count of pairs", touching.length);
  for (let at = 0, last = -1; at < touching.length; at += 2) {
    const a = touching[at];
    const b = touching[at + 1];
    input.expect(a < b && pairKey(a, b) > last && ids.isMentioned(a) && ids.isMentioned(b), "pair", a);
    last = pairKey(a, b);
  }
  heap.ensure(Region.Touching, touching.byteLength);
  state.takeTouching(touching);
  if (input.version > 1) state.touchedTiles = readTouchedTiles(input);
}

function readTouchedTiles(input: Reader): TouchedTiles {
  const pairs: number[] = [];
  const layers: number[] = [];
  for (let left = input.count(16); left > 0; left--) {
    const key = pairKey(readId(input), readId(input));
    input.expect(key > (pairs[pairs.length - 1] ?? -1), "order of pairs", key);
    pairs.push(key);
    layers.push(input.integer() | 0, input.integer() | 0);
  }
  return { pairs, layers };
}
