// The small structs that hold indices.

/** Two ids or indices. */
@unmanaged
export class Pair {
  a: i32;
  b: i32;
}

/** The items of a list from `first` up to `end`. */
@unmanaged
export class Range {
  first: i32;
  end: i32;
}

export function setPair(out: Pair, a: i32, b: i32): void {
  out.a = a;
  out.b = b;
}
