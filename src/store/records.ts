// Writes shapes in the form that the kernels read. assembly/shapes/mesh.ts and tile-map.ts describe the records.

import {
  type BvhEntry,
  bvhBytes,
  type Hull,
  hullBytes,
  type I32Array,
  type MeshPiece,
  meshHeadBytes,
  outlineBytes,
  Region,
  ShapeKind,
  type StructArray,
  TileClass,
  type TileKind,
  type TileMapHeader,
  tileBitBytes,
  tileBlockBytes,
  tileBlockCount,
} from "../../assembly/abi";
import type { ConvexGeometry, StoredGeometry, TilesGeometry } from "../shapes/geometry";
import { boundsOf, fullCellPatch, type Patch, patchesOf } from "../shapes/pieces";
import type { Heap } from "./heap";
import { addressOf, type Pointer } from "./slots";

/** A shape's record, before it has a place. */
export interface Draft {
  readonly bytes: number;
  /** How much of `Region.Work` writing it takes. */
  readonly workBytes: number;
  /** Writes it at an offset into `Region.Shapes`. Memory does not grow during this. */
  write(heap: Heap, offset: number): void;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

function hullBytesOf(piece: readonly number[], { edges }: Patch): number {
  return hullBytes(piece.length / (edges ? 4 : 2));
}

function patchHullBytes(patch: Patch): number {
  return sum(patch.pieces.map((piece) => hullBytesOf(piece, patch)));
}

/** Enough for the numbers of the largest piece, or for the items and the entries of the largest tree. */
function workBytesOf(patches: readonly Patch[]): number {
  const needs = patches.map(({ pieces, edges = [] }) => {
    const largest = pieces.reduce((most, piece) => Math.max(most, piece.length), 0);
    return 8 * (largest + edges.length) + (pieces.length + edges.length / 4) * (4 + offsetof<BvhEntry>());
  });
  return sum(needs);
}

/** Copies numbers to the start of `Region.Work`, as whatever structs they spell. */
function staged<T extends Pointer>(heap: Heap, numbers: readonly number[]): StructArray<T> {
  const array = heap.at<StructArray<T>>(Region.Work);
  heap.f64.set(numbers, addressOf(array) >> 3);
  return array;
}

function writeHull(
  heap: Heap,
  offset: number,
  piece: readonly number[],
  { edges, radius }: Pick<Patch, "edges" | "radius">,
): void {
  const hull = heap.at<Hull>(Region.Shapes, offset);
  if (edges) heap.kernel.makeHullOfEdges(hull, staged(heap, piece), piece.length / 4, radius, cutsOf(piece));
  else heap.kernel.makeHull(hull, staged(heap, piece), piece.length / 2, radius);
}

/** A piece of an outline ends with one cut, and has the other where the normal is opposite to that. */
function cutsOf(piece: readonly number[]): number {
  let cuts = 1 << (piece.length / 4 - 1);
  for (let i = 0; i < piece.length; i += 4) {
    if (piece[i + 2] === -piece[piece.length - 2] && piece[i + 3] === -piece[piece.length - 1]) cuts |= 1 << (i / 4);
  }
  return cuts;
}

function draftConvex({ points, radius }: ConvexGeometry): Draft {
  return {
    bytes: hullBytes(points.length / 2),
    workBytes: points.length * 8,
    write: (heap, offset) => writeHull(heap, offset, points, { radius }),
  };
}

function meshPatchBytes(patch: Patch): number {
  const outline = patch.edges ? outlineBytes(patch.edges.length / 4) : 0;
  return outline + patch.pieces.length * offsetof<MeshPiece>() + patchHullBytes(patch);
}

/** Writes a patch `start` bytes into the mesh at `mesh`, and adds its pieces' offsets to `offsets`. */
function writePatch(heap: Heap, mesh: number, start: number, patch: Patch, part: number, offsets: number[]): void {
  const { edges } = patch;
  let end = start;
  if (edges) {
    const entries = heap.at<StructArray<BvhEntry>>(Region.Work, edges.length * 8);
    heap.kernel.writeOutline(heap.at(Region.Shapes, mesh), start, staged(heap, edges), edges.length / 4, entries);
    end += outlineBytes(edges.length / 4);
  }
  for (const piece of patch.pieces) {
    const head = heap.at<MeshPiece>(Region.Shapes, mesh + end);
    heap.view(head).part = part;
    heap.view(head).surface = patch.isSurface ? start : 0;
    heap.view(head).outline = edges ? start : 0;
    writeHull(heap, mesh + end + offsetof<MeshPiece>(), piece, patch);
    offsets.push(end);
    end += offsetof<MeshPiece>() + hullBytesOf(piece, patch);
  }
}

function draftMesh(geometry: StoredGeometry): Draft {
  const parts = (geometry.kind === "compound" ? geometry.children : [geometry]).map(patchesOf);
  const patches = parts.flat();
  const pieceCount = sum(patches.map(({ pieces }) => pieces.length));
  return {
    bytes: meshHeadBytes() + sum(patches.map(meshPatchBytes)) + bvhBytes(pieceCount),
    workBytes: workBytesOf(patches),
    write(heap, mesh) {
      const record = heap.at<Hull>(Region.Shapes, mesh);
      const [minX, minY, maxX, maxY] = boundsOf(patches);
      heap.kernel.makeBoundsHull(record, ShapeKind.Mesh, minX, minY, maxX, maxY, geometry.reach);
      const offsets: number[] = [];
      let end = meshHeadBytes();
      for (const [part, own] of parts.entries()) {
        for (const patch of own) {
          writePatch(heap, mesh, end, patch, part, offsets);
          end += meshPatchBytes(patch);
        }
      }
      const items = heap.at<I32Array>(Region.Work);
      heap.i32s(items, pieceCount).set(offsets);
      heap.kernel.writePieceTree(record, end, items, pieceCount, heap.at(Region.Work, 4 * pieceCount));
    },
  };
}

/** The offset of the header of the tile map at `offset`. The map's own offsets count from there. */
function tileHeaderOffset(offset: number): number {
  return offset + hullBytes(4);
}

/** The cells of the tile map at `offset`. */
export function cellsAt(heap: Heap, offset: number, count: number): Uint32Array {
  const header = heap.at<TileMapHeader>(Region.Shapes, tileHeaderOffset(offset));
  return new Uint32Array(heap.u8.buffer, addressOf(header) + heap.view(header).cells, count);
}

function writeBounds(heap: Heap, kind: TileKind, [minX, minY, maxX, maxY]: number[]): void {
  heap.view(kind).minX = minX;
  heap.view(kind).minY = minY;
  heap.view(kind).maxX = maxX;
  heap.view(kind).maxY = maxY;
}

/** Whether a shape is exactly the box of its cell. */
function fillsCell(patches: readonly Patch[], width: number, height: number): boolean {
  if (patches.length !== 1 || patches[0].radius > 0 || patches[0].isSurface) return false;
  const [corners] = patches[0].pieces;
  return corners.length === 8 && corners.every((value, i) => value === 0 || value === (i & 1 ? height : width));
}

function draftTiles(map: TilesGeometry): Draft {
  const { columns, rows, tileWidth: width, tileHeight: height, overhang } = map;
  const listed = [...map.kinds].sort((a, b) => (a.value | 0) - (b.value | 0));
  const kinds = [
    { value: 0, oneWay: undefined, sensor: false, layer: undefined, patches: [fullCellPatch(width, height)] },
    ...listed.map((kind) => ({ ...kind, patches: kind.geometry ? patchesOf(kind.geometry) : [] })),
  ];
  const patches = kinds.flatMap((kind) => kind.patches);
  const hulls = offsetof<TileMapHeader>() + kinds.length * offsetof<TileKind>();
  const blockTree = hulls + sum(patches.map(patchHullBytes));
  const bits = blockTree + tileBlockBytes(columns, rows);
  const classNames = kinds.map(({ layer, sensor }) => `${layer} ${sensor}`);
  const classes = [...new Set(classNames)].slice(0, TileClass.Last + 1);
  const cells = bits + tileBitBytes(columns * rows, classes.length);
  return {
    bytes: tileHeaderOffset(0) + cells + columns * rows * 4,
    workBytes: Math.max(workBytesOf(patches), tileBlockCount(columns, rows) * offsetof<BvhEntry>()),
    write(heap, offset) {
      const [maxX, maxY] = [columns * width + overhang, rows * height + overhang];
      heap.kernel.makeBoundsHull(
        heap.at(Region.Shapes, offset),
        ShapeKind.TileMap,
        -overhang,
        -overhang,
        maxX,
        maxY,
        map.reach,
      );
      const base = tileHeaderOffset(offset);
      const header = heap.at<TileMapHeader>(Region.Shapes, base);
      heap.view(header).tileWidth = width;
      heap.view(header).tileHeight = height;
      heap.view(header).columns = columns;
      heap.view(header).rows = rows;
      heap.view(header).kindCount = kinds.length;
      heap.view(header).classCount = classes.length;
      heap.view(header).cells = cells;
      heap.view(header).bits = bits;
      heap.view(header).blockTree = blockTree;
      heap.view(header).tileLayers = listed.reduce((union, { layer = 0 }) => union | layer, 0);
      heap.view(header).hasSensorTiles = listed.some(({ sensor }) => sensor);
      heap.view(header).hasLayeredTiles = map.hasLayeredTiles;
      heap.view(header).isMixed = map.hasLayeredTiles || listed.some(({ sensor, oneWay }) => sensor || oneWay);
      heap.kernel.buildTileBlocks(heap.at(Region.Shapes, offset), heap.at(Region.Work));
      let end = hulls;
      const sensorSurfaces = new Map(kinds.map(({ layer }, i) => [layer, -2 - i]));
      kinds.forEach(({ value, oneWay, sensor, layer, patches: own }, i) => {
        const kind = heap.at<TileKind>(Region.Shapes, base + offsetof<TileMapHeader>() + i * offsetof<TileKind>());
        heap.view(kind).value = value;
        heap.view(kind).oneWayX = oneWay?.x ?? 0;
        heap.view(kind).oneWayY = oneWay?.y ?? 0;
        heap.view(kind).surface = sensor ? (sensorSurfaces.get(layer) as number) : -1;
        heap.view(kind).layer = layer ?? 0;
        heap.view(kind).hasLayer = layer !== undefined;
        heap.view(kind).isSensor = sensor;
        const tileClass = classes.includes(classNames[i]) ? classes.indexOf(classNames[i]) : TileClass.Last;
        heap.view(kind).tileClass = tileClass;
        heap.view(kind).kindOfClass = i < classes.length ? classNames.indexOf(classes[i]) : 0;
        heap.view(kind).isFull = !oneWay && tileClass !== TileClass.Last && fillsCell(own, width, height);
        writeBounds(heap, kind, boundsOf(own));
        heap.view(kind).firstHull = end;
        for (const patch of own) {
          for (const piece of patch.pieces) {
            writeHull(heap, base + end, piece, patch);
            end += hullBytesOf(piece, patch);
          }
        }
        heap.view(kind).hullsEnd = end;
      });
    },
  };
}

/** A tile map's cells are left for the caller to fill, and to fit its blocks to. */
export function draftRecord(geometry: StoredGeometry): Draft {
  if (geometry.kind === "convex") return draftConvex(geometry);
  return geometry.kind === "tiles" ? draftTiles(geometry) : draftMesh(geometry);
}
