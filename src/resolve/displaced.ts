// Reads the bodies that a call has pushed or carried.

import type { Displaced, Fate } from "../../assembly/abi";
import type { Heap } from "../store/heap";

function displacedAt(heap: Heap, index: number): Displaced {
  return heap.element(heap.view(heap.slots.displaced).items, index, offsetof<Displaced>());
}

/** `out` gets the ids, ascending, of those that had the fate `wanted` and not the fate `unless`. */
export function listDisplaced(heap: Heap, out: number[], wanted: Fate, unless: Fate | 0 = 0): void {
  let count = 0;
  for (let i = 0; i < heap.view(heap.slots.displaced).count; i++) {
    const body = displacedAt(heap, i);
    if ((heap.view(body).fate & (wanted | unless)) === wanted) out[count++] = heap.view(body).id;
  }
  if (out.length !== count) out.length = count;
  if (count > 1) out.sort((a, b) => a - b);
}
