// Other builds of the wasm kernels, which only the benchmark uses.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export type Variant = "scalar" | "staged";

/** The twins of these are not AssemblyScript, and they have no SIMD to take out. */
const WASM_ONLY = /(memory|array-types|atomics|threads)\.ts$/;

const pathOf = (variant: Variant): string => join(ROOT, "build", `${variant}.wasm`);

/** `scalar` takes the TS back end's loops in place of the SIMD ones; `staged` reports the end of each stage. */
function sourceOf(variant: Variant, path: string): string {
  const twin = path.replace(/\.ts$/, ".scalar.ts");
  if (variant === "scalar" && existsSync(twin) && !WASM_ONLY.test(path)) return readFileSync(twin, "utf8");
  const source = readFileSync(path, "utf8");
  if (variant !== "staged" || !path.endsWith("stages.ts")) return source;
  return source.replace("function endStage(_stage: i32): void {}", "declare function endStage(stage: i32): void;");
}

export async function buildVariant(variant: Variant): Promise<void> {
  const asc = await import("assemblyscript/asc");
  const flags = variant === "scalar" ? ["--disable", "simd"] : [];
  mkdirSync(join(ROOT, "build"), { recursive: true });
  const { error, stderr } = await asc.main(
    [
      "assembly/index.ts",
      "--target",
      "release",
      "--transform",
      join(ROOT, "tools/asc-release.js"),
      "--baseDir",
      ROOT,
      // The library takes the maximum out of its own binary, and makes its memory without one.
      "--maximumMemory",
      "0",
      ...flags,
    ],
    {
      readFile: (name, base) => (existsSync(join(base, name)) ? sourceOf(variant, join(base, name)) : null),
      writeFile: (name, bytes) => (name.endsWith(".wasm") ? writeFileSync(pathOf(variant), bytes) : undefined),
    },
  );
  if (error) throw new Error(`${error.message}\n${stderr}`);
}

/** Makes every later world in this process run on a variant. */
export function useVariant(variant: Variant, endStage?: (stage: number) => void): void {
  const { Instance } = WebAssembly;
  const module = new WebAssembly.Module(readFileSync(pathOf(variant)));
  const stages = { endStage: endStage ?? (() => {}) };
  WebAssembly.Instance = new Proxy<typeof Instance>(Instance, {
    construct: (_, [, imports]) => new Instance(module, { ...imports, stages }),
  });
}
