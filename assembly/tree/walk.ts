// Searches a tree one item at a time, so that callers are plain loops and searches can nest.

import { Beam, Spread, Tree, TreeNode, Walk } from "../layout";
import { F32_MARGIN, FAR } from "../math/precision";
import { clamp, greater, lengthOf, lesser, lowestBit } from "../math/scalar";
import { f32At, f64At, i32At, setF32, setF64, setI32 } from "../platform/memory";
import { crossedLanes, overlappingLanes } from "../platform/nodes";
import { searchLimit } from "./beam";
import { childAt, childCount } from "./node";

function storeSpan(at: i32, low: f64, high: f64): void {
  setF32(at, low - Math.abs(low) * F32_MARGIN);
  setF32(at + 8, high + Math.abs(high) * F32_MARGIN);
}

/** Starts on the items whose boxes a beam meets. The beam is in the tree's units, each `scale` of the world's. */
export function beginWalk(walk: i32, tree: i32, beam: i32, scale: f64): void {
  const x = f64At(tree + Tree.OriginX);
  const y = f64At(tree + Tree.OriginY);
  storeSpan(walk + Walk.Box, f64At(beam + Beam.MinX) - x, f64At(beam + Beam.MaxX) - x);
  storeSpan(walk + Walk.Box + 4, f64At(beam + Beam.MinY) - y, f64At(beam + Beam.MaxY) - y);
  const spread = i32At(beam + Beam.Spread);
  if (spread === Spread.Along) {
    setF32(walk + Walk.PerX, clamp(1 / f64At(beam + Beam.DirX), -FAR, FAR));
    setF32(walk + Walk.PerY, clamp(1 / f64At(beam + Beam.DirY), -FAR, FAR));
  }
  setF64(walk + Walk.Scale, scale);
  setI32(walk + Walk.Spread, spread);
  setI32(walk + Walk.Tree, tree);
  setI32(walk + Walk.Stack, i32At(tree + Tree.Root));
  setF32(walk + Walk.Stack + 4, 0);
  setI32(walk + Walk.Top, walk + Walk.Stack + 8);
}

/** The next item, or -1. */
export function nextItem(walk: i32): i32 {
  if (searchLimit() < 0) return -1;
  const spread = i32At(walk + Walk.Spread);
  const limit = spread === Spread.None ? 0 : lesser(searchLimit() / f64At(walk + Walk.Scale), FAR);
  let top = i32At(walk + Walk.Top);
  while (top > walk + Walk.Stack) {
    top -= 8;
    if (spread !== Spread.None && f32At(top + 4) > limit) continue;
    const child = i32At(top);
    if (child < 0) {
      setI32(walk + Walk.Top, top);
      return ~child;
    }
    const node = i32At(walk + Walk.Tree) + child;
    if (spread === Spread.None) {
      for (let lanes = overlappingLanes(node, walk + Walk.Box); lanes !== 0; lanes &= lanes - 1) {
        setI32(top, childAt(node, lowestBit(lanes)));
        top += 8;
      }
    } else {
      top = pushNearestLast(
        walk,
        node,
        top,
        spread === Spread.Along ? crossedLanes(node, walk, limit) : measureLanes(node, walk),
      );
    }
  }
  setI32(walk + Walk.Top, top);
  return -1;
}

/** Distances are never negative, so their bits order as integers. */
function pushNearestLast(walk: i32, node: i32, bottom: i32, allLanes: i32): i32 {
  let top = bottom;
  for (let lanes = allLanes; lanes !== 0; lanes &= lanes - 1) {
    const lane = lowestBit(lanes);
    const distance = i32At(walk + Walk.Distances + lane * 4);
    let place = top;
    for (; place > bottom && i32At(place - 4) < distance; place -= 8) {
      setI32(place, i32At(place - 8));
      setI32(place + 4, i32At(place - 4));
    }
    setI32(place, childAt(node, lane));
    setI32(place + 4, distance);
    top += 8;
  }
  return top;
}

function measureLanes(node: i32, walk: i32): i32 {
  for (let lane = 0; lane < childCount(node); lane++) {
    const at = node + lane * 4;
    const gapX = greater(
      f32At(at + TreeNode.MinX) - f32At(walk + Walk.Box + 8),
      f32At(walk + Walk.Box) - f32At(at + TreeNode.MaxX),
    );
    const gapY = greater(
      f32At(at + TreeNode.MinY) - f32At(walk + Walk.Box + 12),
      f32At(walk + Walk.Box + 4) - f32At(at + TreeNode.MaxY),
    );
    setF32(walk + Walk.Distances + lane * 4, lengthOf(greater(gapX, 0), greater(gapY, 0)) * (1 - F32_MARGIN));
  }
  return (1 << childCount(node)) - 1;
}
