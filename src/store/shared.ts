// The memory that all calls without a world share.

import { closeMachine, openMachine } from "../backend/open";
import { beginCall } from "../call";
import { DEFAULT_TOLERANCE } from "../limits";
import type { Backend } from "../types";
import { BodyStore } from "./bodies";
import { Heap } from "./heap";

/** Memory never shrinks, so a store that a batch has swollen past this is let go. */
const LARGEST_KEPT_BYTES = 16 << 20;
/** A batch with less input than this leaves a swollen store alone, or it would keep that from being collected. */
const LARGE_INPUT_BYTES = 256 << 10;

const stores: { [backend in Backend | "auto"]?: BodyStore | undefined } = {};
/** Where huge batches recur, each takes over the memory of the last, unless that has been collected. */
const swollen: { [backend in Backend]?: WeakRef<Heap> } = {};
let hasSwollen = false;

/** `call` names the call in its errors. */
export function pairStore(call: string): BodyStore {
  beginCall(call);
  return stores.auto ?? openStore("auto");
}

/** It has room for the two bodies that stand in for a pair of shapes. */
function openStore(backend: Backend | "auto"): BodyStore {
  const store = new BodyStore(new Heap(openMachine(backend), DEFAULT_TOLERANCE));
  store.reserve(2);
  stores[backend] = store;
  stores[store.heap.machine.backend] = store;
  if (store.heap.machine.backend === "wasm") stores.auto = store;
  return store;
}

/** Runs a batch in a heap that is kept afterwards only if it is small. */
export function withBatchHeap(
  backend: Backend | "auto",
  call: string,
  inputBytes: number,
  run: (heap: Heap) => void,
): void {
  beginCall(call);
  const store = stores[backend] ?? openStore(backend);
  const { heap } = store;
  const bytesBefore = heap.u8.length;
  try {
    run((inputBytes >= LARGE_INPUT_BYTES && swollen[heap.machine.backend]?.deref()) || heap);
  } finally {
    if (heap.u8.length > Math.max(bytesBefore, LARGEST_KEPT_BYTES)) letGo(store);
  }
}

function letGo(store: BodyStore): void {
  const { machine } = store.heap;
  if (stores.auto === store) stores.auto = undefined;
  stores[machine.backend] = undefined;
  // Even a weak reference holds its target until the task ends, so a single huge batch leaves none.
  if (hasSwollen && typeof WeakRef === "function") swollen[machine.backend] = new WeakRef(store.heap);
  hasSwollen = true;
  closeMachine(machine);
}
