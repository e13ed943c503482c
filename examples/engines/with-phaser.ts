// Phaser loads and draws a Tiled map, and graze2d collides with the same data. Phaser's own physics stays off.

import { circle, World } from "graze2d";
import { addTiled, parseTiled, type TiledObject } from "graze2d/tiled";
import Phaser from "phaser";

const RADIUS = 12;
/** Pixels a millisecond. */
const SPEED = 0.2;

const status = document.getElementById("status") as HTMLElement;

class Room extends Phaser.Scene {
  readonly #world = new World();
  #body: number;
  #ball: Phaser.GameObjects.Arc;
  #keys: Phaser.Types.Input.Keyboard.CursorKeys;

  preload(): void {
    this.load.image("tiles", "tiles.png");
    this.load.tilemapTiledJSON("room", "room.tmj");
  }

  create(): void {
    const level = addTiled(this.#world, parseTiled(this.cache.tilemap.get("room").data));
    const map = this.make.tilemap({ key: "room" });
    map.createLayer("Solid", map.addTilesetImage("rock", "tiles") ?? []);

    const { x, y } = level.objects.find(({ name }) => name === "Start") as TiledObject;
    this.#body = this.#world.add(circle(RADIUS), { x, y });
    this.#ball = this.add.circle(x, y, RADIUS, 0x69db7c);
    this.#keys = (this.input.keyboard as Phaser.Input.Keyboard.KeyboardPlugin).createCursorKeys();
    this.events.once("shutdown", () => this.#world.clear());
  }

  update(_time: number, deltaMs: number): void {
    const { left, right, up, down } = this.#keys;
    const dx = SPEED * deltaMs * (Number(right.isDown) - Number(left.isDown));
    const dy = SPEED * deltaMs * (Number(down.isDown) - Number(up.isDown));
    const { x, y } = this.#world.move(this.#body, dx, dy);
    this.#ball.setPosition(x, y);
    status.textContent = `It is at ${Math.round(x)}, ${Math.round(y)}.`;
  }
}

new Phaser.Game({ width: 480, height: 320, backgroundColor: "#141a26", scene: Room });
