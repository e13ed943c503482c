// Builds an earlier commit, with the dependencies and the build steps that it had.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Library } from "../scenes/library";

export const FIRST_RELEASE = "07f4376";
export const LAST_RELEASE = "1267120";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

function run(cwd: string, program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
}

/** The short hash of the commit that a git ref names. */
export function resolveCommit(ref: string): string {
  try {
    return run(ROOT, "git", "rev-parse", "--short", "--verify", "--end-of-options", `${ref}^{commit}`);
  } catch {
    throw new Error(`--against takes a git ref, and "${ref}" names no commit.`);
  }
}

export function entryOf(commit?: string): string {
  return join(commit === undefined ? ROOT : join(ROOT, "build/commits", commit), "dist/index.js");
}

/** A commit is built once, and then kept under build/. */
export function buildCommit(commit: string): void {
  const folder = join(ROOT, "build/commits", commit);
  const done = join(folder, ".built");
  if (existsSync(done)) return;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  run(ROOT, "git", "archive", "--output", join(folder, "source.tar"), commit);
  run(folder, "tar", "-xf", "source.tar");
  // Installing also builds, through the package's prepare script.
  run(folder, "npm", "ci", "--no-audit");
  rmSync(join(folder, "node_modules"), { recursive: true });
  writeFileSync(done, "");
}

/** Builds a commit, and loads it beside this build. */
export function loadCommit(commit: string): Promise<Library> {
  buildCommit(commit);
  return import(pathToFileURL(entryOf(commit)).href);
}
