import { Band } from "../../geometry/band";
import { F32_ROTATION_MARGIN } from "../../math/tolerances";

/**
 * The space between a band's two lines, in the low precision of a filter. Its middle and half width are doubled,
 * which spares halving each box that is tested.
 */
@unmanaged
export class Strip {
  normalX: f32;
  normalY: f32;
  middle: f32;
  halfWidth: f32;
}

/**
 * For testing boxes of up to `boxSize`. It is widened by the rounding of that test, for any box that meets the band.
 */
export function setStrip(out: Strip, band: Band, boxSize: f64): void {
  const size = Math.abs(band.minX) + Math.abs(band.maxX) + Math.abs(band.minY) + Math.abs(band.maxY) + 2 * boxSize;
  out.normalX = f32(band.normalX);
  out.normalY = f32(band.normalY);
  out.middle = f32(band.low + band.high);
  out.halfWidth = f32(band.high - band.low + 2 * F32_ROTATION_MARGIN * size);
}
