// Places a tile's collision shapes as Tiled places its image: stretched, flipped and offset.

import { compound, type Shape } from "../index";
import type { Budget } from "../maps/limits";
import { type Affine, IDENTITY, inTurn, mapPoint, rotation, scaling, translation, withoutTranslation } from "./affine";
import { figureOf } from "./figures";
import { isometricProjection } from "./grid";
import type { MapModel, TileUse } from "./model";
import { GidFlag } from "./tile-data";

const SWAP_AXES: Affine = [0, 1, 1, 0, 0, 0];

/** From a tile's image to a box of this size that it is drawn in. Both have their origin at the top left. */
export function imageToBox({ gid, tileset, info }: TileUse, width: number, height: number, map: MapModel): Affine {
  const stretch = [width / (info.width || width), height / (info.height || height)].map((scale) => scale || 1);
  const [scaleX, scaleY] = tileset.keepsAspect ? [Math.min(...stretch), Math.min(...stretch)] : stretch;
  const has = (flag: GidFlag): boolean => (gid & flag) !== 0;
  const flips = scaling(has(GidFlag.Horizontal) ? -1 : 1, has(GidFlag.Vertical) ? -1 : 1);

  let aboutCenter = flips;
  if (map.orientation === "hexagonal") {
    aboutCenter = inTurn(flips, rotation((has(GidFlag.Diagonal) ? 60 : 0) + (has(GidFlag.Turn120) ? 120 : 0)));
  } else if (has(GidFlag.Diagonal)) {
    // The box swaps its width and height, and keeps its bottom left corner.
    aboutCenter = inTurn(SWAP_AXES, flips, translation((height - width) / 2, (height - width) / 2));
  }
  return inTurn(
    translation(-info.width / 2, -info.height / 2),
    scaling(scaleX, scaleY),
    aboutCenter,
    translation(width / 2 + tileset.offset.x * scaleX, height / 2 + tileset.offset.y * scaleY),
  );
}

/** The collision shapes of a tile that has some. `toShape` maps from its image. */
export function collisionShapeOf({ tileset, info }: TileUse, toShape: Affine, budget: Budget): Shape {
  const grid = tileset.isometricGrid;
  const projection = grid
    ? inTurn(isometricProjection(grid.x, grid.y, 1), translation(0, info.height - grid.y))
    : IDENTITY;
  const shapes = info.shapes.map((object) => {
    const { x, y } = mapPoint(projection, object.x, object.y);
    return figureOf(
      object,
      inTurn(withoutTranslation(projection), rotation(object.rotation), translation(x, y), toShape),
      budget,
    );
  });
  return shapes.length === 1 ? shapes[0] : compound(shapes);
}
