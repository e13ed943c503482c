/** The stable reason for a {@link CollisionError}. */
export type CollisionErrorCode =
  | "INVALID_ARGUMENT"
  | "INVALID_SHAPE"
  | "UNKNOWN_BODY"
  | "ID_IN_USE"
  | "LIMIT_EXCEEDED"
  | "OUT_OF_MEMORY"
  | "BACKEND_UNAVAILABLE"
  | "BAD_SNAPSHOT"
  | "BAD_MAP"
  | "DISPOSED";

const BRAND = Symbol.for("graze2d.error");

/** The only error that graze2d throws. The call that threw it has changed nothing. */
export class CollisionError extends Error {
  override readonly name = "CollisionError";
  /** Branch on this; the message is for people and may be reworded. */
  readonly code: CollisionErrorCode;

  /** Also true for an error from another build of the library: ESM, CJS or another entry point. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass inherits this method, and is then `this`.
    if (this !== CollisionError) return Function.prototype[Symbol.hasInstance].call(this, value);
    return typeof value === "object" && value !== null && BRAND in value;
  }

  constructor(code: CollisionErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, BRAND, { value: true });
  }
}
