import type * as Aplomb from "../../../src/index.ts";
import type * as Soft from "../../../src/soft/index.ts";
import { builtEntry } from "../../engines/aplomb/index.ts";
import { range } from "../../scene.ts";
import { BALL_RADIUS, type Drape, FRICTION, HEIGHT, RATE, SIZE } from "./drape.ts";

const { World }: typeof Aplomb = await import(builtEntry("aplomb").href);
const { addSoftBody }: typeof Soft = await import(builtEntry("aplomb/soft").href);

export function aplombDrape(side: number, selfCollision: boolean): Drape {
  const world = new World({
    rate: RATE,
    sleep: false,
    bodies: [
      { type: "static", shape: { type: "sphere", radius: BALL_RADIUS }, friction: FRICTION },
    ],
  });
  const sheet = addSoftBody(world, {
    type: "cloth",
    material: "cotton",
    size: [SIZE, SIZE],
    segments: [side - 1, side - 1],
    plane: "xz",
    position: [0, HEIGHT, 0],
    friction: FRICTION,
    airDensity: 0,
    selfCollision,
  });
  return {
    step: () => world.step(),
    vertices: () => range(side * side).map((i) => sheet.positionOf(i)),
    close() {},
  };
}
