// The table that every bulk call returns: typed arrays of one length, which can also be iterated row by row.

import { resized } from "../allocate";
import { invalid } from "../check";
import { rememberSelf, unproxied } from "../proxy";
import type { Heap } from "../store/heap";
import type { Pointer } from "../store/slots";
import { copyOut, type ResultColumn } from "./copy-out";

/** The names of a table's columns, and the type of each. */
export type ColumnTypes = Record<string, Int32ArrayConstructor | Float64ArrayConstructor>;

export type Columns<Types extends ColumnTypes> = {
  readonly [Name in keyof Types]: Types[Name] extends Int32ArrayConstructor ? Int32Array : Float64Array;
};

/** One kind of table. */
export interface Format<Types extends ColumnTypes, Row> {
  readonly columns: Types;
  /** Each kind spells its row out, which is several times as fast as a loop over the names. */
  row(columns: Columns<Types>, index: number): Row;
}

export class TableBase<Types extends ColumnTypes, Row> {
  count = 0;
  readonly #format: Format<Types, Row>;
  readonly #names: string[];
  #columns!: ResultColumn[];

  constructor(format: Format<Types, Row>) {
    this.#format = format;
    this.#names = Object.keys(format.columns);
    rememberSelf(this);
    this.take(this.#names.map((name) => new format.columns[name](0)));
  }

  /** The user's `out`, if there is one. It must be a table of that format. */
  static reused<Types extends ColumnTypes, Row>(
    out: unknown,
    format: Format<Types, Row>,
    call: string,
  ): Table<Types, Row> | undefined {
    if (out == null) return undefined;
    if (out instanceof TableBase && unproxied(out).#format === format && !Object.isFrozen(out))
      return out as Table<Types, Row>;
    throw invalid(`${call}: out`, `an earlier result of ${call}`, out);
  }

  /** Columns of `count` rows, for `take`. If memory runs out, the table stays as it was. */
  reserve(count: number): ResultColumn[] {
    return unproxied(this).#columns.map((column) => resized(column, count));
  }

  take(columns: ResultColumn[]): void {
    const table = unproxied(this);
    for (let i = 0; i < columns.length; i++)
      (this as unknown as Record<string, ResultColumn>)[table.#names[i]] = columns[i];
    table.#columns = columns;
    this.count = columns[0].length;
  }

  /** Takes `count` rows from columns in a heap, which are in the order of the format's. */
  read(heap: Heap, count: number, from: readonly Pointer[]): void {
    const columns = this.reserve(count);
    copyOut(heap, from, columns);
    this.take(columns);
  }

  *[Symbol.iterator](): Iterator<Row> {
    const { row } = unproxied(this).#format;
    for (let i = 0; i < this.count; i++) yield row(this as unknown as Columns<Types>, i);
  }
}

/** A table, with its columns as properties. */
export type Table<Types extends ColumnTypes, Row> = TableBase<Types, Row> & Columns<Types>;
export const Table = TableBase as unknown as Pick<typeof TableBase, "reused"> &
  (new <Types extends ColumnTypes, Row>(
    format: Format<Types, Row>,
  ) => Table<Types, Row>);
