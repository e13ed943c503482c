// The margins that absorb rounding.

/** Four f32 roundings: how far a filtering box is widened, relative to its coordinates. */
export const F32_MARGIN: f64 = 2.384185791015625e-7;

/** The cell size of a grid whose boxes have no size. */
export const LEAST_CELL: f64 = 1e-30;

/** Adding this to an f32 of up to 2^22 rounds it to a whole number, which the low bits then hold. */
export const CELL_ROUNDER: f64 = 12582912;

/** A few f64 roundings, relative to the numbers involved. */
export const F64_NOISE: f64 = 1.7763568394002505e-15;

/** Below this length, squares lose bits and a vector has no reliable direction. */
export const LEAST_LENGTH: f64 = 1e-150;

/** Stands in for infinity where a product with 0 must not be NaN. Fits in an f32. */
export const FAR: f64 = 1e30;

/** Unit normals whose cross product is smaller than this are parallel. */
export const PARALLEL: f64 = 1e-9;

/** The solid side of a one-way piece is every face within 60° of its direction. */
export const SOLID_SIDE: f64 = 0.5;
