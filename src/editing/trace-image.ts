import { allocating } from "../allocate";
import {
  checkFinite,
  checkInteger,
  checkList,
  checkObject,
  checkOptions,
  checkSize,
  invalid,
  overLimit,
} from "../check";
import { edgesOfRings } from "../geometry/edges";
import { checkVertexCount, withoutStraightPoints } from "../geometry/points";
import { type Solid, sweepOutline } from "../geometry/sweep";
import type { Shape } from "../shapes/shape";
import { shapeOfSolid } from "./outlines";
import { Pixel, tracePixels } from "./pixel-rings";
import { simplifyRings } from "./simplify";

/** An `ImageData`, or anything like it. */
export interface TraceableImage {
  /** Row by row from the top left: four values for each pixel, of which the last counts, or else one. */
  readonly data: ArrayLike<number>;
  readonly width: number;
  readonly height: number;
}

/** Options of `traceImage`. */
export interface TraceOptions {
  /** A pixel is solid from this value up. Default 128. */
  threshold?: number | undefined;
  /** How far the outline may stray from that of the pixels, in pixels. Default 1. */
  tolerance?: number | undefined;
}

const MOST_PIXELS = 67_108_864;
/** In pixels. A shortcut is checked against all corners that are this near, so more would take quadratic time. */
const MOST_TOLERANCE = 16;
const WHOLE = "traceImage: with all its islands and holes";

/**
 * The solid pixels of an image as one part, with all its islands and holes, in pixels from the top left. Null if none.
 */
export function traceImage(image: TraceableImage, options?: TraceOptions): Shape | null {
  const { threshold = 128, tolerance = 1 } = checkOptions(options, "traceImage: options");
  checkFinite(threshold, "traceImage: threshold");
  checkSize(tolerance, "traceImage: tolerance");
  const { data, width, height } = checkObject(image, "traceImage: image");
  const exact = tracePixels(solidPixels({ data, width, height }, threshold), width + 2);
  if (exact.length === 0) return null;
  // Each ring keeps at least three corners.
  checkVertexCount(3 * exact.length, WHOLE);
  const edges = edgesOfRings(simplifyRings(exact, Math.min(tolerance, MOST_TOLERANCE)).map(withoutStraightPoints));
  checkVertexCount(edges.length / 4, WHOLE);
  return shapeOfSolid(sweepOutline(edges) as Solid, "traceImage");
}

/** A byte for each pixel, within an empty border. */
function solidPixels({ data, width, height }: TraceableImage, threshold: number): Uint8Array {
  checkList(data, "traceImage: image.data");
  const count = checkInteger(width, 0, "traceImage: image.width") * checkInteger(height, 0, "traceImage: image.height");
  if (Math.max(count, width, height) > MOST_PIXELS)
    throw overLimit("traceImage: width × height", "2^26", Math.max(count, width, height));
  if (data.length !== count && data.length !== 4 * count)
    throw invalid(
      "traceImage: image.data.length",
      `${count} or ${4 * count}, for ${width} × ${height} pixels`,
      data.length,
    );
  const step = data.length === count ? 1 : 4;
  const pixels = allocating(() => new Uint8Array((width + 2) * (height + 2)));
  for (let y = 0, at = step - 1; y < height; y++) {
    for (let pixel = (y + 1) * (width + 2) + 1, end = pixel + width; pixel < end; pixel++, at += step) {
      const value = data[at];
      if (!Number.isFinite(value)) checkFinite(value, `traceImage: image.data[${at}]`);
      if (value >= threshold) pixels[pixel] = Pixel.Solid;
    }
  }
  return pixels;
}
