// AssemblyScript's types, as the TS back end sees them. None of these reaches the published declarations.
type i32 = number;
type f64 = number;
type bool = boolean;

declare module "*.wasm" {
  /** Base64 of the packed wasm, and of the module that unpacks it. */
  export const packed: string;
  export const unpacker: string;
  /** In bytes, once unpacked. */
  export const size: number;
}
