// Compiled, strictly, in a project that has installed the tarball and nothing else.

import { World, type BodyDefinition } from "aplomb";
import { vec3 } from "aplomb/math";
import { bake, parseScene, playScene } from "aplomb/scene";

const ball: BodyDefinition = { name: "ball", shape: { type: "sphere", radius: 0.25 } };
const world = new World({ gravity: [0, -1.62, 0], bodies: [ball] });

export const speed: number = vec3.length(world.body("ball").velocity);
export const transforms: Float32Array = world.transforms;

const player = playScene(parseScene("{}", { file: "empty.json" }));
export const sameClass: World = player.world;
export const chunks: AsyncIterable<Uint8Array> = bake(player, { format: "glb" });

// Types that had decayed to `any` would let these through.

// @ts-expect-error A sphere has no size.
world.addBody({ shape: { type: "sphere", size: [1, 1, 1] } });
// @ts-expect-error A vector holds numbers.
world.addBody({ ...ball, position: ["0", "1", "0"] });
// @ts-expect-error The key is misspelt.
new World({ gravty: [0, 0, 0] });

export function steer(hinge: ReturnType<World["joint"]>): void {
  hinge.set({ motor: { speed: 1 }, limits: undefined });
  // @ts-expect-error No joint has this key.
  hinge.set({ moter: { speed: 1 } });
}
