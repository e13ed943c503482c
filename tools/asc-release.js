// An asc transform for the release build. It optimises once before asc's own -O3 does, with settings that asc lacks.

import { Transform } from "assemblyscript/transform";
import { rotateLoops } from "./rotate-loops.js";

/** In expressions, where -O3 has 70. Node 20 does not inline wasm by itself, and a ray is many small functions. */
const LARGEST_INLINED_LEAF = 300;

export default class Release extends Transform {
  /** @param {import("assemblyscript").Parser} parser */
  afterParse(parser) {
    for (const source of parser.sources) if (!source.isLibrary) rotateLoops(source);
  }

  /** @param {import("assemblyscript/binaryen").default.Module} module */
  afterCompile(module) {
    const { binaryen } = this;
    // asc drops an assertion but keeps the loads in its condition, in case they trap. No kernel does.
    binaryen.setTrapsNeverHappen(true);
    binaryen.setOptimizeLevel(3);
    binaryen.setShrinkLevel(0);
    binaryen.setLowMemoryUnused(true);
    binaryen.setAllowInliningFunctionsWithLoops(true);
    binaryen.setAlwaysInlineMaxSize(20);
    binaryen.setFlexibleInlineMaxSize(LARGEST_INLINED_LEAF);
    // Those loops run faster with the registers to themselves.
    binaryen.setPassArgument("no-inline", "*/tile-loops/*");
    module.runPasses(["no-inline"]);
    module.optimize();
  }
}
