import { checkBits } from "../check";

/** Pairs of bodies, by their rows. */
interface PairTable<Row> {
  rows(): Iterable<number>;
  /** Of a and of b. They are asked for only when a loop gets to the row. */
  layers(row: number): number[];
  read(row: number): Row;
  /** The same pair, from b to a. */
  turned(pair: Row): Row;
}

/** The pairs between two sets of layers, each turned so that `a` is in the first. */
export function between<Row>(layersA: number, layersB: number, table: PairTable<Row>): Iterable<Row> {
  const first = checkBits(layersA, "between: layersA");
  const second = checkBits(layersB, "between: layersB");
  return { [Symbol.iterator]: () => pairsBetween(first, second, table) };
}

function* pairsBetween<Row>(first: number, second: number, table: PairTable<Row>): Iterator<Row> {
  for (const row of table.rows()) {
    const layers = table.layers(row);
    if (layers[0] & first && layers[1] & second) yield table.read(row);
    else if (layers[1] & first && layers[0] & second) yield table.turned(table.read(row));
  }
}
