// A map's files: their text decoded once, and followed by name.

import { checkOptions, invalid, typeName } from "../check";
import { describeType, Fields } from "./fields";
import { Budget, badMap, checkDepth, checkFileSize, messageOf } from "./limits";
import { type Location, locationOf, type NamingRules, resolveName } from "./locations";
import { type Decoder, decodeText, parseJson } from "./syntax";

/** The text of a file, or its parsed JSON. */
export type MapContent = string | object;

/** Options of `parseTiled` and `parseLdtk`. */
export interface ParseOptions {
  /** The map's own path or URL. The files that it names are relative to it, and messages name it. */
  path?: string | undefined;
  /** Gives the text, or the parsed JSON, of a file that the map names. It is asked for absolute paths too. */
  read?: ((path: string) => MapContent | null | undefined) | undefined;
}

export interface MapFormat {
  readonly decode: Decoder;
  /** Those that a file may name. In lower case, each with its dot. */
  readonly extensions: readonly string[];
  /** The names of other files, as a file writes them. `isMap` is false for a file that was itself named. */
  namesIn(file: Fields, isMap: boolean): Iterable<string>;
}

export interface MapFile {
  readonly fields: Fields;
  /** What the names in it are relative to. */
  readonly base: Location;
  /** Those that have been resolved. Thousands of objects may name one template. */
  readonly names: Map<string, Location>;
}

const LONGEST_QUOTED_NAME = 200;

export function checkFunction<T>(value: T, what: string): T {
  if (value === undefined || typeof value === "function") return value;
  throw invalid(what, "a function", value);
}

function isContent(value: unknown): value is MapContent {
  return typeof value === "string" || Array.isArray(value) || typeName(value) === "Object";
}

export class MapFiles {
  readonly budget: Budget = new Budget();
  /** Tiled's project file. */
  project: Fields | undefined;
  /** By the text of their locations. */
  readonly #decoded = new Map<string, MapFile>();
  /** The files that are being read, each named by the one before. */
  readonly #open: string[];

  /** `location` is that of the map. */
  constructor(
    readonly location: Location,
    private readonly decode: Decoder,
    private readonly rules: NamingRules,
    private readonly read?: ParseOptions["read"],
  ) {
    this.#open = [location.text];
  }

  get map(): Fields {
    return this.#fileAt(this.location.text).fields;
  }

  #fileAt(path: string): MapFile {
    return this.#decoded.get(path) as MapFile;
  }

  add(location: Location, content: MapContent, base: Location = location): MapFile {
    const path = location.text;
    const fields = new Fields(this.#decode(content, path, this.decode), path, path === this.location.text);
    const file = { fields, base, names: new Map() };
    this.#decoded.set(path, file);
    return file;
  }

  addProject(path: string, content: MapContent): void {
    this.project = new Fields(this.#decode(content, path, parseJson), path, false);
  }

  #decode(content: MapContent, path: string, decode: Decoder): unknown {
    if (typeof content !== "string") return content;
    checkFileSize(content.length, path);
    this.budget.spend("size", content.length, path);
    return decodeText(content, path, decode);
  }

  resolve(name: string, { fields, base, names }: MapFile): Location {
    try {
      if (!names.has(name)) names.set(name, resolveName(name, base, this.rules));
    } catch (error) {
      const file = fields.isQuotable ? JSON.stringify(name.slice(0, LONGEST_QUOTED_NAME)) : "a file";
      throw badMap(fields.place, `it names ${file}, which is not read: ${messageOf(error)}`);
    }
    return names.get(name) as Location;
  }

  /** What `interpret` makes of a file that the one being read names. `known` holds its earlier answers, by path. */
  follow<T>(name: string, known: Map<string, T>, interpret: (file: Fields) => T): T {
    const from = this.#open[this.#open.length - 1];
    const location = this.resolve(name, this.#fileAt(from));
    const path = location.text;
    if (this.#open.includes(path)) {
      const way = this.#open.slice(this.#open.indexOf(path) + 1).join(", ");
      throw badMap(path, `the file names itself${way && `, by way of ${way}`}`);
    }
    if (!known.has(path)) {
      checkDepth(this.#open.push(path), from, "files that name files");
      const { fields } = this.#decoded.get(path) ?? this.add(location, this.#contentOf(path, from));
      known.set(path, interpret(fields));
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
      throw unreadable(path, from, cause);
    }
    return checkContent(content, path, from);
  }
}

/** `from` is the file that names it, if any does. */
export function unreadable(path: string, from: string | undefined, cause: unknown): Error {
  const subject = from === undefined ? "the file" : `the file, which ${from} names,`;
  // A `read` option may parse the JSON itself, and the error of that quotes the text.
  if ((cause as Error | undefined)?.name === "SyntaxError") return badMap(path, `${subject} is cut off or malformed`);
  return badMap(path, `${subject} can't be read: ${messageOf(cause)}`, { cause });
}

/** What a `read` option gave. */
export function checkContent(content: unknown, path: string, from: string | undefined): MapContent {
  if (isContent(content)) return content;
  const given = typeof content === "object" && content !== null ? typeName(content) : describeType(content);
  throw unreadable(path, from, new Error(`read gave ${given}, not its text`));
}

function checkGiven(content: MapContent, what: string): MapContent {
  if (isContent(content)) return content;
  throw invalid(what, "a file's text, or its parsed JSON", content);
}

/** The files of a map whose content is at hand. */
export function givenFiles(
  call: string,
  content: MapContent,
  format: MapFormat,
  options: ParseOptions | undefined,
  project?: MapContent,
): MapFiles {
  const { path, read } = checkOptions(options, `${call}: options`);
  // Ignoring a guard would leave the caller unguarded.
  const { root } = (options ?? {}) as { root?: unknown };
  if (root !== undefined) throw invalid(`${call}: root`, "left out, as only the load calls can keep to one", root);
  if (path !== undefined && typeof path !== "string") throw invalid(`${call}: path`, "a string", path);
  const location: Location = path === undefined ? { kind: "unknown", text: "the map" } : locationOf(path);
  // The caller already has the files, perhaps under keys that are no file names.
  const rules = { extensions: [...format.extensions, ""], allowAbsolute: true };
  const files = new MapFiles(location, format.decode, rules, checkFunction(read, `${call}: read`));
  if (project !== undefined) files.addProject("the project", checkGiven(project, `${call}: project`));
  files.add(location, checkGiven(content, `${call}: content`));
  return files;
}
