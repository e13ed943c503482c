// Compares a contender's contacts with graze2d's.

/** By how much two libraries may differ. A contact that is shallower than `depth` may also be missing. */
export interface Allowance {
  readonly depth: number;
  /** The distance between two unit normals, which is about the angle in radians. */
  readonly normal: number;
}

export const EXACT: Allowance = { depth: 1e-5, normal: 1e-3 };
/** For the engines, which work in f32 and have tolerances of their own. */
export const COARSE: Allowance = { depth: 0.2, normal: 0.1 };

/** A contact is a, b, normalX, normalY, depth, with a < b. */
const STRIDE = 5;

function offsetsByPair(contacts: Float64Array): Map<number, number> {
  const offsets = new Map<number, number>();
  for (let at = 0; at < contacts.length; at += STRIDE) offsets.set(contacts[at] * 2 ** 22 + contacts[at + 1], at);
  return offsets;
}

/** Says how two lists of contacts differ, or returns "" if they agree. */
export function disagreement(ours: Float64Array, theirs: Float64Array, allowance: Allowance): string {
  const counts = { missing: 0, extra: 0, "of another depth": 0, "with another normal": 0 };
  const unmatched = offsetsByPair(theirs);
  for (const [pair, at] of offsetsByPair(ours)) {
    const other = unmatched.get(pair);
    unmatched.delete(pair);
    if (other === undefined) counts.missing += +(ours[at + 4] > allowance.depth);
    else if (Math.abs(ours[at + 4] - theirs[other + 4]) > allowance.depth) counts["of another depth"]++;
    else if (Math.hypot(ours[at + 2] - theirs[other + 2], ours[at + 3] - theirs[other + 3]) > allowance.normal)
      counts["with another normal"]++;
  }
  for (const at of unmatched.values()) counts.extra += +(theirs[at + 4] > allowance.depth);
  const faults = Object.entries(counts).flatMap(([fault, count]) =>
    count > 0 ? `${count.toLocaleString("en")} ${fault}` : [],
  );
  return faults.length > 0 ? `of ${(ours.length / STRIDE).toLocaleString("en")} contacts, ${faults.join(", ")}` : "";
}
