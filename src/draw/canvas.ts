import { invalid } from "../check";
import type { World } from "../world/world";
import { arrowPaths } from "./figure";
import type { DrawOptions } from "./options";
import { pictureOf, STYLE } from "./picture";

/**
 * The part of a canvas 2D context that `draw` uses. It is spelled out so that a project without DOM types can check.
 */
export interface Canvas2D {
  fillStyle: unknown;
  strokeStyle: unknown;
  lineWidth: number;
  lineCap: string;
  globalAlpha: number;
  font: string;
  textAlign: string;
  getTransform?(): { a: number; b: number; c?: number; d?: number; e?: number; f?: number };
  setTransform?(a: number, b: number, c: number, d: number, e: number, f: number): void;
  save(): void;
  restore(): void;
  beginPath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  arc(x: number, y: number, radius: number, start: number, end: number): void;
  fill(): void;
  stroke(): void;
  fillText(text: string, x: number, y: number): void;
}

/** From the world to the coordinates that the context is given. */
interface Projection {
  place(path: readonly number[]): readonly number[];
  /** The length there of one unit of the world. */
  readonly zoom: number;
  /** A pixel, in units of the world. */
  readonly pixel: number;
}

/**
 * Takes over the context's transform, where it can be reset. A canvas works in f32, which would lose
 * a world that lies far from the origin, and it would also mirror text.
 */
function takeTransform(context: Canvas2D): Projection {
  const matrix = context.getTransform?.();
  const { a = 1, b = 0, c = -b, d = a, e = 0, f = 0 } = matrix ?? {};
  const zoom = Math.hypot(a, b) || 1;
  if (!matrix || !context.setTransform) return { place: (path) => path, pixel: 1 / zoom, zoom: 1 };
  context.setTransform(1, 0, 0, 1, 0, 0);
  const place = (path: readonly number[]): number[] =>
    path.map((value, i) => (i % 2 === 0 ? a * value + c * path[i + 1] + e : b * path[i - 1] + d * value + f));
  return { place, pixel: 1 / zoom, zoom };
}

/** Draws a world's shapes, contacts and normals in world coordinates, under the context's present transform. */
export function draw(context: Canvas2D, world: World, options?: DrawOptions): void {
  if (typeof context?.beginPath !== "function") throw invalid("draw: context", "a canvas 2D context", context);
  const { figures, marks, labels } = pictureOf(world, options, "draw");
  const opacity = context.globalAlpha;
  context.save();
  const { place, pixel, zoom } = takeTransform(context);
  const worldLineWidth = options?.lineWidth ?? pixel;
  const lineWidth = worldLineWidth * zoom;
  const trace = (paths: readonly number[][]): void => {
    context.beginPath();
    for (const path of paths.map(place)) {
      context.moveTo(path[0], path[1]);
      for (let i = 2; i < path.length; i += 2) context.lineTo(path[i], path[i + 1]);
    }
  };
  const dot = (path: readonly number[]): void => {
    const [x, y] = place(path);
    context.beginPath();
    context.arc(x, y, STYLE.dotRadius * lineWidth, 0, 2 * Math.PI);
    context.fill();
  };
  const arrow = ([x, y, alongX, alongY]: readonly number[]): number[][] =>
    arrowPaths(x, y, alongX, alongY, STYLE.arrowLength * worldLineWidth);

  context.lineWidth = lineWidth;
  context.lineCap = "round";
  for (const { color, areas, lines, dots, arrows } of figures) {
    context.fillStyle = context.strokeStyle = color;
    context.globalAlpha = opacity * STYLE.areaOpacity;
    trace(areas);
    context.fill();
    context.globalAlpha = opacity;
    trace(lines.concat(arrows.flatMap(arrow)));
    context.stroke();
    dots.forEach(dot);
  }
  context.fillStyle = context.strokeStyle = STYLE.mark;
  trace(marks);
  context.stroke();
  marks.forEach(dot);
  context.font = `${STYLE.fontSize * lineWidth}px sans-serif`;
  context.textAlign = "center";
  for (const { x, y, text, color } of labels) {
    const [left, top] = place([x, y]);
    context.fillStyle = color;
    context.fillText(text, left, top);
  }
  context.restore();
}
