// The pairs of the members of a crowd that have outrun their margins since the last search.

import { prefetch, pushI32s, StructArray, structsFrom } from "../core/arrays";
import { Region } from "../core/memory-map";
import { reserveItems } from "../core/regions";
import { pop, push } from "../core/stack";
import { failed } from "../core/status";
import { partAt } from "../core/structs";
import { Circle, Pair } from "../geometry/primitives";
import { boundCircles } from "../spatial/grid-boxes";
import { GridBox, widenBox } from "../spatial/hash";
import { Lookup, lookUpBox } from "../spatial/hash-lookup";
import { layersMeet } from "../spatial/layer-mask";
import { boundBody } from "../world/body-bounds";
import { layersOf, shareGroup } from "../world/columns";
import { layersMatterToContacts } from "../world/world";
import { Crowd, findPlaces } from "./crowd";

/** The boxes that the lookup of one stray may test. */
const MOST_TESTED: i32 = 1024;

/** Lists those that the search did not find. False if a new search is the cheaper way. */
export function pairStrays(crowd: Crowd): bool {
  const lookup = push<Lookup>();
  const mostPairs = 2 * crowd.searchedCount + crowd.bodies.count;
  let isComplete: bool = true;
  lookup.places = pushI32s(MOST_TESTED + 4);
  crowd.pairCount = crowd.searchedCount;
  if (crowd.strayCount > 0) findPlaces(crowd);
  if (crowd.strayCount > crowd.bodies.count >> 7) prefetch<GridBox>(crowd.hash.sorted, crowd.bodies.count);
  for (let i = 0; i < crowd.strayCount && isComplete && !failed(); i++) {
    isComplete = lookUpStray(lookup, crowd, crowd.strays[i]) && crowd.pairCount <= mostPairs;
    if (isComplete) addPairsOfStray(crowd, crowd.strays[i], lookup);
  }
  pop(lookup);
  return isComplete;
}

/** Of two strays, the one that has outrun its margin by more finds the other, by looking that much further. */
function lookUpStray(out: Lookup, crowd: Crowd, member: i32): bool {
  const hash = crowd.hash;
  if (crowd.isAllCircles)
    boundCircles(partAt<Lookup, StructArray<GridBox>>(out, 0), structsFrom<Circle>(crowd.circles, member), 1, hash);
  else boundBody(out, crowd.ids[member], hash);
  widenBox(out, -crowd.ranges[member]);
  out.before = hash.sorted[crowd.places[member]];
  out.count = 0;
  out.budget = MOST_TESTED;
  for (let i = 0; i < hash.gridCount && out.budget >= 0; i++) {
    const grid = hash.grids[i];
    if (hash.groupCount === 1 || layersMeet(hash.groups[grid.group], layersOf(crowd.ids[member])))
      lookUpBox(out, hash, grid);
  }
  return out.budget >= 0;
}

function addPairsOfStray(crowd: Crowd, member: i32, found: Lookup): void {
  const hash = crowd.hash;
  const count = found.count;
  if (count === 0 || !reserveItems(Region.Pairs, crowd.pairCount + count, offsetof<Pair>())) return;

  const id = crowd.ids[member];
  const range = crowd.ranges[member];
  for (let i = 0; i < count; i++) {
    const otherId = hash.owners[found.places[i]].id;
    const other = crowd.memberOf[otherId];
    if (crowd.ranges[other] < range || (crowd.ranges[other] === range && otherId > id)) continue;
    if (layersMatterToContacts() && !layersMeet(layersOf(id), layersOf(otherId))) continue;
    if (shareGroup(id, otherId)) continue;
    crowd.pairs[crowd.pairCount].a = id < otherId ? member : other;
    crowd.pairs[crowd.pairCount].b = id < otherId ? other : member;
    crowd.pairCount++;
  }
}
