// The declarations, as the strictest project sees them.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const OPTIONS = [
  "g.WorldOptions",
  "g.BodyOptions",
  "g.PoseColumns",
  "g.Filter",
  "g.BatchOptions",
  "g.PolygonOptions",
  "g.RegionOptions",
  "g.Transform",
  "g.MoveOptions",
  "g.TurnOptions",
  "g.MoveAllOptions",
  "g.StepOptions",
  "g.SeparateOptions",
  "g.DetectSweptOptions",
  "g.PlatformOptions",
  "g.SweepOptions",
  "g.VisibilityOptions",
  "g.TraceOptions",
  "g.TileMap",
  "Exclude<g.TileShape, g.Shape>",
  "Parameters<typeof g.collide>[1]",
  "DrawOptions",
  "LinesOptions",
  "TiledOptions",
  "LdtkOptions",
  "LoadOptions",
  "ParseOptions",
  "Parameters<typeof g.World.load>[1]",
  'Parameters<g.World["configure"]>[1]',
  'Parameters<g.World["queryShape"]>[1]',
  'Parameters<g.World["sweep"]>[1]',
  'Parameters<g.World["movePlatform"]>[1]',
  "Parameters<typeof g.box>[2]",
  "Parameters<typeof g.hull>[1]",
  "Parameters<typeof g.ellipse>[2]",
  "Parameters<typeof g.chain>[1]",
];

const CONSUMER = `
import type * as g from "graze2d";
import type { DrawOptions, LinesOptions } from "graze2d/draw";
import type { LdtkOptions } from "graze2d/ldtk";
import type { LoadOptions, ParseOptions, TiledOptions } from "graze2d/tiled";
type OptionalKeys<T> = { [Key in keyof T]-?: {} extends Pick<T, Key> ? Key : never }[keyof T];
declare function unset<T>(): Omit<T, OptionalKeys<T>> & Record<OptionalKeys<T>, undefined>;
${OPTIONS.map((type, i) => `export const options${i}: ${type} = unset<NonNullable<${type}>>();`).join("\n")}
// @ts-expect-error This shows that the check can fail.
export const strict: { x?: number } = unset<{ x?: number }>();
`;

test("every option may be an explicit undefined, under exactOptionalPropertyTypes", () => {
  const folder = mkdtempSync(join(tmpdir(), "graze2d-types-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules/graze2d"));
  writeFileSync(join(folder, "use.mts"), CONSUMER);
  const flags = ["--strict", "--exactOptionalPropertyTypes", "--noEmit", "--module", "node16", "--lib", "es2022"];
  const tsc = resolve("node_modules/.bin/tsc");
  const { status, stdout } = spawnSync(tsc, [...flags, "use.mts"], { cwd: folder, encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
