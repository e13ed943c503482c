// `collide` and `overlaps` in a hot loop, beside SAT.js. Each call has new poses, and about half of the pairs overlap.

import SAT from "sat";
import { type Collision, collide, overlaps, type Pose } from "../../dist/index.js";
import { type SatBody, satBodyOf } from "../contenders/satjs";
import { medianMs } from "../measure/timing";
import { shapeOf } from "../scenes/populate";
import { seededRandom } from "../scenes/random";
import { type Figure, polygonFigures } from "../scenes/scenes";
import { compared, type Row } from "./row";

const CALLS = 4096;
/** Twice the distance at which two of the shapes typically touch. */
const FARTHEST = 18;

type Placement = Required<Omit<Pose, "scale">>;
type SatTest<Body> = (a: Body, b: Body, response?: SAT.Response) => boolean;

function pairRows<Body extends SatBody>(name: string, figures: Figure[], test: SatTest<Body>, turns: boolean): Row[] {
  const random = seededRandom(7);
  const poseAt = (x: number, y: number): Placement => ({ x, y, angle: turns ? random(0, 2 * Math.PI) : 0 });
  const calls = Array.from({ length: CALLS }, (_, i) => {
    const [x, y, away, heading] = [random(0, 1000), random(0, 1000), random(0, FARTHEST), random(0, 2 * Math.PI)];
    const a = i % figures.length;
    const b = (a + Math.floor(random(1, figures.length))) % figures.length;
    return { a, b, poseA: poseAt(x, y), poseB: poseAt(x + away * Math.cos(heading), y + away * Math.sin(heading)) };
  });
  const shapes = figures.map((figure) => shapeOf(figure));
  const bodies = figures.map(satBodyOf) as Body[];
  const out = collide(shapes[0], undefined, shapes[1], undefined) as Collision;
  const response = new SAT.Response();

  function place(body: Body, { x, y, angle }: Placement): Body {
    body.pos.x = x;
    body.pos.y = y;
    if (turns) (body as SAT.Polygon).setAngle(angle);
    return body;
  }
  function ours(measures: boolean): number {
    let count = 0;
    for (const { a, b, poseA, poseB } of calls) {
      if (measures ? collide(shapes[a], poseA, shapes[b], poseB, out) : overlaps(shapes[a], poseA, shapes[b], poseB))
        count++;
    }
    return count;
  }
  function theirs(measures: boolean): number {
    let count = 0;
    for (const { a, b, poseA, poseB } of calls) {
      if (test(place(bodies[a], poseA), place(bodies[b], poseB), measures ? response.clear() : undefined)) count++;
    }
    return count;
  }

  return [true, false].map((measures) => {
    const count = ours(measures);
    if (count !== theirs(measures))
      throw new Error(`SAT.js finds ${theirs(measures)} overlaps of ${name}, and graze2d ${count}`);
    const perCall = (loop: typeof ours) => (): number => (medianMs(() => loop(measures), undefined, 60) * 1e6) / CALLS;
    const label = `\`${measures ? "collide" : "overlaps"}\` over ${name}, ${Math.round((100 * count) / CALLS)}% overlapping`;
    return compared(label, "ns", perCall(ours), "SAT.js", perCall(theirs));
  });
}

export function turningPolygons(): Row[] {
  return pairRows("64 polygons that turn", polygonFigures(seededRandom(1)), SAT.testPolygonPolygon, true);
}

/** SAT.js then has no vertices to work out again. */
export function uprightPolygons(): Row[] {
  return pairRows("64 polygons that don't turn", polygonFigures(seededRandom(1)), SAT.testPolygonPolygon, false);
}

export function circles(): Row[] {
  const random = seededRandom(1);
  const figures = Array.from({ length: 64 }, (): Figure => ({ kind: "circle", radius: random(3, 6) }));
  return pairRows("64 circles", figures, SAT.testCircleCircle, false);
}
