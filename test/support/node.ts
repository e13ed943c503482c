import { execFileSync } from "node:child_process";

/** Runs an ES module in a new Node process, and returns what it prints. */
export function runModule(source, flags = []) {
  return execFileSync(process.execPath, [...flags, "--input-type=module", "-e", source], {
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
}
