import { spawnSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll } from "vitest";

const SOURCES = [
  "assembly",
  "bench",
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

const copies = mkdtempSync(join(tmpdir(), "graze2d-sources-"));
afterAll(() => rmSync(copies, { recursive: true, force: true }));

/** A copy of the sources for a test to change, and a way to run npm in it. It shares this checkout's packages. */
export function copyOfSources() {
  const folder = mkdtempSync(join(copies, "copy-"));
  const filter = (path) => !path.includes("node_modules");
  for (const name of SOURCES) cpSync(name, join(folder, name), { recursive: true, filter });
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  const npm = (...args) => {
    const { status, stdout, stderr } = spawnSync("npm", args, {
      cwd: folder,
      encoding: "utf8",
      env: { ...process.env, NO_COLOR: "1" },
    });
    return { status, output: stdout + stderr };
  };
  const pathOf = (name) => join(folder, name);
  const append = (name, text) => {
    mkdirSync(dirname(pathOf(name)), { recursive: true });
    appendFileSync(pathOf(name), text);
  };
  const replace = (name, ...change) =>
    writeFileSync(pathOf(name), readFileSync(pathOf(name), "utf8").replace(...change));
  return { pathOf, append, replace, npm };
}
