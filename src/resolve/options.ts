import { Motion, Scratch } from "../../assembly/layout";
import { checkChoice, invalid } from "../check";
import type { Heap } from "../store/heap";

/** What a moving body does at a surface. */
export type MoveResponse = "slide" | "stop" | "bounce";

/** Options of `world.turn`. */
export interface TurnOptions {
  /** The layers that can be in the way, in place of the body's own mask. */
  mask?: number;
}

/** Options of `world.move`. */
export interface MoveOptions extends TurnOptions {
  /** Default `"slide"`. */
  response?: MoveResponse;
  /** The share of its speed into a surface that a bounce keeps, from 0 to 1. Default 1. */
  restitution?: number;
}

/** In the order of the kernels' `Response`. */
const RESPONSES: readonly MoveResponse[] = ["slide", "stop", "bounce"];

/** @internal */
export function checkRestitution(value: unknown, what: string): number {
  if (value === undefined) return 1;
  if (typeof value === "number" && value >= 0 && value <= 1) return value;
  throw invalid(what, "a number from 0 to 1", value);
}

/** @internal Checks the options that `move` and `moveAll` share, and hands them to the kernels. */
export function useResponse(heap: Heap, { response = "slide", restitution }: MoveOptions): void {
  heap.setInt(
    Scratch.Moving + Motion.Response,
    RESPONSES.indexOf(checkChoice(response, RESPONSES, "options.response")),
  );
  heap.setNumber(Scratch.Moving + Motion.Restitution, checkRestitution(restitution, "options.restitution"));
}
