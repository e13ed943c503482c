// Holds docs/api.md to the declarations that the package ships.

import { readdirSync, readFileSync } from "node:fs";
import * as graze from "graze2d";
import ts from "typescript";
import { expect, test } from "vitest";

const entries = ["index", "draw", "tiled", "ldtk"].map((name) => `dist/${name}.d.ts`);
const program = ts.createProgram(entries, { strict: true, module: ts.ModuleKind.Node16, types: [] });
const checker = program.getTypeChecker();

/** Each call, by the name that the reference gives it. */
const calls = entries
  .flatMap((entry) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))))
  .flatMap((symbol) => {
    const type = checker.getTypeOfSymbol(symbol);
    const membersOf = (owner, prefix) =>
      owner.getProperties().map((member) => [`${prefix}.${member.name}`, checker.getTypeOfSymbol(member)]);
    if (symbol.name === "batch") return membersOf(type, "batch");
    if (symbol.name !== "World") return [[symbol.name, type]];
    return [...membersOf(type, "World"), ...membersOf(type.getConstructSignatures()[0].getReturnType(), "world")];
  })
  .flatMap(([name, type]) => type.getCallSignatures().map((signature) => ({ name, signature })));

const reference = readFileSync("docs/api.md", "utf8");

test("the reference gives every call with its parameters and its result, and no other", () => {
  const declared = calls.map(({ name, signature }) => {
    const parameters = signature.parameters.map(
      ({ name, valueDeclaration }) => name + (valueDeclaration.questionToken ? "?" : ""),
    );
    const result = checker.typeToString(signature.getReturnType()).replace(/<(ArrayBuffer|Overlap)>/, "");
    return `${name}(${parameters.join(", ")}): ${result}`;
  });
  const documented = [...reference.matchAll(/`([\w.]+\([^`]*\): [^`]+)`/g)].map(([, call]) =>
    call.replace(/ = \w+/g, "?"),
  );
  expect(declared.length).toBeGreaterThan(60);
  expect(documented.sort()).toEqual(declared.sort());
});

test("the reference names every option", () => {
  const options = calls
    .flatMap(({ signature }) => signature.parameters.filter(({ name }) => /^(options|filter|transform)$/.test(name)))
    .flatMap((parameter) => checker.getTypeOfSymbol(parameter).getNonNullableType().getProperties());
  expect(options.length).toBeGreaterThan(100);
  expect(options.map(({ name }) => name).filter((name) => !reference.includes(`\`${name}\``))).toEqual([]);
});

const DECLARATIONS = readdirSync("dist")
  .filter((name) => name.endsWith(".d.ts"))
  .map((name) => readFileSync(`dist/${name}`, "utf8"))
  .join("\n");

test("the declarations mention no internals", () => {
  const declarations = DECLARATIONS.replace(/\/\*\*[\s\S]*?\*\//g, "");
  expect(declarations).toContain("declare class World");
  expect(declarations).not.toMatch(/WebAssembly|\b(i32|f64|Heap|WorldState|Geometry)\b/);
});

test("the exports are the documented ones, each with a doc comment", () => {
  for (const name of [...Object.keys(graze), ...Object.getOwnPropertyNames(graze.World.prototype).slice(1)]) {
    expect(reference).toMatch(new RegExp(`[\`.]${name}\\b`));
  }
  expect(DECLARATIONS.match(/(?<!\*\/\n)^(declare (class|function|const(?! opaque))|interface|type) \w+/gm)).toBeNull();
});
