// Lowers the AssemblyScript in a file to plain TypeScript over typed arrays. A struct becomes its address:
//
//   axis.depth        f64s[(axis + 16) >> 3]
//   edges[i]          edges + i * 32
//   offsetof<Edge>()  32
//   push<Axis>()      push(24), since a generic function that needs the size of its T is passed it
//   null              0
//
// In src/, `heap.view(axis).depth` becomes `heap.f64[(axis + 16) >> 3]`. Any other use of a struct is a build error.

import MagicString from "magic-string";
import ts from "typescript";
import { ARRAYS, arrayOf, isStruct, layoutOf, refuse, structOf } from "./layouts.js";

/** The name under which a lowered file imports core/runtime.ts. */
const RUNTIME = "runtime";
const SIZE_PARAMETER = "structSize";

const some = (node, test) => test(node) || ts.forEachChild(node, (child) => some(child, test));
const calls = (node, name) => ts.isCallExpression(node) && node.expression.getText() === name;
const isAssigned = (node) =>
  ts.isBinaryExpression(node.parent) &&
  node.parent.left === node &&
  node.parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;

/** Returns the edited text. `isDebug` keeps assertions, and checks the bounds of every array access. */
export function lower(file, checker, { runtimePath, isDebug }) {
  const text = new MagicString(file.text);
  const isKernel = file.fileName.includes("/assembly/");
  const typeOf = (node) => checker.getTypeAtLocation(node);
  const replace = (node, by) => text.overwrite(node.getStart(), node.end, by);
  /** The typed arrays that the function in hand uses. */
  let views = new Set();

  /** The struct type whose size an expression needs, if any. */
  function sizedType(node) {
    if (calls(node, "offsetof")) return typeOf(node.typeArguments[0]);
    if (ts.isElementAccessExpression(node) && arrayOf(typeOf(node.expression)) === "StructArray") return typeOf(node);
    const signature = ts.isCallExpression(node) && checker.getResolvedSignature(node);
    if (signature && needsSize(signature.declaration))
      return checker.getTypeArgumentsForResolvedSignature(signature)[0];
  }

  function needsSize(declaration) {
    if (!declaration?.typeParameters || !declaration.body) return false;
    return some(declaration.body, (node) => sizedType(node)?.isTypeParameter());
  }

  function sizeOf(node, isStride = false) {
    const type = sizedType(node);
    if (type.isTypeParameter()) return SIZE_PARAMETER;
    const { size, alignment } = layoutOf(structOf(type) ?? refuse(node, "only a struct has a size"), checker);
    if (isStride && size % alignment !== 0) refuse(node, `pad this array's struct to a multiple of ${alignment} bytes`);
    return size;
  }

  /** Keeps the parts of a node, with the given texts before, between and after them. */
  function splice(node, parts, texts) {
    for (const part of parts) visit(part);
    parts.forEach((part, i) => {
      if (i > 0) text.overwrite(parts[i - 1].end, part.getStart(), texts[i]);
    });
    text.remove(node.getStart(), parts[0].getStart()).prependRight(node.getStart(), "");
    text.prependRight(parts[0].getStart(), texts[0]).overwrite(parts.at(-1).end, node.end, texts.at(-1));
  }

  /** The texts round an index into a typed array. A bool is read as true or false. */
  function cellAccess(node, cell, owner) {
    if (!owner) views.add(cell.view);
    const array = owner ? `${owner}.${cell.view}` : `${cell.view}s`;
    return cell.isBool && !isAssigned(node) ? [`(${array}[`, "] !== 0)"] : [`${array}[`, "]"];
  }

  function lowerField(node, struct) {
    const field = layoutOf(struct, checker).fields.get(node.name.text);
    const { expression } = node;
    const isView = ts.isCallExpression(expression) && expression.expression.name?.text === "view";
    if (!isKernel && !isView) refuse(node, "say whose memory holds the struct: heap.view(struct).field");
    const [open, close] = cellAccess(node, field, isView && expression.expression.expression.getText());
    const address = field.offset === 0 ? ")" : ` + ${field.offset})`;
    splice(node, [isView ? expression.arguments[0] : expression], [`${open}(`, `${address} >> ${field.shift}${close}`]);
  }

  function lowerElement(node, array) {
    if (!isKernel) refuse(node, "only the kernels index their arrays");
    const cell = ARRAYS[array];
    const parts = [node.expression, node.argumentExpression];
    const [open, close] = cell ? cellAccess(node, cell) : ["(", ")"];
    const stride = cell ? 1 << cell.shift : sizeOf(node, true);
    const toIndex = cell ? ` >> ${cell.shift}` : "";
    if (isDebug) splice(node, parts, [`${open}${RUNTIME}.checkedAddress(`, ", ", `, ${stride})${toIndex}${close}`]);
    else if (cell) splice(node, parts, [`${open}(`, `${toIndex}) + (`, `)${close}`]);
    else splice(node, parts, [open, " + (", `) * ${stride}${close}`]);
  }

  /** AssemblyScript's built-ins. False for any other call. */
  function lowerBuiltIn(node) {
    const wrap = (before, after) => splice(node, [node.arguments[0]], [before, after]);
    if (calls(node, "changetype") && !file.fileName.includes("/core/")) refuse(node, "only core/ handles addresses");
    if (calls(node, "offsetof")) replace(node, `${sizeOf(node)}`);
    else if (calls(node, "changetype") || calls(node, "f64")) wrap("(", ")");
    else if (calls(node, "f32")) wrap("Math.fround(", ")");
    else if (!calls(node, "i32")) return false;
    else if (typeOf(node.arguments[0]).flags & ts.TypeFlags.BooleanLike) wrap("(+(", "))");
    else wrap("((", ") | 0)");
    return true;
  }

  function addLast(list, item) {
    text.appendLeft(list.end, list.length > 0 && !list.hasTrailingComma ? `, ${item}` : `${item}`);
  }

  /** A local lets the engine check a typed array once, where it would check a module's variable at every use. */
  function lowerFunction(node) {
    views = new Set();
    visit(node.body);
    if (needsSize(node)) addLast(node.parameters, SIZE_PARAMETER);
    const locals = [...views].map((view) => `${view}s = ${RUNTIME}.${view}Memory`);
    if (locals.length > 0) text.appendLeft(node.body.getStart() + 1, ` const ${locals.join(", ")};`);
  }

  /** A spread namespace object would keep every kernel in the bundle of a program that uses none. */
  function spellOut(node) {
    const names = checker.getPropertiesOfType(typeOf(node.expression)).map(({ name }) => name);
    replace(node, names.map((name) => `${name}: ${node.expression.getText()}.${name}`).join(", "));
  }

  function isDebugOnly(node) {
    if (ts.isExpressionStatement(node)) return calls(node.expression, "assert");
    return ts.isIfStatement(node) && node.expression.getText() === "DEBUG" && !node.elseStatement;
  }

  function visit(node) {
    if (ts.isTypeNode(node)) return;
    if (isStruct(node)) {
      layoutOf(node, checker);
      return replace(ts.getDecorators(node)[0], "");
    }
    if (isDebugOnly(node) && !isDebug) return replace(node, ";");
    if (ts.isPropertyAccessExpression(node)) {
      const owner = checker.getSymbolAtLocation(node.name)?.valueDeclaration?.parent;
      if (isStruct(owner)) return lowerField(node, owner);
    }
    const array = ts.isElementAccessExpression(node) && arrayOf(typeOf(node.expression));
    if (array) return lowerElement(node, array);
    const isObjectUse =
      ts.isObjectBindingPattern(node) || ts.isNewExpression(node) || ts.isObjectLiteralExpression(node);
    if (isObjectUse && structOf(checker.getContextualType(node) ?? typeOf(node)))
      refuse(node, "a struct is an address, and can't be made or taken apart like an object");
    if (isKernel && node.kind === ts.SyntaxKind.NullKeyword) return replace(node, "0");
    if (isKernel && ts.isSpreadAssignment(node)) return spellOut(node);
    if (isKernel && ts.isFunctionDeclaration(node)) return lowerFunction(node);
    if (ts.isCallExpression(node) && lowerBuiltIn(node)) return;
    ts.forEachChild(node, (child) => void visit(child));
    if (calls(node, "assert")) text.prependRight(node.getStart(), `${RUNTIME}.`);
    if (ts.isCallExpression(node) && sizedType(node)) addLast(node.arguments, sizeOf(node));
  }

  visit(file);
  return isKernel ? text.append(`\nimport * as ${RUNTIME} from ${JSON.stringify(runtimePath)};\n`) : text;
}
