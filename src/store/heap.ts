// One world's memory, and the one module that grows it. Regions lie end to end, and growing one shifts those after it,
// so memory never fragments.

import {
  Address,
  type Block,
  Region,
  Status,
  type StructArray,
  ThreadArea,
  type WorldHeader,
} from "../../assembly/abi";
import { allocating, grownSize } from "../allocate";
import type { Kernel, Machine } from "../backend/machine";
import { inCall } from "../call";
import { CollisionError } from "../errors";
import { errorFor } from "./failures";
import { addressOf, type Pointer, pointerTo, Slots } from "./slots";

/** Addresses must stay positive as i32, with room for the padding that kernels read past an end. */
const MOST_BYTES = 0x7ffe0000;
const ALIGNMENT = 64;

type Attempt = (kernel: Kernel, slots: Slots) => Status;

function aligned(bytes: number): number {
  return Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
}

function blockOf(region: Region): Block {
  return pointerTo(Address.RegionTable + region * offsetof<Block>());
}

function makeRoom(machine: Machine, end: number): void {
  if (end > MOST_BYTES) {
    throw new CollisionError(
      "OUT_OF_MEMORY",
      inCall(`out of memory: ${end} bytes are needed, and a world can have 2 GiB`),
    );
  }
  if (end + ALIGNMENT > machine.views.u8.length) allocating(() => machine.grow(end + ALIGNMENT));
}

/** A pointer into a region, or a typed array over one, holds only until the next growth. */
export class Heap {
  f64!: Float64Array;
  i32!: Int32Array;
  u8!: Uint8Array;
  readonly header: WorldHeader = pointerTo(Address.World);
  readonly slots: Slots = new Slots();
  /** `heap.view(struct).field` is that field in this heap. The build turns it into an access to a typed array. */
  declare readonly view: <T extends Pointer>(struct: T) => T;

  constructor(
    public machine: Machine,
    tolerance: number,
  ) {
    this.extendTo(Address.Regions);
    this.u8.fill(0, Address.RegionTable, Address.Stack);
    for (let region = 0; region < Region.Count; region++) this.view(blockOf(region)).start = Address.Regions;
    this.view(this.header).tolerance = tolerance;
    this.kernel.openIndexes();
  }

  /** For the kernels that can't fail. The others go through `run`. */
  get kernel(): Kernel {
    return this.machine.kernel();
  }

  /**
   * Calls a kernel until it has had the room that it needs, and throws if it fails otherwise. `attempt` must take its
   * pointers into regions anew each time. `explain` throws the error for input that the kernel refused.
   */
  run(call: string, attempt: Attempt, explain?: (culprit: number) => void): void {
    const status = this.runWithRoom(attempt);
    if (status === Status.Done) return;
    const culprit = this.kernel.culprit();
    if (status === Status.BadNumber) explain?.(culprit);
    throw errorFor(status, call, culprit, this.view(this.header).maxContacts);
  }

  /**
   * `run`, with the help of any workers. Whatever goes wrong then, the call is made again on one thread, so its errors
   * are those of one thread. `attempt` must be able to start over after a try that was cut short.
   */
  runShared(call: string, attempt: Attempt, explain?: (culprit: number) => void): void {
    if (this.machine.withWorkers) {
      if (this.machine.withWorkers(() => this.runWithRoom(attempt) === Status.Done)) return;
      this.takeViews();
    }
    this.run(call, attempt, explain);
  }

  private runWithRoom(attempt: Attempt): Status {
    let status = attempt(this.kernel, this.slots);
    while (status === Status.Grow) {
      this.ensure(this.kernel.wantedRegion(), this.kernel.wantedBytes());
      status = attempt(this.kernel, this.slots);
    }
    return status;
  }

  /** Goes on in another wasm memory, with room for so many threads. If that can't grow, neither has changed. */
  moveTo(machine: Machine, threads: number): void {
    const { u8 } = this;
    const end = this.view(blockOf(Region.Threads)).start;
    const threadBytes = threads * ThreadArea.Bytes;
    makeRoom(machine, end + threadBytes);
    machine.views.u8.set(u8.subarray(Address.RegionTable, end), Address.RegionTable);
    this.machine = machine;
    this.takeViews();
    this.view(blockOf(Region.Threads)).bytes = threadBytes;
  }

  /** The struct or array that lies `offset` bytes into a region. */
  at<T extends Pointer>(region: Region, offset: number = 0): T {
    return pointerTo(this.view(blockOf(region)).start + offset);
  }

  /** Element `index` of an array of structs. `bytesEach` is their `offsetof`. */
  element<T extends Pointer>(array: StructArray<T>, index: number, bytesEach: number): T {
    return pointerTo(addressOf(array) + index * bytesEach);
  }

  /** The first `length` numbers at a pointer. */
  i32s(pointer: Pointer, length: number): Int32Array {
    return this.i32.subarray(addressOf(pointer) >> 2, (addressOf(pointer) >> 2) + length);
  }

  /** Makes a region hold at least `bytes`. Its contents are kept. */
  ensure(region: Region, bytes: number): void {
    const size = this.view(blockOf(region)).bytes;
    if (bytes <= size) return;
    const last = blockOf(Region.Count - 1);
    const room = MOST_BYTES - ALIGNMENT - (this.view(last).start + this.view(last).bytes) + size;
    const wanted = Math.max(bytes, Math.min(grownSize(size, bytes * 1.0625, 1 << 18), room));
    this.resize((each) => (each === region ? wanted : 0));
  }

  /** Grows each region to at least `bytesOf` it, in one move. If that fails, nothing has changed. */
  resize(bytesOf: (region: Region) => number): void {
    const sizes = Array.from({ length: Region.Count }, (_, region) =>
      Math.max(this.view(blockOf(region)).bytes, aligned(bytesOf(region))),
    );
    let end = sizes.reduce((sum, size) => sum + size, Address.Regions);
    this.extendTo(end);
    for (let region = Region.Count - 1; region >= 0; region--) {
      const block = blockOf(region);
      const from = this.view(block).start;
      end -= sizes[region];
      if (from !== end && region !== Region.Threads) this.u8.copyWithin(end, from, from + this.view(block).bytes);
      this.view(block).start = end;
      this.view(block).bytes = sizes[region];
    }
  }

  private extendTo(end: number): void {
    makeRoom(this.machine, end);
    this.takeViews();
  }

  private takeViews(): void {
    ({ f64: this.f64, i32: this.i32, u8: this.u8 } = this.machine.views);
  }
}
