// The constants that several files of SIMD loops load, as core/simd.ts explains. The TS back end never sees this file.

import { F64_ROUNDER } from "./math";
import { LEAST_LENGTH } from "./tolerances";

export const LEAST_LENGTHS: usize = memory.data<f64>([LEAST_LENGTH, LEAST_LENGTH], 16);
export const F64_ROUNDERS: usize = memory.data<f64>([F64_ROUNDER, F64_ROUNDER], 16);
