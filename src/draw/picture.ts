// What a picture of a world holds, for any renderer. It reads the world through its scene and its public API, and
// shapes through their contours.

import { bisect } from "../bisect";
import type { Body } from "../bodies/options";
import { invalid, overLimit } from "../check";
import type { Contacts } from "../contacts/contacts";
import { SCENE_READER, type SceneReader, type View } from "../scene";
import { contoursOf, type TileGrid, tileGridOf } from "../shapes/contours";
import type { Pose } from "../types";
import type { World } from "../world/world";
import { addShape, type Figure } from "./figure";
import { checkDrawOptions, type DrawOptions } from "./options";

export interface Picture {
  readonly figures: Figure[];
  readonly labels: { x: number; y: number; text: string; color: string }[];
  /** x, y of a contact point, and x, y of the end of its normal × depth. */
  readonly marks: number[][];
}

/** Sizes are in line widths. */
export const STYLE = {
  static: "#868e96",
  dynamic: "#1c7ed6",
  sensor: "#2f9e44",
  mark: "#e8590c",
  areaOpacity: 0.25,
  dotRadius: 2.5,
  arrowLength: 8,
  fontSize: 12,
};
const MOST_TILES = 2 ** 20;

/** The first column and row in view, and those past the last. */
function cellsInView(map: TileGrid, { x, y, angle, scale }: Pose, view: View | undefined): number[] {
  if (!view) return [0, 0, map.columns, map.rows];
  const [cos, sin] = [Math.cos(angle) / scale, Math.sin(angle) / scale];
  const corners = [0, 1, 2, 3].map((i) => [view.x + (i & 1) * view.width - x, view.y + (i >> 1) * view.height - y]);
  const axes = [corners.map(([dx, dy]) => cos * dx + sin * dy), corners.map(([dx, dy]) => cos * dy - sin * dx)];
  const [sizes, counts] = [
    [map.tileWidth, map.tileHeight],
    [map.columns, map.rows],
  ];
  const firsts = axes.map((values, i) => Math.max(Math.floor((Math.min(...values) - map.overhang) / sizes[i]), 0));
  return [
    ...firsts,
    ...axes.map((values, i) => Math.min(Math.ceil((Math.max(...values) + map.overhang) / sizes[i]), counts[i])),
  ];
}

/** `figures` are those of the solid tiles and of the sensors. */
function addTiles(
  figures: Figure[],
  world: World,
  body: Body,
  map: TileGrid,
  view: View | undefined,
  call: string,
): void {
  const [firstColumn, firstRow, columnsEnd, rowsEnd] = cellsInView(map, body, view);
  const cells = Math.max(columnsEnd - firstColumn, 0) * Math.max(rowsEnd - firstRow, 0);
  if (cells > MOST_TILES) throw overLimit(`${call}: the number of tiles in options.view`, "2^20", cells, body.id);
  for (let row = firstRow; row < rowsEnd; row++) {
    for (let column = firstColumn; column < columnsEnd; column++) {
      const value = world.getTile(body.id, column, row);
      const contours = map.contoursOf(value);
      if (contours.length === 0) continue;
      const corner = { x: column * map.tileWidth, y: row * map.tileHeight };
      addShape(figures[map.isSensor(value) ? 1 : 0], contours, body, map.oneWayOf(value) ?? body.oneWay, corner);
    }
  }
}

/** The marks of the user's contacts among some bodies. They are sorted by `a`, so the others need no look. */
function marksAmong(contacts: Contacts, ids: readonly number[]): number[][] {
  const { count, a, b, normalX, normalY, depth } = contacts;
  const shown = new Set(ids);
  const marks: number[][] = [];
  for (const id of ids) {
    for (let i = bisect(a, (first) => first >= id); i < count && a[i] === id; i++) {
      if (!shown.has(b[i])) continue;
      for (const { x, y } of contacts.points(i))
        marks.push([x, y, x + normalX[i] * depth[i], y + normalY[i] * depth[i]]);
    }
  }
  return marks;
}

function emptyFigure(color: string): Figure {
  return { color: String(color), areas: [], lines: [], dots: [], arrows: [] };
}

export function pictureOf(world: World, options: DrawOptions | undefined, call: string): Picture {
  const readScene = (world as { [SCENE_READER]?: SceneReader } | undefined)?.[SCENE_READER];
  if (!readScene) throw invalid(`${call}: world`, "a World", world);
  const { view, contacts = true, color, label } = checkDrawOptions(options, call);
  const { ids, marks } = readScene(call, view, contacts === true);

  const picture: Picture = {
    figures: [],
    labels: [],
    marks: typeof contacts === "boolean" ? marks : marksAmong(contacts, ids),
  };
  for (const body of ids.map((id) => world.get(id))) {
    const chosen = color?.(body);
    const figure = emptyFigure(chosen ?? (body.sensor ? STYLE.sensor : body.static ? STYLE.static : STYLE.dynamic));
    const grid = tileGridOf(body.shape);
    const figures = grid ? [figure, emptyFigure(chosen ?? STYLE.sensor)] : [figure];
    if (grid) addTiles(figures, world, body, grid, view, call);
    else addShape(figure, contoursOf(body.shape), body, body.oneWay);
    picture.figures.push(...figures.filter(({ areas }) => areas.length > 0));
    const text = label?.(body);
    if (text !== undefined) picture.labels.push({ x: body.x, y: body.y, text: String(text), color: figure.color });
  }
  return picture;
}
