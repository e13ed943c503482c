// The keyboard, the buttons on the screen that stand in for it, and the pointer.

import type { Vector } from "graze2d";

const SIGNS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Space: "Space" };

export type Key = keyof typeof SIGNS;

export class Input {
  /** In the canvas's own pixels. */
  readonly pointer: Vector;
  readonly #held = new Set<string>();
  /** The keys that went down since the last frame, so that no tap is lost, however short. */
  #presses: string[] = [];
  #labels: Partial<Record<Key, string>> = {};

  constructor(
    canvas: HTMLCanvasElement,
    private readonly pads: readonly Element[],
  ) {
    this.pointer = { x: canvas.width / 2, y: canvas.height / 2 };
    const follow = ({ offsetX, offsetY }: PointerEvent): void => {
      this.pointer.x = (offsetX * canvas.width) / canvas.clientWidth;
      this.pointer.y = (offsetY * canvas.height) / canvas.clientHeight;
    };
    canvas.addEventListener("pointerdown", follow);
    canvas.addEventListener("pointermove", follow);
    addEventListener("keydown", (event) => {
      // Shortcuts such as Alt+Left belong to the browser.
      if (event.altKey || event.ctrlKey || event.metaKey || !(event.code in this.#labels)) return;
      event.preventDefault();
      if (!event.repeat) this.#press(event.code);
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => this.#held.clear());
  }

  #press(key: string): void {
    this.#held.add(key);
    this.#presses.push(key);
  }

  #buttonFor(key: Key, label: string): HTMLButtonElement {
    const button = Object.assign(document.createElement("button"), { tabIndex: -1 });
    button.append(Object.assign(document.createElement("kbd"), { textContent: SIGNS[key] }), label);
    button.addEventListener("pointerdown", ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      this.#press(key);
    });
    for (const type of ["pointerup", "pointercancel"]) button.addEventListener(type, () => this.#held.delete(key));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    return button;
  }

  /** Takes these keys and no others. Left and right go under the left thumb, and the rest under the right. */
  listenTo(labels: Partial<Record<Key, string>>): void {
    this.#labels = labels;
    this.#held.clear();
    for (const pad of this.pads) pad.replaceChildren();
    for (const [key, label] of Object.entries(labels)) {
      this.pads[key === "ArrowLeft" || key === "ArrowRight" ? 0 : 1].append(this.#buttonFor(key as Key, label));
    }
  }

  pressesOf(key: Key): number {
    return this.#presses.filter((pressed) => pressed === key).length;
  }

  isDown(key: Key): boolean {
    return this.#held.has(key) || this.#presses.includes(key);
  }

  /** 1, -1 or 0 from a pair of keys. */
  axis(less: Key, more: Key): number {
    return Number(this.isDown(more)) - Number(this.isDown(less));
  }

  endFrame(): void {
    this.#presses = [];
  }
}
