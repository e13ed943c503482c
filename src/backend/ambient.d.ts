/// <reference path="../../assembly/core/portable.d.ts" />

/** The build sets this. It is false in `graze2d/wasm`, where all code that depends on it is left out. */
declare const HAS_TS_BACKEND: boolean;

/** The release or the debug build of the kernels, as tools/embedded-wasm.ts writes it. */
declare module "kernels.wasm" {
  export const text: string;
  export const byteLength: number;
  /** Where the limits of its memory start. */
  export const limitsOffset: number;
}

/** The build bundles src/threads/worker.ts into this. */
declare module "worker.js" {
  const source: string;
  export default source;
}
