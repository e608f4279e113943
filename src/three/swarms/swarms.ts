import type { Box3, Intersection, Object3D } from "three";
import type { Frame } from "../../simulation/simulation.ts";
import type { Swarm } from "../../simulation/swarm.ts";
import type { Fitting } from "./costume.ts";
import { SwarmObject } from "./swarm-object.ts";

const NONE: readonly Swarm[] = [];

/** Draws a frame's swarms. */
export class Swarms {
  readonly #parent: Object3D;
  readonly #style: Pick<Fitting, "restyle" | "onLoad">;
  readonly #hidden = new Set<string>();
  readonly #objects: SwarmObject[] = [];
  #highlighted: string | undefined;

  constructor(parent: Object3D, style: Pick<Fitting, "restyle" | "onLoad">) {
    this.#parent = parent;
    this.#style = style;
  }

  draw({ swarms = NONE }: Frame): void {
    const objects = this.#objects;
    while (objects.length > swarms.length) objects.pop()!.free();
    for (let i = 0; i < swarms.length; i++) {
      if (objects[i]?.swarm.description !== swarms[i].description) {
        objects[i]?.free();
        this.#parent.add((objects[i] = new SwarmObject(swarms[i], this.#style)));
      }
      const object = objects[i];
      object.swarm = swarms[i];
      object.visible = !this.#hidden.has(object.name);
      object.isHighlighted = object.name === this.#highlighted;
      object.match(this.#parent);
    }
  }

  nameOf({ object }: Intersection): string | undefined {
    return this.#objects.find((each) => each === object.parent)?.name;
  }

  setHidden(name: string, isHidden: boolean): void {
    if (isHidden) this.#hidden.add(name);
    else this.#hidden.delete(name);
  }

  highlight(name: string | undefined): void {
    this.#highlighted = name;
    for (const object of this.#objects) object.isHighlighted = object.name === name;
  }

  expand(box: Box3): void {
    for (const object of this.#objects) if (object.visible) object.expand(box);
  }

  dispose(): void {
    for (const object of this.#objects.splice(0)) object.free();
  }
}
