// The margins that absorb rounding.

/** Four f32 roundings: how far a filtering box is widened, relative to its coordinates. */
export const F32_MARGIN: f64 = 2.384185791015625e-7;

/** Widens the box of a point at the origin, so that every box has a size. */
export const LEAST_MARGIN: f64 = 1e-30;

/** A few f64 roundings, relative to the numbers involved. */
export const F64_NOISE: f64 = 1.7763568394002505e-15;

/** Below this length, squares lose bits and a vector has no reliable direction. */
export const LEAST_LENGTH: f64 = 1e-150;

/** Stands in for infinity where a product with 0 must not be NaN. Fits in an f32. */
export const FAR: f64 = 1e30;

/** Unit normals whose cross product is smaller than this are parallel. */
export const PARALLEL: f64 = 1e-9;
