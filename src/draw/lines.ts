// A picture as line segments in flat arrays, for renderers that have no canvas context.

import { resized } from "../allocate";
import type { Body } from "../bodies/options";
import { checkOptions, checkOut, describe, invalid } from "../check";
import type { World } from "../world/world";
import { arrowPaths } from "./figure";
import type { DrawOptions } from "./options";
import { pictureOf, STYLE } from "./picture";

/** Options of `lines`. */
export interface LinesOptions extends Pick<DrawOptions, "view" | "contacts"> {
  /** The colour of a body, as 0xRRGGBB, `"#rrggbb"` or `"#rgb"`. By default, as in `draw`. */
  color?: ((body: Body) => number | string | undefined) | undefined;
  /** In world units. Dots and arrows are sized from it. Default 1. */
  lineWidth?: number | undefined;
}

/** Line segments in world coordinates. */
export interface Lines {
  readonly count: number;
  /** x1, y1, x2, y2 of each. */
  readonly vertices: Float32Array;
  /** 0xRRGGBB of each. */
  readonly colors: Uint32Array;
}

/** As `"#rrggbb"`. */
function checkColor(color: number | string | undefined, body: number): string | undefined {
  if (color === undefined) return undefined;
  if (typeof color === "number" && color === (color & 0xffffff)) return `#${color.toString(16).padStart(6, "0")}`;
  if (typeof color === "string" && /^#[\da-f]{6}$/i.test(color)) return color;
  if (typeof color === "string" && /^#[\da-f]{3}$/i.test(color)) return color.replace(/\w/g, "$&$&");
  throw invalid("lines: the color", '0xRRGGBB, "#rrggbb" or "#rgb"', color, body);
}

function checkLines(out: Lines | undefined): Lines {
  if (out === undefined) return { count: 0, vertices: new Float32Array(0), colors: new Uint32Array(0) };
  const { vertices, colors } = checkOut(out, "lines: out");
  if (describe(vertices) === "Float32Array" && describe(colors) === "Uint32Array") return out;
  throw invalid("lines: out", "an earlier result of lines", out);
}

/** The outlines of a world's shapes, and its contacts and their normals, for PixiJS, Phaser or WebGL. */
export function lines(world: World, options?: LinesOptions, out?: Lines): Lines {
  const { view, contacts, color, lineWidth = 1 } = checkOptions(options, "lines: options");
  const result = checkLines(out);
  const cssColor = typeof color === "function" ? (body: Body) => checkColor(color(body), body.id) : color;
  const { figures, marks } = pictureOf(world, { view, contacts, color: cssColor, lineWidth }, "lines");

  const arm = STYLE.dotRadius * lineWidth;
  const cross = ([x, y]: readonly number[]): number[][] => [
    [x - arm, y, x + arm, y],
    [x, y - arm, x, y + arm],
  ];
  const arrow = ([x, y, alongX, alongY]: readonly number[]): number[][] =>
    arrowPaths(x, y, alongX, alongY, STYLE.arrowLength * lineWidth);
  const strokes = figures.map((figure) => ({
    color: figure.color,
    paths: figure.lines.concat(figure.dots.flatMap(cross), figure.arrows.flatMap(arrow)),
  }));
  strokes.push({ color: STYLE.mark, paths: marks.concat(marks.flatMap(cross)) });
  return fillLines(result, strokes);
}

function fillLines(out: Lines, strokes: readonly { color: string; paths: number[][] }[]): Lines {
  let count = 0;
  for (const { paths } of strokes) for (const path of paths) count += path.length / 2 - 1;
  const vertices = resized(out.vertices, 4 * count);
  const colors = resized(out.colors, count);
  let line = 0;
  for (const { color, paths } of strokes) {
    const rgb = Number.parseInt(color.slice(1), 16);
    for (const path of paths) {
      for (let at = 0; at + 2 < path.length; at += 2) {
        for (let i = 0; i < 4; i++) vertices[4 * line + i] = path[at + i];
        colors[line++] = rgb;
      }
    }
  }
  return Object.assign(out, { count, vertices, colors });
}
