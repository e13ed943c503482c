// Lowers the AssemblyScript in a file to plain TypeScript over typed arrays. A struct becomes its address:
//
//   axis.depth        f64s[(axis + 16) >> 3]
//   edges[i]          edges + i * 32
//   offsetof<Edge>()  32
//   alloc<Axis>()     alloc(24), since a generic function that needs the size of its T is passed it
//   null              0
//   PARALLEL          (1e-9), since a bundle makes a variable of a constant, which the engine loads at every use
//
// In src/, `heap.view(axis).depth` becomes `heap.f64[(axis + 16) >> 3]`. Any other use of a struct is a build error.

import MagicString from "magic-string";
import ts from "typescript";
import { ARRAYS, arrayOf, type Cell, isStruct, layoutOf, refuse, structOf } from "./layouts";

/** The name under which a lowered file imports core/runtime.ts. */
const RUNTIME = "runtime";
const SIZE_PARAMETER = "structSize";

export interface Settings {
  readonly runtimePath: string;
  /** Keeps assertions, and checks the bounds of every array access. */
  readonly isDebug: boolean;
}

function some(node: ts.Node, test: (node: ts.Node) => boolean): boolean {
  return test(node) || (ts.forEachChild(node, (child) => some(child, test)) ?? false);
}

function isKernelFile({ fileName }: ts.SourceFile): boolean {
  return fileName.includes("/assembly/");
}

function calls(node: ts.Node, name: string): boolean {
  return ts.isCallExpression(node) && node.expression.getText() === name;
}

/** The operator of the expression whose left side this is, if any. */
function operatorAfter({ parent, pos }: ts.Node): ts.SyntaxKind | undefined {
  return ts.isBinaryExpression(parent) && parent.left.pos === pos ? parent.operatorToken.kind : undefined;
}

/** Of `heap.view(struct)`, the heap and the struct. */
function viewOf(node: ts.Expression): { heap: string; struct: ts.Expression } | undefined {
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return undefined;
  const { expression, name } = node.expression;
  return name.text === "view" ? { heap: expression.getText(), struct: node.arguments[0] } : undefined;
}

export function lower(file: ts.SourceFile, checker: ts.TypeChecker, { runtimePath, isDebug }: Settings): MagicString {
  const text = new MagicString(file.text);
  const isKernel = isKernelFile(file);
  const typeOf = (node: ts.Node): ts.Type => checker.getTypeAtLocation(node);
  const replace = (node: ts.Node, by: string): void => void text.overwrite(node.getStart(), node.end, by);
  /** The typed arrays that the function in hand uses. */
  let views = new Set<string>();

  /** The struct type whose size an expression needs, if any. */
  function sizedType(node: ts.Node): ts.Type | undefined {
    if (ts.isElementAccessExpression(node) && arrayOf(typeOf(node.expression)) === "StructArray") return typeOf(node);
    if (!ts.isCallExpression(node)) return undefined;
    if (calls(node, "offsetof") && node.typeArguments) return typeOf(node.typeArguments[0]);
    const signature = checker.getResolvedSignature(node);
    return signature && needsSize(signature.declaration)
      ? checker.getTypeArgumentsForResolvedSignature(signature)?.[0]
      : undefined;
  }

  function needsSize(declaration: ts.Node | undefined): boolean {
    if (!declaration || !ts.isFunctionDeclaration(declaration) || !declaration.typeParameters || !declaration.body)
      return false;
    if (!isKernelFile(declaration.getSourceFile())) return false;
    return some(declaration.body, (node) => sizedType(node)?.isTypeParameter() ?? false);
  }

  function sizeOf(node: ts.Node, isStride = false): string {
    const type = sizedType(node);
    if (type?.isTypeParameter()) return SIZE_PARAMETER;
    const { size, alignment } = layoutOf((type && structOf(type)) ?? refuse(node, "only a struct has a size"), checker);
    if (isStride && size % alignment !== 0) refuse(node, `pad this array's struct to a multiple of ${alignment} bytes`);
    return `${size}`;
  }

  /** Keeps the parts of a node, with the given texts before, between and after them. */
  function splice(node: ts.Node, parts: ts.Node[], texts: string[]): void {
    for (const part of parts) visit(part);
    parts.forEach((part, i) => {
      if (i > 0) text.overwrite(parts[i - 1].end, part.getStart(), texts[i]);
    });
    text.remove(node.getStart(), parts[0].getStart());
    text
      .prependRight(parts[0].getStart(), texts[0])
      .overwrite(parts[parts.length - 1].end, node.end, texts[parts.length]);
  }

  /** The texts round an index into a typed array. A bool is read as true or false. */
  function cellAccess(node: ts.Node, cell: Cell, owner?: string): [string, string] {
    if (!owner) views.add(cell.view);
    const array = owner ? `${owner}.${cell.view}` : `${cell.view}s`;
    return cell.isBool && operatorAfter(node) !== ts.SyntaxKind.EqualsToken
      ? [`(${array}[`, "] !== 0)"]
      : [`${array}[`, "]"];
  }

  function lowerField(node: ts.PropertyAccessExpression, struct: ts.ClassDeclaration): void {
    const field = layoutOf(struct, checker).fields.get(node.name.text) ?? refuse(node, "a struct has only fields");
    const view = viewOf(node.expression);
    if (!isKernel && !view) refuse(node, "say whose memory holds the struct: heap.view(struct).field");
    const [open, close] = cellAccess(node, field, view?.heap);
    const address = field.offset === 0 ? ")" : ` + ${field.offset})`;
    splice(node, [view?.struct ?? node.expression], [`${open}(`, `${address} >> ${field.shift}${close}`]);
  }

  function lowerElement(node: ts.ElementAccessExpression, array: string): void {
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
  function lowerBuiltIn(node: ts.CallExpression): boolean {
    const wrap = (before: string, after: string): void => splice(node, [node.arguments[0]], [before, after]);
    if (calls(node, "changetype") && !file.fileName.includes("/core/")) refuse(node, "only core/ handles addresses");
    if (calls(node, "offsetof")) replace(node, sizeOf(node));
    else if (calls(node, "changetype") || calls(node, "f64")) wrap("(", ")");
    else if (calls(node, "f32")) wrap("Math.fround(", ")");
    else if (!calls(node, "i32")) return false;
    else if (typeOf(node.arguments[0]).flags & ts.TypeFlags.BooleanLike) wrap("(+(", "))");
    else wrap("((", ") | 0)");
    return true;
  }

  function addLast(list: ts.NodeArray<ts.Node>, item: string): void {
    text.appendLeft(list.end, list.length > 0 && !list.hasTrailingComma ? `, ${item}` : item);
  }

  /** A local lets the engine check a typed array once, where it would check a module's variable at every use. */
  function lowerFunction(node: ts.FunctionDeclaration, body: ts.Block): void {
    views = new Set();
    for (const parameter of node.parameters) visit(parameter);
    visit(body);
    if (needsSize(node)) addLast(node.parameters, SIZE_PARAMETER);
    const locals = [...views].map((view) => `${view}s = ${RUNTIME}.${view}Memory`);
    if (locals.length > 0) text.appendLeft(body.getStart() + 1, ` const ${locals.join(", ")};`);
  }

  /** A spread namespace object would keep every kernel in the bundle of a program that uses none. */
  function spellOut(node: ts.SpreadAssignment): void {
    const names = checker.getPropertiesOfType(typeOf(node.expression)).map(({ name }) => name);
    replace(node, names.map((name) => `${name}: ${node.expression.getText()}.${name}`).join(", "));
  }

  function isDebugOnly(node: ts.Node): boolean {
    if (ts.isExpressionStatement(node)) return calls(node.expression, "assert");
    return ts.isIfStatement(node) && node.expression.getText() === "DEBUG" && !node.elseStatement;
  }

  /** A struct's class stays as an empty one, which bundlers drop. */
  function lowerStruct(struct: ts.ClassDeclaration): void {
    layoutOf(struct, checker);
    for (const decorator of ts.getDecorators(struct) ?? []) replace(decorator, "");
  }

  function lowerCall(node: ts.CallExpression): void {
    if (lowerBuiltIn(node)) return;
    ts.forEachChild(node, visit);
    if (calls(node, "assert")) text.prependRight(node.getStart(), `${RUNTIME}.`);
    if (sizedType(node)) addLast(node.arguments, sizeOf(node));
  }

  /** The number that a kernel's constant is declared as, where an expression names it. */
  function literalOf(node: ts.Node): string | undefined {
    if (!isKernel || !ts.isIdentifier(node) || !ts.findAncestor(node, ts.isFunctionDeclaration)) return undefined;
    const symbol = checker.getSymbolAtLocation(node);
    const declared = (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)
      ?.valueDeclaration;
    if (!declared || !ts.isVariableDeclaration(declared) || ts.findAncestor(declared, ts.isFunctionLike))
      return undefined;
    const { initializer, parent } = declared;
    return parent.flags & ts.NodeFlags.Const && initializer && ts.isNumericLiteral(initializer)
      ? initializer.text
      : undefined;
  }

  function treatsStructAsObject(node: ts.Node): boolean {
    if (ts.isObjectLiteralExpression(node))
      return structOf(checker.getContextualType(node) ?? typeOf(node)) !== undefined;
    const isOpened = ts.isElementAccessExpression(node) || ts.isSpreadAssignment(node);
    if (isOpened) return structOf(typeOf(node.expression)) !== undefined;
    return (ts.isObjectBindingPattern(node) || ts.isNewExpression(node)) && structOf(typeOf(node)) !== undefined;
  }

  function visit(node: ts.Node): void {
    if (ts.isTypeNode(node)) return;
    if (treatsStructAsObject(node))
      refuse(node, "a struct is an address, and can't be made or taken apart like an object");
    const owner = ts.isPropertyAccessExpression(node)
      ? checker.getSymbolAtLocation(node.name)?.valueDeclaration?.parent
      : undefined;
    const array = ts.isElementAccessExpression(node) && arrayOf(typeOf(node.expression));
    const literal = literalOf(node);

    if (isDebugOnly(node) && !isDebug) replace(node, ";");
    else if (literal) replace(node, `(${literal})`);
    else if (ts.isPropertyAccessExpression(node) && isStruct(owner)) lowerField(node, owner);
    else if (ts.isElementAccessExpression(node) && array) lowerElement(node, array);
    else if (ts.isCallExpression(node)) lowerCall(node);
    else if (isKernel && node.kind === ts.SyntaxKind.NullKeyword) replace(node, "0");
    else if (isKernel && ts.isSpreadAssignment(node)) spellOut(node);
    else if (isKernel && ts.isFunctionDeclaration(node) && node.body) lowerFunction(node, node.body);
    else if (isStruct(node)) lowerStruct(node);
    else ts.forEachChild(node, visit);
  }

  visit(file);
  return isKernel ? text.append(`\nimport * as ${RUNTIME} from ${JSON.stringify(runtimePath)};\n`) : text;
}
