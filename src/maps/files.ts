// A map's files: their text decoded once, and followed by name.

import { checkOptions, describe, invalid, typeName } from "../check";
import { Fields, isRecord } from "./fields";
import { Budget, badMap, checkDepth, checkFileSize, messageOf } from "./limits";
import { normalized, resolvePath } from "./paths";

/** The text of a file, or its parsed JSON. */
export type MapContent = string | object;

/** Options of `parseTiled` and `parseLdtk`. */
export interface ParseOptions {
  /** The map's own path or URL. The files that it names are relative to it, and messages name it. */
  path?: string | undefined;
  /** Gives the text, or the parsed JSON, of a file that the map names. It is asked for absolute paths too. */
  read?: ((path: string) => MapContent | null | undefined) | undefined;
}

/** Turns a file's text, which has no leading white space, into JSON. */
export type Decoder = (text: string, path: string) => unknown;

export function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw badMap(path, `the JSON is cut off or malformed: ${messageOf(cause)}`, { cause });
  }
}

export function checkFunction<T>(value: T, what: string): T {
  if (value === undefined || typeof value === "function") return value;
  throw invalid(what, "a function", value);
}

function isContent(value: unknown): value is MapContent {
  return typeof value === "string" || Array.isArray(value) || typeName(value) === "Object";
}

export class MapFiles {
  readonly budget: Budget = new Budget();
  readonly #decoded = new Map<string, Fields>();
  /** The files that are being read, each named by the one before. */
  readonly #open: string[];

  constructor(
    readonly root: string,
    private readonly decode: Decoder,
    private readonly read?: ParseOptions["read"],
  ) {
    this.#open = [root];
  }

  add(path: string, content: MapContent): Fields {
    const file = new Fields(typeof content === "string" ? this.#decodeText(content, path) : content, path);
    this.#decoded.set(path, file);
    return file;
  }

  #decodeText(content: string, path: string): unknown {
    checkFileSize(content.length, path);
    this.budget.spend("size", content.length, path);
    // A byte order mark counts as white space.
    const text = content.trimStart();
    if (text === "") throw badMap(path, "the file is empty");
    if (/^<(!doctype )?html/i.test(text))
      throw badMap(path, "this is an HTML page, as servers send for a missing file");
    return this.decode(text, path);
  }

  /** The path of a file that `from` names. */
  resolve(from: string, name: string): string {
    try {
      return resolvePath(from, name);
    } catch (cause) {
      throw badMap(from, `${describe(name)} can't be found from this URL`, { cause });
    }
  }

  get map(): Fields {
    return this.#decoded.get(this.root) as Fields;
  }

  /** What `interpret` makes of a file that the one being read names. `known` holds its earlier answers, by path. */
  follow<T>(name: string, known: Map<string, T>, interpret: (file: Fields) => T): T {
    const from = this.#open[this.#open.length - 1];
    const path = this.resolve(from, name);
    if (this.#open.includes(path)) {
      const way = this.#open.slice(this.#open.indexOf(path) + 1).join(", ");
      throw badMap(path, `the file names itself${way && `, by way of ${way}`}`);
    }
    if (!known.has(path)) {
      checkDepth(this.#open.push(path), from, "files that name files");
      known.set(path, interpret(this.#decoded.get(path) ?? this.add(path, this.#contentOf(path, from))));
      this.#open.pop();
    }
    return known.get(path) as T;
  }

  #contentOf(path: string, from: string): MapContent {
    const { read } = this;
    if (!read) throw badMap(from, `it names the file ${path}, and there is no read option to get that with`);
    this.budget.spend("files", 1, from);
    let content: unknown;
    try {
      content = read(path);
    } catch (cause) {
      throw unreadable(path, from, messageOf(cause), cause);
    }
    return checkContent(content, path, from);
  }
}

/** `from` is the file that names it, if any does. */
export function unreadable(path: string, from: string | undefined, reason: string, cause?: unknown): Error {
  const subject = from === undefined ? "the file" : `the file, which ${from} names,`;
  return badMap(path, `${subject} can't be read: ${reason}`, { cause });
}

/** What a `read` option gave. */
export function checkContent(content: unknown, path: string, from: string | undefined): MapContent {
  if (isContent(content)) return content;
  throw unreadable(path, from, `read gave ${isRecord(content) ? typeName(content) : describe(content)}, not its text`);
}

/** The files of a map whose content is at hand. */
export function givenFiles(call: string, content: MapContent, decode: Decoder, options?: ParseOptions): MapFiles {
  const { path = "the map", read } = checkOptions(options, `${call}: options`);
  if (typeof path !== "string") throw invalid(`${call}: path`, "a string", path);
  if (!isContent(content)) throw invalid(`${call}: content`, "a file's text, or its parsed JSON", content);
  const files = new MapFiles(normalized(path), decode, checkFunction(read, `${call}: read`));
  files.add(files.root, content);
  return files;
}
