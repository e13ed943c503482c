// The scalar twin of array-types.ts. These are only types: tools/lower.ts rewrites every access to an element.

export class F64Array {
  declare readonly elements: "f64";
  [index: number]: f64;
}

export class F32Array {
  declare readonly elements: "f32";
  [index: number]: f32;
}

export class I32Array {
  declare readonly elements: "i32";
  [index: number]: i32;
}

export class U16Array {
  declare readonly elements: "u16";
  [index: number]: i32;
}

export class PointerArray<T> {
  declare readonly elements: "pointer";
  [index: number]: T;
}

export class StructArray<T> {
  declare readonly elements: "struct";
  readonly [index: number]: T;
}
