import {
  type BatchRequest,
  type ContactTable,
  NULL,
  type Pair,
  Region,
  type Status,
  type StructArray,
} from "../../assembly/abi";
import type { Kernel } from "../backend/machine";
import { checkBackend, checkList, checkMaxContacts, checkOptions, typeName } from "../check";
import { contactColumnsIn, type Overlap, type Overlaps } from "../contacts/overlaps";
import { type Format, Table } from "../results/table";
import type { Heap } from "../store/heap";
import { copyIndices, copyNumbers, countRecords, explainCoordinates } from "../store/input";
import { withBatchHeap } from "../store/shared";
import type { Backend } from "../types";
import { checkShapeCount, checkStarts, explainAabbs, explainCircles, explainPairs } from "./input";

/** Options of the `batch` functions. */
export interface BatchOptions {
  /** i, j, ...: test only these. Hits keep their order and orientation. Without it, all pairs are found, sorted. */
  pairs?: ArrayLike<number> | undefined;
  backend?: Backend | "auto" | undefined;
  /** More overlaps than this throw `LIMIT_EXCEEDED`. Default 2^23. */
  maxContacts?: number | undefined;
}

const COLUMNS = { a: Int32Array, b: Int32Array, normalX: Float64Array, normalY: Float64Array, depth: Float64Array };
const OVERLAPS: Format<typeof COLUMNS, Overlap> = {
  columns: COLUMNS,
  row: ({ a, b, normalX, normalY, depth }, i) => ({
    a: a[i],
    b: b[i],
    normalX: normalX[i],
    normalY: normalY[i],
    depth: depth[i],
  }),
};

/** What differs between the three kinds of batch. Its shapes take the first `bytes` of `Region.Input`. */
interface Job {
  readonly call: string;
  readonly count: number;
  readonly bytes: number;
  copy(heap: Heap): void;
  run(kernel: Kernel, heap: Heap, contacts: ContactTable, request: BatchRequest): Status;
  /** Throws for the first bad value. */
  explain(): void;
}

function runJob(job: Job, options: BatchOptions | undefined, out: Overlaps | undefined): Overlaps {
  const { call } = job;
  const { pairs, backend, maxContacts } = checkOptions(options, `${call}: options`);
  const pairCount = pairs === undefined ? 0 : countRecords(pairs, 2, `${call}: pairs`);
  const result = Table.reused(out, OVERLAPS, call) ?? new Table(OVERLAPS);

  const wanted = checkBackend(backend, `${call}: backend`);
  const mostContacts = checkMaxContacts(maxContacts, `${call}: maxContacts`);
  const inputBytes = job.bytes + pairCount * offsetof<Pair>();
  withBatchHeap(wanted, call, inputBytes, (heap) => {
    heap.view(heap.header).maxContacts = mostContacts;
    heap.ensure(Region.Input, inputBytes);
    findOverlaps(heap, job, pairs, pairCount);
    result.read(heap, heap.view(heap.slots.contacts).count, contactColumnsIn(heap));
  });
  return result;
}

function findOverlaps(heap: Heap, job: Job, pairs: ArrayLike<number> | undefined, pairCount: number): void {
  const { call } = job;
  const { contacts, request } = heap.slots;
  job.copy(heap);
  // Only regions after the input grow from here on, so it stays where it is.
  const listed = heap.at<StructArray<Pair>>(Region.Input, job.bytes);
  if (pairs) copyIndices(heap, listed, pairs);
  heap.view(request).pairs = pairs ? listed : NULL;
  heap.view(request).pairCount = pairCount;
  heap.run(
    call,
    (kernel) => job.run(kernel, heap, contacts, request),
    () => {
      job.explain();
      explainPairs(pairs ?? [], job.count, call);
    },
  );
}

/** Overlaps among many shapes held in flat arrays, without a world. `a` and `b` are indices of shapes. */
export const batch: {
  /** `boxes` is minX, minY, maxX, maxY, ... */
  aabbs(boxes: ArrayLike<number>, options?: BatchOptions, out?: Overlaps): Overlaps;
  /** `circles` is x, y, radius, ... */
  circles(circles: ArrayLike<number>, options?: BatchOptions, out?: Overlaps): Overlaps;
  /**
   * Convex polygons in world coordinates, in either winding. `vertices` is x, y, ...; polygon `i` runs
   * from vertex `starts[i]` up to `starts[i + 1]`, so `starts` has one more entry than there are polygons.
   */
  polygons(vertices: ArrayLike<number>, starts: ArrayLike<number>, options?: BatchOptions, out?: Overlaps): Overlaps;
} = {
  aabbs(boxes, options, out) {
    const count = checkShapeCount(countRecords(boxes, 4, "batch.aabbs: boxes"), "batch.aabbs");
    const job: Job = {
      call: "batch.aabbs",
      count,
      bytes: count * 32,
      copy: (heap) => copyNumbers(heap, heap.at(Region.Input), boxes),
      run: (kernel, heap, contacts, request) => kernel.batchAabbs(contacts, request, heap.at(Region.Input), count),
      explain: () => explainAabbs(boxes),
    };
    return runJob(job, options, out);
  },

  circles(circles, options, out) {
    const count = checkShapeCount(countRecords(circles, 3, "batch.circles: circles"), "batch.circles");
    const job: Job = {
      call: "batch.circles",
      count,
      bytes: count * 24,
      copy: (heap) => copyNumbers(heap, heap.at(Region.Input), circles),
      run: (kernel, heap, contacts, request) => kernel.batchCircles(contacts, request, heap.at(Region.Input), count),
      explain: () => explainCircles(circles),
    };
    return runJob(job, options, out);
  },

  polygons(vertices, givenStarts, options, out) {
    const vertexCount = countRecords(vertices, 2, "batch.polygons: vertices");
    const starts = checkList(givenStarts, "batch.polygons: starts").length === 0 ? [0] : givenStarts;
    const count = checkShapeCount(starts.length - 1, "batch.polygons");
    checkStarts(starts, vertexCount);
    const boundsAt = vertexCount * 16;
    const startsAt = boundsAt + (options?.pairs === undefined ? count * 32 : 0);
    const rounding = typeName(vertices) === "Float32Array" ? 2 ** -22 : 0;
    const job: Job = {
      call: "batch.polygons",
      count,
      bytes: startsAt + (count + 1) * 4,
      copy(heap) {
        const { rings } = heap.slots;
        heap.view(rings).vertices = heap.at(Region.Input);
        heap.view(rings).starts = heap.at(Region.Input, startsAt);
        heap.view(rings).count = count;
        heap.view(rings).rounding = rounding;
        copyNumbers(heap, heap.view(rings).vertices, vertices);
        copyIndices(heap, heap.view(rings).starts, starts);
      },
      run: (kernel, heap, contacts, request) =>
        kernel.batchPolygons(contacts, request, heap.slots.rings, heap.at(Region.Input, boundsAt)),
      explain: () => explainCoordinates(vertices, starts[0] * 2, starts[count] * 2, "batch.polygons: vertices"),
    };
    return runJob(job, options, out);
  },
};
