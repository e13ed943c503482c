/// <reference path="../backend/ambient.d.ts" />
export { type Canvas2D, draw } from "./canvas";
export type { DrawOptions, View } from "./picture";
export { toSVG } from "./svg";
