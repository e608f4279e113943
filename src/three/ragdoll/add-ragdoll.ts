import type { Object3D } from "three";
import type { World } from "../../world/world.ts";
import type { SkinnedRagdoll, SkinnedRagdollOptions } from "./skinned-ragdoll.ts";

/**
 * Fits a ragdoll to a character's bones, as it stands. The code for that is loaded on the first call.
 *
 * @example
 * const ragdoll = await addRagdoll(world, gltf.scene);
 * ragdoll.update(seconds); // on each frame, after the mixer and the world
 * ragdoll.weight = 1; // it falls
 */
export async function addRagdoll(
  world: World,
  character: Object3D,
  options: SkinnedRagdollOptions = {},
): Promise<SkinnedRagdoll> {
  const { fitRagdoll } = await import("./skinned-ragdoll.ts");
  return fitRagdoll(world, character, options);
}
