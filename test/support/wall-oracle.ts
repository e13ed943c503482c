// Holds the bulk calls to brute force among walls. A wall is `{ body, part, figure, layer, sensor }`, in the world's frame.

import { box, capsule, circle } from "graze2d";
import { expect } from "vitest";
import { near, nearAll } from "./checks";
import { boxFigure, castByBisection, depthFunction, pointFigure, posed } from "./oracle";
import { pick } from "./shapes";

/** No mover meets this layer, so movers meet only walls. */
const MOVERS = 1 << 30;
/** A depth nearer to 0 than this may count either way. */
const DOUBT = 1e-4;
// biome-ignore format: one row each
const FORMS = [
  { shape: circle(3), figure: pointFigure(0, 0, 3) },
  { shape: circle(0.5), figure: pointFigure(0, 0, 0.5) },
  { shape: box(6, 4), figure: boxFigure(-3, -2, 3, 2) },
  { shape: capsule(0, -2, 0, 2, 2), figure: { points: [[0, -2], [0, 2]], radius: 2 } },
  { shape: capsule(-2, -1, 2, 1, 1), figure: { points: [[-2, -1], [2, 1]], radius: 1 } },
];
/** Of a mover at the end of its longest step. */
const REACH = 20;

/** Adds movers to an empty world, so that their ids start at 0. */
export function addMovers(world, random, count, masks = [-1]) {
  return Array.from({ length: count }, () => {
    const [{ shape, figure }, mask] = [pick(random, FORMS), pick(random, masks) & ~MOVERS];
    return { id: world.add(shape, { layer: MOVERS, mask }), figure, mask };
  });
}

/** Scatters the movers over a square, and checks `detect`, `detectSwept` and `moveAll`. Returns how many hit a wall. */
export function matchWalls(world, movers, walls, random, [low, high]) {
  const steps = { dx: movers.map(() => random(-9, 9)), dy: movers.map(() => random(-9, 9)) };
  const bounded = walls.map((wall) => ({ wall, bounds: boundsOf(wall.figure) }));
  const answers = movers.map((mover) => {
    // Some sources give whole numbers, which touch exactly. Half of the movers are kept off those.
    const coordinate = () => random(low, high) + (mover.id % 2) * random(0, 1);
    const [start, dx, dy] = [{ x: coordinate(), y: coordinate() }, steps.dx[mover.id], steps.dy[mover.id]];
    world.setPose(mover.id, start.x, start.y);
    const met = bounded.filter(({ wall, bounds }) => wall.layer & mover.mask && isNear(bounds, start));
    return { start, dx, dy, casts: met.map(({ wall }) => cast(wall, posed(mover.figure, start), dx, dy)) };
  });
  const contacts = [...world.detect()];
  const impacts = [...world.detectSwept(steps)];
  const hits = [...world.moveAll(steps, { response: "stop" })];
  let stopped = 0;
  for (const [id, answer] of answers.entries()) {
    const own = (rows) => rows.filter(({ a, mover }) => (mover ?? a) === id);
    matchContacts(own(contacts), answer.casts);
    matchImpacts(own(impacts), answer.casts);
    stopped += matchStop(own(hits), world.getPose(id), answer);
  }
  return stopped;
}

function boundsOf({ points, radius }) {
  const [xs, ys] = [0, 1].map((axis) => points.map((p) => p[axis]));
  return [Math.min(...xs) - radius, Math.min(...ys) - radius, Math.max(...xs) + radius, Math.max(...ys) + radius];
}

function isNear([minX, minY, maxX, maxY], { x, y }) {
  return Math.max(minX - x, minY - y, x - maxX, y - maxY) < REACH;
}

function cast(wall, figure, dx, dy) {
  const shifted = depthFunction(wall.figure, figure);
  const depthAt = (fraction) => shifted(fraction * dx, fraction * dy);
  const depth = depthAt(0);
  const isFar = depth + Math.hypot(dx, dy) < -DOUBT;
  return { ...wall, depthAt, depth, ...(isFar ? { peak: -1 } : castByBisection(depthAt)) };
}

/** A part of a chain is several walls. */
function depthInPart(casts, body, part, fraction) {
  return Math.max(
    ...casts.filter((each) => each.body === body && each.part === part).map((own) => own.depthAt(fraction)),
  );
}

function matchContacts(contacts, casts) {
  for (const { body } of casts.filter(({ depth }) => depth > DOUBT)) expect(contacts.map(({ b }) => b)).toContain(body);
  for (const { b, partB } of contacts) expect(depthInPart(casts, b, partB, 0)).toBeGreaterThan(-DOUBT);
}

function matchImpacts(impacts, casts) {
  const met = casts.filter(({ peak }) => peak > -DOUBT);
  if (met.some(({ peak }) => peak < DOUBT)) return;
  // The layers of these walls are single bits.
  const kindOf = ({ body, sensor, layer }) => `${body},${sensor ? layer : "solid"}`;
  const kinds = impacts.map(({ b, partB }) => kindOf(met.find(({ body, part }) => body === b && part === partB)));
  expect(kinds.toSorted()).toEqual([...new Set(met.map(kindOf))].sort());
  for (const [i, { fraction }] of impacts.entries())
    near(fraction, Math.min(...met.filter((each) => kindOf(each) === kinds[i]).map((each) => each.fraction)), 1e-3);
}

/** Returns 1 if a mover that started clear was stopped. */
function matchStop(hits, end, { start, dx, dy, casts }) {
  const met = casts.filter(({ sensor, peak }) => !sensor && peak > -DOUBT);
  if (met.some(({ depth, peak }) => depth > -DOUBT || peak < DOUBT)) return 0;
  const fraction = Math.min(1, ...met.map((each) => each.fraction));
  nearAll(end, { x: start.x + fraction * dx, y: start.y + fraction * dy }, 1e-5);
  expect(hits.length > 0).toBe(met.length > 0);
  for (const { body, part } of hits) near(depthInPart(met, body, part, fraction), 0, 1e-5);
  return Math.min(hits.length, 1);
}
