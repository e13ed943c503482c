// Keeps the files of a map within the `root` option.

import { type FileSystem, nodeModule, type Paths } from "../node";
import { isLocal, isRooted, type Location, normalized, pathOf } from "./locations";

/** That of Linux. It bounds the search for a folder that exists. */
const LONGEST_PATH = 4096;

/** A step with a slash in it is one that a server might decode into several. */
function startsWithSteps(steps: readonly string[], rootSteps: readonly string[]): boolean {
  const descends = (step: string): boolean => step !== ".." && !/[\\/]/.test(step);
  return rootSteps.every((step, i) => step === steps[i]) && steps.slice(rootSteps.length).every(descends);
}

/** Byte by byte, since a URL need not be UTF-8. */
function unescaped(step: string): string {
  return step.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function stepsOfUrl({ text }: Location): string[] {
  const { protocol, host, pathname } = new URL(text);
  return [protocol, host, ...pathname.replace(/\/$/, "").split("/").map(unescaped)];
}

function stepsOfPath(path: string): string[] {
  const text = normalized(path);
  const steps = text.split("/").filter((step) => step !== "");
  // The first step tells a share from a folder, and both from a relative path.
  return [/^\/*/.exec(text)?.[0] + (isRooted(path) ? "" : "."), ...steps];
}

function isPathWithin(path: string, root: string): boolean {
  // The caller's `read` may know no working directory, so that is used only where the two can't be compared without it.
  const isComparable = isRooted(path) === isRooted(root) && !root.startsWith("..");
  const resolve = isComparable ? undefined : nodeModule("node:path")?.resolve;
  const [steps, rootSteps] = [path, root].map((text) => stepsOfPath(resolve && !isRooted(text) ? resolve(text) : text));
  return startsWithSteps(steps, rootSteps);
}

function isWithin(location: Location, root: Location): boolean {
  if (isLocal(location) !== isLocal(root)) return false;
  if (isLocal(root)) return isPathWithin(pathOf(location), pathOf(root));
  return startsWithSteps(stepsOfUrl(location), stepsOfUrl(root));
}

/** A missing file is judged by its nearest folder that exists, so that no message tells what exists outside. */
async function isWithinOnDisk(path: string, root: string, disk: FileSystem): Promise<boolean> {
  const { dirname, join, sep } = nodeModule("node:path") as Paths;
  const realRoot = join(await disk.realpath(root), sep);
  const holds = (realPath: string): boolean => join(realPath, sep).startsWith(realRoot);
  try {
    return holds(await disk.realpath(path));
  } catch (error) {
    for (let child = path; child !== dirname(child) && child.length < LONGEST_PATH; child = dirname(child)) {
      const folder = await disk.realpath(dirname(child)).catch(() => undefined);
      if (folder === undefined) continue;
      if (holds(folder)) break;
      return false;
    }
    throw error;
  }
}

/** With the `disk` that the file is on, links are followed. It throws a plain error with the reason. */
export async function checkWithin(location: Location, root: Location, disk?: FileSystem): Promise<void> {
  const isInside =
    disk && isLocal(root) ? await isWithinOnDisk(pathOf(location), pathOf(root), disk) : isWithin(location, root);
  if (!isInside) throw new Error(`it lies outside the root, ${root.text}`);
}
