// Phaser loads and draws a Tiled map, and graze2d collides with the same data. Phaser's own physics stays off.

import { circle, World } from "graze2d";
import { addTiled, parseTiled, type TiledObject } from "graze2d/tiled";
import Phaser from "phaser";
import { type Point, stepToward } from "./steering";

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
    const step = this.#wantedStep(SPEED * deltaMs);
    const { x, y } = this.#world.move(this.#body, step.x, step.y);
    this.#ball.setPosition(x, y);
    status.textContent = `It is at ${Math.round(x)}, ${Math.round(y)}.`;
  }

  #wantedStep(reach: number): Point {
    // Phaser gives the pointer in the game's pixels, however the canvas is scaled.
    const pointer = this.input.activePointer;
    if (pointer.isDown) return stepToward(this.#ball, pointer, reach);
    const { left, right, up, down } = this.#keys;
    return {
      x: reach * (Number(right.isDown) - Number(left.isDown)),
      y: reach * (Number(down.isDown) - Number(up.isDown)),
    };
  }
}

new Phaser.Game({
  scale: { parent: "room", mode: Phaser.Scale.FIT, width: 480, height: 320 },
  backgroundColor: "#141a26",
  scene: Room,
});
