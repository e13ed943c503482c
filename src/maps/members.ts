// Which of the bodies that a level added are still its own. Ids are used again, so a body is known by its shape.

import { type Body, type Shape, shapeToData, type TileMap, type World } from "../index";

const OWNERS: WeakMap<Shape, Members> = /* @__PURE__ */ new WeakMap();

interface Member {
  /** As it was added. */
  readonly body: Body;
  readonly tileMap: (() => TileMap) | undefined;
}

function outlineOf({ shape, tiles }: Body): string {
  return JSON.stringify(tiles ?? shapeToData(shape));
}

function optionsOf(body: Body): string {
  return JSON.stringify({ ...body, shape: undefined });
}

export class Members {
  readonly #added = new Map<number, Member>();
  #wasRemoved = false;

  constructor(private readonly world: World) {}

  add(id: number, tileMap: Member["tileMap"]): void {
    const body = this.world.get(id);
    OWNERS.set(body.shape, this);
    this.#added.set(id, { body, tileMap });
  }

  has(id: number): boolean {
    if (this.#owns(id)) return true;
    if (this.#looksAlike(id)) this.#adoptCopies();
    return this.#owns(id);
  }

  remove(): void {
    this.#adoptCopies();
    this.#wasRemoved = true;
    for (const id of this.#added.keys()) if (this.#owns(id)) this.world.remove(id);
  }

  #owns(id: number): boolean {
    return this.#added.has(id) && this.world.has(id) && OWNERS.get(this.world.get(id).shape) === this;
  }

  #looksAlike(id: number): boolean {
    const member = this.#added.get(id);
    if (!member || !this.world.has(id)) return false;
    const body = this.world.get(id);
    return !OWNERS.has(body.shape) && outlineOf(body) === outlineOf(member.body);
  }

  #isAsAdded(id: number): boolean {
    const { world } = this;
    const { body, tileMap } = this.#added.get(id) as Member;
    if (optionsOf(world.get(id)) !== optionsOf(body)) return false;
    const { columns = 1, tiles = [] } = tileMap?.() ?? {};
    for (let i = 0; i < tiles.length; i++) {
      if (world.getTile(id, i % columns, Math.floor(i / columns)) !== tiles[i]) return false;
    }
    return true;
  }

  /** `restore` makes all shapes anew. Its sign is that none of ours is left, and yet some body is just as we added it. */
  #adoptCopies(): void {
    if (this.#wasRemoved) return;
    for (const id of this.#added.keys()) if (this.#owns(id)) return;
    const copies = [...this.#added.keys()].filter((id) => this.#looksAlike(id));
    if (!copies.some((id) => this.#isAsAdded(id))) return;
    for (const id of copies) OWNERS.set(this.world.get(id).shape, this);
  }
}
