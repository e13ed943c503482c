import { Region } from "../../assembly/abi";
import type { Heap } from "../store/heap";
import { addressOf } from "../store/slots";

/** Bytes pass through a heap in runs of this many, so that a snapshot does not swell it. */
const RUN_BYTES = 131072;

/** The CRC-32 of bytes whose length is a multiple of 4. */
export function crc32(heap: Heap, bytes: Uint8Array): number {
  heap.ensure(Region.Work, Math.min(bytes.length, RUN_BYTES));
  let crc = 0;
  for (let at = 0; at < bytes.length; at += RUN_BYTES) {
    const run = bytes.subarray(at, at + RUN_BYTES);
    heap.u8.set(run, addressOf(heap.at(Region.Work)));
    crc = heap.kernel.extendCrc(crc, heap.at(Region.Work), run.length >> 2);
  }
  return crc >>> 0;
}
