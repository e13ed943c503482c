// Checks a batch's arrays, and explains what is wrong with them when the kernels refuse.

import { invalid, overLimit } from "../check";
import { checkVertexCount } from "../geometry/points";
import { MAX_IDS } from "../limits";
import { explainCoordinates } from "../store/input";

export function checkShapeCount(count: number, what: string): number {
  if (count > MAX_IDS) throw overLimit(`${what}: the number of shapes`, "2^22", count);
  return count;
}

export function checkStarts(starts: ArrayLike<number>, vertexCount: number): void {
  for (let i = 0; i < starts.length; i++) {
    const least = i === 0 ? 0 : starts[i - 1] + 1;
    if (!Number.isInteger(starts[i]) || starts[i] < least || starts[i] > vertexCount) {
      const range = `an integer from ${least} to the vertex count, ${vertexCount}`;
      throw invalid(`batch.polygons: starts[${i}]`, range, starts[i]);
    }
    if (i > 0) checkVertexCount(starts[i] - starts[i - 1], "batch.polygons");
  }
}

export function explainCircles(circles: ArrayLike<number>): void {
  explainCoordinates(circles, 0, circles.length, "batch.circles: circles");
  for (let i = 2; i < circles.length; i += 3) {
    if (circles[i] < 0) throw invalid(`batch.circles: the radius of circle ${(i - 2) / 3}`, "zero or more", circles[i]);
  }
}

export function explainAabbs(boxes: ArrayLike<number>): void {
  explainCoordinates(boxes, 0, boxes.length, "batch.aabbs: boxes");
  for (let i = 0; i < boxes.length; i += i % 2 === 0 ? 1 : 3) {
    if (boxes[i + 2] >= boxes[i]) continue;
    const axis = i % 2 === 0 ? "X" : "Y";
    throw invalid(`batch.aabbs: max${axis} of box ${i >> 2}`, `at least its min${axis}, ${boxes[i]}`, boxes[i + 2]);
  }
}

export function explainPairs(pairs: ArrayLike<number>, count: number, call: string): void {
  for (let i = 0; i < pairs.length; i++) {
    const what = `${call}: pairs[${i}]`;
    if (!Number.isInteger(pairs[i]) || pairs[i] < 0 || pairs[i] >= count) {
      throw invalid(what, `the index of one of the ${count} shapes`, pairs[i]);
    }
    if (i % 2 === 1 && pairs[i] === pairs[i - 1]) throw invalid(what, "another shape than its partner", pairs[i]);
  }
}
