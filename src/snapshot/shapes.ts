// Shapes in a snapshot. Each is written after the shapes that it is made of, and named by its place.

import { tilesGeometry } from "../bodies/tiles";
import { checkDirection, checkSize, isCoordinate } from "../check";
import { convexHull, isConvexHull } from "../geometry/hull";
import { MAX_TILES, MAX_VERTICES } from "../limits";
import { chainThrough, compound } from "../shapes/composite";
import {
  BoxGeometry,
  CircleGeometry,
  ConvexGeometry,
  checkReach,
  checkShape,
  type Geometry,
  OutlineGeometry,
  type TileKindGeometry,
} from "../shapes/geometry";
import type { Vector } from "../types";
import type { Reader, Writer } from "./bytes";

/** A shape's tag is its index here. Only ever append. */
const TAGS: readonly Geometry["kind"][] = ["circle", "box", "convex", "outline", "chain", "compound", "tiles"];
const NO_SHAPE = 2 ** 32 - 1;
const MOST_PIECE_EDGES = 32;
const SENSOR_TILE = 1;
const TILE_WITH_LAYER = 2;

/** Past this many shapes, a body's circle or box is written again sooner than looked up, which would take longer. */
const MOST_SHARED = 1024;

/** The shapes of a snapshot that is being written. */
export class ShapeList {
  private readonly shapes: Geometry[] = [];
  private readonly places: Map<Geometry, number> = new Map();

  placeOfBodyShape(geometry: Geometry): number {
    if (this.places.size < MOST_SHARED || (geometry.kind !== "circle" && geometry.kind !== "box"))
      return this.placeOf(geometry);
    return this.places.get(geometry) ?? this.shapes.push(geometry) - 1;
  }

  /** A new shape, and first its parts, get the next places. */
  private placeOf(geometry: Geometry): number {
    const known = this.places.get(geometry);
    if (known !== undefined) return known;
    if (geometry.kind === "compound") for (const child of geometry.children) this.placeOf(child);
    if (geometry.kind === "tiles") for (const kind of geometry.kinds) if (kind.geometry) this.placeOf(kind.geometry);
    this.places.set(geometry, this.shapes.length);
    return this.shapes.push(geometry) - 1;
  }

  write(out: Writer): void {
    const placeOf = (part: Geometry | undefined): number => (part ? this.placeOf(part) : NO_SHAPE);
    out.integer(this.shapes.length);
    for (const geometry of this.shapes) writeShape(out, geometry, placeOf);
  }
}

function writeOneWay(out: Writer, oneWay: Vector | undefined): void {
  out.number(oneWay?.x ?? 0);
  out.number(oneWay?.y ?? 0);
}

function readOneWay(input: Reader): Vector | undefined {
  const oneWay = { x: input.number(), y: input.number() };
  return oneWay.x === 0 && oneWay.y === 0 ? undefined : checkDirection(oneWay, "oneWay");
}

function writeShape(out: Writer, geometry: Geometry, placeOf: (part: Geometry | undefined) => number): void {
  out.integer(TAGS.indexOf(geometry.kind));
  switch (geometry.kind) {
    case "circle":
      out.number(geometry.radius);
      break;
    case "box":
      out.number(geometry.halfWidth);
      out.number(geometry.halfHeight);
      break;
    case "convex":
      out.numbers(geometry.points);
      out.number(geometry.radius);
      break;
    case "outline":
      out.integer(geometry.pieces.length);
      for (const piece of geometry.pieces) out.numbers(piece);
      out.numbers(geometry.edges);
      out.number(geometry.radius);
      break;
    case "chain":
      out.numbers(geometry.points);
      break;
    case "compound":
      out.integers(geometry.children.map(placeOf));
      break;
    case "tiles":
      out.integer(geometry.columns);
      out.integer(geometry.rows);
      out.number(geometry.tileWidth);
      out.number(geometry.tileHeight);
      out.integer(geometry.kinds.length);
      for (const { value, geometry: shape, oneWay, sensor, layer } of geometry.kinds) {
        out.integer(value);
        out.integer(placeOf(shape));
        writeOneWay(out, oneWay);
        out.integer((sensor ? SENSOR_TILE : 0) | (layer === undefined ? 0 : TILE_WITH_LAYER));
        if (layer !== undefined) out.integer(layer);
      }
  }
}

/** One or more records of `width` coordinates, and at most `most` of them. */
function readCoordinates(input: Reader, width: number, most: number): number[] {
  const values = input.numbers();
  input.expect(
    values.length > 0 && values.length % width === 0 && values.length <= width * most,
    "count of coordinates",
    values.length,
  );
  for (let i = 0; i < values.length; i++) input.expect(isCoordinate(values[i]), "list of coordinates", values);
  return values;
}

function readPiece(input: Reader): number[] {
  const piece = readCoordinates(input, 4, MOST_PIECE_EDGES);
  input.expect(piece.length >= 16, "piece", piece);
  for (let at = 2; at < piece.length; at += 4)
    input.expect(Math.abs(piece[at] * piece[at] + piece[at + 1] * piece[at + 1] - 1) < 1e-12, "piece", piece);
  return piece;
}

function readTiles(input: Reader, earlier: readonly Geometry[]): Geometry {
  const [columns, rows, width, height] = [
    input.integer(),
    input.integer(),
    checkSize(input.number(), "tileWidth"),
    checkSize(input.number(), "tileHeight"),
  ];
  input.expect(
    columns * rows > 0 && columns * rows <= MAX_TILES && width > 0 && height > 0,
    "map size",
    columns * rows,
  );
  const kinds = input.list(24, (): TileKindGeometry => {
    const [value, place] = [input.integer(), input.integer()];
    const geometry = place === NO_SHAPE ? undefined : checkShape(earlier[place], "a tile's shape");
    const oneWay = readOneWay(input);
    const flags = input.version > 1 ? input.integer(SENSOR_TILE | TILE_WITH_LAYER, "set of flags") : 0;
    const layer = flags & TILE_WITH_LAYER ? input.integer() | 0 : undefined;
    return { value, geometry, oneWay, sensor: (flags & SENSOR_TILE) !== 0, layer };
  });
  return tilesGeometry(columns, rows, width, height, kinds);
}

function readGeometry(input: Reader, earlier: readonly Geometry[]): Geometry {
  const size = (): number => checkSize(input.number(), "a shape's size");
  switch (TAGS[input.integer(TAGS.length - 1, "kind of shape")]) {
    case "circle":
      return new CircleGeometry(size());
    case "box":
      return new BoxGeometry(size(), size());
    case "convex": {
      const points = readCoordinates(input, 2, MAX_VERTICES);
      return new ConvexGeometry(isConvexHull(points) ? points : convexHull(points), size());
    }
    case "outline": {
      const pieces = input.list(4, () => readPiece(input));
      input.expect(pieces.length > 0, "count of pieces", 0);
      // Where rings touch, an edge is split in two.
      return new OutlineGeometry(pieces, readCoordinates(input, 4, 2 * MAX_VERTICES), size());
    }
    case "chain":
      return chainThrough(readCoordinates(input, 2, MAX_VERTICES + 1));
    case "compound":
      return checkShape(
        compound(Array.from(input.indices(earlier.length - 1, "shape"), (place) => earlier[place])),
        "compound",
      );
    case "tiles":
      return readTiles(input, earlier);
  }
}

/** They are not frozen, which takes longer than reading a circle. `get` does that for the few that get out. */
export function readShapes(input: Reader): Geometry[] {
  const shapes: Geometry[] = [];
  for (let left = input.count(8); left > 0; left--) {
    const geometry = readGeometry(input, shapes);
    checkReach(geometry, "a shape");
    shapes.push(geometry);
  }
  return shapes;
}
