import { parse } from "../../schema/index.ts";
import type { World } from "../../world/world.ts";
import type { RigParts } from "../parts.ts";
import { Rig } from "../rig.ts";
import { muscleStrength, plainPose, type RagdollPose, type RagdollSettings } from "./format.ts";
import { ballMotor, hingeMotor } from "./muscles.ts";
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
    const effort = { posture, strength: parse(muscleStrength, strength, ["strength"]) };
    for (const bone of JOINTED_BONES) {
      const { name, range } = bone.joint;
      const joint = this.jointIfPresent(name);
      if ("bend" in range) joint?.set({ motor: hingeMotor(this.#settings, bone, effort) });
      else joint?.set({ motor: ballMotor(this.#settings, bone, range, effort) });
    }
  }

  /** Goes limp. */
  relax(): void {
    this.pose("stand", 0);
  }
}
