// Keeps the files of a map within the `root` option.

import { type FileSystem, nodeModule } from "../node";
import { isLocal, isRooted, type Location, normalized, pathOf } from "./locations";

/** A step with a slash in it is one that a server might decode into several. */
function startsWithSteps(steps: readonly string[], rootSteps: readonly string[]): boolean {
  const descends = (step: string): boolean => step !== ".." && !/[\\/]/.test(step);
  return rootSteps.every((step, i) => step === steps[i]) && steps.slice(rootSteps.length).every(descends);
}

function stepsOfUrl({ text }: Location): string[] {
  const { protocol, host, pathname } = new URL(text);
  return [protocol, host, ...pathname.replace(/\/$/, "").split("/").map(decodeURIComponent)];
}

function stepsOfPath(path: string): string[] {
  const text = normalized(path);
  const steps = text.split("/").filter((step) => step !== "");
  // The first step tells a share from a folder, and both from a relative path.
  return [/^\/*/.exec(text)?.[0] + (isRooted(path) ? "" : "."), ...steps];
}

function isPathWithin(path: string, root: string): boolean {
  // A relative path can be compared with an absolute one only where there is a working directory.
  const resolve = isRooted(path) === isRooted(root) ? undefined : nodeModule("node:path")?.resolve;
  const [steps, rootSteps] = [path, root].map((text) => stepsOfPath(resolve && !isRooted(text) ? resolve(text) : text));
  return startsWithSteps(steps, rootSteps);
}

function isWithin(location: Location, root: Location): boolean {
  if (isLocal(location) !== isLocal(root)) return false;
  if (isLocal(root)) return isPathWithin(pathOf(location), pathOf(root));
  return startsWithSteps(stepsOfUrl(location), stepsOfUrl(root));
}

async function isWithinOnDisk(location: Location, root: Location, disk: FileSystem): Promise<boolean> {
  const realRoot = await disk.realpath(pathOf(root));
  try {
    return isPathWithin(await disk.realpath(pathOf(location)), realRoot);
  } catch (error) {
    // No message tells whether a file outside exists.
    if (isWithin(location, root) || isPathWithin(pathOf(location), realRoot)) throw error;
    return false;
  }
}

/** With the `disk` that the file is on, links are followed. It throws a plain error with the reason. */
export async function checkWithin(location: Location, root: Location, disk?: FileSystem): Promise<void> {
  const isInside = disk && isLocal(root) ? await isWithinOnDisk(location, root, disk) : isWithin(location, root);
  if (!isInside) throw new Error(`it lies outside the root, ${root.text}`);
}
