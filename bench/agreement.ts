/** Contacts shallower than this may fall either side of a library's own tolerance. */
const BORDERLINE = 1e-5;

function byPair(contacts: Float64Array): Map<number, number> {
  const depths = new Map<number, number>();
  for (let at = 0; at < contacts.length; at += 3)
    depths.set(contacts[at] * 2 ** 22 + contacts[at + 1], contacts[at + 2]);
  return depths;
}

/** How many pairs one list of a, b, depth has and the other lacks. */
export function countDisagreements(ours: Float64Array, theirs: Float64Array, borderline: number = BORDERLINE): number {
  const maps = [byPair(ours), byPair(theirs)];
  let count = 0;
  maps.forEach((depths, side) => {
    for (const [pair, depth] of depths) if (depth > borderline && !maps[1 - side].has(pair)) count++;
  });
  return count;
}
