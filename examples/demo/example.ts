import type { Input, Key } from "./input";

/** The size of the canvas, in world units. y is down. */
export const WIDTH: number = 960;
export const HEIGHT: number = 540;

export const COLORS = { wall: "#7d8bab", hero: "#69db7c", prop: "#ff922b", other: "#4dabf7", prize: "#ffd43b" };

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
  dispose(): void;
}

export interface Example {
  readonly hint: string;
  /** What each key does. Each also gets a button on the screen. */
  readonly keys: Partial<Record<Key, string>>;
  start(page: Page): Game | Promise<Game>;
}

/** As in "1 coin" and "2,000 coins". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
