// The part of AssemblyScript that shared kernels may use, as tsc sees it. tools/lower.ts gives it its meaning.
// None of it reaches the published declarations.
// biome-ignore-all lint/suspicious/noRedeclare: as in AssemblyScript, a number type is also the function that converts to it

type i32 = number;
type u16 = number;
type f32 = number;
type f64 = number;
type bool = boolean;

/** Truncates a number that fits, or gives 1 for true and 0 for false without a branch. */
declare function i32(value: number | boolean): i32;
declare function f32(value: number): f32;
declare function f64(value: number): f64;

declare function unmanaged(struct: unknown, context?: unknown): void;
declare function changetype<T>(value: unknown): T;
/** The size of a struct in bytes. */
declare function offsetof<_T>(): i32;
/** Only the debug build checks it. */
declare function assert(condition: bool, message: string): void;
