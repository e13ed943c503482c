import { type BodyFilter, Include, Region } from "../../assembly/abi";
import { namedError } from "../call";
import { checkBits, checkBoolean, checkList, checkOptions, invalid } from "../check";
import { MAX_IDS } from "../limits";
import { type AnyFields, fieldsOf, misnamed, unsupported } from "../misnamed";
import type { Heap } from "../store/heap";
import { copyIndices } from "../store/input";

/** Which bodies a query considers. A disabled body is never among them. */
export interface Filter {
  /** Only bodies and tiles with one of these layers. Default all. */
  mask?: number | undefined;
  /** The id of a body to pass over, such as the one that asks, or a list of them. */
  ignore?: number | ArrayLike<number> | undefined;
  /** Whether sensors count. Default false, but true for `contactsOf`. */
  sensors?: boolean | undefined;
  /** False passes over one-way bodies and tiles. Default true. */
  oneWays?: boolean | undefined;
}

/** @internal For anything that says which bodies count. */
export function checkFilterNames(filter: Filter, what: string): void {
  const { layer, layers, sensor, oneWay, exclude, group } = fieldsOf(filter);
  const { mask, ignore, sensors, oneWays } = filter;
  if (mask === undefined && typeof (layer ?? layers) === "number")
    throw misnamed(what, layer === undefined ? "layers" : "layer", "mask");
  if (sensors === undefined && typeof sensor === "boolean") throw misnamed(what, "sensor", "sensors");
  if (oneWays === undefined && oneWay === false) throw misnamed(what, "oneWay", "oneWays");
  if (ignore === undefined && exclude !== undefined) throw misnamed(what, "exclude", "ignore");
  if (group) throw unsupported(what, "group", "list the ids in ignore");
}

/** @internal Checks a query's filter, and writes it for the kernels. Memory may grow. */
export function writeFilter(heap: Heap, given: Filter | undefined, sensorsByDefault: boolean = false): BodyFilter {
  try {
    const options = checkOptions(given, "filter");
    const { mask = -1, ignore = -1, sensors = sensorsByDefault, oneWays = true } = options;
    const { layer, layers, sensor, oneWay, exclude, group } = options as AnyFields;
    if ((layer ?? layers ?? sensor ?? oneWay ?? exclude ?? group) !== undefined) checkFilterNames(options, "filter");
    const { filter } = heap.slots;
    const isOneId = typeof ignore === "number" && ignore === (ignore | 0);
    const ignoredCount = isOneId ? 0 : writeIgnored(heap, ignore, "filter.ignore");
    heap.view(filter).layer = -1;
    heap.view(filter).mask = checkBits(mask, "filter.mask");
    heap.view(filter).ignore = isOneId ? ignore : -1;
    heap.view(filter).ignoreToo = -1;
    heap.view(filter).ignoredCount = ignoredCount;
    heap.view(filter).group = 0;
    heap.view(filter).solidTo = -1;
    heap.view(filter).only = -1;
    heap.view(filter).includes =
      Include.Statics |
      Include.Dynamics |
      Include.Solids |
      (checkBoolean(sensors, "filter.sensors") ? Include.Sensors : 0) |
      (checkBoolean(oneWays, "filter.oneWays") ? 0 : Include.OnlyTwoWay);
    return filter;
  } catch (error) {
    throw namedError(error);
  }
}

/** @internal Writes the ids to pass over, and returns how many there are. They need have no bodies. Memory may grow. */
export function writeIgnored(heap: Heap, ignore: Filter["ignore"], what: string): number {
  if (ignore === undefined) return 0;
  const isList = typeof ignore === "object" && ignore !== null && "length" in ignore;
  if (!isList && !Number.isInteger(ignore)) throw invalid(what, "a body's id, or an array of them", ignore);
  const ids = isList ? checkList(ignore, what) : [ignore];
  let isSorted = true;
  for (let i = 0; i < ids.length; i++) {
    if (!Number.isInteger(ids[i])) throw invalid(`${what}[${i}]`, "a body's id", ids[i]);
    isSorted &&= ids[i] < MAX_IDS && (i === 0 || ids[i - 1] <= ids[i]);
  }
  heap.ensure(Region.Ignored, 4 * ids.length);
  copyIndices(heap, heap.at(Region.Ignored), ids);
  if (!isSorted) heap.i32s(heap.at(Region.Ignored), ids.length).sort();
  return ids.length;
}
