// The exact outline of the solid pixels of an image, along the pixels' own sides.

import { overLimit } from "../check";

/** Before they are simplified. This bounds the work on an image of noise. */
const MOST_CORNERS = 1_000_000;

/** The bits of a pixel. */
export const enum Pixel {
  Solid = 1,
  /** A ring has gone along its top. */
  Traced = 2,
}

/**
 * The corners of each ring, with the solid on its left. `pixels` has an empty border of one pixel, which `stride`
 * includes, and is marked on the way. Rings may touch where pixels do at a corner, but none touches itself.
 */
export function tracePixels(pixels: Uint8Array, stride: number): number[][] {
  // For each heading, from +x on counter-clockwise: the step, and the pixel ahead on the left of a corner. A corner has
  // the index of the pixel whose least corner it is.
  const steps = [1, stride, -1, -stride];
  const aheadLeft = [0, -1, -1 - stride, -stride];
  const rings: number[][] = [];
  let corners = 0;
  for (let start = stride; start < pixels.length; start++) {
    if (pixels[start] !== Pixel.Solid || pixels[start - stride] !== 0) continue;
    const ring: number[] = [];
    /** Where each corner that is passed twice lies in the ring. */
    const pinches = new Map<number, number>();
    let at = start;
    let heading = 0;
    do {
      if (heading === 0) pixels[at] |= Pixel.Traced;
      at += steps[heading];
      const right = (heading + 3) & 3;
      const [hasLeft, hasRight] = [pixels[at + aheadLeft[heading]] !== 0, pixels[at + aheadLeft[right]] !== 0];
      if (hasLeft && !hasRight) continue;
      heading = hasLeft ? right : (heading + 1) & 3;
      if (hasRight && !hasLeft) {
        const earlier = pinches.get(at);
        if (earlier === undefined) pinches.set(at, ring.length);
        else rings.push(ring.splice(earlier));
      }
      ring.push((at % stride) - 1, Math.floor(at / stride) - 1);
      if (++corners > MOST_CORNERS)
        throw overLimit("traceImage: the count of the pixels' corners", "1,000,000", corners);
    } while (at !== start || heading !== 0);
    rings.push(ring);
  }
  return rings;
}
