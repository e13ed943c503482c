// What a picture of a world holds, for any renderer. It reads the world through its public API, and shapes through
// their contours.

import type { Body } from "../bodies/options";
import { checkCoordinate, checkObject, checkOptions, checkSize, invalid, overLimit } from "../check";
import type { Contacts } from "../contacts/contacts";
import { type Contour, contoursOf, extentOf, type TileGrid, tileGridOf } from "../shapes/contours";
import type { Pose } from "../types";
import type { World } from "../world/world";

/** A rectangle of the world, by its least corner. */
export interface View {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Options of `draw` and `toSVG`. */
export interface DrawOptions {
  /** The part of the world to show. By default, all of it. Give one for a large tile map. */
  view?: View | undefined;
  /**
   * The contacts to mark, each with its normal × depth. The default, `true`, finds them on a copy of the world;
   * pass those of your own `detect()` to spare that.
   */
  contacts?: Contacts | boolean | undefined;
  /** A CSS colour for a body. By default, walls are grey, sensors green and the rest blue. */
  color?: ((body: Body) => string | undefined) | undefined;
  /** Text to write at a body's position. */
  label?: ((body: Body) => string | undefined) | undefined;
  /** In world units. Marks and labels are sized from it. By default, about a pixel. */
  lineWidth?: number | undefined;
}

/** @internal Paths are x, y, ... in the world. */
export interface Figure {
  readonly color: string;
  readonly areas: number[][];
  readonly lines: number[][];
}

/** @internal */
export interface Picture {
  readonly figures: Figure[];
  readonly labels: { x: number; y: number; text: string; color: string }[];
  /** x, y of a contact point, and x, y of the end of its normal × depth. */
  readonly marks: number[][];
}

/** @internal */
export const STYLE = { mark: "#e8590c", areaOpacity: 0.25, markRadius: 2.5, fontSize: 12 };
const ARC_STEP = Math.PI / 20;
const MOST_TILES = 2 ** 20;

/** The outline of a counter-clockwise core, inflated by a radius. */
function inflated(core: readonly number[], radius: number): number[] {
  if (radius === 0) return [...core];
  const normalAngle = (from: number): number => {
    const to = (from + 2) % core.length;
    return Math.atan2(core[from] - core[to], core[to + 1] - core[from + 1]);
  };
  const ring: number[] = [];
  for (let i = 0; i < core.length; i += 2) {
    const start = normalAngle((i + core.length - 2) % core.length);
    const sweep =
      core.length === 2 ? 2 * Math.PI : ((normalAngle(i) - start + 2.5 * Math.PI) % (2 * Math.PI)) - 0.5 * Math.PI;
    const steps = Math.max(Math.ceil(sweep / ARC_STEP), 1);
    for (let step = 0; step <= steps; step++) {
      const angle = start + (sweep * step) / steps;
      ring.push(core[i] + radius * Math.cos(angle), core[i + 1] + radius * Math.sin(angle));
    }
  }
  return ring;
}

function addShape(
  figure: Figure,
  contours: readonly Contour[],
  pose: Pose,
  shiftX: number = 0,
  shiftY: number = 0,
): void {
  const [cos, sin] = [Math.cos(pose.angle) * pose.scale, Math.sin(pose.angle) * pose.scale];
  const placed = (path: readonly number[]): number[] =>
    path.map((_, i) => {
      const [x, y] = [path[i & ~1] + shiftX, path[i | 1] + shiftY];
      return i % 2 === 0 ? pose.x + cos * x - sin * y : pose.y + sin * x + cos * y;
    });
  for (const { cores, edges, radius } of contours) {
    for (const core of cores) {
      const ring = placed(inflated(core, radius));
      figure.areas.push(ring);
      if (!edges) figure.lines.push([...ring, ring[0], ring[1]]);
    }
    for (let i = 0; edges && i < edges.length; i += 4) figure.lines.push(placed(edges.slice(i, i + 4)));
  }
}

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

function addTiles(figure: Figure, world: World, body: Body, map: TileGrid, view: View | undefined): void {
  const [firstColumn, firstRow, columnsEnd, rowsEnd] = cellsInView(map, body, view);
  const cells = Math.max(columnsEnd - firstColumn, 0) * Math.max(rowsEnd - firstRow, 0);
  if (cells > MOST_TILES) throw overLimit("draw: the number of tiles in options.view", "2^20", cells, body.id);
  for (let row = firstRow; row < rowsEnd; row++) {
    for (let column = firstColumn; column < columnsEnd; column++) {
      const contours = map.contoursOf(world.getTile(body.id, column, row));
      if (contours.length > 0) addShape(figure, contours, body, column * map.tileWidth, row * map.tileHeight);
    }
  }
}

/** `detect()` on the world itself would change its events and its next ids. */
function marksOf(world: World, given: Contacts | boolean): number[][] {
  if (given === false) return [];
  const contacts =
    given === true ? (world.constructor as typeof World).load(world.save(), { backend: "ts" }).detect() : given;
  return Array.from(contacts.depth).flatMap((depth, i) =>
    contacts.points(i).map(({ x, y }) => [x, y, x + contacts.normalX[i] * depth, y + contacts.normalY[i] * depth]),
  );
}

/** @internal */
export function pictureOf(world: World, options: DrawOptions | undefined): Picture {
  if (typeof world?.ids !== "function") throw invalid("draw: world", "a World", world);
  const { view, contacts = true, color, label, lineWidth = 1 } = checkOptions(options, "draw: options");
  checkSize(lineWidth, "draw: lineWidth");
  for (const [name, value] of Object.entries({ color, label })) {
    if (value !== undefined && typeof value !== "function")
      throw invalid(`draw: ${name}`, "a function of a body", value);
  }
  if (typeof contacts !== "boolean" && typeof contacts?.points !== "function")
    throw invalid("draw: contacts", "the result of detect(), or a boolean", contacts);
  if (view !== undefined) {
    for (const side of ["x", "y"] as const)
      checkCoordinate(checkObject(view, "draw: view")[side], `draw: view.${side}`);
    for (const side of ["width", "height"] as const) checkSize(view[side], `draw: view.${side}`);
  }

  const picture: Picture = { figures: [], labels: [], marks: marksOf(world, contacts) };
  for (const body of world.ids().map((id) => world.get(id))) {
    const usual = body.sensor ? "#2f9e44" : body.static ? "#868e96" : "#1c7ed6";
    const figure: Figure = { color: String(color?.(body) ?? usual), areas: [], lines: [] };
    const grid = tileGridOf(body.shape);
    if (grid) addTiles(figure, world, body, grid, view);
    else if (!view || mayShow(body, 1.5 * extentOf(body.shape) * body.scale, view))
      addShape(figure, contoursOf(body.shape), body);
    if (figure.areas.length > 0) picture.figures.push(figure);
    const text = label?.(body);
    if (text !== undefined) picture.labels.push({ x: body.x, y: body.y, text: String(text), color: figure.color });
  }
  return picture;
}

function mayShow({ x, y }: Pose, reach: number, view: View): boolean {
  return (
    x + reach >= view.x && y + reach >= view.y && x - reach <= view.x + view.width && y - reach <= view.y + view.height
  );
}
