import type { View } from "../scene";
import type { World } from "../world/world";
import { arrowPaths } from "./figure";
import type { DrawOptions } from "./options";
import { type Picture, pictureOf, STYLE } from "./picture";

/** The picture's longer side, in pixels. */
const SIZE = 800;

/** Escapes markup, and replaces the characters that XML can't hold at all. */
function escaped(text: string): string {
  return text
    .replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(/[^\t\n\r -~\xA0-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, "\uFFFD");
}

function fittedView({ figures }: Picture): View {
  const low = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  const high = [-low[0], -low[1]];
  for (const path of figures.flatMap(({ areas }) => areas)) {
    path.forEach((value, i) => {
      low[i & 1] = Math.min(low[i & 1], value);
      high[i & 1] = Math.max(high[i & 1], value);
    });
  }
  if (figures.length === 0) return { x: -1, y: -1, width: 2, height: 2 };
  const margin = 0.03 * Math.max(high[0] - low[0], high[1] - low[1]) || 1;
  return {
    x: low[0] - margin,
    y: low[1] - margin,
    width: high[0] - low[0] + 2 * margin,
    height: high[1] - low[1] + 2 * margin,
  };
}

/** An SVG document of a world's shapes, contacts and normals, with y down. */
export function toSVG(world: World, options?: DrawOptions): string {
  const picture = pictureOf(world, options, "toSVG");
  const view = options?.view ?? fittedView(picture);
  // Coordinates are written in pixels, since renderers work in f32 and a world may lie far from the origin.
  const zoom = SIZE / (Math.max(view.width, view.height) || 1);
  const pixels = (length: number): number => Math.round(length * zoom * 100) / 100;
  const at = (value: number, axis: number): number => pixels(value - (axis % 2 === 0 ? view.x : view.y));
  const data = (paths: readonly number[][]): string => paths.map((path) => `M${path.map(at).join(" ")}`).join("");
  const line = options?.lineWidth === undefined ? 1 : pixels(options.lineWidth);
  const dot = ([x, y]: readonly number[], fill: string): string =>
    `<circle cx="${at(x, 0)}" cy="${at(y, 1)}" r="${STYLE.dotRadius * line}" fill="${fill}"/>`;
  const arrow = ([x, y, alongX, alongY]: readonly number[]): number[][] =>
    arrowPaths(x, y, alongX, alongY, (STYLE.arrowLength * line) / zoom);
  const [width, height] = [pixels(view.width), pixels(view.height)];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" stroke-width="${line}" stroke-linecap="round">`,
    ...picture.figures.map(({ color, areas, lines, dots, arrows }) => {
      const paint = escaped(color);
      return [
        `<path d="${data(areas)}" fill="${paint}" fill-opacity="${STYLE.areaOpacity}"/>`,
        `<path d="${data(lines.concat(arrows.flatMap(arrow)))}" fill="none" stroke="${paint}"/>`,
        ...dots.map((place) => dot(place, paint)),
      ].join("");
    }),
    ...picture.marks.map((mark) => `<path d="${data([mark])}" stroke="${STYLE.mark}"/>${dot(mark, STYLE.mark)}`),
    ...picture.labels.map(
      ({ x, y, text, color }) =>
        `<text x="${at(x, 0)}" y="${at(y, 1)}" fill="${escaped(color)}" font-family="sans-serif" font-size="${STYLE.fontSize * line}" text-anchor="middle">${escaped(text)}</text>`,
    ),
    "</svg>",
  ].join("\n");
}
