// A headless simulation on both back ends: npm start -- --scene horde --count 100000 --frames 120 --threads 2

import { parseArgs } from "node:util";
import { type Contacts, type Touches, World } from "graze2d";
import { SCENE_NAMES, type SceneName } from "../bench/scenes/scenes";
import { detection, horde } from "./workloads";

const NAMES = ["horde", ...SCENE_NAMES];
const USAGE = `Usage: npm start -- [--scene ${NAMES.join("|")}] [--count 100000] [--frames 120] [--threads N]`;

interface Flags {
  name: string;
  count: number;
  frames: number;
  threads: number | "auto";
}

function positiveInteger(flag: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${flag} must be a positive integer, got "${text}".`);
  return Number(text);
}

function readFlags(): Flags {
  const { values } = parseArgs({
    options: {
      scene: { type: "string", default: "horde" },
      count: { type: "string", default: "100000" },
      frames: { type: "string", default: "120" },
      threads: { type: "string", default: "1" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  if (!NAMES.includes(values.scene)) throw new Error(`There is no scene "${values.scene}".`);
  const count = positiveInteger("count", values.count);
  if (count > 2 ** 22) throw new Error(`--count can be at most ${2 ** 22}, got ${values.count}.`);
  return {
    name: values.scene,
    count,
    frames: positiveInteger("frames", values.frames),
    threads: values.threads === "auto" ? "auto" : positiveInteger("threads", values.threads),
  };
}

function sameBits(a: Contacts | Touches, b: Contacts | Touches): boolean {
  const bytes = (column: ArrayBufferView): Buffer => Buffer.from(column.buffer, column.byteOffset, column.byteLength);
  return (["a", "b", "normalX", "normalY", "depth"] as const).every((name) => bytes(a[name]).equals(bytes(b[name])));
}

function showProgress(frame: number, frames: number): void {
  if (process.stdout.isTTY) process.stdout.write(`\rframe ${frame} of ${frames}${frame === frames ? "\n" : ""}`);
  else if (frame % Math.ceil(frames / 5) === 0) console.log(`frame ${frame} of ${frames}`);
}

async function simulate({ name, count, frames, threads }: Flags): Promise<void> {
  console.log(`${name}: ${count.toLocaleString("en")} bodies, ${frames} frames`);
  const runs = (["wasm", "ts"] as const).map((backend) => {
    const world = new World({ backend, capacity: count, threads });
    const simulation = name === "horde" ? horde(world, count) : detection(world, count, name as SceneName);
    return { world, simulation, times: [] as number[], contacts: 0 };
  });
  await Promise.all(runs.map(({ world }) => world.threadsReady));

  for (let frame = 1; frame <= frames; frame++) {
    const [wasm, ts] = runs.map((run) => {
      run.simulation.prepare();
      const start = performance.now();
      const contacts = run.simulation.collide();
      run.times.push(performance.now() - start);
      run.contacts += contacts.count;
      return contacts;
    });
    if (!sameBits(wasm, ts)) throw new Error(`The back ends disagree in frame ${frame}.`);
    showProgress(frame, frames);
  }

  for (const { world, times, contacts } of runs) {
    const median = times.sort((a, b) => a - b)[times.length >> 1];
    const mean = Math.round(contacts / frames).toLocaleString("en");
    const setup = `${world.backend.padEnd(4)}  ${world.threads === 1 ? "1 thread " : `${world.threads} threads`}`;
    console.log(`${setup}  ${mean} contacts per frame  ${median.toFixed(2)} ms per frame (median)`);
  }
  console.log("The two back ends agree, bit for bit, in every frame.");
}

try {
  await simulate(readFlags());
} catch (error) {
  console.error(`${(error as Error).message}\n${USAGE}`);
  process.exitCode = 1;
}
