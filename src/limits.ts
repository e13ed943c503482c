import { Limit, TOUCH_TOLERANCE } from "../assembly/abi";

export const MAX_COORDINATE: number = Limit.Coordinate;
export const MAX_IDS: number = 2 ** 22;
export const MAX_VERTICES: number = 100_000;
export const DEFAULT_MAX_CONTACTS: number = 2 ** 23;
/** More contacts than this would not fit in memory, so a larger `maxContacts` means the same. */
export const MOST_CONTACTS: number = 2 ** 26;
export const DEFAULT_TOLERANCE: number = TOUCH_TOLERANCE;
export const MAX_NESTING: number = 32;
export const MAX_TILES: number = 2 ** 26;
