// Gets a map and all the files that it names, so that reading it needs no waiting.

import { checkBoolean, checkOptions, invalid } from "../check";
import type { Fields } from "./fields";
import { checkContent, checkFunction, type Decoder, type MapContent, MapFiles, unreadable } from "./files";
import { badMap, checkDepth, messageOf } from "./limits";
import { isAbsolute, normalized } from "./paths";
import { locate, readText } from "./read-text";

/** A path, or a URL as a string or an object. */
export type MapLocation = string | { readonly href: string };

/** Options of `loadTiled` and `loadLdtk`. */
export interface LoadOptions {
  /** Whether to follow the absolute paths and URLs that a map names. Default false. */
  allowAbsolute?: boolean | undefined;
  /** Gives the text, or the parsed JSON, of each file, in place of `fetch` or the file system. */
  read?: ((path: string) => Promise<MapContent | null | undefined> | MapContent | null | undefined) | undefined;
}

export interface MapFormat {
  readonly decode: Decoder;
  /** The names of other files, as a file writes them. */
  namesIn(file: Fields): Iterable<string>;
}

interface NamedFile {
  readonly path: string;
  readonly from?: string;
}

const FILES_AT_ONCE = 16;

function rootOf(location: MapLocation, call: string, isReadByUser: boolean): string {
  const path = typeof location === "object" ? location?.href : location;
  if (typeof path !== "string" || path === "") throw invalid(`${call}: location`, "a path or a URL", location);
  try {
    return normalized(isReadByUser ? path : locate(path));
  } catch (cause) {
    throw unreadable(path, undefined, messageOf(cause), cause);
  }
}

export async function loadFiles(
  call: string,
  location: MapLocation,
  { decode, namesIn }: MapFormat,
  options: LoadOptions | undefined,
): Promise<MapFiles> {
  const { allowAbsolute = false, read: ownRead } = checkOptions(options, `${call}: options`);
  checkBoolean(allowAbsolute, `${call}: allowAbsolute`);
  const read = checkFunction(ownRead, `${call}: read`) ?? readText;
  const files = new MapFiles(rootOf(location, call, ownRead !== undefined), decode);
  const seen = new Set([files.root]);

  const contentOf = async ({ path, from }: NamedFile): Promise<unknown> => {
    try {
      return await read(path);
    } catch (cause) {
      throw unreadable(path, from, messageOf(cause), cause);
    }
  };

  const addFile = (file: NamedFile, content: unknown, named: NamedFile[]): void => {
    const from = file.path;
    for (const name of new Set(namesIn(files.add(from, checkContent(content, from, file.from))))) {
      if (isAbsolute(name) && !allowAbsolute) {
        throw badMap(from, `it names ${name}, which is not a relative path; allowAbsolute would follow it`);
      }
      const path = files.resolve(from, name);
      if (seen.has(path)) continue;
      files.budget.spend("files", 1, from);
      seen.add(path);
      named.push({ path, from });
    }
  };

  let wanted: NamedFile[] = [{ path: files.root }];
  for (let depth = 1; wanted.length > 0; depth++) {
    checkDepth(depth, files.root, "files that name files");
    const named: NamedFile[] = [];
    for (let first = 0; first < wanted.length; first += FILES_AT_ONCE) {
      const batch = wanted.slice(first, first + FILES_AT_ONCE);
      // In the order of the map, so that its error does not depend on which answer comes first.
      for (const [index, result] of (await Promise.allSettled(batch.map(contentOf))).entries()) {
        if (result.status === "rejected") throw result.reason;
        addFile(batch[index], result.value, named);
      }
    }
    wanted = named;
  }
  return files;
}
