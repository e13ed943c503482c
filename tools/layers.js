// The rules on imports and folders that `npm run lint` has dependency-cruiser check. All come from this list.

import { readdirSync } from "node:fs";
import { basename, dirname } from "node:path";

/** Every folder of sources. A file imports only from its own, and from those before it. */
const LAYERS = [
  "assembly/core",
  "assembly/math",
  "assembly/parallel",
  "assembly/sort",
  "assembly/geometry",
  "assembly/convex",
  "assembly/spatial",
  "assembly/spatial/bvh",
  "assembly/spatial/hash",
  "assembly/shapes",
  "assembly/world",
  "assembly/snapshot",
  "assembly/search",
  "assembly/query",
  "assembly/neighbors",
  "assembly/visibility",
  "assembly/walls",
  "assembly/obstacle",
  "assembly/penetration",
  "assembly/narrow-phase",
  "assembly/overlap",
  "assembly/broad-phase",
  "assembly/detect",
  "assembly/continuous",
  "assembly/shape-cast",
  "assembly/mover",
  "assembly/pushing",
  "assembly/character",
  "assembly/moves",
  "assembly/crowd",
  "assembly/step",
  "assembly/platform",
  "assembly/calls",
  "assembly",
  "src",
  "src/backend",
  "src/threads",
  "src/geometry",
  "src/shapes",
  "src/editing",
  "src/store",
  "src/results",
  "src/bodies",
  "src/contacts",
  "src/pair",
  "src/batch",
  "src/query",
  "src/resolve",
  "src/snapshot",
  "src/checkpoint",
  "src/world",
  "src/draw",
  "src/compression",
  "src/maps",
  "src/tiled",
  "src/ldtk",
  "bench/scenes",
  "bench/measure",
  "bench/contenders",
  "bench/detection",
  "bench/games",
  "bench/games/players",
  "bench/games/play",
  "bench/against",
  "bench/rows",
  "bench/rows/geometry",
  "bench/rows/cliffs",
  "bench/report",
  "bench",
];

/** Tests lie in a folder with the name of the layer that they cover, or in one of these. */
const OTHER_TEST_FOLDERS = ["support", "docs", "examples", "package", "browser"];
/** A scalar twin does not count. */
const MOST_FILES = 20;

const TREES = ["assembly", "src", "bench", "test"];
const TEST_FOLDERS = [...LAYERS.map((layer) => basename(layer)), ...OTHER_TEST_FOLDERS].map((name) => `test/${name}`);

/** @param {string[]} folders The pattern of the files that lie directly in them. */
const filesIn = (folders) => `^(${folders.join("|")})/[^/]+$`;

/** The folder of each source file. */
const homes = TREES.flatMap((tree) =>
  readdirSync(tree, { recursive: true, encoding: "utf8" })
    .filter((path) => /(?<!\.scalar)\.[jt]s$/.test(path) && !path.includes("node_modules"))
    .map((path) => dirname(`${tree}/${path}`.replaceAll("\\", "/"))),
);
const folders = [...new Set(homes)];
const misplaced = [
  ...folders
    .filter((folder) => !LAYERS.includes(folder) && !TEST_FOLDERS.includes(folder))
    .map((folder) => `${folder} is not a listed folder.`),
  ...folders
    .filter((folder) => homes.filter((home) => home === folder).length > MOST_FILES)
    .map((folder) => `${folder} has more than ${MOST_FILES} files.`),
];
// The rules of dependency-cruiser are about imports, so these two are checked here.
if (misplaced.length > 0) throw new Error(misplaced.join("\n"));

/** @type {import("dependency-cruiser").IForbiddenRuleType[]} */
const rules = [
  ...LAYERS.map((layer, index) => ({
    name: "imports-only-lower-layers",
    // The main entry gathers the layers above its folder.
    from: { path: filesIn([layer]), pathNot: "^src/index.ts$" },
    to: { pathNot: filesIn(LAYERS.slice(0, index + 1)) },
  })),
  { name: "facade-imports-only-the-abi", from: { path: "^src/" }, to: { path: "^assembly/(?!abi.ts$)" } },
  { name: "uses-only-the-built-package", from: { path: "^(bench|test)/" }, to: { path: "^(assembly|src)/" } },
  {
    name: "drawing-uses-only-public-types",
    from: { path: "^src/draw/" },
    to: { path: "^src/(?!draw/).+/", pathNot: "/(world/world|bodies/options|contacts/contacts|shapes/contours).ts$" },
  },
  {
    name: "loaders-use-only-the-public-api",
    from: { path: "^src/(maps|tiled|ldtk)/" },
    to: { path: "^src/(?!(compression|maps|$1)/).+/" },
  },
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  options: { includeOnly: `^(${TREES.join("|")})/`, exclude: "node_modules|\\.d\\.ts$", tsPreCompilationDeps: true },
};
