// An asc transform for the release build. Node 20 does not inline wasm by itself, and a call costs more than most of
// our small functions do. So this inlines them, with settings that asc lacks. asconfig.json's `shrinkLevel` then keeps
// asc from inlining more.

import { Transform } from "assemblyscript/transform";
import { rotateLoops } from "./rotate-loops.js";

/** In expressions. A limit of 300 on leaves adds a third to the download, and speeds a game's frame by about 1%. */
const LARGEST_ACCESSOR = 12;
const LARGEST_LEAF = 90;

const NEVER_INLINED = [
  // These loops run faster with the registers to themselves.
  "*/tile-loops/*",
  // These are called from dozens of places, and mostly outside any hot loop.
  "*/regions/reserve",
  "*/allocObstacles",
  "*/memory/copyWords",
];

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
    binaryen.setLowMemoryUnused(true);
    binaryen.setOptimizeLevel(3);
    for (const pattern of NEVER_INLINED) {
      binaryen.setPassArgument("no-inline", pattern);
      module.runPasses(["no-inline"]);
    }

    // First comes what takes no room: accessors, and all functions with one caller, as most hot loops are.
    binaryen.setShrinkLevel(1);
    binaryen.setAlwaysInlineMaxSize(LARGEST_ACCESSOR);
    module.optimize();

    // Each leaf is then judged by the size that it really has.
    binaryen.setShrinkLevel(0);
    binaryen.setAllowInliningFunctionsWithLoops(true);
    binaryen.setFlexibleInlineMaxSize(LARGEST_LEAF);
    module.optimize();
  }
}
