// The wasm back end on a memory that workers share.

import { Address, type Views } from "../../assembly/abi";
import { allocating } from "../allocate";
import { type Kernel, type Machine, PAGE_BYTES } from "../backend/machine";
import { moduleFor } from "../backend/module";
import { WasmMachine } from "../backend/wasm";
import { CollisionError } from "../errors";
import { Outcome } from "./control";
import { WorkerPool } from "./pool";

/** A shared memory must state how large it can get. Some devices refuse the 2 GiB that a world may need. */
const MOST_PAGES = [32768, 16384, 4096];

/** Thrown through the kernels, so that none of them sees a job half done. */
const INTERRUPTED: object = {};

/** Ends the workers of a world that was collected without `dispose()`. */
let forgotten: FinalizationRegistry<WorkerPool> | undefined;

/** Not a closure, which would keep the first machine alive. */
function closePool(workers: WorkerPool): void {
  workers.close();
}

function sharedMemory([maximum, ...lesser]: readonly number[]): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: 1, maximum, shared: true });
  } catch (error) {
    if (lesser.length === 0) throw error;
    return sharedMemory(lesser);
  }
}

export class SharedMachine implements Machine {
  readonly backend = "wasm";
  readonly workers: WorkerPool;
  private inner: WasmMachine;
  /** What the kernels are told. It holds for a whole call, and is 1 outside `withWorkers`. */
  private threadCount = 1;
  /** Set if a worker was lost, and there was no memory to move to. */
  private failure: unknown;

  /** Throws where no shared memory is to be had. */
  constructor(threads: number) {
    const module = moduleFor(true);
    const memory = sharedMemory(MOST_PAGES);
    this.inner = new WasmMachine(memory, {
      countThreads: () => this.threadCount,
      runTasks: (taskCount) => this.runTasks(taskCount),
    });
    this.workers = new WorkerPool(module, memory, threads);
    forgotten ??= new FinalizationRegistry(closePool);
    forgotten.register(this, this.workers, this);
  }

  get views(): Views {
    return this.inner.views;
  }

  kernel(): Kernel {
    if (this.failure) throw this.failure;
    return this.inner.kernel();
  }

  grow(bytes: number): void {
    this.inner.grow(bytes);
  }

  detach(): void {
    this.workers.close();
    forgotten?.unregister(this);
  }

  withWorkers(work: () => boolean): boolean {
    this.threadCount = this.workers.threadCount;
    if (this.threadCount === 1) return false;
    try {
      return work();
    } catch (error) {
      if (this.workers.abandonJob() === Outcome.Lost) this.leaveSharedMemory();
      // One thread needs less memory.
      if (error === INTERRUPTED || (error instanceof CollisionError && error.code === "OUT_OF_MEMORY")) return false;
      throw error;
    } finally {
      this.threadCount = 1;
    }
  }

  private runTasks(taskCount: number): void {
    const { runTask } = this.kernel();
    const outcome = this.workers.runJob(taskCount, this.views.u8.length / PAGE_BYTES, (left) => runTask(0, left));
    if (outcome !== Outcome.Done) throw INTERRUPTED;
  }

  /** A lost worker may write again at any time, even after it has been told to end. */
  private leaveSharedMemory(): void {
    const { u8 } = this.views;
    this.detach();
    try {
      this.inner = allocating(() => {
        const own = new WasmMachine();
        own.grow(u8.length);
        own.views.u8.set(u8.subarray(Address.RegionTable), Address.RegionTable);
        return own;
      });
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }
}
