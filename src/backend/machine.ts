import type { kernels, Views } from "../../assembly/abi";
import type { Backend } from "../types";

/** The one interface to the kernels, whichever way they were compiled. */
export type Kernel = typeof kernels;

/** A set of kernels and the memory that they work on. */
export interface Machine {
  readonly backend: Backend;
  /** Replaced whenever memory grows. */
  readonly views: Views;
  /** The kernels, ready to run on this memory. Ask again for every call. */
  kernel(): Kernel;
  /** Throws a RangeError, and changes nothing, if the memory is not to be had. */
  grow(bytes: number): void;
  /**
   * Only a machine with workers has this. It runs `work` with their help, and returns whether that did it all. If not,
   * the call is to be made again without them, and `views` may have been replaced.
   */
  withWorkers?(work: () => boolean): boolean;
  /** Makes sure that only the machine itself holds its memory. */
  detach?(): void;
}

export const PAGE_BYTES: number = 65536;

export function viewsOf(buffer: ArrayBufferLike): Views {
  return {
    f64: new Float64Array(buffer),
    f32: new Float32Array(buffer),
    i32: new Int32Array(buffer),
    u16: new Uint16Array(buffer),
    u8: new Uint8Array(buffer),
  };
}
