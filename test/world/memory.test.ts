import { describe, expect, test } from "vitest";
import { BACKENDS } from "../support/checks";
import { IS_LONG } from "../support/mode";
import { runModule } from "../support/node";

/**
 * Runs a script in a process whose JS heap is capped, and in which `cap.bytes` caps each world's memory.
 * `cap.most` is the largest that any has been.
 */
function runCapped(backend, script) {
  const source = `
    import * as g from "graze2d";
    const backend = "${backend}";
    const cap = { bytes: 2 ** 27, most: 0 };
    const claim = (bytes) => {
      if (bytes > cap.bytes) throw new RangeError("over the cap");
      cap.most = Math.max(cap.most, bytes);
    };
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (pages) {
      claim(this.buffer.byteLength + pages * 65536);
      return grow.call(this, pages);
    };
    globalThis.ArrayBuffer = new Proxy(ArrayBuffer, { construct: (Real, [bytes]) => (claim(bytes), new Real(bytes)) });
    const codeOf = (call) => { try { call(); } catch (error) { return error.code ?? String(error); } };
    const callOf = (call) => { try { call(); } catch (error) { return error.code + " " + error.message.split(":")[0]; } };
    const megabytes = () => (gc(), gc(), gc(), (process.memoryUsage().external + process.memoryUsage().heapUsed) / 1e6);
    const nextTask = () => new Promise((resolve) => setTimeout(resolve));
    const run = async () => { ${script} };
    console.log(JSON.stringify(await run()));`;
  return JSON.parse(runModule(source, ["--max-old-space-size=192", "--expose-gc"]));
}

const CHURN = IS_LONG ? 1e6 : 3e5;

describe.each(BACKENDS)("memory on %s", (backend) => {
  test("every limit is refused under a memory cap", () => {
    const codes = runCapped(
      backend,
      `const world = new g.World({ backend });
      const ball = g.circle(1);
      let nested = ball, doubled = ball;
      const heap = new g.World({ backend });
      for (let i = 0; i < 100000; i++) heap.add(ball);
      const blanket = new g.World({ backend });
      blanket.addTiles({ columns: 1024, tileWidth: 1, tileHeight: 1, tiles: new Uint8Array(2 ** 20).fill(1) });
      blanket.add(g.circle(2000));
      const codes = [
        () => world.add(ball, { x: 1e9 + 1 }),
        () => g.box(3e9, 1),
        () => world.add(ball, { id: 2 ** 22 }),
        () => g.polygon({ length: 2 ** 31 }),
        () => g.chain(new Float64Array(200004).map((_, i) => i)),
        () => { for (;;) nested = g.compound([nested]); },
        () => { for (;;) doubled = g.compound([doubled, doubled]); },
        () => world.addTiles({ columns: 1, tileWidth: 1, tileHeight: 1, tiles: { length: 2 ** 26 + 1 } }),
        () => heap.detect(),
        () => heap.separate(),
        () => heap.step({ dx: new Float64Array(100000), dy: new Float64Array(100000) }),
        () => g.batch.circles(new Float64Array(300000), { backend }),
      ].map(codeOf);
      cap.bytes = 2 ** 29;
      return [...codes, codeOf(() => blanket.detect())];`,
    );
    expect(codes).toEqual(new Array(13).fill("LIMIT_EXCEEDED"));
  });

  test.each([false, true])(`${CHURN} bodies come and go in flat memory, with detect: %s`, (detects) => {
    const [early, late] = runCapped(
      backend,
      `const world = new g.World({ backend, events: true });
      const ids = [], marks = [];
      for (let i = 0; i < ${CHURN}; i++) {
        if (i >= 200) world.remove(ids[i % 200]);
        const size = 1 + (i % 97) / 50;
        const shape = i % 500 === 0 ? g.polygon([0, 0, size, 0, 0.3, 0.3, 0, size]) : i % 2 ? g.circle(size) : g.capsule(0, 0, size, 0, 1);
        ids[i % 200] = world.add(shape, { x: (i * 7) % 211, y: i % 5, static: i % 3 === 0 });
        if (${detects} && i % 100 === 0) world.detect(), world.queryPoint(0, 0);
        if (i === 2e5 || i === ${CHURN - 1}) gc(), marks.push({ world: cap.most, heap: process.memoryUsage().heapUsed, id: Math.max(...ids) });
      }
      return marks;`,
    );
    expect(late.world).toBeLessThanOrEqual(1.25 * early.world);
    expect(late.heap - early.heap).toBeLessThan(1e6);
    expect(late.id).toBeLessThan(600);
  });

  test("the memory of a large world or batch can be collected", () => {
    const { peak, ...left } = runCapped(
      backend,
      `const circles = new Float64Array(9e5).map((_, i) => [i / 2, 0, 1][i % 3]);
      const start = megabytes();
      const fill = () => {
        const world = new g.World({ backend });
        const ball = g.circle(1);
        for (let i = 0; i < 3e5; i++) world.add(ball, { x: 1.5 * i });
        world.detect();
        return world;
      };
      const runBatch = () => void g.batch.circles(circles, { backend });
      const world = fill();
      const marks = { peak: megabytes() - start };
      world.dispose();
      marks.disposed = megabytes() - start;
      runBatch();
      marks.batch = megabytes() - start;
      for (let i = 0; i < 3; i++) runBatch();
      (() => void fill())();
      await nextTask();
      marks.dropped = megabytes() - start;
      return [marks, world.backend, circles.length][0];`,
    );
    expect(peak).toBeGreaterThan(40);
    expect(Object.entries(left).filter(([, megabytes]) => megabytes > 5)).toEqual([]);
  });

  test("a rollback that runs out of memory changes nothing, and can be tried again", () => {
    const outcomes = runCapped(
      backend,
      `const world = new g.World({ backend });
      world.add(g.ellipse(2, 1));
      const small = world.save();
      world.configure(0, { shape: g.ellipse(3, 1), x: 5 });
      world.addTiles({ columns: 2048, tileWidth: 1, tileHeight: 1, tiles: new Uint8Array(2 ** 22) });
      const [point, large] = [world.checkpoint(), world.save()];
      world.restore(small);
      cap.bytes = 2 ** 23;
      const refused = [callOf(() => world.rollback(point)), Buffer.compare(world.save(), small)];
      cap.bytes = 2 ** 27;
      world.rollback(point);
      return [...refused, Buffer.compare(world.save(), large)];`,
    );
    expect(outcomes).toEqual(["OUT_OF_MEMORY rollback", 0, 0]);
  });

  test("shapes that are only passed to calls take bounded memory, and can be collected", () => {
    const [growth, alive] = runCapped(
      backend,
      `const world = new g.World({ backend });
      const use = (i) => {
        const shape = g.polygon([0, 0, 2 + i, 0, 1, 1, 0, 2]);
        world.queryShape(shape), g.overlaps(shape, {}, shape, {});
        return shape;
      };
      for (let i = 0; i < 1000; i++) use(i);
      const early = cap.most;
      for (let i = 0; i < 20000; i++) use(i);
      const last = [0, 1].map((i) => new WeakRef(use(i)));
      await nextTask();
      gc();
      return [cap.most - early, last.filter((shape) => shape.deref()).length, world.size];`,
    );
    expect([growth, alive]).toEqual([0, 0]);
  });

  test("a failed growth is an error that changes nothing, and the world goes on", () => {
    const result = runCapped(
      backend,
      `const world = new g.World({ backend, events: true });
      const ball = g.circle(1);
      for (let i = 0; i < 3000; i++) world.add(ball, { x: i / 500 });
      const shape = g.ellipse(9, 9, { sides: 50000 });
      const before = world.save().join();
      const snapshot = world.save();
      cap.bytes = cap.most;
      const codes = [() => world.add(ball, { id: 1e6 }), () => world.configure(0, { shape }), () => world.detect(), () => world.separate()].map(callOf);
      cap.bytes = 1000;
      codes.push(callOf(() => world.restore(snapshot)), callOf(() => g.batch.circles(new Float64Array(3e4), { backend })));
      cap.bytes = 2 ** 27;
      const isSame = world.save().join() === before;
      for (let i = 2; i < 3000; i++) world.remove(i);
      return [codes, isSame, [...world.detect().began]];`,
    );
    const calls = ["add", "configure", "detect", "separate", "restore", "batch.circles"];
    expect(result).toEqual([calls.map((call) => `OUT_OF_MEMORY ${call}`), true, [{ a: 0, b: 1 }]]);
  });
});

test("once wasm memories run out, few worlds ask for one, and later ones get wasm again", () => {
  const result = runCapped(
    "auto",
    `const first = new g.World();
    let [isFull, asked] = [true, 0];
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct(Real, args) {
        asked++;
        if (isFull) throw new RangeError("no more memories");
        return new Real(...args);
      },
    });
    const backendsOf = (count) => [...new Set(Array.from({ length: count }, () => new g.World().backend))];
    const whileFull = [backendsOf(300), asked, codeOf(() => new g.World({ backend: "wasm" }))];
    first.dispose();
    const afterDispose = backendsOf(2);
    isFull = false;
    return [whileFull, afterDispose, backendsOf(1100)];`,
  );
  expect(result).toEqual([
    [["ts"], 2, "BACKEND_UNAVAILABLE"],
    ["wasm", "ts"],
    ["ts", "wasm"],
  ]);
});
