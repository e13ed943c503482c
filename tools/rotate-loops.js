// Turns `for (a; b; c) body` into `a; if (b) do body while (c, b)`. V8 keeps arithmetic out of a loop only if the
// loop's body comes before all its exits. Otherwise it moves even a division that the source has before the loop into
// it.

import { ForStatement, Node } from "assemblyscript";

/**
 * Rotates the loops in a syntax tree, and returns its root.
 *
 * @param {any} node
 * @returns {any}
 */
export function rotateLoops(node) {
  if (Array.isArray(node)) return node.map(rotateLoops);
  if (!(node instanceof Node)) return node;
  for (const [name, child] of Object.entries(node)) Reflect.set(node, name, rotateLoops(child));
  if (!(node instanceof ForStatement)) return node;
  const { initializer, condition, incrementor, body, range } = node;
  // The compiler would no longer see that the body has no null.
  if (condition === null || incrementor === null || condition.range.toString().includes("null")) return node;
  const loop = Node.createDoStatement(body, Node.createCommaExpression([incrementor, condition], range), range);
  const guarded = Node.createIfStatement(condition, loop, null, range);
  return Node.createBlockStatement(initializer === null ? [guarded] : [initializer, guarded], range);
}
