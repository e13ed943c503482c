// AssemblyScript's types, as the TS back end sees them. None of these reaches the published declarations.
type i32 = number;
type f64 = number;
type bool = boolean;

declare module "*.wasm" {
  const base64: string;
  export default base64;
}
