import { box, capsule, circle, polygon, rect, World } from "graze2d";
import { describe, expect, test } from "vitest";
import { BACKENDS, near, nearAll, refuses, worldOf } from "../support/checks";
import { STAGES } from "../support/stage";

// Scenes are written in tiles, with y up. Each body is 0.75 wide, and stands `foot` above the floor.
const BODIES = {
  box: { make: (s) => box(0.75 * s, 1.5 * s), foot: 0.75 },
  capsule: { make: (s) => capsule(0, -0.375 * s, 0, 0.375 * s, 0.375 * s), foot: 0.75 },
  circle: { make: (s) => circle(0.375 * s), foot: 0.375 },
};
const VIEWS = [
  [16, 1, 1],
  [16, -1, 1],
  [16, 1, -1],
  [0.7, -1, -1],
  [10 / 3, 1, 1],
];
const CASES = BACKENDS.flatMap((backend) =>
  Object.keys(BODIES).flatMap((body) => VIEWS.map((view) => [body, ...view, backend])),
);
const GRAVITY = 0.03;

describe.each(CASES)("a %s on tiles of %d, with x × %d and y × %d, on %s", (body, size, flipX, flipY, backend) => {
  const { foot } = BODIES[body];

  /** `#` is full, `/` a 45° slope, `k` a kerb, `K` a high one and `-` a one-way ledge. `aspect` is a tile's height. */
  function level(picture, x, y, { aspect = 1, ...options } = {}) {
    const [columns, rows] = [picture[0].length, picture.length];
    const inCell = (...corners) =>
      polygon(corners.map(([u, v]) => [(flipX > 0 ? u : 1 - u) * size, (flipY > 0 ? v : 1 - v) * size * aspect]));
    const slab = (low, high) => inCell([0, low], [1, low], [1, high], [0, high]);
    const shapes = {
      2: inCell([0, 0], [1, 0], [1, 1]),
      3: slab(0, 0.3),
      4: slab(0, 0.6),
      5: { shape: slab(0.9, 1), oneWay: { x: 0, y: flipY } },
    };
    const lines = (flipY > 0 ? picture.toReversed() : picture).map((line) =>
      flipX > 0 ? [...line] : [...line].reverse(),
    );
    const world = new World({ backend });
    const origin = { x: flipX > 0 ? 0 : -columns * size, y: flipY > 0 ? 0 : -rows * size * aspect };
    world.addTiles(
      {
        columns,
        tileWidth: size,
        tileHeight: size * aspect,
        tiles: lines.flat().map((sign) => " #/kK-".indexOf(sign)),
        shapes,
      },
      origin,
    );
    const id = world.add(BODIES[body].make(size), { x: x * size * flipX, y: (y + foot) * size * flipY });
    const character = {
      up: { x: 0, y: flipY },
      ...options,
      snap: (options.snap ?? 0) * size,
      stepHeight: (options.stepHeight ?? 0) * size,
    };
    let fall = 0;
    return (run, { rise = fall - GRAVITY, ...extra } = {}) => {
      const moved = world.move(id, run * size * flipX, rise * size * flipY, { ...character, ...extra });
      fall = moved.onFloor ? 0 : (moved.nextDy / size) * flipY;
      expect(world.contactsOf(id).filter(({ partB }) => lines.flat()[partB] !== "-")).toEqual([]);
      return { ...moved, x: (moved.x / size) * flipX, y: (moved.y / size) * flipY - foot };
    };
  }

  const repeat = (frames, frame) => Array.from({ length: frames }, (_, i) => frame(i + 1)).at(-1);

  test.each([0.5, 0.125, 0.05 / size])("runs over tiles at %d a frame", (speed) => {
    const step = level(["#".repeat(34)], 1.5, 1);
    repeat(60, (frame) => {
      const moved = step(speed);
      nearAll(moved, { x: 1.5 + speed * frame, y: 1 });
      expect([moved.onFloor, moved.onWall, moved.floor.normalY]).toEqual([true, false, flipY]);
    });
  });

  test.each([1, -1])("falls freely while pressed into a wall toward %d", (side) => {
    const step = level(new Array(40).fill("#  #"), 2 + 0.625 * side, 38);
    repeat(60, (frame) => {
      const moved = step(0.2 * side, { rise: -0.25 });
      nearAll(moved, { x: 2 + 0.625 * side, y: 38 - 0.25 * frame });
      expect([moved.onFloor, moved.onWall]).toEqual([false, true]);
    });
  });

  const HILL = ["        /####", "       /#####", "      /######", "     /#######", "#############"];

  test("stands still on a 30° slope", () => {
    for (const x of [6.5, 7, 6.625]) {
      const step = level(HILL, x, 4, { aspect: Math.tan(Math.PI / 6) });
      const landed = repeat(40, () => step(0));
      expect(landed.onFloor).toBe(true);
      nearAll(
        repeat(40, () => step(0)),
        { x, y: landed.y },
        1e-9,
      );
    }
  });

  test("stays grounded walking down 45°, and back up", () => {
    const step = level(HILL, 11, 5, { snap: 0.3 });
    const walk = (run) => {
      const moved = step(run);
      expect(moved.onFloor).toBe(true);
      return moved;
    };
    nearAll(
      repeat(45, () => walk(-0.2)),
      { x: 2, y: 1 },
    );
    nearAll(
      repeat(45, () => walk(0.2)),
      { x: 11, y: 5 },
    );
  });

  test("can't climb past maxSlope, even with a step height", () => {
    for (const [aspect, options] of [
      [1, { maxSlope: 0.7 }],
      [1.5, {}],
      [1.5, { stepHeight: 0.35 }],
    ]) {
      const step = level(HILL, 3, aspect, { aspect, ...options });
      const stopped = repeat(60, () => step(0.2));
      nearAll(stopped, { y: aspect });
      expect([stopped.onFloor, stopped.onWall]).toEqual([true, true]);
    }
  });

  test.each([0.2, 0.01])("steps up a kerb at %d a frame, but not a higher one", (speed) => {
    const walk = (kerb, stepHeight) => {
      const step = level([`  ${kerb}${kerb}${kerb}`, "#####"], 1.4, 1, { stepHeight });
      return repeat(Math.round(1.2 / speed), () => step(speed));
    };
    nearAll(walk("k", 0.3), { x: 2.6, y: 1.3 });
    nearAll(walk("K", 0.7), { x: 2.6, y: 1.6 });
    nearAll(walk("K", 0.5), { x: 1.625, y: 1 });
    nearAll(walk("k", 0), { y: 1 });
  });

  test("jumps up through a ledge, lands on it at any speed, runs along it, and drops through", () => {
    const step = level(["#####", "     ", "     ", "     ", "-----", "     ", "#####"], 1, 1);
    step(0, { rise: 0.4 });
    expect(repeat(40, () => step(0))).toMatchObject({ onFloor: true, y: expect.closeTo(3, 6) });
    expect(step(0, { rise: 50 })).toMatchObject({ onCeiling: true, onFloor: false });
    nearAll(step(0, { rise: -1e6 }), { y: 3 });
    nearAll(
      repeat(20, () => step(0.125)),
      { x: 3.5, y: 3 },
    );
    step(0, { dropThrough: true });
    nearAll(
      repeat(30, () => step(0)),
      { y: 1 },
    );
  });
});

describe.each(BACKENDS)("one-way bodies on %s", (backend) => {
  const ledge = () => worldOf([{ shape: rect(-5, -1, 10, 1), static: true, oneWay: { x: 0, y: 2 } }], { backend });

  test("are hit only from a start clear of the solid side", () => {
    const world = ledge();
    expect(world.get(0).oneWay).toEqual({ x: 0, y: 2 });
    for (const cast of [
      (...ray) => world.raycast(...ray),
      (x, y, dx, dy) => world.sweep(box(0.2, 0.2), { x, y }, dx, dy),
    ]) {
      const hits = [
        [0, 5, 0, -9],
        [0, -5, 0, 9],
        [-9, -0.5, 20, 0],
        [0, -0.5, 0, -9],
        [-9, 0.5, 8, -2],
      ].map((ray) => cast(...ray) !== null);
      expect(hits).toEqual([true, false, false, false, false]);
    }
    world.setPose(0, 0, 0, Math.PI);
    near(world.raycast(0, -5, 0, 9).distance, 5);
    world.configure(0, { oneWay: null });
    near(world.raycast(0, 5, 0, -9).distance, 4);
  });

  test("are reported, and never push out", () => {
    const world = ledge();
    const id = world.add(box(2, 2), { y: 0.5 });
    world.separate();
    expect([world.detect().count, world.queryPoint(3, -0.5), world.move(id, 0, 0).y, world.turn(id, 0.1).y]).toEqual([
      1,
      [0],
      0.5,
      0.5,
    ]);
    nearAll(world.turn(id, -0.1), { y: 0.5, angle: 0 });
    nearAll(world.turn(id, Math.PI / 2), { y: 0.5, angle: Math.PI / 2 });
    nearAll(world.move(id, 1, -0.25), { x: 1, y: 0.25 });
    world.configure(0, { oneWay: null });
    world.separate();
    nearAll(world.getPose(id), { x: 1, y: 1 });
  });

  test("hold a body whose pose passes through a Float32Array", () => {
    const world = ledge();
    world.setPose(0, 0, 1000.1);
    const id = world.add(box(2, 2), { y: 1005 });
    for (let frame = 0; frame < 30; frame++) world.setPose(id, 0, Math.fround(world.move(id, 0, -1).y));
    near(world.getPose(id).y, 1001.1, 1e-3);
  });

  test("bad character options are refused", () => {
    const world = ledge();
    refuses(() => world.move(0, 0, 0, { up: { x: 0, y: 0 } }), "INVALID_ARGUMENT", /up must have a direction/);
    refuses(() => world.move(0, 0, 0, { up: { x: 0, y: 1 }, maxSlope: 45 }), "INVALID_ARGUMENT", /radians/);
    refuses(() => world.move(0, 0, 0, { snap: 1 }), "INVALID_ARGUMENT", /up/);
  });
});

describe.each(STAGES)("the floors of moveAll, %s", (_, newStage) => {
  test("are those of move, among tiles, flush bodies and a slope", () => {
    const up = { x: 0, y: 1 };
    const [singly, together] = [0, 1].map(() => {
      const stage = newStage();
      for (let i = 0; i < 4; i++)
        stage.add([box(12, 8), capsule(0, -1, 0, 1, 3)][i % 2], { x: 8 + i, y: 23, group: 1 });
      stage.tiles(["111100000000", "000000000000"]);
      for (const x of [80, 64, 96]) stage.wall(x, 0, x + 16, 16);
      stage.add(polygon([112, 0, 160, 0, 160, 32, 112, 16]), { static: true });
      return stage;
    });
    const ids = [0, 1, 2, 3];
    const seen = new Set();
    for (let frame = 0; frame < 85; frame++) {
      const floors = ids.map((id) => singly.move(id, 2, -1, { up }).floor ?? { body: -1, part: -1 });
      const hits = together.world.moveAll(together.steps(ids.map(() => [2, -1])), together.options({ up }));
      expect([...hits.floorBody]).toEqual(floors.map(({ body }) => body));
      expect([...hits.floorPart]).toEqual(floors.map(({ part }) => part));
      for (const { body, part } of floors) seen.add(`${body},${part}`);
      // A box that is on two tiles stands on the one under its middle.
      const { x } = singly.pose(2);
      if (floors[2].body === 4 && x < 63 && Math.round(x) % 16 !== 0) {
        const { x: middleX, y: middleY } = singly.place({ x, y: 8 });
        expect(floors[2].part).toBe(singly.world.tileAt(4, middleX, middleY).part);
      }
    }
    expect(seen.size).toBe(9);
    expect(together.world.moveAll(together.steps([])).floorBody).toHaveLength(0);
  });
});
