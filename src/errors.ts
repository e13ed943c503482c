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
  | "DISPOSED";

/** The only error that graze2d throws. The call that threw it has changed nothing. */
export class CollisionError extends Error {
  override readonly name = "CollisionError";
  /** Branch on this; the message is for people and may be reworded. */
  readonly code: CollisionErrorCode;

  constructor(code: CollisionErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
