import type * as Aplomb from "../../../src/index.ts";
import type * as Soft from "../../../src/soft/index.ts";
import { builtEntry } from "../../engines/aplomb/index.ts";
import { range } from "../../scene.ts";
import { scale } from "../../vectors.ts";
import { BALL_RADIUS, type Drape, FRICTION, HEIGHT, RATE, SIZE } from "./drape.ts";

const { World }: typeof Aplomb = await import(builtEntry("aplomb").href);
const { addSoftBody }: typeof Soft = await import(builtEntry("aplomb/soft").href);

/** The scene is `zoom` times as large, and its vertices are given as if it were not. */
export function aplombDrape(side: number, selfCollision: boolean, zoom: number): Drape {
  const world = new World({
    rate: RATE,
    sleep: false,
    bodies: [
      { type: "static", shape: { type: "sphere", radius: zoom * BALL_RADIUS }, friction: FRICTION },
    ],
  });
  const sheet = addSoftBody(world, {
    type: "cloth",
    material: "cotton",
    size: [zoom * SIZE, zoom * SIZE],
    segments: [side - 1, side - 1],
    plane: "xz",
    position: [0, zoom * HEIGHT, 0],
    friction: FRICTION,
    airDensity: 0,
    selfCollision,
  });
  return {
    step: () => world.step(),
    vertices: () => range(side * side).map((i) => scale(sheet.positionOf(i), 1 / zoom)),
    close() {},
  };
}
