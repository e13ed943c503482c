import { describe, isCoordinate } from "../check";
import type { CollisionError } from "../errors";
import { badMap } from "./limits";

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** XML has only text, so a number may be written as a string. */
export function numberOf(value: unknown): unknown {
  return typeof value === "string" && value.trim() !== "" ? Number(value) : value;
}

/** What sort of value it is, with nothing of the value. */
export function describeType(value: unknown): string {
  if (value === undefined || value === null || typeof value === "object") return describe(value);
  return `a ${typeof value}`;
}

/** One object of a map file, with checked access. A field with no fallback is required, and null counts as absent. */
export class Fields {
  readonly raw: Readonly<Record<string, unknown>>;

  /**
   * `place` begins each error, as in `cave.tmx: layer "Walls"`. Errors quote only the file that the caller chose, since
   * a map can name a file that its author must not see. In such a file, `place` counts things, and `title` names them
   * for warnings.
   */
  constructor(
    value: unknown,
    readonly place: string,
    readonly isQuotable: boolean,
    readonly title: string = place,
  ) {
    if (!isRecord(value)) throw badMap(place, `expected an object, got ${this.describe(value)}`);
    this.raw = value;
  }

  /** A value of this file, for an error. */
  describe(value: unknown): string {
    return this.isQuotable ? describe(value) : describeType(value);
  }

  /** An object within this one. `label` is from the file, and `unquoted` stands for it where that is not quotable. */
  part(value: unknown, label: string, unquoted: string = label): Fields {
    const title = `${this.title}: ${label}`;
    return new Fields(value, this.isQuotable ? title : `${this.place}: ${unquoted}`, this.isQuotable, title);
  }

  /** One of several objects within this one. Messages give its `label` from the file where they may, or its index. */
  item(value: unknown, noun: string, index: number, label?: string): Fields {
    const counted = `${noun} at index ${index}`;
    return this.part(value, label === undefined ? counted : `${noun} ${label}`, counted);
  }

  invalid(name: string, expected: string): CollisionError {
    const cause = this.has(name) ? `must be ${expected}, got ${this.describe(this.raw[name])}` : "is missing";
    return badMap(this.place, `${name} ${cause}`);
  }

  has(name: string): boolean {
    return this.raw[name] !== undefined && this.raw[name] !== null;
  }

  number(name: string, fallback?: number): number {
    const value = numberOf(this.raw[name] ?? fallback);
    if (isCoordinate(value)) return value;
    throw this.invalid(name, "a number within ±1e9");
  }

  /** More than zero. */
  size(name: string, fallback?: number): number {
    const value = this.number(name, fallback);
    if (value > 0) return value;
    throw this.invalid(name, "more than zero");
  }

  integer(name: string, least: number, fallback?: number): number {
    const value = this.number(name, fallback);
    if (Number.isInteger(value) && value >= least) return value;
    throw this.invalid(name, least === Number.NEGATIVE_INFINITY ? "an integer" : `an integer of ${least} or more`);
  }

  text(name: string, fallback?: string): string {
    const value = this.raw[name] ?? fallback;
    if (typeof value === "string" || typeof value === "number") return String(value);
    throw this.invalid(name, "a string");
  }

  choice<T extends string>(name: string, choices: readonly T[], fallback?: T): T {
    const value = this.text(name, fallback) as T;
    if (choices.includes(value)) return value;
    throw this.invalid(name, `one of ${choices.map(describe).join(", ")}`);
  }

  flag(name: string, fallback: boolean): boolean {
    const value = this.raw[name] ?? fallback;
    const text = typeof value === "object" ? "" : String(value).toLowerCase();
    if (text === "true" || text === "1") return true;
    if (text === "false" || text === "0") return false;
    throw this.invalid(name, "true or false");
  }

  list(name: string, fallback?: readonly unknown[]): readonly unknown[] {
    const value = this.raw[name] ?? fallback;
    if (Array.isArray(value)) return value;
    throw this.invalid(name, "a list");
  }

  /** An absent child has no fields. */
  child(name: string): Fields {
    return this.part(this.raw[name] ?? {}, name);
  }

  /** The objects of a list, which may be absent. In messages each is a `noun` with its `key` field, or its index. */
  *children(name: string, noun: string, key: string = "name"): Generator<Fields> {
    for (const [index, value] of this.list(name, []).entries()) {
      const label = isRecord(value) && value[key] !== "" ? numberOr(value[key]) : undefined;
      yield this.item(value, noun, index, label === undefined ? undefined : describe(label));
    }
  }
}

/** So that messages give an id alike in both formats. */
function numberOr(value: unknown): unknown {
  return Number.isInteger(numberOf(value)) ? numberOf(value) : value;
}
