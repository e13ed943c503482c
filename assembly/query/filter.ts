import { push } from "../core/stack";
import { failed } from "../core/status";
import { LayerMask, setLayerMask } from "../spatial/layer-mask";
import { Flag, hasFlag, layersOf } from "../world/columns";
import { updateDynamicIndex, updateStaticIndex } from "../world/update-index";
import { world } from "../world/world";

/** The kinds of body that a search takes. A body must match one of the first two, and one of the next two. */
export const enum Include {
  Statics = 1,
  Dynamics = 2,
  Solids = 4,
  Sensors = 8,
  /** Bodies must also have the searcher's layer in their mask. */
  OnlyMutual = 16,
}

/** Which bodies a search considers. The layer and the mask are the searcher's. */
@unmanaged
export class BodyFilter extends LayerMask {
  /** The ids of bodies to pass over, or -1. */
  ignore: i32;
  ignoreToo: i32;
  /** Unless it is -1, the id of the one body that is considered, whatever its layers. No index is searched. */
  only: i32;
  /** `Include` bits. */
  includes: i32;
}

export function includes(filter: BodyFilter, kind: Include): bool {
  return (filter.includes & kind) !== 0;
}

/** The filter of a body that looks for what it interacts with, among the `Include` bits in `kinds`. */
export function pushFilterOfBody(id: i32, mask: i32, kinds: i32): BodyFilter {
  const filter = push<BodyFilter>();
  setLayerMask(filter, layersOf(id).layer, mask);
  filter.ignore = id;
  filter.ignoreToo = -1;
  filter.only = -1;
  filter.includes = (hasFlag(id, Flag.Static) ? kinds & ~Include.Statics : kinds) | Include.OnlyMutual;
  return filter;
}

/** The filter of just one solid body. */
export function pushFilterOfOnly(id: i32): BodyFilter {
  const filter = pushFilterOfBody(id, -1, 0);
  filter.only = id;
  filter.includes = Include.Solids | (hasFlag(id, Flag.Static) ? Include.Statics : Include.Dynamics);
  return filter;
}

/** For a body from an index that the filter includes. */
export function accepts(filter: BodyFilter, id: i32): bool {
  if (id === filter.ignore || id === filter.ignoreToo) return false;
  // Where bit 0 alone settles it, the body's own layers need not be fetched.
  if (world().selectiveCount > 0 || (filter.layer & filter.mask & 1) === 0) {
    if ((layersOf(id).layer & filter.mask) === 0) return false;
    if (includes(filter, Include.OnlyMutual) && (layersOf(id).mask & filter.layer) === 0) return false;
  }
  return includes(filter, hasFlag(id, Flag.Sensor) ? Include.Sensors : Include.Solids);
}

/** The step before a search: updates the indexes that it needs. The call fails without room. */
export function updateIndexesFor(filter: BodyFilter): void {
  if (includes(filter, Include.Statics)) updateStaticIndex();
  if (includes(filter, Include.Dynamics) && !failed()) updateDynamicIndex(filter.ignore);
}
