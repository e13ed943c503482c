import type { Body } from "../bodies/options";
import { checkCoordinate, checkObject, checkOptions, checkSize, invalid } from "../check";
import type { Contacts } from "../contacts/contacts";
import type { View } from "../scene";

/** Options of `draw` and `toSVG`. */
export interface DrawOptions {
  /** The part of the world to show. By default, all of it. Only the bodies that reach into it cost anything. */
  view?: View | undefined;
  /**
   * The contacts to mark, each with its normal × depth. The default, `true`, finds those in view without
   * changing the world. You can also pass those of your own `detect()`.
   */
  contacts?: Contacts | boolean | undefined;
  /** A CSS colour for a body. By default, walls are grey, sensors green and the rest blue. */
  color?: ((body: Body) => string | undefined) | undefined;
  /** Text to write at a body's position. */
  label?: ((body: Body) => string | undefined) | undefined;
  /** In world units. Marks and labels are sized from it. By default, about a pixel. */
  lineWidth?: number | undefined;
}

/** @internal */
export function checkDrawOptions(given: DrawOptions | undefined, call: string): DrawOptions {
  const options = checkOptions(given, `${call}: options`);
  const { view, contacts = true, color, label, lineWidth = 1 } = options;
  checkSize(lineWidth, `${call}: lineWidth`);
  for (const [name, value] of Object.entries({ color, label })) {
    if (value !== undefined && typeof value !== "function")
      throw invalid(`${call}: ${name}`, "a function of a body", value);
  }
  if (typeof contacts !== "boolean" && typeof contacts?.points !== "function")
    throw invalid(`${call}: contacts`, "the result of detect(), or a boolean", contacts);
  if (view !== undefined) {
    for (const side of ["x", "y"] as const)
      checkCoordinate(checkObject(view, `${call}: view`)[side], `${call}: view.${side}`);
    for (const side of ["width", "height"] as const) checkSize(view[side], `${call}: view.${side}`);
  }
  return options;
}
