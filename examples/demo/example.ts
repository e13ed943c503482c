import type { Input } from "./input";
import type { Labels } from "./keys";

/** The size of the canvas, in world units. y is down. */
export const WIDTH: number = 960;
export const HEIGHT: number = 540;

export const COLORS = { wall: "#7d8bab", hero: "#69db7c", prop: "#ff922b", other: "#4dabf7", prize: "#ffd43b" };

/** Columns by id. */
export interface Steps {
  readonly dx: number[];
  readonly dy: number[];
}

/** What the page gives an example. */
export interface Page {
  readonly context: CanvasRenderingContext2D;
  /** A place for controls of its own. */
  readonly controls: HTMLElement;
  readonly input: Input;
}

export interface Game {
  /** Runs and draws one frame, and says how things stand. */
  frame(): string;
  /** The x to keep in view. With this, a narrow screen shows a part of the canvas, and not all of it in small. */
  focusX?(): number;
  dispose(): void;
}

export interface Example {
  readonly title: string;
  readonly hint: string;
  /** Each key also gets a button on the screen. An example with keys is a game, and has a restart too. */
  readonly keys: Labels;
  start(page: Page): Game | Promise<Game>;
}

/** As in "1 coin" and "2,000 coins". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
