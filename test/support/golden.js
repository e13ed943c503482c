// One scripted simulation that uses every feature, hashed. It is plain JS, so that browsers run it as it is,
// and it uses no Math function that differs between engines.

/** Changes only when a change to the library is meant to change results. */
export const GOLDEN_HASH = "fb07cb7b";

/** The id of a press, which is above all that the world hands out. */
const PRESS = 60;

const TILES = ["#          #", "#    ---   #", "#~ /#   ~# #", "#====#######"]
  .reverse()
  .flatMap((row) => [...row].map((sign) => " #/-~=".indexOf(sign)));

/** A small world with every kind of shape and option. Body 0 is a tile map, 1 a character, 2 a tank. */
export function buildWorld(g, backend, threads) {
  const world = new g.World({ backend, threads, events: true, tolerance: 1e-7, maxContacts: 5000 });
  const shapes = {
    2: g.polygon([0, 0, 20, 0, 20, 20]),
    3: { shape: g.rect(0, 18, 20, 2), oneWay: { x: 0, y: 1 } },
    4: { sensor: true, layer: 4 },
    5: { layer: 2 },
    9: null,
  };
  world.addTiles({ columns: 12, tileWidth: 20, tileHeight: 20, tiles: TILES, shapes });
  world.add(g.capsule(0, -3, 0, 3, 4), { x: 35, y: 30 });
  world.add(g.box(20, 10), { x: 140, y: 35, mass: 5 });
  world.add(g.chain([0, 80, 0, 170, 120, 190, 240, 170, 240, 80]), { static: true });
  world.add(g.polygon([0, 0, 50, 0, 50, 30, 25, 18, 0, 30], { holes: [[5, 5, 12, 5, 5, 12]] }), {
    x: 40,
    y: 110,
    angle: 0.2,
    static: true,
  });
  world.add(g.circle(25), { x: 170, y: 110, sensor: true, layer: 3 });
  world.add(g.segment(-20, 0, 20, 0), { x: 120, y: 140, static: true, oneWay: { x: 0, y: -1 } });
  const cast = [
    g.circle(5),
    g.box(9, 6),
    g.box(10, 8, { radius: 2 }),
    g.point(),
    g.ellipse(7, 4, { sides: 40 }),
    g.hull([0, 0, 8, 1, 3, 7, -4, 2], { radius: 1 }),
    g.compound([g.circle(3), g.transformed(g.rect(0, 0, 4, 2), { angle: 1, scaleX: -2 })]),
    g.transformed(g.polygon([0, 0, 9, 0, 3, 3, 0, 9]), { scaleY: -1 }),
  ];
  for (let i = 0; i < 24; i++)
    world.add(cast[i % 8], {
      x: 100 + 9 * (i % 8),
      y: 88 + 8 * (i >> 3),
      angle: i % 3,
      scale: 1 + (i % 2) / 4,
      mask: i % 5 ? -1 : 1,
      solidTo: i % 7 ? -1 : 6,
      group: i % 6 > 3 ? 7 : 0,
    });
  world.add(g.box(30, 6), { id: PRESS, y: -50, static: true });
  return world;
}

/** The character is under the press for some frames, among them those in which the world is saved and restored. */
function workPress(world, frame) {
  const { x, y } = world.getPose(1);
  const phase = (frame + 4) % 50;
  if (phase === 0) world.setPose(PRESS, x, y + 12);
  if (phase === 6) world.setPose(PRESS, 0, -50);
  return phase < 6 && world.movePlatform(PRESS, { y: phase < 2 ? 40 - 12 * phase : 24 }, { up: { x: 0, y: 1 } });
}

/** Bodies 4 and 6, an outline and a one-way ledge, are platforms here. */
function moveAmongMovers(g, world, frame, steps, random) {
  const up = { x: 0, y: 1 };
  const walking = { up, cornerNudge: 2, constantSpeed: true, slideOnCeiling: frame % 2 === 0, snap: 2 };
  const characters = world.moveAll({ dx: [0, random(3)], dy: [0, random(3)] }, { ids: [1], ...walking });
  const { shape, ...pose } = world.get(2);
  return [
    [[...characters], characters.onFloor, characters.onWall, characters.onCeiling],
    [characters.floorBody, characters.floorPart, workPress(world, frame)],
    [world.move(1, random(9), random(30), { ...walking, dryRun: true }), world.turn(2, random(1), { dryRun: true })],
    [[...world.detectSwept(steps)], [...world.detectSwept(steps, { ids: [1, 2] }).between(1, -1)]],
    world.sweepAll(shape, pose, random(99), 150),
    g.timeOfImpact(shape, { angle: random(3) }, g.circle(3), { x: -30, y: random(12) }, 60, random(9)),
    world.movePlatform(4, { x: 40 + random(12), angle: random(0.3) }),
    world.movePlatform(6, { x: 120 + random(5), y: 130 + random(10) }, { up: { x: 0, y: -1 } }),
    world.move(world.ids().slice(-2)[0], random(30), random(30), { push: 1 }),
  ];
}

/** The calls that filter, name tiles or show a world, and a checkpoint that a dry run is rolled back to. */
function askAsAGame(g, world, frame, ids, random) {
  const [x, y] = [120 + random(110), 60 + random(60)];
  const filter = { ignore: [ids[2], 1, ids[0]], oneWays: frame % 2 === 0, sensors: frame % 3 === 0 };
  const probe = g.shapeFromData(g.shapeToData(world.get(frame % 2 ? 4 : ids[1]).shape));
  const point = world.checkpoint();
  // Body 2 stands on the ledge and is carried, and body 1 is pressed into the floor.
  world.configure(2, { x: world.getPose(6).x, y: world.getPose(6).y - 5, angle: 0 });
  world.setPose(1, 110, 27);
  world.setTile(0, 2, 2, 4);
  const tried = [
    world.movePlatform(6, { x: world.getPose(6).x + 3 }, { up: { x: 0, y: -1 } }),
    world.movePlatform(world.add(g.box(9, 9), { x: 110, y: 39 }), { y: 33 }),
    world.move(1, random(150), 9, { ignore: [2], mask: 6 }),
    [...world.detect()],
  ];
  world.rollback(point);
  world.configure(ids[frame % 5], { enabled: frame % 3 !== 0 });
  return [
    tried,
    [[...world.neighbors(25, filter)], world.nearestAll(x, y, 4, 80, filter), world.raycastAll(x, y, -99, -40, filter)],
    [
      world.queryParts(probe, { x, y }, filter),
      world.tileAt(0, x, y),
      world.tileOf(0, frame % 48),
      world.bounds(ids[3]),
    ],
  ];
}

/** Steps a world on by one frame, and returns everything that it answered. */
export function runFrame(g, world, frame) {
  let seed = frame * 7919 + 1;
  const random = (size) => {
    seed = (seed * 48271) % 2147483647;
    return (seed / 1073741823.5 - 1) * size;
  };
  const ids = world.ids().filter((id) => id > 6 && id < PRESS);
  const probe = world.get(ids[0]).shape;
  const column = (size) => Float64Array.from({ length: ids[ids.length - 1] + 1 }, () => random(size));
  const [steps, velocities, poses] = [
    { dx: column(9), dy: column(9) },
    { x: column(2), y: column(2) },
    { x: column(0), y: column(0) },
  ];
  const said = [
    world.move(1, frame % 80 < 50 ? 3 : -3, frame % 17 ? -3 : 30, {
      up: { x: 0, y: 1 },
      snap: 3,
      stepHeight: 4,
      dropThrough: frame % 13 === 0,
    }),
    world.turn(2, random(0.5)),
    world.move(2, random(20), random(20), { response: frame % 2 ? "slide" : "stop" }),
    [...world.moveAll(steps, { ids, response: "bounce", restitution: 0.8 })],
  ];
  said.push(moveAmongMovers(g, world, frame, steps, random), askAsAGame(g, world, frame, ids, random));
  const strides = { dx: column(frame % 5 ? 3 : 40), dy: column(3) };
  said.push([...world.step(strides, { iterations: 1 + (frame % 6) })], strides, [...world.detectBetween(1, 6)]);
  world.separate({ velocities, restitution: 0.5 });
  world.getPoses(poses, ids);
  world.setPoses({ angle: poses.x.map((x) => x / 40) }, ids);
  world.setTile(0, 7, 1, frame % 3);
  const contacts = world.detect();
  said.push(
    steps,
    velocities,
    [...contacts],
    [...contacts.began],
    [...contacts.ended],
    [[...contacts.between(2, 1)], [...contacts.began.between(6, 1)], [...contacts.ended.between(6, 1)]],
    contacts.count > 0 && contacts.points(0),
  );
  if (frame % 4 === 0) {
    const { id, ...body } = world.get(ids[frame % ids.length]);
    world.remove(id);
    said.push(world.add(body.shape, body));
  }
  const [x, y] = [120 + random(100), 90 + random(80)];
  said.push(
    [
      world.queryPoint(x, y),
      world.queryRect(x, y, 30, 9),
      world.queryCircle(x, y, 20, { sensors: true }),
      world.queryShape(probe, { x, y }),
    ],
    [
      world.contactsOf(5),
      world.nearest(x, y),
      world.raycast(x, y, random(200), 99),
      world.raycastAll(x, y, 150, random(99)),
    ],
    [world.raycastMany([x, y, 0, -200, x, y, -200, 9]), world.sweep(probe, { x, y, angle: x }, random(99), random(99))],
    [
      g.collide(probe, { angle: y }, g.box(4, 4), {}),
      g.distance(probe, {}, g.ellipse(3, 5), { x, angle: y }),
      g.overlaps(probe, {}, probe, { x: 3 }),
    ],
    [g.slide({ x, y }, [{ x: random(1), y: -1 }]), g.bounce({ x, y }, { x: -1, y: random(1) }, 0.3)],
  );
  const options = { backend: world.backend };
  const rings = ids.flatMap((id) => [
    poses.x[id],
    poses.y[id],
    poses.x[id] + 20,
    poses.y[id] + 3,
    poses.x[id] + 5,
    poses.y[id] + 25,
  ]);
  said.push(
    [
      ...g.batch.circles(
        ids.flatMap((id) => [poses.x[id], poses.y[id], 9]),
        options,
      ),
    ],
    [
      ...g.batch.aabbs(
        ids.flatMap((id) => [poses.x[id], poses.y[id], poses.x[id] + 15, poses.y[id] + 15]),
        options,
      ),
    ],
    [
      ...g.batch.polygons(
        rings,
        Array.from({ length: ids.length + 1 }, (_, i) => 3 * i),
        options,
      ),
    ],
  );
  // JSON gives each number's shortest exact digits, and would hide only these.
  return JSON.stringify(said, (_, value) =>
    typeof value === "number" && (!Number.isFinite(value) || Object.is(value, -0)) ? `!${1 / value}` : value,
  );
}

/** Runs the simulation on a world from `buildWorld`. */
export function hashOfSimulation(g, world) {
  let hash = 0x811c9dc5;
  const mix = (code) => {
    hash = Math.imul(hash ^ code, 0x01000193);
  };
  for (let frame = 0; frame < 150; frame++) {
    for (const sign of runFrame(g, world, frame)) mix(sign.charCodeAt(0));
    if (frame % 50 === 49) world.restore(world.save());
  }
  for (const byte of world.save()) mix(byte);
  return (hash >>> 0).toString(16);
}

export function goldenHash(g, backend) {
  const world = buildWorld(g, backend);
  return { hash: hashOfSimulation(g, world), backend: world.backend };
}
