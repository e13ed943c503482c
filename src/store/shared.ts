// The memory that all calls without a world share.

import { openMachine } from "../backend/open";
import { beginCall } from "../call";
import { DEFAULT_TOLERANCE } from "../limits";
import type { Backend } from "../types";
import { BodyStore } from "./bodies";
import { Heap } from "./heap";

/** Memory never shrinks, so a store that one huge batch has swollen past this is let go. */
const LARGEST_KEPT_BYTES = 512 << 20;

const stores: { [backend in Backend | "auto"]?: BodyStore } = {};

/** `call` names the call in its errors. */
export function sharedStore(backend: Backend | "auto", call: string = ""): BodyStore {
  beginCall(call);
  const kept = stores[backend];
  if (kept && kept.heap.u8.length <= LARGEST_KEPT_BYTES) return kept;
  const store = new BodyStore(new Heap(openMachine(backend), DEFAULT_TOLERANCE));
  stores[backend] = store;
  stores[store.heap.machine.backend] = store;
  if (store.heap.machine.backend === "wasm") stores.auto = store;
  return store;
}
