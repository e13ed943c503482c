import type { Solid, SweptSolid } from "../geometry/sweep";

/** Solids that touch only at a point are apart. */
export function islandsOf(solid: SweptSolid): Solid[] {
  const { pieces, edges, lobeOfPiece, lobeOfEdge, joins, lobeCount } = solid;
  const parents = Array.from({ length: lobeCount }, (_, lobe) => lobe);
  const rootOf = (lobe: number): number => {
    let root = lobe;
    for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
    return root;
  };
  for (let i = 0; i < joins.length; i += 2) parents[rootOf(joins[i + 1])] = rootOf(joins[i]);
  const islands = parents.map((parent, lobe): Solid | undefined =>
    parent === lobe ? { pieces: [], edges: [] } : undefined,
  );
  const found = islands.filter((island) => island !== undefined);
  if (found.length === 1) return [solid];
  for (const [i, lobe] of lobeOfPiece.entries()) islands[rootOf(lobe)]?.pieces.push(pieces[i]);
  for (let at = 0; at < edges.length; at += 4)
    islands[rootOf(lobeOfEdge[at / 4])]?.edges.push(edges[at], edges[at + 1], edges[at + 2], edges[at + 3]);
  return found;
}
