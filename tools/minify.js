// A tsup plugin that minifies the bundles.

import { minify } from "terser";
import { SHORT_NAMES } from "./names.js";

/** In characters, before minifying. */
const LONGEST_ARROW = 400;

/**
 * An engine checks a declared function anew at every call, since it could be reassigned. Constants are quicker.
 * Arrows are smaller, but one with no braces is parsed in full at import, so only the shortest become arrows.
 * Only top-level functions start and end in the first column.
 */
function withConstantFunctions(code) {
  return code.replace(/^function (\w+)(\(.*\)) (\{\n(?: .*\n)*\})$/gm, (_, name, parameters, body) =>
    body.length < LONGEST_ARROW
      ? `const ${name} = ${parameters} => ${body};`
      : `const ${name} = function ${parameters} ${body};`,
  );
}

/** As it comes, esbuild would make getters for the kernels, which `src/backend/ts.ts` only copies. */
function withPlainKernels(code) {
  const pattern = /^var assembly_exports = \{\};\n__export\(assembly_exports, (\{[^}]*\})\);$/m;
  const [declaration, members] = pattern.exec(code) ?? [];
  if (!declaration) return code;
  return code.replace(declaration, "").replace("{ ...assembly_exports }", members.replaceAll("() => ", ""));
}

/** gzip shares its code tables over long stretches, so base64 amid the code costs 2 kB more than at its start. */
function withWasmFirst(code) {
  const texts = [];
  const rest = code.replace(/"[\w+/=]{1000,}"/g, (text) => `wasm[${texts.push(text) - 1}]`);
  if (texts.length === 0) return code;
  return rest.replace(/^("use strict";)?/, (prologue) => `${prologue}const wasm=[${texts}];`);
}

export const minifyBundle = {
  name: "minify",
  async renderChunk(source) {
    const props = Object.fromEntries([...SHORT_NAMES].map(([name, short]) => [`$${name}`, short]));
    const { code } = await minify(withConstantFunctions(withPlainKernels(source)), {
      ecma: 2020,
      toplevel: true,
      // Inlining would make closures in hot loops.
      compress: { passes: 3, inline: 1, reduce_funcs: false },
      mangle: { properties: { builtins: true, regex: new RegExp(`^(${[...SHORT_NAMES.keys()].join("|")})$`) } },
      nameCache: { props: { props } },
    });
    return { code: withWasmFirst(code) };
  },
};
