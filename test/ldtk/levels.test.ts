import fc from "fast-check";
import { World } from "graze2d";
import { addLdtk, parseLdtk } from "graze2d/ldtk";
import { describe, expect, test } from "vitest";
import { BACKENDS, refuses } from "../support/checks";
import { entityLayer, intGrid, ldtkLevel, ldtkProject } from "../support/ldtk";

describe.each(BACKENDS)("on %s", (backend) => {
  function load(project, options, files = {}) {
    const world = new World({ backend });
    const read = (path) => JSON.stringify(files[path]);
    return { world, level: addLdtk(world, parseLdtk(JSON.stringify(project), { path: "game.ldtk", read }), options) };
  }
  const cornersOf = ({ world, level }) => level.bodies.map((id) => [world.bounds(id).minX, world.bounds(id).minY]);
  const room = (name, fields) => ldtkLevel(name, [intGrid([[1, 1]])], fields);

  test("cells lie at their level's place, plus their layer's offset, on their layer's own grid", () => {
    const at = fc.integer({ min: -500, max: 500 });
    const rows = fc.array(fc.array(fc.nat(3), { minLength: 5, maxLength: 5 }), { minLength: 1, maxLength: 5 });
    const check = (rows, worldX, worldY, offset, size) => {
      const layer = intGrid(rows, { __gridSize: size, __pxTotalOffsetX: offset, __pxTotalOffsetY: -offset });
      const { world, level } = load(ldtkProject([ldtkLevel("A", [layer], { worldX, worldY })]), { x: 7, scale: 0.5 });
      for (const [row, values] of rows.entries()) {
        for (const [column, value] of values.entries()) {
          const [x, y] = [
            7 + (worldX + offset + (column + 0.9) * size) / 2,
            (worldY - offset + (row + 0.1) * size) / 2,
          ];
          const found = world.queryPoint(x, y).map((id) => level.source(id, world.tileAt(id, x, y).part));
          expect(found).toMatchObject(value ? [{ column, row, tile: { value } }] : []);
        }
      }
      expect(world.size).toBeLessThan(2);
    };
    fc.assert(fc.property(rows, at, at, at, fc.integer({ min: 1, max: 32 }), check), { numRuns: 40 });
  });

  test("the callback knows a cell by its value, name and group", () => {
    const cells = (cell) => (cell.class === "liquids" ? { sensor: true, layer: 2 } : cell.name === "wall");
    const { world } = load(ldtkProject([ldtkLevel("A", [intGrid([[1, 7, 3]])])]), { cells });
    const found = (filter) => [8, 24, 40].map((x) => world.queryPoint(x, 8, filter).length).join();
    expect([found(), found({ mask: 2, sensors: true })]).toEqual(["1,0,0", "0,1,0"]);
  });

  test("entities are listed with their fields, and get a box about their pivot only when asked", () => {
    const door = {
      __identifier: "Door",
      iid: "d1",
      __tags: ["exit"],
      px: [40, 32],
      __pivot: [0.5, 1],
      width: 12,
      height: 20,
      fieldInstances: [
        { __identifier: "Locked", __value: true },
        { __identifier: "keys", __value: ["red"] },
      ],
    };
    const layers = [entityLayer([door], { __pxTotalOffsetX: 2 }), intGrid([[1]])];
    const project = ldtkProject([ldtkLevel("Hall", layers, { worldX: 100, worldY: 200 })]);
    const [listed] = load(project).level.objects;
    expect(listed).toMatchObject({
      name: "Door",
      class: "Door",
      iid: "d1",
      tags: ["exit"],
      x: 142,
      y: 232,
      body: null,
    });
    expect([listed.center, listed.properties.locked, listed.properties.keys]).toEqual([
      { x: 142, y: 222 },
      true,
      ["red"],
    ]);

    const { world, level } = load(project, { entities: ({ properties }) => properties.Locked && { sensor: true } });
    const { body } = level.objects[0];
    expect([world.bounds(body), world.get(body).sensor]).toEqual([
      { minX: 136, minY: 212, maxX: 148, maxY: 232 },
      true,
    ]);
    expect(level.source(body)).toMatchObject({ object: { iid: "d1" }, layer: { level: { name: "Hall" } } });
  });

  test.each([
    ["Free", "-64,10 300,-40", "300,-40"],
    ["GridVania", "-64,10 300,-40", "300,-40"],
    ["LinearHorizontal", "0,0 32,0", "0,0"],
    ["LinearVertical", "0,0 0,16", "0,0"],
  ])("the layout %s places its levels, and one that is picked", (worldLayout, all, alone) => {
    const place = (worldX, worldY) =>
      worldLayout.startsWith("Linear") ? { worldX: -1, worldY: -1 } : { worldX, worldY };
    const project = ldtkProject([room("A", place(-64, 10)), room("B", place(300, -40))], { worldLayout });
    const whole = load(project);
    expect(cornersOf(whole).join(" ")).toBe(all);
    expect(whole.level.levels.map(({ x, y }) => [x, y]).join(" ")).toBe(all);
    expect(cornersOf(load(project, { level: "B" })).join(" ")).toBe(alone);
  });

  test("of several worlds, the first is added, or the one that is named, or the one that has the level", () => {
    const worlds = [
      { identifier: "Day", worldLayout: "Free", levels: [room("Field", { worldX: 1 })] },
      { identifier: "Night", worldLayout: "Free", levels: [room("Crypt", { worldX: 2 })] },
    ];
    const project = ldtkProject([], { worldLayout: null, worlds });
    const picks = [{}, { worldName: "Night" }, { level: "Crypt" }].map((options) => load(project, options));
    expect(picks.map(cornersOf).join(" ")).toBe("1,0 2,0 2,0");
    expect(picks.map(({ level }) => level.warnings)).toEqual([[expect.stringMatching(/"Night" is skipped/)], [], []]);
    refuses(() => load(project, { worldName: "Dusk" }), "INVALID_ARGUMENT", /worldName must be one of "Day", "Night"/);
    refuses(() => load(project, { worldName: "Day", level: "Crypt" }), "INVALID_ARGUMENT", /level.*"Field"/);
  });

  test("external levels are followed", () => {
    const stub = room("A", { worldX: 50, layerInstances: null, externalRelPath: "game\\A.ldtkl" });
    expect(cornersOf(load(ldtkProject([stub]), {}, { "game/A.ldtkl": room("A") }))).toEqual([[50, 0]]);
  });

  test("files from before 1.0 list only their filled cells", () => {
    const layer = intGrid([[0, 0, 0]], { intGridCsv: undefined, intGrid: [{ coordId: 2, v: 0 }] });
    const { world } = load(ldtkProject([ldtkLevel("A", [layer])]));
    expect([0, 1, 2].map((column) => world.getTile(0, column, 0))).toEqual([0, 0, 1]);
  });

  test("a warning names the values that are made solid by default, if there are several", () => {
    const warningsOf = (rows, options) =>
      load(ldtkProject(rows.map((row, i) => ldtkLevel(`L${i}`, [intGrid([row])]))), options).level.warnings;
    expect(warningsOf([[1, 3], [7], [1]])).toEqual([
      expect.stringMatching(/values "wall", "water" are all made solid/),
    ]);
    expect([warningsOf([[1, 3]]), warningsOf([[1, 7]], { cells: () => true })]).toEqual([[], []]);
  });

  test("a layer with parallax gets a warning", () => {
    const project = ldtkProject([room("A")], { defs: { layers: [{ uid: 1, parallaxFactorY: 0.5 }] } });
    expect(load(project).level.warnings).toEqual([expect.stringMatching(/"Walls": its bodies ignore its parallax/)]);
  });

  test("art, levels of several depths, and a level with nothing solid get warnings", () => {
    const art = { __identifier: "Moss", __type: "AutoLayer" };
    const levels = [ldtkLevel("A", [art, intGrid([[0]])]), ldtkLevel("B", [art], { worldDepth: 1 })];
    expect(load(ldtkProject(levels)).level.warnings).toEqual(
      [/"Moss" holds only art/, /several depths/, /nothing is solid/].map((pattern) => expect.stringMatching(pattern)),
    );
  });
});

test.each([
  ["a level's own file", ldtkLevel("A", []), /single level/],
  ["other JSON", { layers: [] }, /no LDtk project/],
  ["too few cells", ldtkProject([ldtkLevel("A", [intGrid([[1]], { __cWid: 2 })])]), /"A".*"Walls".*has 1 cells/],
  ["a cell that is no number", ldtkProject([ldtkLevel("A", [intGrid([[null]])])]), /intGridCsv\[0\]/],
  [
    "a project whose entities have x and y",
    ldtkProject([ldtkLevel("A", [entityLayer([{ __identifier: "Hero", x: 8, y: 8 }])])], { jsonVersion: "0.4.0" }),
    /from before LDtk 0\.5 \(its jsonVersion is "0\.4\.0"\)/,
  ],
  ["too many cells", ldtkProject([ldtkLevel("A", [intGrid([[1]], { __cWid: 1e6, __cHei: 1e6 })])]), /2\^26 cells/],
  [
    "a level that names its project",
    ldtkProject([ldtkLevel("A", null, { externalRelPath: "./game.ldtk" })]),
    /names itself/,
  ],
])("%s is a bad map", (_, project, cause) => {
  refuses(() => parseLdtk(project, { path: "game.ldtk" }), "BAD_MAP", new RegExp(`^game\\.ldtk: .*${cause.source}`));
});
