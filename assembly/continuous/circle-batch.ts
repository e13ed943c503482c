/** The layout of a batch of pairs of moving circles: where each column starts in its numbers. All is as a sees it. */
export const enum CircleBatch {
  /** The length of a column. It is even, since the vector loop takes two pairs at a time. */
  Size = 256,
  /** Where b starts. */
  X = 0,
  Y = CircleBatch.X + CircleBatch.Size,
  /** The step of b. */
  Dx = CircleBatch.Y + CircleBatch.Size,
  Dy = CircleBatch.Dx + CircleBatch.Size,
  /** The sum of the radii. */
  Radii = CircleBatch.Dy + CircleBatch.Size,
  /** The greatest depth during the step, which is negative for a miss. */
  Peak = CircleBatch.Radii + CircleBatch.Size,
  /** The share of the step at which they first reach a given depth. */
  Fraction = CircleBatch.Peak + CircleBatch.Size,
  End = CircleBatch.Fraction + CircleBatch.Size,
}
