// A wall is a convex piece of a body that stands still, as one flat record: an oriented box, inflated by a radius.

import { max, min } from "../core/arithmetic";
import { alloc, release } from "../core/stack";
import { offsetIn, partAt } from "../core/structs";
import { distanceToCore } from "../geometry/closest-point";
import { Edge, edgesOf, Hull, hasRightAngles, isPoint, ShapeKind } from "../geometry/hull";
import { longestEdgeOf, outlineNoise, pointNoise } from "../geometry/measure";
import { Aabb, Circle, dot, Vec2 } from "../geometry/primitives";
import { rotateX, rotateY, setTransform, Transform } from "../geometry/transform";
import { FAR } from "../math/math";
import { SEARCH_ROUNDINGS } from "../math/tolerances";
import { tileMapOf } from "../shapes/tile-map";
import { storedHull } from "../world/columns";
import { isOneWay, Piece } from "../world/piece";

export const enum WallKind {
  /** A circle, a segment, a capsule or a box, which its box fits exactly. */
  Box,
  /** Full tiles that are merged into one box. */
  Tiles,
  Polygon,
  // These two stand for a whole body in the grid. A list has their pieces instead.
  TileMap,
  Mesh,
}

/** Its (x, y) is the position of its piece or its map, and its rotation is that of the box. */
@unmanaged
export class Wall extends Transform {
  /** The box round its core, in that frame and in world units. */
  minX: f64;
  minY: f64;
  maxX: f64;
  maxY: f64;
  /** Its radius, with all that rounding could add. */
  rim: f64;
  radius: f64;
  /** As in `Piece`. Merged tiles have the part of their first. */
  body: i32;
  part: i32;
  key: i32;
  kind: WallKind;
  /**
   * Unless it is a box: the scale and the rotation of its hull or its map, and the offset of that in `Region.Shapes`.
   */
  scale: f64;
  hullCos: f64;
  hullSin: f64;
  shape: i32;
  /** In the grid: its level, its `layerBitsOf`, and the offset of the next wall of its body, or 0. */
  level: i32;
  layerBits: i32;
  next: i32;
  /** For a tile map that is in no cell: the offset of the next such, or 0. */
  nextMap: i32;
  isOneWay: bool;
  padding: u16;
}

export function describeWall(out: Wall, piece: Piece): void {
  const hull = piece.hull;
  const edges = edgesOf(hull);
  // The first axis is the normal of the longest edge, which keeps the box tight.
  const axis: Edge | null = isPoint(hull) || hull.hasBoxCore ? null : longestEdgeOf(hull);
  const nx: f64 = axis !== null ? axis.normalX : 1;
  const ny: f64 = axis !== null ? axis.normalY : 0;
  let minX = FAR;
  let minY = FAR;
  let maxX = -FAR;
  let maxY = -FAR;
  for (let i = 0; i < hull.count; i++) {
    minX = min(minX, dot(edges[i], nx, ny));
    maxX = max(maxX, dot(edges[i], nx, ny));
    minY = min(minY, dot(edges[i], -ny, nx));
    maxY = max(maxY, dot(edges[i], -ny, nx));
  }
  setTransform(out, piece.x, piece.y, rotateX(piece, nx, ny), rotateY(piece, nx, ny));
  setWallBox(out, minX * piece.scale, minY * piece.scale, maxX * piece.scale, maxY * piece.scale);
  out.rim =
    piece.radius + 2 * SEARCH_ROUNDINGS * (hull.kind === ShapeKind.TileMap ? noiseOfCells(piece) : outlineNoise(piece));
  out.radius = piece.radius;
  out.body = piece.body;
  out.part = piece.part;
  out.key = piece.key;
  out.kind = kindOfHull(hull);
  out.shape = offsetIn<Hull, Hull>(storedHull(0), hull);
  out.isOneWay = isOneWay(piece);
  out.scale = piece.scale;
  out.hullCos = piece.cos;
  out.hullSin = piece.sin;
}

/** It is the same for all maps that have the same cells. */
function noiseOfCells(whole: Piece): f64 {
  const map = tileMapOf(whole.hull);
  return pointNoise(
    whole.x,
    whole.y,
    whole.scale * max(f64(map.columns) * map.tileWidth, f64(map.rows) * map.tileHeight),
  );
}

export function boxOfWall(wall: Wall): Aabb {
  return partAt<Wall, Aabb>(wall, offsetof<Transform>());
}

export function setWallBox(out: Wall, minX: f64, minY: f64, maxX: f64, maxY: f64): void {
  out.minX = minX;
  out.minY = minY;
  out.maxX = maxX;
  out.maxY = maxY;
}

function kindOfHull(hull: Hull): WallKind {
  if (hull.kind !== ShapeKind.Convex) return hull.kind === ShapeKind.Mesh ? WallKind.Mesh : WallKind.TileMap;
  return isPoint(hull) || hasRightAngles(hull) ? WallKind.Box : WallKind.Polygon;
}

/** Whether a circle meets a polygon itself. */
export function meetsPolygon(wall: Wall, circle: Circle): bool {
  const normal = alloc<Vec2>();
  const x = wall.hullCos * (circle.x - wall.x) + wall.hullSin * (circle.y - wall.y);
  const y = wall.hullCos * (circle.y - wall.y) - wall.hullSin * (circle.x - wall.x);
  const distance = distanceToCore(normal, storedHull(wall.shape), wall.scale, x, y);
  release(normal);
  return distance <= circle.radius + wall.rim;
}

/** Orders walls as `comparePieces` does. */
export function isEarlierWall(a: Wall, b: Wall): bool {
  if (a.body !== b.body) return a.body < b.body;
  return a.part !== b.part ? a.part < b.part : a.key < b.key;
}

/** Layers in brief: the low half is for solids and the high half for sensors, and each bit stands for two layers. */
export function layerBitsOf(solidLayers: i32, sensorLayers: i32): i32 {
  return ((solidLayers | (solidLayers >>> 16)) & 0xffff) | ((sensorLayers | (sensorLayers >>> 16)) << 16);
}
