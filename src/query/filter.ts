import { type BodyFilter, Include } from "../../assembly/abi";
import { namedError } from "../call";
import { checkBits, checkBoolean, checkOptions, invalid } from "../check";
import type { Heap } from "../store/heap";

/** Which bodies a query considers. */
export interface Filter {
  /** Only bodies with one of these layers. Default all. */
  mask?: number | undefined;
  /** The id of a body to pass over, such as the one that asks. */
  ignore?: number | undefined;
  /** Whether sensors count. Default false, but true for `contactsOf`. */
  sensors?: boolean | undefined;
}

/** @internal Checks a query's filter, and writes it for the kernels. */
export function writeFilter(heap: Heap, given: Filter | undefined, sensorsByDefault: boolean = false): BodyFilter {
  try {
    const { mask = -1, ignore = -1, sensors = sensorsByDefault } = checkOptions(given, "filter");
    if (!Number.isInteger(ignore)) throw invalid("filter.ignore", "a body's id", ignore);
    const { filter } = heap.slots;
    heap.view(filter).layer = -1;
    heap.view(filter).mask = checkBits(mask, "filter.mask");
    heap.view(filter).ignore = ignore === (ignore | 0) ? ignore : -1;
    heap.view(filter).ignoreToo = -1;
    heap.view(filter).only = -1;
    heap.view(filter).includes =
      Include.Statics |
      Include.Dynamics |
      Include.Solids |
      (checkBoolean(sensors, "filter.sensors") ? Include.Sensors : 0);
    return filter;
  } catch (error) {
    throw namedError(error);
  }
}
