// Builds the index of a shape of many pieces.

import { Convex, Edge, Entry, Mesh, Tree } from "../layout";
import { F32_MARGIN, FAR } from "../math/precision";
import { greater, lesser } from "../math/scalar";
import { f64At, i32At, setF32, setF64 } from "../platform/memory";
import { buildTree } from "../tree/build";
import { edgesEnd, firstEdge } from "./convex";

/**
 * Builds a tree about (x, y) over `count` entries whose items are set: offsets from `mesh` to convex
 * records, or with `ofEdges` to an outline's edges.
 */
export function buildPieceTree(tree: i32, mesh: i32, entries: i32, count: i32, ofEdges: bool, x: f64, y: f64): void {
  setF64(tree + Tree.OriginX, x);
  setF64(tree + Tree.OriginY, y);
  for (let entry = entries; entry < entries + count * Entry.Size; entry += Entry.Size) {
    const item = mesh + i32At(entry + Entry.Item);
    for (let axis = 0; axis < 2; axis++) {
      const origin = axis === 0 ? x : y;
      if (ofEdges) storeSpan(entry + axis * 4, item + axis * 8, item + Mesh.EdgeSize, 16, origin, 0);
      else
        storeSpan(
          entry + axis * 4,
          firstEdge(item) + axis * 8,
          edgesEnd(item),
          Edge.Size,
          origin,
          f64At(item + Convex.Radius),
        );
    }
  }
  buildTree(tree, entries, count);
}

function storeSpan(side: i32, first: i32, end: i32, stride: i32, origin: f64, radius: f64): void {
  let low = FAR;
  let high = -FAR;
  for (let at = first; at < end; at += stride) {
    low = lesser(low, f64At(at) - origin - radius);
    high = greater(high, f64At(at) - origin + radius);
  }
  setF32(side, low - Math.abs(low) * F32_MARGIN);
  setF32(side + 8, high + Math.abs(high) * F32_MARGIN);
}
