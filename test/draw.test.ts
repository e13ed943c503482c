import * as graze from "graze2d";
import { draw, toSVG } from "graze2d/draw";
import { expect, test } from "vitest";
import { refuses, worldOf } from "./support/checks";
import { buildWorld, runFrame } from "./support/golden";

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
  expect([calls[1], calls.at(-1)]).toEqual(["save", "restore"]);
});

test("every kind of shape is drawn, and drawing changes no later result", () => {
  const [drawn, plain] = [buildWorld(graze), buildWorld(graze)];
  for (let frame = 0; frame < 8; frame++) {
    const svg = toSVG(drawn);
    expect([svg.match(/fill-opacity/g).length, svg.includes("NaN")]).toEqual([drawn.size, false]);
    expect(runFrame(graze, drawn, frame)).toBe(runFrame(graze, plain, frame));
  }
});

test("bad arguments are refused", () => {
  refuses(() => draw({}, pair()), "INVALID_ARGUMENT", /context/);
  refuses(() => toSVG({}), "INVALID_ARGUMENT", /World/);
  refuses(() => toSVG(pair(), { view: { x: 0, y: 0, width: '"', height: 1 } }), "INVALID_ARGUMENT", /view.width/);
});
