import type * as graze2d from "../../dist/index.js";

/** The main entry of some build of graze2d. */
export type Library = typeof graze2d;
