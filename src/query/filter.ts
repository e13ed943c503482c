import { Meet, Scratch, Search } from "../../assembly/layout";
import { checkBits, checkBoolean, checkOptions, invalid } from "../check";
import type { Heap } from "../store/heap";

/** Which bodies a query considers. */
export interface Filter {
  /** Only bodies with one of these layers. Default all. */
  mask?: number;
  /** The id of a body to pass over, such as the one that asks. */
  ignore?: number;
  /** Whether sensors count. Default false, but true for `contactsOf`. */
  sensors?: boolean;
}

/** @internal */
export function checkFilter(filter: Filter | undefined, sensorsByDefault: boolean): Required<Filter> {
  const { mask = -1, ignore = -1, sensors = sensorsByDefault } = checkOptions(filter, "filter");
  if (!Number.isInteger(ignore)) throw invalid("filter.ignore", "a body's id", ignore);
  return {
    mask: checkBits(mask, "filter.mask"),
    ignore: ignore === (ignore | 0) ? ignore : -1,
    sensors: checkBoolean(sensors, "filter.sensors"),
  };
}

/** @internal Checks a query's filter, and hands it to the kernels. */
export function useFilter(heap: Heap, filter: Filter | undefined): void {
  const { mask, ignore, sensors } = checkFilter(filter, false);
  heap.setInt(Scratch.Searching + Search.Filter, -1);
  heap.setInt(Scratch.Searching + Search.Filter + 4, mask);
  heap.setInt(Scratch.Searching + Search.Ignore, ignore);
  heap.setInt(
    Scratch.Searching + Search.Meets,
    Meet.Statics | Meet.Movers | Meet.Solids | (sensors ? Meet.Sensors : 0),
  );
}
