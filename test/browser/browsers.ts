import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The program that an environment variable names, or the first of these on the PATH. */
export function findProgram(variable, ...names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  if (!found) throw new Error(`Install ${names[0]}, or set ${variable} to its path.`);
  return found;
}

export const launchChromium = (args = []) =>
  chromium.launch({ args, executablePath: findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome") });
