// SAT.js as the narrow phase behind another library's broad phase.

import SAT from "sat";
import { cornersOf, type Figure, type Scene } from "../scenes/scenes";
import { ContactList, interact } from "./contender";

export type SatBody = SAT.Circle | SAT.Polygon;

export function satPolygon(
  corners: readonly { x: number; y: number }[],
  place: SAT.Vector = new SAT.Vector(),
): SAT.Polygon {
  return new SAT.Polygon(
    place,
    corners.map(({ x, y }) => new SAT.Vector(x, y)),
  );
}

export function satBodyOf(figure: Figure): SatBody {
  return figure.kind === "circle" ? new SAT.Circle(new SAT.Vector(), figure.radius) : satPolygon(cornersOf(figure));
}

export function testBodies(a: SatBody, b: SatBody, response: SAT.Response): boolean {
  if (a instanceof SAT.Circle)
    return b instanceof SAT.Circle ? SAT.testCircleCircle(a, b, response) : SAT.testCirclePolygon(a, b, response);
  return b instanceof SAT.Circle ? SAT.testPolygonCircle(a, b, response) : SAT.testPolygonPolygon(a, b, response);
}

export class SatBodies {
  readonly found: ContactList = new ContactList();
  /** minX, minY, maxX, maxY for each body. */
  readonly bounds: Float64Array;
  private readonly bodies: SatBody[];
  private readonly response: SAT.Response = new SAT.Response();

  constructor(private readonly scene: Scene) {
    this.bounds = new Float64Array(scene.actors.length * 4);
    this.bodies = scene.actors.map(({ figure }) => satBodyOf(figure));
    for (let id = 0; id < this.bodies.length; id++) this.pose(id);
  }

  beginFrame(): void {
    this.found.clear();
    for (const id of this.scene.movers) this.pose(id);
  }

  /** Bounds are worked out here because the library's own `getAABB` allocates. */
  private pose(id: number): void {
    const body = this.bodies[id];
    const x = this.scene.x[id];
    const y = this.scene.y[id];
    body.pos.x = x;
    body.pos.y = y;
    let minX = 0;
    let minY = 0;
    let maxX = 0;
    let maxY = 0;
    if (body instanceof SAT.Circle) {
      maxX = maxY = body.r;
      minX = minY = -body.r;
    } else {
      if (body.angle !== this.scene.angle[id]) body.setAngle(this.scene.angle[id]);
      for (const corner of body.calcPoints) {
        minX = Math.min(minX, corner.x);
        minY = Math.min(minY, corner.y);
        maxX = Math.max(maxX, corner.x);
        maxY = Math.max(maxY, corner.y);
      }
    }
    this.bounds[id * 4] = x + minX;
    this.bounds[id * 4 + 1] = y + minY;
    this.bounds[id * 4 + 2] = x + maxX;
    this.bounds[id * 4 + 3] = y + maxY;
  }

  test(idA: number, idB: number): void {
    if (!interact(this.scene.actors[idA], this.scene.actors[idB])) return;
    const response = this.response.clear();
    if (testBodies(this.bodies[idA], this.bodies[idB], response))
      this.found.add(idA, idB, response.overlapN.x, response.overlapN.y, response.overlap);
  }
}

/** The two sets to search against each other, where a scene has them; a user would not index them as one. */
export function splitScene(scene: Scene): { indexed: number[]; searching: number[]; indexedMove: boolean } | undefined {
  const ids = [...scene.actors.keys()];
  if (scene.movers.length < ids.length) {
    return { indexed: ids.filter((id) => scene.actors[id].static), searching: [...scene.movers], indexedMove: false };
  }
  const { layer } = scene.actors[0];
  if (layer === undefined) return undefined;
  const indexed = ids.filter((id) => scene.actors[id].layer === layer);
  return { indexed, searching: ids.filter((id) => scene.actors[id].layer !== layer), indexedMove: true };
}
