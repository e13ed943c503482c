// Turns a file's text into JSON. An error gives a line and a column, since parsers' own messages quote the text.

import { visit } from "jsonc-parser";
import { badMap, checkDepth } from "./limits";

/** Turns a file's text, which has no leading white space, into JSON. It may throw a {@link Malformed}. */
export type Decoder = (text: string, path: string) => unknown;

/** The line and the column count from 1. */
export class Malformed {
  constructor(
    readonly language: "JSON" | "XML",
    readonly line: number,
    readonly column: number,
  ) {}
}

/** Engines do not all say where the fault is, so a second parser looks for it. */
export function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const onError = (_code: number, _offset: number, _length: number, line: number, column: number): never => {
      throw new Malformed("JSON", line + 1, column + 1);
    };
    visit(text, { onError }, { disallowComments: true });
    throw badMap(path, "the JSON is cut off or malformed");
  }
}

export function decodeText(content: string, path: string, decode: Decoder): unknown {
  // A byte order mark counts as white space.
  const text = content.trimStart();
  if (text === "") throw badMap(path, "the file is empty");
  if (/^<(!doctype )?html/i.test(text)) throw badMap(path, "this is an HTML page, as servers send for a missing file");
  try {
    return decode(text, path);
  } catch (fault) {
    // Both parsers recurse, and engines name a full stack differently.
    if (["RangeError", "InternalError"].includes((fault as Error).name)) checkDepth(Infinity, path, "elements");
    if (!(fault instanceof Malformed)) throw fault;
    const skipped = content.slice(content[0] === "\ufeff" ? 1 : 0, -text.length).split(/\r\n?|\n/);
    const line = fault.line + skipped.length - 1;
    const column = fault.column + (fault.line === 1 ? skipped[skipped.length - 1].length : 0);
    throw badMap(path, `the ${fault.language} is cut off or malformed at line ${line}, column ${column}`);
  }
}
