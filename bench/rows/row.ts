import { type Sample, sampleOf, type Timer } from "../measure/timing";

/** One line of the table of operations. `against` is what it is compared with, measured in the same run. */
export interface Row extends Sample {
  readonly name: string;
  readonly unit: string;
  readonly against?: Sample & { readonly name: string };
}

export const TURNS = 7;

/** Takes two measurements in turn, so that noise hits both alike. */
export function compared(
  name: string,
  unit: string,
  ours: Timer,
  theirName: string,
  theirs: Timer,
  turnCount: number = TURNS,
): Row {
  const turns = Array.from({ length: turnCount }, () => [ours(), theirs()]);
  const [own, other] = [0, 1].map((side) => sampleOf(turns.map((turn) => turn[side])));
  return { name, unit, ...own, against: { name: theirName, ...other } };
}

/** A row with nothing to compare. */
export function repeated(name: string, unit: string, measure: Timer): Row {
  return { name, unit, ...sampleOf(Array.from({ length: TURNS }, measure)) };
}
