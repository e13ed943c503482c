// The one module that grows memory. Regions lie end to end, and growing one shifts those after it,
// so memory never fragments. Kernels find regions through the table in `Head.Regions`.

import { Head, Limit, Region, Scratch, Status, Tree } from "../../assembly/layout";
import type { Kernel, Machine } from "../backend/machine";
import { CollisionError } from "../errors";

/** Addresses must stay positive as i32, with room for the padding that kernels read past an end. */
const MOST_BYTES = 2 ** 31 - 2 ** 17;
const ALIGNMENT = 64;

/** Runs an allocation, and turns its failure into a `CollisionError`. */
export function allocating<T>(allocate: () => T): T {
  try {
    return allocate();
  } catch (cause) {
    if (cause instanceof CollisionError) throw cause;
    throw new CollisionError("OUT_OF_MEMORY", `out of memory: ${cause}`, { cause });
  }
}

/** The size to grow to: small things double, and large ones leave less slack. */
export function grownSize(size: number, needed: number, small: number): number {
  return Math.ceil(Math.max(needed, size * (size < small ? 2 : 1.25)));
}

function aligned(bytes: number): number {
  return Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
}

export class Heap {
  f64!: Float64Array;
  i32!: Int32Array;
  u8!: Uint8Array;

  constructor(readonly machine: Machine) {
    const start = aligned(Scratch.End);
    this.reach(start);
    this.u8.fill(0, Head.Start, start);
    for (let region = 0; region < Region.Count; region++) this.setInt(Head.Regions + region * 8, start);
    this.resize([
      [Region.StaticTree, Tree.Nodes],
      [Region.MoverTree, Tree.Nodes],
    ]);
    this.u8.fill(0, start, this.end);
  }

  get kernel(): Kernel {
    return this.machine.kernel();
  }

  int(address: number): number {
    return this.i32[address >> 2];
  }

  setInt(address: number, value: number): void {
    this.i32[address >> 2] = value;
  }

  number(address: number): number {
    return this.f64[address >> 3];
  }

  setNumber(address: number, value: number): void {
    this.f64[address >> 3] = value;
  }

  /** Holds only until the next growth. */
  at(region: Region): number {
    return this.int(Head.Regions + region * 8);
  }

  sizeOf(region: Region): number {
    return this.int(Head.Regions + region * 8 + 4);
  }

  private get end(): number {
    return this.at(Region.Count - 1) + this.sizeOf(Region.Count - 1);
  }

  /** Makes a region hold at least `bytes`, and returns its address. Its contents are kept. */
  ensure(region: Region, bytes: number): number {
    const size = this.sizeOf(region);
    if (bytes > size) {
      const roomy = grownSize(size, bytes * 1.0625, 1 << 18);
      const room = MOST_BYTES - ALIGNMENT - this.end + size;
      this.resize([[region, Math.max(bytes, Math.min(roomy, room))]]);
    }
    return this.at(region);
  }

  /** Grows several regions in one move. If that fails, nothing has changed. */
  resize(wanted: readonly (readonly [Region, number])[]): void {
    const sizes = Array.from({ length: Region.Count }, (_, region) => this.sizeOf(region));
    for (const [region, bytes] of wanted) sizes[region] = Math.max(sizes[region], aligned(bytes));
    let end = sizes.reduce((sum, size) => sum + size, this.at(0));
    this.reach(end);
    for (let region = Region.Count - 1; region >= 0; region--) {
      end -= sizes[region];
      const from = this.at(region);
      if (from !== end) this.u8.copyWithin(end, from, from + this.sizeOf(region));
      this.setInt(Head.Regions + region * 8, end);
      this.setInt(Head.Regions + region * 8 + 4, sizes[region]);
    }
  }

  private reach(end: number): void {
    if (end > MOST_BYTES) {
      throw new CollisionError("OUT_OF_MEMORY", `out of memory: ${end} bytes are needed, and a world can have 2 GiB`);
    }
    if (end + ALIGNMENT > this.machine.views.u8.length) allocating(() => this.machine.grow(end + ALIGNMENT));
    ({ f64: this.f64, i32: this.i32, u8: this.u8 } = this.machine.views);
  }

  /** Whether the last kernel call ended with this status, which is then cleared. */
  endedWith(status: Status): boolean {
    if (this.int(Head.Status) !== status) return false;
    this.setInt(Head.Status, Status.Done);
    return true;
  }

  /** Call after a kernel. If it ran out of room, makes some and says to call it again. Throws if it met a limit. */
  mustRetry(call: string): boolean {
    if (this.endedWith(Status.Done)) return false;
    if (this.endedWith(Status.Grow)) {
      this.ensure(this.int(Head.WantedRegion), this.number(Head.WantedBytes));
      return true;
    }
    if (this.endedWith(Status.OutOfBounds)) {
      throw new CollisionError(
        "LIMIT_EXCEEDED",
        `${call}: body ${this.int(Head.Culprit)} would end past the limit of 1e9`,
      );
    }
    if (this.endedWith(Status.TooManyPieces)) {
      throw new CollisionError(
        "LIMIT_EXCEEDED",
        `${call}: one body touches more than the limit of 2^18 pieces or tiles`,
      );
    }
    const most = this.int(Head.MaxContacts);
    const excess =
      this.int(Head.Status) === Status.TooManyContacts
        ? `${most} contacts, the limit set by maxContacts`
        : `${most * Limit.CandidatesPerContact} candidate pairs, the limit of ${Limit.CandidatesPerContact} × maxContacts`;
    this.setInt(Head.Status, Status.Done);
    throw new CollisionError("LIMIT_EXCEEDED", `${call}: more than ${excess}. Are many shapes on one spot?`);
  }
}
