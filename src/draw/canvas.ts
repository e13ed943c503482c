import { invalid } from "../check";
import type { World } from "../world/world";
import { type DrawOptions, pictureOf, STYLE } from "./picture";

/** The part of a canvas 2D context that `draw` uses. It is spelled out so that a project without DOM types can check. */
export interface Canvas2D {
  fillStyle: unknown;
  strokeStyle: unknown;
  lineWidth: number;
  lineCap: string;
  globalAlpha: number;
  font: string;
  textAlign: string;
  getTransform?(): { a: number; b: number };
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

function trace(context: Canvas2D, paths: readonly number[][]): void {
  context.beginPath();
  for (const path of paths) {
    context.moveTo(path[0], path[1]);
    for (let i = 2; i < path.length; i += 2) context.lineTo(path[i], path[i + 1]);
  }
}

/** Draws a world's shapes, contacts and normals in world coordinates, under the context's present transform. */
export function draw(context: Canvas2D, world: World, options?: DrawOptions): void {
  if (typeof context?.beginPath !== "function") throw invalid("draw: context", "a canvas 2D context", context);
  const { figures, marks, labels } = pictureOf(world, options);
  const { a = 1, b = 0 } = context.getTransform?.() ?? {};
  const lineWidth = options?.lineWidth ?? 1 / (Math.hypot(a, b) || 1);
  const opacity = context.globalAlpha;
  context.save();
  context.lineWidth = lineWidth;
  context.lineCap = "round";
  for (const { color, areas, lines } of figures) {
    context.fillStyle = context.strokeStyle = color;
    context.globalAlpha = opacity * STYLE.areaOpacity;
    trace(context, areas);
    context.fill();
    context.globalAlpha = opacity;
    trace(context, lines);
    context.stroke();
  }
  context.fillStyle = context.strokeStyle = STYLE.mark;
  trace(context, marks);
  context.stroke();
  for (const [x, y] of marks) {
    context.beginPath();
    context.arc(x, y, STYLE.markRadius * lineWidth, 0, 2 * Math.PI);
    context.fill();
  }
  context.font = `${STYLE.fontSize * lineWidth}px sans-serif`;
  context.textAlign = "center";
  for (const { x, y, text, color } of labels) {
    context.fillStyle = color;
    context.fillText(text, x, y);
  }
  context.restore();
}
