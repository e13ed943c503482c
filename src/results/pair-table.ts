// A table whose rows are pairs of a world's bodies.

import { checkBits } from "../check";
import { unproxied } from "../proxy";
import { type Columns, type ColumnTypes, type Format, TableBase } from "./table";

export interface PairFormat<Types extends ColumnTypes, Row> extends Format<Types, Row> {
  /** The same pair, from b to a. */
  turned(pair: Row): Row;
}

/** What a table of pairs asks of their world. */
export interface PairSource {
  /** The rows that a loop takes. Each is judged only when the loop gets to it. */
  rows(): Iterable<number>;
  /** The layers that the a and the b of a row count with. */
  layers(row: number): number[];
}

class PairTableBase<Types extends ColumnTypes, Row> extends TableBase<Types, Row> {
  readonly #format: PairFormat<Types, Row>;
  readonly #source: PairSource;

  constructor(format: PairFormat<Types, Row>, source: PairSource) {
    super(format);
    this.#format = format;
    this.#source = source;
  }

  *[Symbol.iterator](): Iterator<Row> {
    const table = unproxied(this);
    const { row } = table.#format;
    for (const i of table.#source.rows()) yield row(table as unknown as Columns<Types>, i);
  }

  /** The pairs between two sets of layers, each turned so that `a` is in the first. */
  between(layersA: number, layersB: number): Iterable<Row> {
    const first = checkBits(layersA, "between: layersA");
    const second = checkBits(layersB, "between: layersB");
    return { [Symbol.iterator]: () => unproxied(this).#between(first, second) };
  }

  *#between(first: number, second: number): Iterator<Row> {
    const { row, turned } = this.#format;
    const columns = this as unknown as Columns<Types>;
    for (const i of this.#source.rows()) {
      const layers = this.#source.layers(i);
      if (liesBetween(layers, first, second)) yield row(columns, i);
      else if (liesBetween(layers, second, first)) yield turned(row(columns, i));
    }
  }
}

/** `layers` are those of an a and a b. */
export function liesBetween(layers: readonly number[], first: number, second: number): boolean {
  return (layers[0] & first) !== 0 && (layers[1] & second) !== 0;
}

export type PairTable<Types extends ColumnTypes, Row> = PairTableBase<Types, Row> & Columns<Types>;
export const PairTable = PairTableBase as unknown as new <Types extends ColumnTypes, Row>(
  format: PairFormat<Types, Row>,
  source: PairSource,
) => PairTable<Types, Row>;
