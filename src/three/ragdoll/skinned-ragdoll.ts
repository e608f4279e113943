import type { Object3D } from "three";
import * as z from "zod/mini";
import { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import { lerp, smoothstep, type Vec3 } from "../../math/index.ts";
import { measureBody } from "../../motion/body/measure-body.ts";
import { bodyOptionKeys } from "../../motion/body/options.ts";
import { findBone } from "../../motion/body/props.ts";
import { centerOfMassOf } from "../../rigs/rig.ts";
import { defaulted, optional } from "../../schema/help.ts";
import * as schema from "../../schema/index.ts";
import { InputError, numberIn, parse } from "../../schema/index.ts";
import type { Body } from "../../world/bodies/body.ts";
import type { World } from "../../world/world.ts";
import { AnimatedPose } from "./animated-pose.ts";
import { armatureIn } from "./armature.ts";
import { Fall, type Figure } from "./fall.ts";
import { fleshOf } from "./flesh.ts";

/** In metres. Anything taller is a model in centimetres. */
const TALLEST = 30;

const { sex, mass, props, boneMap } = bodyOptionKeys;
const duration = numberIn({ min: 0, max: Number.MAX_VALUE, unit: "s" });

const ragdollOptions = z.strictObject({
  name: optional(schema.name, "Starts the name of each body and joint. Default: generated."),
  strength: defaulted(numberIn({ min: 0, max: 100 }), 0, "How firmly it holds its pose."),
  friction: defaulted(schema.friction, 0.7, "Of its parts."),
  layer: defaulted(schema.layer, schema.DEFAULT_LAYER, "The collision layer of its parts."),
  ignore: defaulted(schema.layers, [], "Layers that it passes through."),
  ...{ sex, mass, props, boneMap },
});

/** What `addRagdoll()` takes. */
export type SkinnedRagdollOptions = z.input<typeof ragdollOptions>;
type Settings = z.output<typeof ragdollOptions>;

/** A character that an animation, a ragdoll or a blend of the two moves. `addRagdoll` makes it. */
export class SkinnedRagdoll {
  readonly #world: World;
  readonly #figure: Figure;
  readonly #settings: Settings;
  readonly #animated: AnimatedPose;
  #fall: Fall | undefined;
  /** The meshes that are culled when it is not falling. */
  #culled: readonly Object3D[] = [];
  #weight = 0;
  #fade: { from: number; to: number; seconds: number; passed: number } | undefined;

  /** @internal */
  constructor(world: World, figure: Figure, settings: Settings) {
    this.#world = world;
    this.#figure = figure;
    this.#settings = settings;
    this.#animated = new AnimatedPose(figure.armature);
  }

  /** 0 shows the animation, and 1 the ragdoll. Its bodies are in the world while it is above 0. */
  get weight(): number {
    return this.#weight;
  }
  set weight(value: number) {
    this.fadeTo(value, 0);
  }

  /** Empty while the animation alone is shown. */
  get bodies(): Body[] {
    return this.#fall?.bodies ?? [];
  }

  /** Of its bodies, if it has any now. */
  get centerOfMass(): Vec3 | undefined {
    const { bodies } = this;
    return bodies.length > 0 ? centerOfMassOf(bodies) : undefined;
  }

  /** The body that carries a bone, which may be given by its name or by a role such as "chest". */
  body(bone: Object3D | string): Body {
    const { armature, body } = this.#figure;
    const own = armature.nodes.find((node) => node === bone || node.name === bone);
    if (!own && typeof bone !== "string")
      throw new InputError(["bone"], "is not this character's.");
    const node = own
      ? armature.nodes.indexOf(own)
      : findBone(new Skeleton(body.take), body.roles, bone as string, ["bone"]);
    if (!this.#fall) throw new InputError([], "it has no bodies yet. Raise its weight first.");
    return this.#fall.bodyOf(node);
  }

  /** Eases the weight to a value. From 0, the ragdoll takes over at once, as the animation was moving. */
  fadeTo(weight: number, seconds = 0.3): void {
    const to = parse(schema.fraction, weight, ["weight"]);
    parse(duration, seconds, ["seconds"]);
    if (to > 0 && !this.#fall) this.#takeOver();
    this.#fade = { from: this.#weight, to, seconds, passed: 0 };
    this.#advanceFade(0);
  }

  /** Call it on every frame, after the mixer and the world have advanced by `seconds`. */
  update(seconds: number): void {
    const passed = parse(duration, seconds, ["seconds"]) * this.#world.timeScale;
    this.#animated.record(passed);
    this.#advanceFade(passed);
    if (this.#fall) this.#animated.show(this.#weight, this.#fall.poses(this.#animated.latest));
  }

  /** Removes its bodies, and gives the bones back to the animation. */
  remove(): void {
    this.weight = 0;
  }

  #advanceFade(seconds: number): void {
    const fade = this.#fade;
    if (!fade) return;
    fade.passed += seconds;
    if (fade.passed < fade.seconds) {
      this.#weight = lerp(fade.from, fade.to, smoothstep(fade.passed, 0, fade.seconds));
      return;
    }
    this.#weight = fade.to;
    this.#fade = undefined;
    if (fade.to === 0) this.#handBack();
  }

  #takeOver(): void {
    const world = this.#world;
    const animated = this.#animated;
    // With no frames seen yet, the bones are as they are now.
    if (animated.moments[0].seconds === 0) animated.record(0);
    let count = 0;
    while (world.has(`ragdoll${count}.0`)) count++;
    const { name = `ragdoll${count}` } = this.#settings;
    this.#fall = new Fall(world, this.#figure, animated.moments, { ...this.#settings, name });
    // A skinned mesh's bounds stay behind when its bones fly off.
    this.#culled = this.#figure.armature.meshes.filter((mesh) => mesh.frustumCulled);
    for (const mesh of this.#culled) mesh.frustumCulled = false;
  }

  #handBack(): void {
    if (!this.#fall) return;
    this.#fall.remove();
    this.#fall = undefined;
    for (const mesh of this.#culled) mesh.frustumCulled = true;
    this.#animated.record(0);
    this.#animated.show(0);
  }
}

export async function fitRagdoll(
  world: World,
  character: Object3D,
  options: SkinnedRagdollOptions,
): Promise<SkinnedRagdoll> {
  const armature = armatureIn(world, character);
  const settings = parse(ragdollOptions, options);
  const rest = armature.read();
  const body = await measureBody(armature.takeOf([rest]), { ...options, unit: "m", up: "y" });
  if (body.height > TALLEST) {
    const reason = `it is ${Math.round(body.height)} m tall. If it is in centimetres, set its scale to 0.01.`;
    throw new InputError(["character"], reason);
  }
  // A creature's parts are made from its mesh already.
  const flesh = body.assumed.skeleton.value === "humanoid" ? fleshOf(armature, body) : new Map();
  return new SkinnedRagdoll(world, { armature, body, rest, flesh }, settings);
}
