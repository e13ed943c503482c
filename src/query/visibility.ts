import { resized } from "../allocate";
import type { WorldState } from "../bodies/state";
import { checkCoordinate, checkFinite, checkInteger, checkOptions, checkSize, invalid, overLimit } from "../check";
import { fieldsOf, misnamed } from "../misnamed";
import { copyOut } from "../results/copy-out";
import type { Heap } from "../store/heap";
import { type Filter, writeFilter } from "./filter";

/** Options of `visibility`, beside those of a filter. */
export interface VisibilityOptions extends Filter {
  /** The direction in which a cone looks. Default 0. */
  angle?: number | undefined;
  /** The whole opening of a cone, in radians. Default 2π, which is all round. */
  spread?: number | undefined;
  /** The rim and round bodies are polygons with this many sides to a whole circle. Default 64. */
  sides?: number | undefined;
}

/** All that is seen from a point, as a polygon of `count` vertices. */
export interface Visibility {
  readonly count: number;
  /** x, y, ... in order of rising angle. A cone's first vertex is the point itself. */
  readonly vertices: Float64Array;
  /** What the edge from each vertex to the next lies on. Both are -1 for the rim, and for the edge of a shadow. */
  readonly body: Int32Array;
  readonly part: Int32Array;
}

const TURN = 2 * Math.PI;
/** A whole turn that went through a Float32Array is a little more than one. */
const MOST_SPREAD = Math.fround(TURN);
const MOST_SIDES = 4096;

class VisibilityPolygon implements Visibility {
  count = 0;
  vertices: Float64Array = new Float64Array(0);
  body: Int32Array = new Int32Array(0);
  part: Int32Array = new Int32Array(0);
}

function writeView(heap: Heap, x: number, y: number, radius: number, given: VisibilityOptions | undefined): void {
  const options = checkOptions(given, "visibility: options");
  const { angle = 0, spread = TURN, sides = 64 } = options;
  const { fov, direction, rotation } = fieldsOf(options);
  if (typeof fov === "number" && options.spread === undefined) throw misnamed("visibility: options", "fov", "spread");
  if (typeof (direction ?? rotation) === "number" && options.angle === undefined && spread < TURN)
    throw misnamed("visibility: options", direction === undefined ? "rotation" : "direction", "angle");
  if (checkFinite(spread, "visibility: spread") < 0 || spread > MOST_SPREAD)
    throw invalid("visibility: spread", "from 0 to 2π radians", spread);
  if (checkInteger(sides, 3, "visibility: sides") > MOST_SIDES) throw overLimit("visibility: sides", "4,096", sides);
  const { view } = heap.slots;
  heap.view(view).x = checkCoordinate(x, "visibility: x");
  heap.view(view).y = checkCoordinate(y, "visibility: y");
  heap.view(view).radius = checkSize(radius, "visibility: radius");
  heap.view(view).angle = checkFinite(angle, "visibility: angle");
  heap.view(view).spread = Math.min(spread, TURN);
  heap.view(view).sides = sides;
}

/** @internal */
export function visibility(
  { heap }: WorldState,
  x: number,
  y: number,
  radius: number,
  options?: VisibilityOptions,
  out?: Visibility | null,
): Visibility {
  const result = out ?? new VisibilityPolygon();
  if (!(result instanceof VisibilityPolygon) || Object.isFrozen(result))
    throw invalid("visibility: out", "an earlier result of visibility", out);
  writeView(heap, x, y, radius, options);
  writeFilter(heap, options);
  heap.run("visibility", (kernel, slots) => kernel.visibility(slots.visibility, slots.filter, slots.view));

  const found = heap.slots.visibility;
  const count = heap.view(found).count;
  const vertices = resized(result.vertices, 2 * count);
  const body = resized(result.body, count);
  const part = resized(result.part, count);
  copyOut(heap, [heap.view(found).vertices, heap.view(found).bodies, heap.view(found).parts], [vertices, body, part]);
  result.count = count;
  result.vertices = vertices;
  result.body = body;
  result.part = part;
  return result;
}
