export const WIDTH: number = 960;
export const HEIGHT: number = 540;

/** What the page gives an example. */
export interface Page {
  readonly context: CanvasRenderingContext2D;
  readonly controls: HTMLElement;
  /** The `code` of each key that is down. */
  readonly keys: ReadonlySet<string>;
  readonly pointer: { x: number; y: number };
}

/** Sets up, and returns the function that runs and draws one frame, and says how things stand. */
export type Example = (page: Page) => () => string;

/** 1, -1 or 0 from a pair of keys. */
export function axis(keys: ReadonlySet<string>, less: string, more: string): number {
  return Number(keys.has(more)) - Number(keys.has(less));
}
