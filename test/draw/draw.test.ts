import * as graze from "graze2d";
import { draw, lines, toSVG } from "graze2d/draw";
import { expect, test } from "vitest";
import { BACKENDS, refuses, worldOf } from "../support/checks";
import { buildWorld, runFrame } from "../support/golden";

const pair = () =>
  worldOf([
    { shape: graze.rect(0, 0, 4, 2), static: true },
    { shape: graze.circle(2), x: 5, y: 1 },
  ]);

test("an SVG shows shapes where they are, and each contact with its normal", () => {
  const svg = toSVG(pair(), { view: { x: 0, y: 0, width: 8, height: 4 } });
  expect(svg).toContain('<path d="M0 0 400 0 400 200 0 200" fill="#868e96"');
  expect(svg).toContain('<path d="M350 100 450 100" stroke="#e8590c"/>');
  expect(toSVG(pair(), { contacts: false })).not.toContain("#e8590c");
  expect(toSVG(new graze.World())).toMatch(/^<svg [^>]*>\n<\/svg>$/);
});

test("user text is escaped", () => {
  const hostile = () => `"/><script>alert('&')</script>\u0000\ud800`;
  const svg = toSVG(pair(), { label: hostile, color: hostile });
  expect(svg).toContain("&#34;/&#62;&#60;script&#62;alert(&#39;&#38;&#39;)&#60;/script&#62;\uFFFD\uFFFD</text>");
  expect(svg).not.toContain("<script");
});

test("a canvas gets the same picture, and its state back", () => {
  const calls = [];
  const context = new Proxy(
    { globalAlpha: 1 },
    { get: (own, name) => own[name] ?? ((...args) => void calls.push([name, ...args].join(" "))) },
  );
  const world = pair();
  draw(context, world, { contacts: world.detect(), label: ({ id }) => (id === 1 ? "ball" : undefined) });
  expect(calls).toEqual(expect.arrayContaining(["lineTo 4 2", "moveTo 3.5 1", "lineTo 4.5 1", "fillText ball 5 1"]));
  expect([calls[0], calls.at(-1)]).toEqual(["save", "restore"]);
});

test("every kind of shape is drawn, and drawing changes no later result", () => {
  const [drawn, plain] = [buildWorld(graze), buildWorld(graze)];
  for (let frame = 0; frame < 8; frame++) {
    const svg = toSVG(drawn);
    // The sensor tiles of the map are a figure of their own.
    const figures = 1 + drawn.ids().filter((id) => drawn.get(id).enabled).length;
    expect([svg.match(/fill-opacity/g).length, svg.includes("NaN")]).toEqual([figures, false]);
    toSVG(drawn, { view: { x: 0, y: 0, width: 30, height: 30 } });
    expect(runFrame(graze, drawn, frame)).toBe(runFrame(graze, plain, frame));
  }
});

test("a point is a dot, and a one-way body or tile has an arrow on its solid side", () => {
  const world = worldOf([
    { shape: graze.point(), x: 1, y: 2 },
    { shape: graze.box(2, 1), x: 4, y: 4, angle: Math.PI / 2, oneWay: { x: 0, y: -5 } },
  ]);
  const shapes = { 2: { oneWay: { x: 0, y: -1 } } };
  world.addTiles({ columns: 2, tileWidth: 1, tileHeight: 1, tiles: [1, 2], shapes }, { y: 7 });
  const svg = toSVG(world, { view: { x: 0, y: 0, width: 8, height: 8 } });
  expect(svg).toContain('<circle cx="100" cy="200" r="2.5" fill="#1c7ed6"/>');
  expect(svg.match(/M\d+ \d+ \d+ \d+(?=M)/g)).toEqual(["M450 400 458 400", "M150 700 150 692"]);
});

test.each(BACKENDS)("a view takes just the bodies that reach into it, whatever their layers, on %s", (backend) => {
  const kinds = [{}, { layer: 0 }, { mask: 0 }, { sensor: true }, { static: true, layer: 2 ** 31 }];
  const world = worldOf(
    Array.from({ length: 200 }, (_, i) => ({ shape: graze.circle(1), x: 10 * i, ...kinds[i % 5] })),
    { backend },
  );
  world.remove(11);
  world.configure(12, { layer: 0 });
  world.configure(16, { layer: 1 });
  const asked = [];
  toSVG(world, { view: { x: 100.5, y: -5, width: 109, height: 10 }, label: ({ id }) => void asked.push(id) });
  expect(asked).toEqual([10, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21]);
});

test.each([30, 9000])("a view %d wide marks the contacts that detect() finds, and changes nothing", (width) => {
  const dumbbell = graze.compound([graze.circle(0.5), graze.rect(-1.25, -1, 2.5, 2)]);
  const world = worldOf(
    Array.from({ length: 2500 }, (_, i) => ({
      shape: i % 2 ? dumbbell : graze.circle(1),
      x: 2 * i,
      static: i % 3 === 1,
    })),
    { events: true },
  );
  const view = { x: -2, y: -5, width, height: 10 };
  const marksOf = (contacts) =>
    toSVG(world, { view, contacts })
      .split("\n")
      .filter((line) => line.includes("#e8590c"))
      .sort();
  const before = world.save();
  const found = marksOf(true);
  expect(Buffer.compare(world.save(), before)).toBe(0);
  expect(found).toHaveLength(width === 30 ? 14 : 2499);
  expect(found).toEqual(marksOf(world.detect()));
});

test("bad arguments are refused", () => {
  refuses(() => draw({}, pair()), "INVALID_ARGUMENT", /context/);
  refuses(() => toSVG({}), "INVALID_ARGUMENT", /toSVG: world must be a World/);
  refuses(
    () => toSVG(pair(), { view: { x: 0, y: 0, width: '"', height: 1 } }),
    "INVALID_ARGUMENT",
    /toSVG: view.width/,
  );
});

/** [x1, y1, x2, y2, colour] of each line. */
const rowsOf = ({ count, vertices, colors }) =>
  Array.from({ length: count }, (_, i) => [...vertices.subarray(4 * i, 4 * i + 4), colors[i]]);

test("lines has the outlines and the contacts, each with its colour", () => {
  const rows = rowsOf(lines(pair()));
  expect(rows.filter((row) => row[4] === 0x868e96).map((row) => row.slice(0, 4))).toEqual([
    [0, 0, 4, 0],
    [4, 0, 4, 2],
    [4, 2, 0, 2],
    [0, 2, 0, 0],
  ]);
  const circle = rows.filter((row) => row[4] === 0x1c7ed6);
  expect(circle.length).toBeGreaterThan(30);
  for (const [x, y] of circle) expect(Math.hypot(x - 5, y - 1)).toBeCloseTo(2, 5);
  expect(rows).toContainEqual([3.5, 1, 4.5, 1, 0xe8590c]);
});

test("lines takes colours and a view, and refills a result", () => {
  const world = pair();
  const colorsOf = (color) => [...new Set(lines(world, { color, contacts: false }).colors)];
  expect(colorsOf(({ id }) => [0x0000ff, "#F80"][id])).toEqual([0x0000ff, 0xff8800]);
  expect(colorsOf(({ id }) => ["#123456"][id])).toEqual([0x123456, 0x1c7ed6]);
  refuses(() => colorsOf(() => "red"), "INVALID_ARGUMENT", /^lines: the color of body 0 must be 0xRRGGBB/);
  const out = lines(world);
  const { buffer } = out.vertices;
  expect(lines(world, { view: { x: 0, y: 0, width: 1, height: 1 } }, out)).toBe(out);
  expect([out.count, out.vertices.length, out.colors.length, out.vertices.buffer === buffer]).toEqual([4, 16, 4, true]);
  refuses(() => lines(world, {}, {}), "INVALID_ARGUMENT", /^lines: out/);
  refuses(() => lines({}), "INVALID_ARGUMENT", /^lines: world/);
});

test("sensor tiles are green, and disabled bodies are not drawn", () => {
  const world = new graze.World();
  world.addTiles({ columns: 2, tileWidth: 1, tileHeight: 1, tiles: [1, 2], shapes: { 2: { sensor: true } } });
  for (const layer of [0, 1]) world.add(graze.circle(1), { layer, enabled: false });
  for (const view of [undefined, { x: 0, y: 0, width: 9, height: 9 }])
    expect([...lines(world, { view }).colors]).toEqual([
      ...new Array(4).fill(0x868e96),
      ...new Array(4).fill(0x2f9e44),
    ]);
});
