// Every margin that absorbs rounding, with its reason.

// Rounding.

/** Four f32 roundings: how far a filtering box is widened, relative to its coordinates. */
export const F32_MARGIN: f64 = 2.384185791015625e-7;

/** A cast's distance to a box is shortened to this share, since it takes a few f32 steps to work out. */
export const SLAB_SHARE: f64 = 1 - 4 * F32_MARGIN;

/** A rotated hull's box is widened by this share of its extent, since its vertices are turned in f32. */
export const F32_ROTATION_MARGIN: f64 = 4 * F32_MARGIN;

/** A few f64 roundings, relative to the numbers involved. */
export const F64_NOISE: f64 = 1.7763568394002505e-15;

/** Relative: the rounding of a coordinate that was only stored or subtracted once. */
export const POSITION_NOISE: f64 = 0.25 * F64_NOISE;

/** Relative to its length: the rounding of a step, whose direction was rounded too. */
export const TRAVEL_NOISE: f64 = 2 * F64_NOISE;

/** Relative: the rounding of a point that has been through a rotation, a scale and a dot product. */
export const TRANSFORM_NOISE: f64 = 8 * F64_NOISE;

/** Relative: the rounding that a long chain of such steps can gather. */
export const GATHERED_NOISE: f64 = 64 * F64_NOISE;

/** A search for a point or a ray is widened by this many of its roundings, since each piece's own come on top. */
export const SEARCH_ROUNDINGS: f64 = 4;

/** A line that is within this many roundings of a second face has entered by the corner. */
export const CORNER_ROUNDINGS: f64 = 4;

/**
 * However small the slop, a thin mover keeps this many roundings off a wall, so that its side of that is never in
 * doubt.
 */
export const CLEAR_ROUNDINGS: f64 = 2;

/** Hits within this many roundings of each other are at one point, as where a ray enters a seam. */
export const SAME_POINT_ROUNDINGS: f64 = 32;

/** A ray is searched this far past its first hit, so that the search's own rounding loses none of those. */
export const PAST_HIT_ROUNDINGS: f64 = 2 * SAME_POINT_ROUNDINGS;

/** Widens the range of a walk over tiles, so that a hit right at its end survives the change of units. */
export const TILE_RANGE_SLACK: f64 = 1.000001;

/** Covers the f32 rounding of a box's size, so that no box reaches past the next cell of a grid. */
export const CELL_SLACK: f64 = 1.000002;

/** A cell of a grid of points is this much wider than the radius, and at least this share of their coordinates. */
export const POINT_CELL_SLACK: f64 = 1.001;
export const LEAST_POINT_CELL_SHARE: f64 = 1e-12;

/** Widens a circle that is culled against the static bodies, to cover the part of a slop that grows with its size. */
export const CULL_SLACK: f64 = 1 + 8 * GATHERED_NOISE;

/** Keeps a margin or a cell above zero where all coordinates are 0. Its inverse fits in an f32. */
export const LEAST_MARGIN: f64 = 1e-30;

/** Below this length, squares lose bits and a vector has no reliable direction. */
export const LEAST_LENGTH: f64 = 1e-150;

/** A dent shallower than this share of a batch polygon's size is the rounding of a printed number. */
export const DENT_SHARE: f64 = 1e-8;

/** A corner of a batch polygon surely turns if its cross product is this share of the square of the polygon's size. */
export const CLEAR_TURN: f64 = 1e-5;

/** Below this size, the squares of a batch polygon's edges would lose bits in f32. */
export const LEAST_RING_SIZE: f64 = 1e-10;

/** A pose that went through a Float32Array is forgiven at most this share of the body's thickness. */
export const POSE_ROUNDING_SHARE: f64 = 1e-3;

/** The default tolerance. An overlap of up to this much stands for a touch, and a time of impact leaves it out. */
export const TOUCH_TOLERANCE: f64 = 1e-6;

/** A thin shape that enters a seam is tested this many contact depths in, where it is sure to have a contact. */
export const SEAM_PROBE_DEPTHS: f64 = 8;

// Directions, as cross products of unit vectors.

/** Below this, two directions differ only by f64 rounding. */
export const PARALLEL: f64 = 1e-9;

/** Below this, two normals belong to one surface. It covers an angle that was rounded to f32. */
export const SAME_SURFACE: f64 = 1e-6;

/** A step that enters a plane by less than this share of its length runs along it. */
export const GRAZING_SHARE: f64 = 1e-7;

// Multiples of the slop: the overlap that movement ignores, which is half the world's tolerance, or the
// rounding of the mover's coordinates if that is more.

/** Two things touch within this, since each may be a slop away from where they truly meet. */
export const TOUCH_SLOPS: f64 = 2;

/** Widens a search for obstacles, to cover a touch and a thin mover's inflation together. */
export const SEARCH_SLOPS: f64 = 4;

/** A mover may be this deep behind a plane and still use it: a little more than a shape cast lets it sink. */
export const PLANE_SLOPS: f64 = 1.25;

/** A mover that is already sunk deeper gets the same allowance past its own depth. */
export const PLANE_EXCESS_SLOPS: f64 = PLANE_SLOPS - 1;

/** A thin mover is inflated to this. Above `PLANE_SLOPS`, so both sides of a seam block, and below the tolerance. */
export const THIN_MOVER_SLOPS: f64 = 1.5;

/**
 * A mover of pieces may be this deep behind the side of an inflated piece of the world, and pass. What is left of twice
 * the inflation is above `PLANE_SLOPS`, so at a seam the piece on the other side blocks.
 */
export const THIN_GRAZE_SLOPS: f64 = 1.7;

/**
 * A circle whose radius is above this many tolerances is never treated as thin. So it is culled at its radius less a
 * tolerance, which passes over the walls that it only rests against.
 */
export const THICK_CIRCLE_TOLERANCES: f64 = 4;

/** A radius or a thickness above this is the shape's own, and not a thin mover's inflation. */
export const OWN_SIZE_SLOPS: f64 = 2;

/** A thin shape is cast from this far to each side: twice its inflation, so a graze stops only one of the casts. */
export const GRAZE_OFFSET_SLOPS: f64 = 3;

/** Walls are flush if the mover's depths in them differ by less than this. Each wall's pose was rounded apart. */
export const FLUSH_SLOPS: f64 = 8;

/** However long a step is, it may sink this far into a plane that it runs along. Many such steps stay within a slop. */
export const GRAZING_SLOPS: f64 = 1.0 / 64.0;

/** A way out may leave this much overlap. Below 1, so that the next move finds the mover free. */
export const EXIT_OVERLAP_SLOPS: f64 = 0.75;

/** A way out may miss a plane by this. Well below `EXIT_OVERLAP_SLOPS`, so that no plane is chosen twice. */
export const EXIT_PLANE_SLOPS: f64 = 0.25;

/** A circle's centre that is this near a piece's core is on it, and its direction from there is only rounding. */
export const ON_CORE_SLOPS: f64 = 0.01;

/**
 * With no contact, a way out of a wedge is at most 16 times the inflation and the tolerance. A longer one left a seam.
 */
export const SEAM_SLOPS: f64 = 64;

/** A kerb may be this much higher than the step height: a touch on the floor before it, and one on its top. */
export const KERB_SLOPS: f64 = 4;

/** A jammed turn reports the surfaces within this, since it gives up a few of its least steps short of them. */
export const JAM_SLOPS: f64 = 8;

/** A step of a turn may deepen a plane by its swing, plus this many times the overlap that the body already had. */
export const TURN_SQUEEZES: f64 = 2;
