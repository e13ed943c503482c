// The one thing that drawing needs beyond the public API. It is built separately, so the key is a registered symbol.

/** A rectangle of the world, by its least corner. */
export interface View {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Scene {
  /** The enabled bodies that may show, ascending. */
  readonly ids: number[];
  /** x, y of each contact point among them, and x, y of the end of its normal × depth. */
  readonly marks: number[][];
}

/** Reads a world without changing its contacts, its events or its next ids. `call` names the caller in errors. */
export type SceneReader = (call: string, view: View | undefined, wantsMarks: boolean) => Scene;

export const SCENE_READER: unique symbol = Symbol.for("graze2d.scene");
