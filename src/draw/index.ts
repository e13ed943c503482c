/// <reference path="../backend/ambient.d.ts" />

export type { View } from "../scene";
export { type Canvas2D, draw } from "./canvas";
export { type Lines, type LinesOptions, lines } from "./lines";
export type { DrawOptions } from "./options";
export { toSVG } from "./svg";
