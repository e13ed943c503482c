import { Head, Region, Status } from "../../assembly/layout";
import type { Kernel } from "../backend/machine";
import { checkBackend, checkList, checkMaxContacts, checkOptions, invalid } from "../check";
import { CollisionError } from "../errors";
import type { Heap } from "../store/heap";
import { sharedStore } from "../store/shared";
import type { Backend } from "../types";
import {
  checkShapeCount,
  checkStarts,
  copyIndices,
  copyNumbers,
  countRecords,
  explainAabbs,
  explainCircles,
  explainCoordinates,
  explainPairs,
} from "./input";
import { BatchOverlaps, type Overlaps } from "./overlaps";

/** Options of the `batch` functions. */
export interface BatchOptions {
  /** i, j, ...: test only these. Hits keep their order and orientation. Without it, all pairs are found, sorted. */
  pairs?: ArrayLike<number>;
  backend?: Backend | "auto";
  /** More overlaps than this throw `LIMIT_EXCEEDED`. Default 2^23. */
  maxContacts?: number;
}

/** What differs between the three kinds of batch. `input` is the address of `bytes` of room. */
interface Job {
  readonly call: string;
  readonly count: number;
  readonly bytes: number;
  copy(heap: Heap, input: number): void;
  run(kernel: Kernel, input: number, pairs: number, pairCount: number): void;
  /** Throws for the first bad value. */
  explain(): void;
}

function runJob(job: Job, options: BatchOptions | undefined, out: Overlaps | undefined): Overlaps {
  const { call } = job;
  const { pairs, backend, maxContacts } = checkOptions(options, `${call}: options`);
  const pairCount = pairs === undefined ? 0 : countRecords(pairs, 2, `${call}: pairs`);
  const result = out ?? new BatchOverlaps();
  if (!(result instanceof BatchOverlaps)) throw invalid(`${call}: out`, "the result of an earlier batch", out);

  const { heap } = sharedStore(checkBackend(backend, `${call}: backend`));
  heap.setInt(Head.MaxContacts, checkMaxContacts(maxContacts, `${call}: maxContacts`));
  const input = heap.ensure(Region.Input, job.bytes + pairCount * 8);
  job.copy(heap, input);
  if (pairs) copyIndices(heap, input + job.bytes, pairs);
  do {
    // Only regions after the input grow here, so it stays where it is.
    job.run(heap.kernel, input, pairs ? input + job.bytes : 0, pairCount);
    if (heap.endedWith(Status.BadNumber)) {
      job.explain();
      explainPairs(pairs ?? [], job.count, call);
      throw new CollisionError("INVALID_ARGUMENT", `${call}: the arrays changed during the call`);
    }
    if (heap.endedWith(Status.NotConvex)) {
      throw new CollisionError("INVALID_SHAPE", `${call}: polygon ${heap.int(Head.Culprit)} is not convex`);
    }
  } while (heap.mustRetry(call));
  result.read(heap);
  return result;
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
      copy: (heap, input) => copyNumbers(heap, input, boxes),
      run: (kernel, input, pairs, pairCount) => kernel.batchAabbs(input, count, pairs, pairCount),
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
      copy: (heap, input) => copyNumbers(heap, input, circles),
      run: (kernel, input, pairs, pairCount) => kernel.batchCircles(input, count, pairs, pairCount),
      explain: () => explainCircles(circles),
    };
    return runJob(job, options, out);
  },

  polygons(vertices, givenStarts, options, out) {
    const vertexCount = countRecords(vertices, 2, "batch.polygons: vertices");
    const starts = checkList(givenStarts, "batch.polygons: starts").length === 0 ? [0] : givenStarts;
    const count = checkShapeCount(starts.length - 1, "batch.polygons");
    checkStarts(starts, vertexCount);
    const aabbs = vertexCount * 16;
    const startsAt = aabbs + count * 32;
    const rounding = vertices instanceof Float32Array ? 2 ** -22 : 0;
    const job: Job = {
      call: "batch.polygons",
      count,
      bytes: startsAt + (count + 1) * 4,
      copy(heap, input) {
        copyNumbers(heap, input, vertices);
        copyIndices(heap, input + startsAt, starts);
      },
      run: (kernel, input, pairs, pairCount) =>
        kernel.batchPolygons(input, input + startsAt, count, input + aabbs, rounding, pairs, pairCount),
      explain: () => explainCoordinates(vertices, starts[0] * 2, starts[count] * 2, "batch.polygons: vertices"),
    };
    return runJob(job, options, out);
  },
};
