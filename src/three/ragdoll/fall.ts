import { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import type { Pose } from "../../clip/clip.ts";
import { quat, type ReadonlyVec3, smoothstep, vec3, type Vec3 } from "../../math/index.ts";
import type { Kinematics } from "../../motion/body/kinematics.ts";
import { remeasure } from "../../motion/body/measure-body.ts";
import { vectorAt } from "../../motion/body/series.ts";
import { clearOfFloor, overlap } from "../../motion/ragdoll/clearance.ts";
import { motionsOf } from "../../motion/ragdoll/doll-motion.ts";
import { dollPoser, type DollPoser } from "../../motion/ragdoll/doll-poser.ts";
import { dollRig, type DollSettings, placeBones } from "../../motion/ragdoll/doll-rig.ts";
import type { Doll, DollPart, Placement } from "../../motion/ragdoll/doll.ts";
import { carrierOf, dollOn, spinOn } from "../../motion/ragdoll/hand-over.ts";
import { addParts } from "../../rigs/add-parts.ts";
import type { RigJoint, RigParts } from "../../rigs/parts.ts";
import type { Body } from "../../world/bodies/body.ts";
import type { World } from "../../world/world.ts";
import type { Moment } from "./animated-pose.ts";
import { type Armature, poseIn, type Stance } from "./armature.ts";
import { type Flesh, fleshedOut } from "./flesh.ts";

/** A gain of this many m/s in one frame is a teleport, or a clip that starts again. */
const LEAP = 15;
/** A world is shown a step late. A fall takes on that delay over this many seconds. */
const SETTLING = 0.25;
const FREE = { x: "free", y: "free", z: "free", rx: "free", ry: "free", rz: "free" } as const;

/** What is known of a character before any fall. */
export interface Figure {
  readonly armature: Armature;
  readonly body: Kinematics;
  readonly rest: Stance;
  readonly flesh: Flesh;
}

interface FallSettings extends DollSettings {
  readonly layer: string;
  readonly ignore: readonly string[];
}

/** The character's last two frames that are true motion. */
function motionIn({ armature, body }: Figure, moments: readonly Moment[]): Kinematics {
  const between = (from: Moment, to: Moment): Kinematics => {
    const fps = to.seconds > 0 ? 1 / to.seconds : 1;
    const stances = [to.seconds > 0 ? from.stance : to.stance, to.stance];
    return remeasure({ ...body, fps }, armature.takeOf(stances, fps));
  };
  const [latest, earlier] = [between(moments[1], moments[0]), between(moments[2], moments[1])];
  const [now, before] = [latest, earlier].map(({ velocity }) => vec3.length(vectorAt(velocity, 1)));
  return moments[1].seconds > 0 && now > before + LEAP ? earlier : latest;
}

/** A person's shapes may reach lower than the character's feet, and the floor would throw them out. */
function standing(world: World, part: DollPart, hips: ReadonlyVec3, height: number): DollPart {
  const [x, y, z] = part.position;
  const origin = [x, Math.max(y, Math.min(hips[1], y + 0.1 * height)), z];
  const floor = world
    .raycastAll({ origin, direction: [0, -1, 0], maxDistance: height })
    .find(({ body, distance }) => distance > 0 && !body.sensor && body.type !== "dynamic");
  return floor ? clearOfFloor(part, floor.point[1]) : part;
}

/** A world has few layers to give, so parts that pass through each other get a free joint. */
function withoutLayers({ bodies, joints }: RigParts, { parts }: Doll): RigParts {
  const jointed = new Set(joints.map((joint) => joint.bodies.join()));
  const passes = bodies.flatMap((body, i) =>
    bodies.slice(0, i).flatMap(({ name }, k): RigJoint[] => {
      const pair = [name, body.name];
      if (jointed.has(pair.join()) || !overlap(parts[k], parts[i])) return [];
      return [{ type: "sixAxis", name: `${body.name}.passes${k}`, bodies: pair, ...FREE }];
    }),
  );
  return {
    bodies: bodies.map(({ layer, ignore, ...body }) => body),
    joints: [...joints, ...passes],
  };
}

/** One spell as a ragdoll: the bodies that stand for a character, from its hand-over on. */
export class Fall {
  readonly #world: World;
  readonly #doll: Doll;
  readonly #skeleton: Skeleton;
  readonly #poser: DollPoser;
  readonly #bodies: readonly Body[];
  readonly #held: readonly Pose[];
  readonly #bones: ReadonlySet<number>;
  readonly #start: { readonly step: number; readonly blend: number };
  #placed: readonly Placement[];

  constructor(world: World, figure: Figure, moments: readonly Moment[], settings: FallSettings) {
    const { armature, rest, flesh } = figure;
    const { stance } = moments[0];
    const take = armature.takeOf([rest, stance]);
    const body = remeasure(figure.body, take);
    const skeleton = new Skeleton(take);
    const posed = dollOn(body, skeleton, 1);
    const hips = posed.parts[0].position;
    const parts = fleshedOut(posed, skeleton, flesh).map((part) =>
      standing(world, part, hips, body.height),
    );
    const doll = { ...posed, parts };
    const motion = motionIn(figure, moments);
    const motions = motionsOf(doll, (node): Vec3 => spinOn(motion, 1, node), {
      velocity: vectorAt(motion.velocity, 1),
      angularMomentum: vectorAt(motion.angularMomentum, 1),
    });
    const { bodies, joints } = withoutLayers(dollRig(doll, motions, settings), doll);
    const { layer, ignore } = settings;
    const rigParts = { bodies: bodies.map((keys) => ({ ...keys, layer, ignore })), joints };
    addParts(world, rigParts);
    this.#world = world;
    this.#doll = doll;
    this.#skeleton = skeleton;
    this.#poser = dollPoser(body, skeleton, doll, 1);
    this.#bodies = bodies.map(({ name }) => world.body(name));
    this.#held = armature.nodes.map((_, node) => poseIn(stance, node));
    this.#bones = new Set(armature.bones);
    this.#start = { step: world.stepCount, blend: world.blend };
    this.#placed = placeBones(doll, parts);
  }

  /** By handle, as after a rewind its names may be another ragdoll's. */
  get bodies(): Body[] {
    return this.#bodies.filter(({ removed }) => !removed);
  }

  remove(): void {
    for (const body of this.bodies) this.#world.remove(body);
  }

  bodyOf(node: number): Body {
    return this.#bodies[carrierOf(this.#doll, this.#skeleton, node)];
  }

  /** Each bone's own pose, under parents that are as in `stance`. With a body gone, it holds still. */
  poses(stance: Stance): (node: number) => Pose {
    if (!this.#bodies.some(({ removed }) => removed)) {
      this.#placed = placeBones(this.#doll, this.#shownPlacements());
    }
    const poses = this.#poser(this.#placed, (node) =>
      this.#bones.has(node) ? undefined : poseIn(stance, node),
    );
    return (node) => poses.get(node) ?? this.#held[node];
  }

  #shownPlacements(): Placement[] {
    const { transforms, stepCount, blend, rate } = this.#world;
    const steps = stepCount - this.#start.step + blend;
    const [passed, shown] = [steps - this.#start.blend, Math.max(0, steps - 1)];
    const lead =
      (Math.max(0, passed - shown) / rate) * (1 - smoothstep(passed / rate, 0, SETTLING));
    return this.#bodies.map(({ index, velocity, angularVelocity }) => {
      const [x, y, z, qx, qy, qz, qw] = transforms.subarray(7 * index, 7 * index + 7);
      return {
        position: vec3.addScaled([x, y, z], velocity, lead),
        rotation: quat.integrate([qx, qy, qz, qw], angularVelocity, lead),
      };
    });
  }
}
