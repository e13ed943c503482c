// What the player does with the keyboard, the pads and the pointer.

import type { Vector } from "graze2d";
import { isShortcut, type Key, type Labels } from "./keys";
import { Pads } from "./pads";

function clamped(share: number): number {
  return Math.min(Math.max(share, 0), 1);
}

export class Input {
  /** In the canvas's own pixels, and never outside it. */
  readonly pointer: Vector;
  readonly #pads: Pads;
  /** The keys that are down, by what holds them: the code of a real key, or the id of a pointer. */
  readonly #held = new Map<string | number, readonly Key[]>();
  /** The keys that went down since the last frame, so that no tap is lost, however short. */
  #presses: Key[] = [];
  #labels: Labels = {};

  constructor(canvas: HTMLCanvasElement, pads: readonly HTMLElement[]) {
    this.#pads = new Pads(pads, (pointerId, keys) => this.#hold(pointerId, keys));
    this.pointer = { x: canvas.width / 2, y: canvas.height / 2 };
    const follow = ({ offsetX, offsetY }: PointerEvent): void => {
      this.pointer.x = canvas.width * clamped(offsetX / canvas.clientWidth);
      this.pointer.y = canvas.height * clamped(offsetY / canvas.clientHeight);
    };
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      follow(event);
    });
    canvas.addEventListener("pointermove", follow);
    addEventListener("keydown", (event) => {
      if (isShortcut(event) || !(event.code in this.#labels)) return;
      event.preventDefault();
      this.#hold(event.code, [event.code as Key]);
    });
    addEventListener("keyup", ({ code }) => this.#hold(code, []));
    addEventListener("blur", () => this.#held.clear());
  }

  #hold(holder: string | number, keys: readonly Key[]): void {
    this.#presses.push(...keys.filter((key) => !this.#held.get(holder)?.includes(key)));
    if (keys.length > 0) this.#held.set(holder, keys);
    else this.#held.delete(holder);
  }

  /** Takes these keys and no others. */
  listenTo(labels: Labels): void {
    this.#labels = labels;
    this.#held.clear();
    this.#presses = [];
    this.#pads.show(labels);
  }

  pressesOf(key: Key): number {
    return this.#presses.filter((pressed) => pressed === key).length;
  }

  isDown(key: Key): boolean {
    return [this.#presses, ...this.#held.values()].some((keys) => keys.includes(key));
  }

  /** 1, -1 or 0 from a pair of keys. */
  axis(less: Key, more: Key): number {
    return Number(this.isDown(more)) - Number(this.isDown(less));
  }

  endFrame(): void {
    this.#presses = [];
  }
}
