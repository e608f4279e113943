import { parse } from "../../schema/index.ts";
import type { World } from "../../world/world.ts";
import type { RigParts } from "../parts.ts";
import { Rig } from "../rig.ts";
import { muscleStrength, plainPose, type RagdollPose, type RagdollSettings } from "./format.ts";
import { motorOf } from "./muscles.ts";
import { JOINTED_BONES } from "./skeleton.ts";

/**
 * A human body. All its state is in the world.
 *
 * @example
 * const ada = addRig(world, { type: "ragdoll", name: "ada", height: 1.65, mass: 58 });
 * ada.pose({ leftElbow: Math.PI / 2 });
 */
export class Ragdoll extends Rig {
  readonly #settings: RagdollSettings;

  /** @internal */
  constructor(world: World, settings: RagdollSettings, parts: RigParts) {
    super(world, settings.name, parts);
    this.#settings = settings;
  }

  /**
   * Pulls every joint toward a pose until told otherwise. It does not keep its balance.
   *
   * @param strength 1 is all that a person's muscles give.
   */
  pose(pose: RagdollPose, strength = 1): void {
    const posture = parse(plainPose, pose, ["pose"]);
    const effort = parse(muscleStrength, strength, ["strength"]);
    for (const bone of JOINTED_BONES) {
      const motor = motorOf(this.#settings, bone, posture, effort);
      this.jointIfPresent(bone.joint.name)?.set({ motor } as never);
    }
  }

  /** Goes limp. */
  relax(): void {
    this.pose("stand", 0);
  }
}
