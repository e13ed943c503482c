// Paints the floor with its lights and shadows, and the rock.

import type { Shape, Vector, Visibility, World } from "graze2d";
import { HEIGHT, WIDTH } from "../example";
import { WALLS } from "./layers";
import { pathOf, ringsOf } from "./paths";
import { newContext } from "./picture";

const [DARK, ROCK_EDGE] = ["#07080d", "#b8a48e"];
/** How much of the dark lies on rock that is far from the torch, in hexadecimal. The rest lets the player plan. */
const GLOOM = "a8";

export class Scenery {
  readonly #rock = newContext(WIDTH, HEIGHT);
  #islands: readonly Shape[] | undefined;
  #outline = new Path2D();
  #view: Visibility | undefined;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly world: World,
    private readonly picture: HTMLImageElement,
  ) {}

  #fade({ x, y }: Vector, radius: number, colors: readonly string[]): CanvasGradient {
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, radius);
    for (const [i, color] of colors.entries()) gradient.addColorStop(i / (colors.length - 1), color);
    return gradient;
  }

  drawDark(): void {
    Object.assign(this.context, { fillStyle: DARK }).fillRect(0, 0, WIDTH, HEIGHT);
  }

  /** Lights what a point sees, and gives that as a path. The colour is #rrggbb, and the strength from 0 to 1. */
  drawLight(source: Vector, radius: number, color: string, strength: number): Path2D {
    this.#view = this.world.visibility(source.x, source.y, radius, WALLS, this.#view);
    const lit = pathOf([this.#view.vertices.subarray(0, 2 * this.#view.count)]);
    const colors = ["ff", "90", "48", "00"].map((opacity) => color + opacity);
    Object.assign(this.context, { fillStyle: this.#fade(source, radius, colors), globalAlpha: strength }).fill(lit);
    this.context.globalAlpha = 1;
    return lit;
  }

  #cutOut(islands: readonly Shape[]): void {
    this.#islands = islands;
    this.#outline = pathOf(islands.flatMap(ringsOf));
    const rock = this.#rock;
    rock.clearRect(0, 0, WIDTH, HEIGHT);
    rock.save();
    rock.clip(this.#outline, "evenodd");
    rock.drawImage(this.picture, 0, 0, WIDTH, HEIGHT);
    Object.assign(rock, { strokeStyle: ROCK_EDGE, lineWidth: 4, lineJoin: "round" }).stroke(this.#outline);
    rock.restore();
  }

  /** Draws what is left of the picture, brightest near the torch. */
  drawRock(islands: readonly Shape[], torch: Vector, radius: number): void {
    if (islands !== this.#islands) this.#cutOut(islands);
    this.context.drawImage(this.#rock.canvas, 0, 0);
    this.context.fillStyle = this.#fade(torch, radius, ["#ff922b40", "#40200840", DARK + GLOOM]);
    this.context.fill(this.#outline, "evenodd");
  }
}
