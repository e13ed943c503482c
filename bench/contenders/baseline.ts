// The answer to "is wasm worth it?": plain TS, as fast as it can be made, and specialised to the four uniform
// scenes. It has one dense grid, checks no input, has no layers or walls, and leaves its contacts unsorted.

import type { Scene } from "../scenes/scenes";
import { Polygons } from "./baseline-sat";
import { ContactList, type Runner } from "./contender";

export function baseline(scene: Scene): Runner {
  const { actors, x, y, angle } = scene;
  const count = actors.length;
  const kinds = new Set(actors.map(({ figure }) => figure.kind));
  const onlyCircles = kinds.size === 1 && kinds.has("circle");
  const onlyBoxes = kinds.size === 1 && kinds.has("box");
  const found = new ContactList();
  const polygons = new Polygons(scene, found);
  // A circle's radius, a polygon's bounding radius, or in a scene of boxes their half sizes.
  const reachX = Float64Array.from(actors, ({ figure }, id) =>
    onlyBoxes && figure.kind === "box" ? figure.width / 2 : polygons.radius[id],
  );
  const reachY = Float64Array.from(actors, ({ figure }) => (figure.kind === "box" ? figure.height / 2 : 0));

  // No body strays more than 60 units from where it starts.
  const perCell = 1 / (2 * reachX.reduce((most, reach, id) => Math.max(most, reach, reachY[id]), 0));
  const shift = 61 + 1 / perCell;
  const columns = Math.ceil((x.reduce((most, value, id) => Math.max(most, value, y[id]), 0) + 2 * shift) * perCell) + 2;
  const starts = new Int32Array(columns * (columns + 1) + 3);
  const cellOf = new Int32Array(count);
  /** In cell order: id and cell; and x, y, reachX, reachY. */
  const owners = new Int32Array(2 * count);
  const sorted = new Float64Array(4 * count);
  const candidates = new Int32Array(2 * 4096);

  function sort(): void {
    starts.fill(0);
    for (let id = 0; id < count; id++) {
      const cell = (((y[id] + shift) * perCell) | 0) * columns + (((x[id] + shift) * perCell) | 0);
      cellOf[id] = cell;
      starts[cell]++;
    }
    for (let cell = 0, total = 0; cell < starts.length; cell++) starts[cell] = total = (total + starts[cell]) | 0;
    for (let id = 0; id < count; id++) {
      const place = --starts[cellOf[id]];
      owners[2 * place] = id;
      owners[2 * place + 1] = cellOf[id];
      sorted[4 * place] = x[id];
      sorted[4 * place + 1] = y[id];
      sorted[4 * place + 2] = reachX[id];
      if (onlyBoxes) sorted[4 * place + 3] = reachY[id];
    }
  }

  /** Lists the boxes of a run that meet box `i`, without a branch on the outcome. */
  function scan(i: number, from: number, to: number, listed: number): number {
    let end = listed;
    for (let j = from; j < to; j++) {
      const dx = sorted[4 * j] - sorted[4 * i];
      const dy = sorted[4 * j + 1] - sorted[4 * i + 1];
      const reach = sorted[4 * i + 2] + sorted[4 * j + 2];
      candidates[end] = i;
      candidates[end + 1] = j;
      end +=
        2 *
        (onlyBoxes
          ? +(Math.abs(dx) < reach) & +(Math.abs(dy) < sorted[4 * i + 3] + sorted[4 * j + 3])
          : +(dx * dx + dy * dy < reach * reach));
    }
    return end;
  }

  function measure(listed: number): void {
    for (let at = 0; at < listed; at += 2) {
      const i = candidates[at];
      const j = candidates[at + 1];
      const dx = sorted[4 * j] - sorted[4 * i];
      const dy = sorted[4 * j + 1] - sorted[4 * i + 1];
      const reach = sorted[4 * i + 2] + sorted[4 * j + 2];
      if (onlyCircles) {
        const distance = Math.sqrt(dx * dx + dy * dy) || 1e-300;
        found.add(owners[2 * i], owners[2 * j], dx / distance, dy / distance, reach - distance);
      } else if (onlyBoxes) {
        const overlapX = reach - Math.abs(dx);
        const overlapY = sorted[4 * i + 3] + sorted[4 * j + 3] - Math.abs(dy);
        const alongX = +(overlapX < overlapY);
        found.add(
          owners[2 * i],
          owners[2 * j],
          alongX * (1 - 2 * +(dx < 0)),
          (1 - alongX) * (1 - 2 * +(dy < 0)),
          alongX * overlapX + (1 - alongX) * overlapY,
        );
      } else {
        polygons.test(owners[2 * i], owners[2 * j], dx, dy);
      }
    }
  }

  return {
    frame() {
      found.clear();
      if (scene.spins) polygons.turn(angle);
      sort();
      let listed = 0;
      for (let i = 0; i < count; i++) {
        const cell = owners[2 * i + 1];
        listed = scan(i, i + 1, starts[cell + 2], listed);
        listed = scan(i, starts[cell + columns - 1], starts[cell + columns + 2], listed);
        if (listed < 4096) continue;
        measure(listed);
        listed = 0;
      }
      measure(listed);
    },
    contacts: (visit) => found.visit(visit),
  };
}
