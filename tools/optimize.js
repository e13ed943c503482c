// An asc transform that takes the place of its -O3, which inlines so much that the wasm is a third larger.

import { Transform } from "assemblyscript/transform";
import { SHORT_NAMES } from "./names.js";

/** In expressions. Every accessor is smaller, and Node 20 would not inline them by itself. */
const LARGEST_INLINED = 20;

export default class Optimize extends Transform {
  afterCompile(module) {
    const { binaryen } = this;
    binaryen.setOptimizeLevel(2);
    binaryen.setShrinkLevel(1);
    binaryen.setLowMemoryUnused(true);
    binaryen.setAlwaysInlineMaxSize(LARGEST_INLINED);
    binaryen.setOneCallerInlineMaxSize(-1);
    // The engine finds common subexpressions anyway, and code without the extra locals compresses better.
    binaryen.addPassToSkip("local-cse");
    module.optimize();
    module.optimize();
    for (const [name, short] of SHORT_NAMES) {
      const exported = module.getExport(name);
      if (!exported) continue;
      module.addFunctionExport(binaryen.getExportInfo(exported).value, short);
      module.removeExport(name);
    }
  }
}
