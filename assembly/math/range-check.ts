import { F64Array } from "../core/arrays";

/** Whether none of `count` values is NaN, or larger in size than `limit`. */
export function allWithin(values: F64Array, count: i32, limit: f64): bool {
  const limits = f64x2.splat(limit);
  let within = f64x2.le(limits, limits);
  let at = changetype<i32>(values);
  const end = at + count * 8;
  for (; at + 32 <= end; at += 32) {
    const first = f64x2.le(f64x2.abs(v128.load(at)), limits);
    within = v128.and(within, v128.and(first, f64x2.le(f64x2.abs(v128.load(at, 16)), limits)));
  }
  for (; at < end; at += 8) within = v128.and(within, f64x2.le(f64x2.abs(v128.load64_splat(at)), limits));
  return i64x2.all_true(within);
}
