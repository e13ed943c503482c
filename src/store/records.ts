// Writes shapes in the form that the kernels read.

import { Convex, Entry, Mesh, Region, ShapeKind, TileKind, Tiles } from "../../assembly/layout";
import { convexBytes } from "../../assembly/shape/convex";
import { treeBytes } from "../../assembly/tree/build";
import type { ConvexGeometry, StoredGeometry, TilesGeometry } from "../shapes/geometry";
import { boundsOf, type Patch, patchesOf } from "../shapes/pieces";
import type { Heap } from "./heap";

/** A shape's record, before it has a place. */
export interface Draft {
  readonly bytes: number;
  /** How much of `Region.Work` writing it takes. */
  readonly workBytes: number;
  /** Memory does not grow during this. */
  write(heap: Heap, address: number): void;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

function pieceBytes(piece: readonly number[], { edges }: Patch): number {
  return convexBytes(piece.length / (edges ? 4 : 2));
}

function patchBytes(patch: Patch): number {
  return sum(patch.pieces.map((piece) => pieceBytes(piece, patch)));
}

/** Enough for the points of the largest piece, or the entries of the largest tree. */
function workBytesOf(patches: readonly Patch[]): number {
  const needs = patches.map(
    ({ pieces, edges }) => pieces.length * Entry.Size + (edges?.length ?? 0) * (Entry.Size / 4) + pieces[0].length * 8,
  );
  return 64 + sum(needs);
}

function writePoints(heap: Heap, address: number, points: readonly number[], radius: number): void {
  heap.f64.set(points, heap.at(Region.Work) >> 3);
  heap.kernel.writeConvex(address, heap.at(Region.Work), points.length / 2, radius);
}

function writePiece(heap: Heap, address: number, piece: readonly number[], patch: Patch): void {
  if (!patch.edges) {
    writePoints(heap, address, piece, patch.radius);
    return;
  }
  heap.f64.set(piece, (address + Convex.Edges) >> 3);
  heap.setInt(address + Convex.Count, piece.length / 4);
  heap.setInt(address + Convex.Seams, cutsOf(piece));
  heap.kernel.finishConvex(address, patch.radius);
}

/** A piece of an outline ends with one cut, and has the other where the normal is opposite to that. */
function cutsOf(piece: readonly number[]): number {
  let cuts = 1 << (piece.length / 4 - 1);
  for (let i = 0; i < piece.length; i += 4) {
    if (piece[i + 2] === -piece[piece.length - 2] && piece[i + 3] === -piece[piece.length - 1]) cuts |= 1 << (i / 4);
  }
  return cuts;
}

/** A shape of pieces starts with the record of its bounds, so that whatever needs only those can treat it as convex. */
function writeBounds(
  heap: Heap,
  address: number,
  [minX, minY, maxX, maxY]: readonly number[],
  kind: ShapeKind,
  reach: number,
): void {
  heap.f64.set(
    [minX, minY, 0, -1, maxX, minY, 1, 0, maxX, maxY, 0, 1, minX, maxY, -1, 0],
    (address + Convex.Edges) >> 3,
  );
  heap.setInt(address + Convex.Count, 4);
  heap.kernel.finishConvex(address, 0);
  heap.setInt(address + Convex.Kind, kind);
  heap.setNumber(address + Convex.Reach, reach);
}

function draftConvex({ points, radius }: ConvexGeometry): Draft {
  return {
    bytes: convexBytes(points.length / 2),
    workBytes: points.length * 8,
    write: (heap, address) => writePoints(heap, address, points, radius),
  };
}

function draftMesh(geometry: StoredGeometry): Draft {
  const parts = (geometry.kind === "compound" ? geometry.children : [geometry]).map(patchesOf);
  const patches = parts.flat();
  const pieceCount = sum(patches.map(({ pieces }) => pieces.length));
  const outlineBytes = ({ edges }: Patch): number => (edges ? edges.length * 8 + treeBytes(edges.length / 4) : 0);
  const bounds = boundsOf(patches);
  return {
    bytes: Mesh.Size + sum(patches.map((patch) => patchBytes(patch) + outlineBytes(patch))) + treeBytes(pieceCount),
    workBytes: workBytesOf(patches),
    write(heap, mesh) {
      const index = (tree: number, items: readonly number[], ofEdges: boolean): void => {
        const entries = heap.at(Region.Work);
        for (let i = 0; i < items.length; i++) heap.setInt(entries + i * Entry.Size + Entry.Item, items[i]);
        heap.kernel.buildPieceTree(
          mesh + tree,
          mesh,
          entries,
          items.length,
          ofEdges,
          (bounds[0] + bounds[2]) / 2,
          (bounds[1] + bounds[3]) / 2,
        );
      };
      writeBounds(heap, mesh, bounds, ShapeKind.Mesh, geometry.reach);
      const offsets: number[] = [];
      let end: number = Mesh.Size;
      for (const [part, own] of parts.entries()) {
        for (const patch of own) {
          const start = end;
          const { edges } = patch;
          if (edges) {
            heap.f64.set(edges, (mesh + start) >> 3);
            index(
              start + edges.length * 8,
              Array.from({ length: edges.length / 4 }, (_, i) => start + i * Mesh.EdgeSize),
              true,
            );
            end += outlineBytes(patch);
          }
          for (const piece of patch.pieces) {
            writePiece(heap, mesh + end, piece, patch);
            heap.setInt(mesh + end + Convex.Part, part);
            heap.setInt(mesh + end + Convex.Surface, patch.isSurface ? start : 0);
            heap.setInt(mesh + end + Convex.Outline, edges ? start + edges.length * 8 : 0);
            offsets.push(end);
            end += pieceBytes(piece, patch);
          }
        }
      }
      heap.setInt(mesh + Mesh.PieceTree, end);
      index(end, offsets, false);
    },
  };
}

function draftTiles(map: TilesGeometry): Draft {
  const { columns, rows, tileWidth: width, tileHeight: height } = map;
  const fullCell: Patch = { radius: 0, pieces: [[0, 0, width, 0, width, height, 0, height]], isSurface: false };
  const listed = [...map.kinds].sort((a, b) => (a.value | 0) - (b.value | 0));
  const kinds = [
    { value: 0, oneWay: undefined, patches: [fullCell] },
    ...listed.map((kind) => ({ ...kind, patches: kind.geometry ? patchesOf(kind.geometry) : [] })),
  ];
  const patches = kinds.flatMap((kind) => kind.patches);
  const cells = Tiles.Size + kinds.length * TileKind.Size + sum(patches.map(patchBytes));
  return {
    bytes: cells + columns * rows * 4,
    workBytes: workBytesOf(patches),
    write(heap, address) {
      const { overhang } = map;
      writeBounds(
        heap,
        address,
        [-overhang, -overhang, columns * width + overhang, rows * height + overhang],
        ShapeKind.Tiles,
        map.reach,
      );
      heap.f64.set([width, height, overhang], (address + Tiles.Width) >> 3);
      heap.i32.set([columns, rows, listed.length, Tiles.Size + TileKind.Size, cells], (address + Tiles.Columns) >> 2);
      let end = Tiles.Size + kinds.length * TileKind.Size;
      kinds.forEach(({ value, oneWay, patches: own }, i) => {
        const kind = address + Tiles.Size + i * TileKind.Size;
        heap.setInt(kind + TileKind.Value, value);
        heap.setInt(kind + TileKind.First, end);
        for (const patch of own) {
          for (const piece of patch.pieces) {
            writePiece(heap, address + end, piece, patch);
            end += pieceBytes(piece, patch);
          }
        }
        heap.setInt(kind + TileKind.End, end);
        heap.f64.set([oneWay?.x ?? 0, oneWay?.y ?? 0], (kind + TileKind.OneWayX) >> 3);
      });
    },
  };
}

/** A tile map's cells are left for the caller to fill. */
export function draftRecord(geometry: StoredGeometry): Draft {
  if (geometry.kind === "convex") return draftConvex(geometry);
  return geometry.kind === "tiles" ? draftTiles(geometry) : draftMesh(geometry);
}
