import type { Object3D } from "three";
import type { World } from "../../world/world.ts";
import type { SkinnedLimbs, SkinnedLimbsOptions } from "./skinned-limbs.ts";

/**
 * Gives each of a character's bones a kinematic body that follows it, fitted to the mesh as it
 * stands. The code for that is loaded on the first call.
 *
 * @example
 * const limbs = await addLimbs(world, gltf.scene, { name: "hero" });
 * cape.pin({ select: "top", body: "hero.chest" });
 * limbs.update(seconds); // on each frame, after the mixer and before the world
 */
export async function addLimbs(
  world: World,
  character: Object3D,
  options: SkinnedLimbsOptions,
): Promise<SkinnedLimbs> {
  const { limbsOf } = await import("./skinned-limbs.ts");
  return limbsOf(world, character, options);
}
