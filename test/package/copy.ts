import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";

const SOURCES = [
  "assembly",
  "src",
  "test/support",
  "tools",
  ".gitignore",
  "asconfig.json",
  "biome.json",
  "package.json",
  "tsconfig.json",
  "tsup.config.ts",
  "vitest.config.ts",
];

/** A copy of the sources for the present test to change, and a way to run npm in it. */
export function copyOfSources() {
  const folder = mkdtempSync(join(tmpdir(), "graze2d-sources-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const name of SOURCES) cpSync(name, join(folder, name), { recursive: true });
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  const npm = (...args) => {
    const { status, stdout, stderr } = spawnSync("npm", args, {
      cwd: folder,
      encoding: "utf8",
      env: { ...process.env, NO_COLOR: "1" },
    });
    return { status, output: stdout + stderr };
  };
  return { pathOf: (name) => join(folder, name), npm };
}
