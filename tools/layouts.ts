// The byte layout of the kernels' structs, as asc has it: fields in order, each aligned to its own size.

import ts from "typescript";

/** How one value is stored: in which typed array, and the log of its size. */
export interface Cell {
  readonly view: string;
  readonly shift: number;
  readonly isBool?: boolean;
}

export interface Layout {
  size: number;
  alignment: number;
  readonly fields: Map<string, Cell & { readonly offset: number }>;
}

const CELLS: Record<string, Cell> = {
  f64: { view: "f64", shift: 3 },
  f32: { view: "f32", shift: 2 },
  i32: { view: "i32", shift: 2 },
  u16: { view: "u16", shift: 1 },
  bool: { view: "u8", shift: 0, isBool: true },
};

/** What the arrays of core/array-types.ts hold. A `StructArray` holds its structs in place, and has no cell. */
export const ARRAYS: Record<string, Cell | undefined> = {
  F64Array: CELLS.f64,
  F32Array: CELLS.f32,
  I32Array: CELLS.i32,
  U16Array: CELLS.u16,
  PointerArray: CELLS.i32,
  StructArray: undefined,
};

export function refuse(node: ts.Node, reason: string): never {
  const file = node.getSourceFile();
  throw new Error(`${file.fileName}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}: ${reason}`);
}

export function isStruct(node: ts.Node | undefined): node is ts.ClassDeclaration {
  const isUnmanaged = (decorator: ts.Decorator): boolean => decorator.expression.getText() === "unmanaged";
  return node !== undefined && ts.isClassDeclaration(node) && (ts.getDecorators(node) ?? []).some(isUnmanaged);
}

/** The `@unmanaged` class that declares a type, if any does. */
export function structOf(type: ts.Type): ts.ClassDeclaration | undefined {
  return type.getNonNullableType().getSymbol()?.declarations?.find(isStruct);
}

/** The name of a type in `ARRAYS`, if it is one. */
export function arrayOf(type: ts.Type): string | undefined {
  const name = type.getNonNullableType().getSymbol()?.name;
  return name !== undefined && Object.hasOwn(ARRAYS, name) ? name : undefined;
}

function cellOf(field: ts.ClassElement, checker: ts.TypeChecker): Cell {
  if (!ts.isPropertyDeclaration(field) || !field.type || field.initializer || field.exclamationToken || field.modifiers)
    refuse(field, "a struct has only plain fields, each written as `name: type`");
  const type = checker.getTypeAtLocation(field.type);
  if (structOf(type) || arrayOf(type) || type.flags & ts.TypeFlags.EnumLike) return CELLS.i32;
  return CELLS[field.type.getText()] ?? refuse(field, `a field can't have the type ${field.type.getText()}`);
}

/** A struct's size and alignment, and the offset and cell of each field. A base struct's fields come first. */
export function layoutOf(struct: ts.ClassDeclaration, checker: ts.TypeChecker): Layout {
  const [base] = struct.heritageClauses?.[0].types ?? [];
  const layout: Layout = base
    ? layoutOf(structOf(checker.getTypeAtLocation(base)) ?? refuse(base, "a struct extends only a struct"), checker)
    : { size: 0, alignment: 1, fields: new Map() };
  for (const field of struct.members) {
    const cell = cellOf(field, checker);
    const bytes = 1 << cell.shift;
    const offset = Math.ceil(layout.size / bytes) * bytes;
    layout.fields.set(field.name?.getText() ?? "", { ...cell, offset });
    layout.size = offset + bytes;
    layout.alignment = Math.max(layout.alignment, bytes);
  }
  return layout;
}
