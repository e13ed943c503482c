/** The bodies that were removed or disabled between two `detect()`s, each once, with the layer that it then had. */
export class RemovedBodies {
  readonly ids: number[] = [];
  readonly layers: number[] = [];
  /** Filled only as far as it is asked, which most frames never do. */
  private layersById: Map<number, number> | undefined;

  layerOf(id: number): number | undefined {
    this.layersById ??= new Map();
    for (let i = this.layersById.size; i < this.ids.length; i++) this.layersById.set(this.ids[i], this.layers[i]);
    return this.layersById.get(id);
  }
}
