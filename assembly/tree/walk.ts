// Searches a tree one item at a time, so that callers are plain loops and searches can nest.

import { Tree, Walk } from "../layout";
import { F32_MARGIN } from "../math/precision";
import { lowestBit } from "../math/scalar";
import { f64At, i32At, setF32, setI32 } from "../platform/memory";
import { overlappingLanes } from "../platform/nodes";
import { childAt } from "./node";

function storeSpan(at: i32, low: f64, high: f64): void {
  setF32(at, low - Math.abs(low) * F32_MARGIN);
  setF32(at + 8, high + Math.abs(high) * F32_MARGIN);
}

/** Starts on the items whose boxes meet the given one. */
export function beginWalk(walk: i32, tree: i32, minX: f64, minY: f64, maxX: f64, maxY: f64): void {
  storeSpan(walk + Walk.Box, minX - f64At(tree + Tree.OriginX), maxX - f64At(tree + Tree.OriginX));
  storeSpan(walk + Walk.Box + 4, minY - f64At(tree + Tree.OriginY), maxY - f64At(tree + Tree.OriginY));
  setI32(walk + Walk.Tree, tree);
  setI32(walk + Walk.Stack, i32At(tree + Tree.Root));
  setI32(walk + Walk.Top, walk + Walk.Stack + 4);
}

/** The next item, or -1. */
export function nextItem(walk: i32): i32 {
  let top = i32At(walk + Walk.Top);
  while (top > walk + Walk.Stack) {
    top -= 4;
    const child = i32At(top);
    if (child < 0) {
      setI32(walk + Walk.Top, top);
      return ~child;
    }
    const node = i32At(walk + Walk.Tree) + child;
    for (let lanes = overlappingLanes(node, walk + Walk.Box); lanes !== 0; lanes &= lanes - 1) {
      setI32(top, childAt(node, lowestBit(lanes)));
      top += 4;
    }
  }
  setI32(walk + Walk.Top, top);
  return -1;
}
