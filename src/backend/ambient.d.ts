/// <reference path="../../assembly/core/portable.d.ts" />

/** The build points this at the release or the debug build of the kernels. */
declare module "kernels.wasm" {
  const base64: string;
  export default base64;
}

/** The build bundles src/threads/worker.ts into this. */
declare module "worker.js" {
  const source: string;
  export default source;
}
