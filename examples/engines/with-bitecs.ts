// bitECS owns the entities and their components, and graze2d reads and writes those arrays.

import {
  addComponent,
  addEntity,
  createEntityIndex,
  createWorld,
  getId,
  observe,
  onAdd,
  onRemove,
  removeEntity,
  withVersioning,
} from "bitecs";
import { bounce, box, circle, World } from "graze2d";

const [WALL, ENEMY, SHOT] = [1, 2, 4];
const SHAPES = { [WALL]: box(4, 100), [ENEMY]: circle(8), [SHOT]: circle(1) };
const CAPACITY = 100;

const index = createEntityIndex(withVersioning());
const ecs = createWorld(index);
const world = new World();

// An entity keeps its version in its high bits. Without them it is an index into the components, and a body's id.
const Position = { x: new Float32Array(CAPACITY), y: new Float32Array(CAPACITY) };
const Velocity = { dx: new Float32Array(CAPACITY), dy: new Float32Array(CAPACITY) };
const Collider = { layer: new Uint8Array(CAPACITY), entity: new Int32Array(CAPACITY) };

observe(ecs, onAdd(Collider), (entity: number) => {
  const id = getId(index, entity);
  const layer = Collider.layer[id] as keyof typeof SHAPES;
  Collider.entity[id] = entity;
  world.add(SHAPES[layer], { id, layer, x: Position.x[id], y: Position.y[id], static: layer === WALL });
});
observe(ecs, onRemove(Collider), (entity: number) => world.remove(getId(index, entity)));

function spawn(layer: number, x: number, y: number, dx: number, dy: number): void {
  const entity = addEntity(ecs);
  const id = getId(index, entity);
  [Position.x[id], Position.y[id], Velocity.dx[id], Velocity.dy[id], Collider.layer[id]] = [x, y, dx, dy, layer];
  for (const component of [Position, Velocity, Collider]) addComponent(ecs, entity, component);
}

function collisionSystem(frame: number): void {
  world.setPoses(Position);
  // Impacts come in order of time, so a shot's first says whether a wall or an enemy is in its way.
  const steps = { dx: Velocity.dx.slice(), dy: Velocity.dy.slice() };
  const bounced = new Set<number>();
  for (const { a: shot, b: other, fraction, normalX, normalY } of world
    .detectSwept(steps)
    .between(SHOT, WALL | ENEMY)) {
    if (bounced.has(shot)) continue;
    if (Collider.layer[other] === ENEMY) {
      console.log(`Frame ${frame}: shot ${shot} hits enemy ${other}.`);
      for (const id of [shot, other]) removeEntity(ecs, Collider.entity[id]);
      continue;
    }
    // It flies only as far as the wall in this frame, so that all of its path is tested.
    const next = bounce({ x: steps.dx[shot], y: steps.dy[shot] }, { x: -normalX, y: -normalY });
    [Velocity.dx[shot], Velocity.dy[shot]] = [next.x, next.y];
    steps.dx[shot] *= fraction;
    steps.dy[shot] *= fraction;
    bounced.add(shot);
  }
  world.moveAll(steps);
  world.getPoses(Position);
}

spawn(WALL, 103, 0, 0, 0);
spawn(ENEMY, 115, 0, 0, 0); // This one is safe behind the wall.
for (let frame = 0; frame < 16; frame++) {
  // Each shot flies past its enemy, and meets it on the way back from the wall. The second pair has the first one's ids.
  if (frame % 8 === 0) {
    spawn(ENEMY, 30, 50, 0, -10);
    spawn(SHOT, 0, 0, 40, 0);
  }
  collisionSystem(frame);
}
console.log(`Bodies left: ${world.size}.`);
