// The batch kernels on a list of pairs, copying included, beside a plain loop over the same arrays.

import { batch, type Overlaps } from "../../dist/index.js";
import { ContactList } from "../contenders/contender";
import { medianMs } from "../measure/timing";
import { cornersOf, makeScene } from "../scenes/scenes";
import { compared, type Row, repeated } from "./row";

const found = new ContactList();

function circleLoop(circles: Float64Array, pairs: Int32Array): void {
  for (let at = 0; at < pairs.length; at += 2) {
    const a = pairs[at] * 3;
    const b = pairs[at + 1] * 3;
    const dx = circles[b] - circles[a];
    const dy = circles[b + 1] - circles[a + 1];
    const distance = Math.sqrt(dx * dx + dy * dy);
    const depth = circles[a + 2] + circles[b + 2] - distance;
    if (depth > 1e-6) found.add(pairs[at], pairs[at + 1], dx / distance, dy / distance, depth);
  }
}

function boxLoop(boxes: Float64Array, pairs: Int32Array): void {
  for (let at = 0; at < pairs.length; at += 2) {
    const a = pairs[at] * 4;
    const b = pairs[at + 1] * 4;
    const right = boxes[a + 2] - boxes[b];
    const left = boxes[b + 2] - boxes[a];
    const up = boxes[a + 3] - boxes[b + 1];
    const down = boxes[b + 3] - boxes[a + 1];
    const depth = Math.min(right, left, up, down);
    if (depth > 1e-6)
      found.add(
        pairs[at],
        pairs[at + 1],
        +(depth === right) - +(depth === left),
        +(depth === up) - +(depth === down),
        depth,
      );
  }
}

function polygonLoop(vertices: Float64Array, starts: Int32Array, pairs: Int32Array): void {
  for (let at = 0; at < pairs.length; at += 2) {
    let depth = Number.POSITIVE_INFINITY;
    let normalX = 0;
    let normalY = 0;
    for (let side = 0; side < 2 && depth > 1e-6; side++) {
      const own = pairs[at + side];
      const other = pairs[at + 1 - side];
      for (let i = starts[own], last = starts[own + 1] - 1; i < starts[own + 1] && depth > 1e-6; last = i++) {
        const nx = vertices[2 * i + 1] - vertices[2 * last + 1];
        const ny = vertices[2 * last] - vertices[2 * i];
        let lowest = Number.POSITIVE_INFINITY;
        for (let j = starts[other]; j < starts[other + 1]; j++) {
          const height = nx * (vertices[2 * j] - vertices[2 * i]) + ny * (vertices[2 * j + 1] - vertices[2 * i + 1]);
          if (height < lowest) lowest = height;
        }
        const length = Math.sqrt(nx * nx + ny * ny);
        if (-lowest >= depth * length) continue;
        depth = -lowest / length;
        normalX = (nx * (1 - 2 * side)) / length;
        normalY = (ny * (1 - 2 * side)) / length;
      }
    }
    if (depth > 1e-6) found.add(pairs[at], pairs[at + 1], normalX, normalY, depth);
  }
}

export function batches(): Row[] {
  const { actors } = makeScene("polygons", 100_000);
  const rings = actors.map(({ figure, x, y }) =>
    figure.kind === "circle" ? [] : cornersOf(figure).flatMap((corner) => [x + corner.x, y + corner.y]),
  );
  const vertices = Float64Array.from(rings.flat());
  const starts = new Int32Array(rings.length + 1);
  for (const [i, ring] of rings.entries()) starts[i + 1] = starts[i] + ring.length / 2;
  const circles = Float64Array.from(actors.flatMap(({ x, y }) => [x, y, 5]));
  const boxes = Float64Array.from(actors.flatMap(({ x, y }) => [x - 4, y - 4, x + 4, y + 4]));
  const near = batch.circles(circles.map((value, i) => (i % 3 === 2 ? 7 : value)));
  const pairs = Int32Array.from({ length: 2 * near.count }, (_, i) => (i % 2 ? near.b : near.a)[i >> 1]);

  const kernels: [string, (pairs: Int32Array | undefined, out?: Overlaps) => Overlaps, () => void][] = [
    ["aabbs", (pairs, out) => batch.aabbs(boxes, { pairs }, out), () => boxLoop(boxes, pairs)],
    ["circles", (pairs, out) => batch.circles(circles, { pairs }, out), () => circleLoop(circles, pairs)],
    [
      "polygons",
      (pairs, out) => batch.polygons(vertices, starts, { pairs }, out),
      () => polygonLoop(vertices, starts, pairs),
    ],
  ];
  return kernels.flatMap(([kernel, run, loop]) => {
    const out = run(pairs);
    found.clear();
    loop();
    if (found.count !== out.count)
      throw new Error(`batch.${kernel} finds ${out.count} overlaps, and the loop ${found.count}`);
    const name = `batch.${kernel}: 100,000 shapes`;
    const oursMs = (list?: Int32Array) => (): number => medianMs(() => run(list, out), undefined, 80);
    const plainMs = (): number => medianMs(loop, () => found.clear(), 80);
    return [
      compared(
        `${name}, ${near.count.toLocaleString("en")} listed pairs`,
        "ms",
        oursMs(pairs),
        "a plain TS loop",
        plainMs,
      ),
      repeated(`${name}, all pairs`, "ms", oursMs()),
    ];
  });
}
