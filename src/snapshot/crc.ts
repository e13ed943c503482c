import { CrcTable, Region } from "../../assembly/abi";
import type { Heap } from "../store/heap";
import { addressOf } from "../store/slots";

/** Bytes pass through a heap in runs of this many, so that a snapshot does not swell it. */
const RUN_BYTES = 32768;

/** The CRC-32 of bytes whose length is a multiple of 4. */
export function crc32(heap: Heap, bytes: Uint8Array): number {
  const tableBytes = 4 * CrcTable.Entries;
  heap.ensure(Region.Work, tableBytes + Math.min(bytes.length, RUN_BYTES));
  heap.kernel.makeCrcTable(heap.at(Region.Work));
  let crc = 0;
  for (let at = 0; at < bytes.length; at += RUN_BYTES) {
    const run = bytes.subarray(at, at + RUN_BYTES);
    heap.u8.set(run, addressOf(heap.at(Region.Work, tableBytes)));
    crc = heap.kernel.extendCrc(crc, heap.at(Region.Work, tableBytes), run.length >> 2, heap.at(Region.Work));
  }
  return crc >>> 0;
}
