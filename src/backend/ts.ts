import * as kernels from "../../assembly/index";
import { bindMemory } from "../../assembly/platform/memory";
import { type Kernel, type Machine, PAGE_BYTES, type Views, viewsOf } from "./machine";

/** A plain object: the module's own exports would each go through a getter. */
const kernel: Kernel = { ...kernels };
let bound: Views | undefined;

export class TsMachine implements Machine {
  readonly backend = "ts";
  views: Views = viewsOf(new ArrayBuffer(0));

  kernel(): Kernel {
    if (bound !== this.views) {
      bound = this.views;
      bindMemory(bound.f64, bound.f32, bound.i32, bound.u8);
    }
    return kernel;
  }

  grow(bytes: number): void {
    const grown = viewsOf(new ArrayBuffer(Math.ceil(bytes / PAGE_BYTES) * PAGE_BYTES));
    grown.u8.set(this.views.u8);
    this.views = grown;
  }
}
