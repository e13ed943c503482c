export declare const opaque: unique symbol;

/** An immutable shape, made by `circle`, `box` and the like. Share it freely between bodies and worlds. */
export interface Shape {
  readonly [opaque]: true;
}
