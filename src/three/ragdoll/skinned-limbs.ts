import type { Object3D } from "three";
import * as z from "zod/mini";
import { boneMap } from "../../anatomy/mapping/bone-map.ts";
import { quat, vec3, type Vec3 } from "../../math/index.ts";
import { addParts } from "../../rigs/add-parts.ts";
import { Rig } from "../../rigs/rig.ts";
import { limbKeys } from "../../scene/characters/format.ts";
import { limbOf } from "../../scene/characters/limbs.ts";
import { type Bone, performerOf } from "../../scene/characters/performer.ts";
import { poseOfFrame } from "../../scene/characters/poser.ts";
import type { Pose } from "../../scene/pose.ts";
import { checkNumber, ELAPSED, parse } from "../../schema/index.ts";
import type { World } from "../../world/world.ts";
import { type Armature, armatureIn } from "./armature.ts";

const limbsOptions = z.strictObject({ ...limbKeys, boneMap: z.optional(boneMap) });

/** What `addLimbs()` takes. */
export type SkinnedLimbsOptions = z.input<typeof limbsOptions>;

function poseOf({ matrixWorld: { elements } }: Object3D): Pose {
  const [x, y, z, origin] = [0, 4, 8, 12].map((at) => elements.slice(at, at + 3) as Vec3);
  return poseOfFrame({ basis: [x, y, z], origin });
}

/** `share` may be past 1. */
function along(from: Pose, to: Pose, share: number): Pose {
  const turn = quat.toRotationVector(quat.multiply(to.rotation, quat.conjugate(from.rotation)));
  return {
    position: vec3.lerp(from.position, to.position, share),
    rotation: quat.integrate(from.rotation, turn, share),
  };
}

/** The bodies that follow a three.js character's bones. `addLimbs` makes it. */
export class SkinnedLimbs extends Rig {
  readonly #armature: Armature;
  readonly #bones: readonly Bone[];
  readonly #names: readonly string[];
  readonly #stop: () => void;
  /** As `update` last found them. */
  #poses: readonly Pose[];
  /** The bones' last motion, and when it was, in steps. */
  #stretch: { from: readonly Pose[]; start: number; length: number } | undefined;

  /** @internal */
  constructor(
    world: World,
    armature: Armature,
    bones: readonly Bone[],
    settings: z.output<typeof limbsOptions>,
  ) {
    armature.updateMatrices();
    const poses = bones.map(({ node }) => poseOf(armature.nodes[node]));
    const parts = { bodies: bones.map((bone, i) => limbOf(bone, poses[i], settings)), joints: [] };
    addParts(world, parts);
    super(world, settings.name, parts);
    this.#armature = armature;
    this.#bones = bones;
    this.#names = parts.bodies.map(({ name }) => name);
    this.#poses = poses;
    this.#stop = world.on("beforeStep", () => this.#steer());
  }

  /**
   * Call it between `mixer.update(seconds)` and `world.advance(seconds)`. A loop that moves the
   * mixer before each `world.step()` needs no call: the limbs then go to where the bones are.
   */
  update(seconds: number): void {
    const { stepCount, blend, maxElapsed, rate, timeScale } = this.world;
    const elapsed = checkNumber(seconds, ELAPSED, "seconds");
    const length = Math.min(elapsed, Math.max(maxElapsed, 1 / rate)) * rate * timeScale;
    if (length === 0) return;
    this.#stretch = { from: this.#poses, start: stepCount + (blend % 1), length };
    this.#poses = this.#read();
  }

  override remove(): void {
    this.#stop();
    super.remove();
  }

  #read(): Pose[] {
    const { nodes } = this.#armature;
    nodes[0].updateWorldMatrix(true, false);
    for (let i = 1; i < nodes.length; i++) nodes[i].updateWorldMatrix(false, false);
    return this.#bones.map(({ node }) => poseOf(nodes[node]));
  }

  #steer(): void {
    const { world } = this;
    this.#targets(world.stepCount + 1).forEach(({ position, rotation }, i) => {
      if (world.has(this.#names[i])) world.body(this.#names[i]).moveTo(position, rotation);
    });
  }

  #targets(step: number): readonly Pose[] {
    if (!this.#stretch) return this.#read();
    const { from, start, length } = this.#stretch;
    // The world is drawn a step in the past, and the character is not. A cape would trail by that.
    const ahead = step + 1 - start;
    const isDue = ahead > 0 && ahead <= length + 1.001;
    return isDue ? this.#poses.map((to, i) => along(from[i], to, ahead / length)) : this.#read();
  }
}

export async function limbsOf(
  world: World,
  character: Object3D,
  options: SkinnedLimbsOptions,
): Promise<SkinnedLimbs> {
  const armature = armatureIn(world, character);
  const settings = parse(limbsOptions, options);
  const take = armature.takeOf([armature.read()]);
  const { bones } = await performerOf(take, { boneMap: settings.boneMap, unit: "m", up: "y" });
  return new SkinnedLimbs(world, armature, bones, settings);
}
