// The buttons on the screen that stand in for keys, in a pad for each thumb.

import { type Key, type Labels, SIGNS } from "./keys";

/** In reading order. With a button for each diagonal, one thumb is enough. */
const COMPASS: Record<string, Key[]> = {
  "↖": ["ArrowUp", "ArrowLeft"],
  "↑": ["ArrowUp"],
  "↗": ["ArrowUp", "ArrowRight"],
  "←": ["ArrowLeft"],
  "→": ["ArrowRight"],
  "↙": ["ArrowDown", "ArrowLeft"],
  "↓": ["ArrowDown"],
  "↘": ["ArrowDown", "ArrowRight"],
};
/** Keeps a phone from drawing a diagonal arrow as an emoji. */
const AS_TEXT = "\ufe0e";

function newButton(keys: readonly Key[], sign: string, label: string): HTMLButtonElement {
  const button = Object.assign(document.createElement("button"), { tabIndex: -1 });
  button.dataset.keys = keys.join(" ");
  button.append(Object.assign(document.createElement("kbd"), { textContent: sign }), label);
  return button;
}

export class Pads {
  /** The button that each pointer holds, by the pointer's id. */
  readonly #held = new Map<number, HTMLElement>();

  /** `onHold` is told all the keys that a pointer holds, whenever those change. */
  constructor(
    private readonly pads: readonly HTMLElement[],
    private readonly onHold: (pointerId: number, keys: Key[]) => void,
  ) {
    for (const pad of pads) {
      pad.addEventListener("pointerdown", (event) => {
        pad.setPointerCapture(event.pointerId);
        this.#follow(event);
      });
      pad.addEventListener("pointermove", (event) => pad.hasPointerCapture(event.pointerId) && this.#follow(event));
      pad.addEventListener("lostpointercapture", ({ pointerId }) => this.#hold(pointerId, null));
      pad.addEventListener("contextmenu", (event) => event.preventDefault());
    }
  }

  /** A thumb that drifts off its button keeps it, until it reaches another. */
  #follow({ pointerId, clientX, clientY }: PointerEvent): void {
    const button = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-keys]");
    if (button) this.#hold(pointerId, button);
  }

  #hold(pointerId: number, button: HTMLElement | null): void {
    this.#held.get(pointerId)?.classList.remove("held");
    if (button) this.#held.set(pointerId, button);
    else this.#held.delete(pointerId);
    for (const held of this.#held.values()) held.classList.add("held");
    this.onHold(pointerId, (button?.dataset.keys?.split(" ") ?? []) as Key[]);
  }

  /** A compass, or else left and right, goes under the left thumb, and the rest under the right. */
  show(labels: Labels): void {
    const [left, right] = this.pads;
    const hasCompass = labels.ArrowUp === "";
    const compass = hasCompass ? Object.entries(COMPASS) : [];
    left.classList.toggle("compass", hasCompass);
    left.replaceChildren(...compass.map(([sign, keys]) => newButton(keys, sign + AS_TEXT, "")));
    right.replaceChildren();
    for (const [key, label] of Object.entries(labels) as [Key, string][]) {
      if (label)
        (key === "ArrowLeft" || key === "ArrowRight" ? left : right).append(newButton([key], SIGNS[key], label));
    }
  }
}
