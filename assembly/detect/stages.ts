/** The stages of `detectContacts`, in order. */
export const enum Stage {
  Bounds,
  Grids,
  Search,
  Statics,
  Sort,
  Narrow,
}

/** Compiles to nothing. The benchmark's profile swaps this function for one that reads a clock. */
export function endStage(_stage: i32): void {}
