import { Head, Status } from "../layout";
import { i32At, i32Cells, setF64, setI32, toF64 } from "../platform/memory";

export function regionAt(region: i32): i32 {
  return i32At(Head.Regions + (region << 3));
}

export function regionSize(region: i32): i32 {
  return i32At(Head.Regions + 4 + (region << 3));
}

/** Whether the call is still sound. Once it is not, kernels unwind without changing any state. */
export function running(): bool {
  return i32At(Head.Status) === Status.Done;
}

/** Ends the call with a status, unless it has one already. */
export function halt(status: i32): void {
  if (running()) setI32(Head.Status, status);
}

/** Whether `region` holds `bytes`. If not, halts and asks the facade to grow it. */
export function reserve(region: i32, bytes: f64): bool {
  if (bytes <= toF64(regionSize(region))) return true;
  if (running()) {
    setI32(Head.WantedRegion, region);
    setF64(Head.WantedBytes, bytes);
    halt(Status.Grow);
  }
  return false;
}

/** `reserve` for `count` items, whose total size may not fit in an i32. */
export function reserveItems(region: i32, count: i32, itemSize: i32): bool {
  return reserve(region, toF64(count) * toF64(itemSize));
}

/** Adds to the i32 at `address`. */
export function addTo(address: i32, amount: i32): void {
  setI32(address, i32At(address) + amount);
}

/** Reads a block in order. The processor streams it into cache, far faster than scattered accesses would fetch it. */
export function warm(address: i32, bytes: i32): void {
  const ints = i32Cells();
  let sink = 0;
  for (let at = address >> 2; at < (address + bytes) >> 2; at += 16) sink ^= ints[at];
  setI32(Head.Sink, sink);
}
