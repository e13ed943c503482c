// What the TS back end's lowered code refers to. See tools/lower.ts.

export { checkedAddress } from "./debug";
export { f32Memory, f64Memory, i32Memory, u8Memory, u16Memory } from "./memory.scalar";

export function assert(condition: bool, message: string): void {
  if (!condition) throw new Error(`Assertion failed: ${message}`);
}
