// The scalar twin of quantize.ts. Without vectors a screen would not pay, so nothing reads these columns.

import { Hull } from "./hull";

export function quantizeHull(_hull: Hull): void {}

export function quantizeBox(_hull: Hull): void {}
