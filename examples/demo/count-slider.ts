// The slider for the size of the horde.

const MARKUP = `<span id="count"></span><input type="range" min="5000" max="200000" step="5000" value="10000">`;

export class CountSlider {
  readonly element: HTMLElement = Object.assign(document.createElement("label"), { innerHTML: MARKUP });
  /** The value at which the slider was last let go. A horde is too costly to build for each value on the way. */
  count: number;

  constructor() {
    const text = this.element.querySelector("span") as HTMLElement;
    const slider = this.element.querySelector("input") as HTMLInputElement;
    // A key that is held sends a `change` with each repeat.
    let isKeyHeld = false;
    const show = (): void => {
      text.textContent = `Bodies: ${slider.valueAsNumber.toLocaleString("en")}`;
    };
    const letGo = (): void => {
      isKeyHeld = false;
      this.count = slider.valueAsNumber;
    };
    slider.addEventListener("input", show);
    slider.addEventListener("keydown", () => {
      isKeyHeld = true;
    });
    slider.addEventListener("change", () => isKeyHeld || letGo());
    for (const type of ["keyup", "blur"]) slider.addEventListener(type, letGo);
    this.count = slider.valueAsNumber;
    show();
  }
}
