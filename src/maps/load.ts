// Gets a map and all the files that it names, so that reading it needs no waiting.

import { checkBoolean, checkOptions, invalid } from "../check";
import {
  checkContent,
  checkFunction,
  type MapContent,
  type MapFile,
  MapFiles,
  type MapFormat,
  unreadable,
} from "./files";
import { checkDepth } from "./limits";
import { type Location, locationOf } from "./locations";
import { locate, type ReadResult, type ReadRules, readFile } from "./read-file";

/** A path, or a URL as a string or an object. */
export type MapLocation = string | { readonly href: string };

/** Options of `loadTiled` and `loadLdtk`. */
export interface LoadOptions {
  /** Whether to follow the absolute paths that a map names, or the absolute URLs if it is at a URL. Default false. */
  allowAbsolute?: boolean | undefined;
  /** A folder or a URL. No file outside it is read, by "..", by a link or by a redirect. */
  root?: MapLocation | undefined;
  /** Gives the text, or the parsed JSON, of each file, in place of `fetch` or the file system. */
  read?: ((path: string) => Promise<MapContent | null | undefined> | MapContent | null | undefined) | undefined;
}

interface WantedFile {
  readonly location: Location;
  /** The file that names it, if any does. */
  readonly from?: string;
}

const FILES_AT_ONCE = 16;

function checkLocation(value: MapLocation, what: string, isReadByCaller: boolean): Location {
  const text = typeof value === "object" ? value?.href : value;
  if (typeof text !== "string" || text === "") throw invalid(what, "a path or a URL", value);
  try {
    return isReadByCaller ? locationOf(text) : locate(text);
  } catch (cause) {
    throw unreadable(text, undefined, cause);
  }
}

async function readWanted({ location, from }: WantedFile, rules: ReadRules): Promise<ReadResult> {
  try {
    return await readFile(location, rules);
  } catch (cause) {
    throw unreadable(location.text, from, cause);
  }
}

async function loadNamedFiles(files: MapFiles, format: MapFormat, rules: ReadRules): Promise<void> {
  const seen = new Set([files.location.text]);
  const newlyNamedBy = (file: MapFile): WantedFile[] =>
    [...new Set(format.namesIn(file.fields, file.fields === files.map))].flatMap((name) => {
      const [location, from] = [files.resolve(name, file), file.fields.place];
      if (seen.has(location.text)) return [];
      files.budget.spend("files", 1, from);
      seen.add(location.text);
      return { location, from };
    });

  let wanted: WantedFile[] = [{ location: files.location }];
  for (let depth = 1; wanted.length > 0; depth++) {
    checkDepth(depth, files.location.text, "files that name files");
    const named: WantedFile[] = [];
    for (let first = 0; first < wanted.length; first += FILES_AT_ONCE) {
      const batch = wanted.slice(first, first + FILES_AT_ONCE);
      const reads = batch.map((file) => readWanted(file, rules));
      await Promise.all(reads.map((read) => read.catch(() => {})));
      // In the order of the map, so that its error does not depend on which answer comes first.
      for (const [index, read] of reads.entries()) {
        const [{ location, from }, { content, base }] = [batch[index], await read];
        named.push(...newlyNamedBy(files.add(location, checkContent(content, location.text, from), base)));
      }
    }
    wanted = named;
  }
}

/** `project` is a further file of the caller's, whose names are not followed. */
export async function loadFiles(
  call: string,
  location: MapLocation,
  format: MapFormat,
  options: LoadOptions | undefined,
  project?: MapLocation,
): Promise<MapFiles> {
  const { allowAbsolute = false, root, read } = checkOptions(options, `${call}: options`);
  checkBoolean(allowAbsolute, `${call}: allowAbsolute`);
  checkFunction(read, `${call}: read`);
  const located = (value: MapLocation, name: string): Location => checkLocation(value, `${call}: ${name}`, !!read);
  const files = new MapFiles(located(location, "location"), format.decode, {
    extensions: format.extensions,
    allowAbsolute,
  });
  const rules = { root: root === undefined ? undefined : located(root, "root"), read };

  if (project !== undefined) {
    const projectLocation = located(project, "project");
    const { content } = await readWanted({ location: projectLocation }, rules);
    files.addProject(projectLocation.text, checkContent(content, projectLocation.text, undefined));
  }
  await loadNamedFiles(files, format, rules);
  return files;
}
