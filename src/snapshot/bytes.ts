// The frame of a snapshot, and its little-endian numbers. docs/snapshots.md describes the format.

import { allocating } from "../allocate";
import { inCall } from "../call";
import { describe } from "../check";
import { CollisionError } from "../errors";
import type { Heap } from "../store/heap";
import { crc32 } from "./crc";

/** "GRZ2". */
const MAGIC = 0x325a5247;
const VERSION = 3;
const HEADER_BYTES = 12;
const CHECKSUM_BYTES = 4;

export function badSnapshot(reason: string, cause?: unknown): CollisionError {
  return new CollisionError(
    "BAD_SNAPSHOT",
    inCall(`the snapshot ${reason}`),
    cause === undefined ? undefined : { cause },
  );
}

export class Writer {
  private view: DataView<ArrayBuffer> = new DataView(new ArrayBuffer(0));
  private room = 0;
  private end: number = HEADER_BYTES;

  constructor(expectedBytes: number) {
    this.grow(expectedBytes);
  }

  private grow(room: number): void {
    const grown = allocating(() => new Uint8Array(room));
    grown.set(new Uint8Array(this.view.buffer));
    this.view = new DataView(grown.buffer);
    this.room = room;
  }

  /** Returns where the bytes go. */
  private claim(bytes: number): number {
    const start = this.end;
    this.end += bytes;
    if (this.end > this.room) this.grow(Math.max(2 * this.room, this.end + 1024));
    return start;
  }

  integer(value: number): void {
    const at = this.claim(4);
    this.view.setUint32(at, value, true);
  }

  number(value: number): void {
    const at = this.claim(8);
    this.view.setFloat64(at, value, true);
  }

  integers(values: ArrayLike<number>): void {
    this.integer(values.length);
    this.words(values);
  }

  /** `integers` without their count. */
  words(values: ArrayLike<number>): void {
    const at = this.claim(4 * values.length);
    new Uint32Array(this.view.buffer, at, values.length).set(values);
  }

  numbers(values: readonly number[]): void {
    this.integer(values.length);
    const at = this.claim(8 * values.length);
    const { view } = this;
    for (let i = 0; i < values.length; i++) view.setFloat64(at + 8 * i, values[i], true);
  }

  /** The heap is only worked in. */
  finish(heap: Heap): Uint8Array<ArrayBuffer> {
    const at = this.claim(CHECKSUM_BYTES);
    const { view } = this;
    view.setUint32(0, MAGIC, true);
    view.setUint32(4, VERSION, true);
    view.setUint32(8, this.end, true);
    view.setUint32(at, crc32(heap, new Uint8Array(view.buffer, 0, at)), true);
    return allocating(() => new Uint8Array(view.buffer, 0, this.end).slice());
  }
}

export class Reader {
  readonly view: DataView;
  readonly version: number;
  private at: number = HEADER_BYTES;
  private readonly end: number;

  /** Checks the frame: what it is, its version and its length. */
  constructor(private readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.end = bytes.length - CHECKSUM_BYTES;
    if (bytes.length >= 4 && this.view.getUint32(0, true) !== MAGIC) throw badSnapshot("is not one that save() made");
    if (this.end < HEADER_BYTES) throw badSnapshot(`is cut off: it has only ${bytes.length} bytes`);
    const version = this.view.getUint32(4, true);
    if (version > VERSION)
      throw badSnapshot(`has format version ${version}, which is newer than this library's ${VERSION}`);
    const length = this.view.getUint32(8, true);
    if (length !== bytes.length) {
      throw badSnapshot(
        `is ${length > bytes.length ? "cut off" : "too long"}: it has ${bytes.length} bytes, and should have ${length}`,
      );
    }
    this.expect(version > 0, "version", version);
    this.expect(length % 4 === 0, "length", length);
    this.version = version;
  }

  /** The heap is only worked in. */
  verifyChecksum(heap: Heap): void {
    if (this.view.getUint32(this.end, true) !== crc32(heap, this.bytes.subarray(0, this.end)))
      throw badSnapshot("is damaged: its checksum is wrong");
  }

  expect(isSound: boolean, what: string, value: unknown): void {
    if (!isSound) throw badSnapshot(`is damaged: a bad ${what}, ${describe(value)}, before byte ${this.at}`);
  }

  /** Returns where the bytes are. */
  take(bytes: number): number {
    this.expect(this.at + bytes <= this.end, "length", bytes);
    this.at += bytes;
    return this.at - bytes;
  }

  integer(most: number = 2 ** 32 - 1, what: string = "integer"): number {
    const value = this.view.getUint32(this.take(4), true);
    this.expect(value <= most, what, value);
    return value;
  }

  number(): number {
    return this.view.getFloat64(this.take(8), true);
  }

  /** A count of items of at least `bytesEach`. It is held to the bytes left, so no count can claim much memory. */
  count(bytesEach: number): number {
    return this.integer((this.end - this.at - 4) / bytesEach, "count");
  }

  list<T>(bytesEach: number, read: (index: number) => T): T[] {
    return Array.from({ length: this.count(bytesEach) }, (_, index) => read(index));
  }

  /** A list of integers from 0 to `most`, which is below 2^31. */
  indices(most: number, what: string): Int32Array {
    const count = this.count(4);
    const values = allocating(() => new Int32Array(count));
    new Uint8Array(values.buffer).set(this.bytesSince(this.take(4 * count)));
    for (let i = 0; i < count; i++) if (values[i] < 0 || values[i] > most) this.expect(false, what, values[i] >>> 0);
    return values;
  }

  /** What has been read since `start`, in place. */
  bytesSince(start: number): Uint8Array {
    return this.bytes.subarray(start, this.at);
  }

  numbers(): number[] {
    const values: number[] = [];
    const { view } = this;
    for (let at = this.take(8 * this.count(8)), end = this.at; at < end; at += 8)
      values.push(view.getFloat64(at, true));
    return values;
  }

  finish(): void {
    this.expect(this.at === this.end, "length", this.end - this.at);
  }
}
