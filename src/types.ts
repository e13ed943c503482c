/** Which kernels do the work: WebAssembly with SIMD, or pure TypeScript. They give the same bits. */
export type Backend = "wasm" | "ts";

/** A point or a direction. */
export interface Vector {
  x: number;
  y: number;
}

/** Where a shape stands: it is scaled, then rotated, then moved. */
export interface Pose {
  x: number;
  y: number;
  /** Radians, turning +x toward +y. */
  angle: number;
  /** Uniform and positive. */
  scale: number;
}

/** One of your own arrays, indexed by body id. */
export type Column = Float64Array | Float32Array | number[];

/** Each field may be left out, or be `undefined`, which means the same. */
export type Optional<T> = { [Key in keyof T]?: T[Key] | undefined };
