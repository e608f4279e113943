import { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import type { EditedTake, Take } from "../../clip/take.ts";
import { quat, vec3 } from "../../math/index.ts";
import { InputError } from "../../schema/input-error.ts";
import { parse } from "../../schema/parse.ts";
import { measureBody } from "../body/measure-body.ts";
import { findBone } from "../body/props.ts";
import { vectorAt } from "../body/series.ts";
import { analyze } from "../contacts/analyze.ts";
import { bodyAssumptions, type Premises } from "../report.ts";
import { bakeFall } from "./bake-fall.ts";
import { clearOfFloor } from "./clearance.ts";
import { motionsOf } from "./doll-motion.ts";
import { dollRig, placeBones } from "./doll-rig.ts";
import { carrierOf, dollOn, spinOn } from "./hand-over.ts";
import { ragdollOptions, type RagdollFromOptions } from "./options.ts";

/** Steps a second, at the least, so that light hands and fast limbs keep to their joints. */
const LEAST_RATE = 240;
const LONGEST_FALL = 10;
/** In m/s. Past it, a blow is a slip of the finger. */
const FASTEST_BLOW = 50;

/** What `ragdollFrom()` gives. */
export interface RagdollResult extends Premises {
  /** The take up to the hand-over, and then the fall. */
  readonly take: EditedTake;
  /** Whether the body lies still on the last frame. */
  readonly settled: boolean;
  /** In kilograms. */
  readonly mass: number;
}

/**
 * Hands a character to the engine on one frame, with the velocities that it has there, and bakes
 * its fall onto the same skeleton.
 *
 * @example
 * const { take } = await ragdollFrom(file.takes[0], { frame: 40, blow: [0, 0, -80] });
 * const bytes = await file.write(take);
 */
export async function ragdollFrom(take: Take, options: RagdollFromOptions): Promise<RagdollResult> {
  const settings = parse(ragdollOptions, options);
  const { frame, duration, blow, blowAt, friction, strength, gravity, floorSpeed } = settings;
  const body = await measureBody(take, options);
  if (frame >= body.frameCount) {
    throw new InputError(
      ["frame"],
      `there is no frame ${frame}. The last is ${body.frameCount - 1}.`,
    );
  }
  if (blowAt !== undefined && !blow)
    throw new InputError(["blowAt"], "there is no blow to go there.");
  if (blow && vec3.length(blow) > FASTEST_BLOW * body.mass) {
    const reason = `it would throw ${body.mass.toPrecision(3)} kg at over ${FASTEST_BLOW} m/s.`;
    throw new InputError(["blow"], reason);
  }
  const skeleton = new Skeleton(take);
  const struck =
    blowAt === undefined
      ? (body.roles.chest ?? body.root)
      : findBone(skeleton, body.roles, blowAt, ["blowAt"]);
  const { floor, floorVelocity } = analyze(body, {
    gravity,
    floor: settings.floor,
    floorSpeed,
    strict: false,
  });
  const posed = dollOn(body, skeleton, frame);
  const doll = { ...posed, parts: posed.parts.map((part) => clearOfFloor(part, floor)) };
  const isMoving = frame >= body.firstFrame;
  const motions = motionsOf(doll, (node) => (isMoving ? spinOn(body, frame, node) : [0, 0, 0]), {
    // A clip on the spot falls onto ground that stands still, at the speed that it has over it.
    velocity: vec3.subtract(vectorAt(body.velocity, frame), floorVelocity),
    angularMomentum: vectorAt(body.angularMomentum, frame),
  });
  const rig = dollRig(doll, motions, { name: "doll", friction, strength });

  const { World } = await import("../../world/world.ts");
  const steps = Math.ceil(LEAST_RATE / body.fps - 0.01);
  const world = new World({
    gravity: [0, -gravity, 0],
    rate: steps * body.fps,
    bodies: [
      { type: "static", shape: { type: "plane" }, position: [0, floor, 0], friction },
      ...rig.bodies,
    ],
    joints: rig.joints,
  });
  const bodies = rig.bodies.map(({ name }) => world.body(name));
  if (blow)
    bodies[carrierOf(doll, skeleton, struck)].applyImpulse(quat.rotate(body.space.rotation, blow));
  const isSettled = (): boolean => bodies.every(({ asleep }) => asleep);
  const frames = Math.max(1, Math.round((duration ?? LONGEST_FALL) * body.fps));
  const fall = [];
  while (fall.length < frames && (duration !== undefined || !isSettled())) {
    for (let step = 0; step < steps; step++) world.step();
    fall.push(placeBones(doll, bodies));
  }
  return {
    take: bakeFall(body, skeleton, doll, frame, fall),
    settled: isSettled(),
    mass: body.mass,
    fps: body.fps,
    gravity,
    metersPerUnit: body.assumed.metersPerUnit.value,
    up: body.assumed.up.value,
    assumed: bodyAssumptions(body),
  };
}
