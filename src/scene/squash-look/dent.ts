import type { NestedPose, Pose } from "../../clip/clip.ts";
import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from "../../math/index.ts";
import type { Oscillator } from "../../rules/oscillator.ts";
import { SQUASH_MATERIALS } from "../../rules/squash/materials.ts";
import type { Shape } from "../../schema/index.ts";
import type { SquashLook } from "../../schema/squash.ts";
import type { Body } from "../../world/bodies/body.ts";
import { type Footing, reassess, shiftOf } from "./footing.ts";
import { amplitudeOf, AT_REST, deformationOf, type Wobble, wobbleAfter } from "./strain.ts";
import { middleOf } from "./support.ts";

/** The rule's ball stops wobbling as it leaves the floor, but a body would ring on through the air. */
const LEAST_MATERIAL_DAMPING = 0.3;

/** A strain under this is over: a hundredth of a millimetre on a metre. */
const STILL = 1e-5;

/** How one body is deformed at one step. It never changes. */
export interface Dent {
  readonly spring: Oscillator;
  readonly wobble: Wobble;
  /** The wobble's principal axes. They stay as they are once it is over. */
  readonly axes: ReadonlyQuat;
  /** The firmest first. */
  readonly footings: readonly Footing[];
}

export function undented(look: SquashLook): Dent {
  const own = typeof look === "string" ? { material: look } : look;
  const material = SQUASH_MATERIALS[own.material ?? "elastic"];
  const spring = {
    omega: 2 * Math.PI * (own.frequency ?? material.frequency),
    dampingRatio: own.dampingRatio ?? Math.max(material.dampingRatio, LEAST_MATERIAL_DAMPING),
  };
  return { spring, wobble: AT_REST, axes: quat.IDENTITY, footings: [] };
}

/** A body that was never hit has no dent. */
export function isAtRest(dent: Dent | undefined): boolean {
  return !dent || dent.wobble === AT_REST;
}

/** Half a swing. A spring that is damped too much to swing gets that of one that barely does. */
export function contactTimeOf({ omega, dampingRatio }: Oscillator): number {
  return Math.PI / (omega * Math.sqrt(Math.max(1 - dampingRatio * dampingRatio, 0.25)));
}

/** The dent a step of `dt` later, for where its body now is. */
export function dentAfter(dent: Dent, body: Body, dt: number): Dent {
  if (dent.wobble === AT_REST) return dent;
  const { spring } = dent;
  const wobble = wobbleAfter(dent.wobble, spring, dt);
  const footings = dent.footings
    .filter(({ other }) => !other.removed)
    .map((footing) => reassess({ ...footing, age: footing.age + dt }, body, contactTimeOf(spring)));
  const { axes } = deformationOf(wobble, dent.axes);
  const isOver = amplitudeOf(wobble, spring) < STILL && footings.every(({ lag }) => lag === 0);
  return isOver
    ? { spring, axes, wobble: AT_REST, footings: [] }
    : { spring, axes, wobble, footings };
}

const middles = new WeakMap<Shape, ReadonlyVec3>();

/** A rigid pose as it is drawn, `blend` of the way through the step of `dt` between two dents. */
export function dentedPose(
  { position, rotation }: Pose,
  shape: Shape,
  { from, to, blend, dt }: { from: Dent; to: Dent; blend: number; dt: number },
): Required<NestedPose> {
  if (!middles.has(shape)) middles.set(shape, middleOf(shape));
  const deformation = deformationOf(wobbleAfter(from.wobble, from.spring, blend * dt), from.axes);
  const [before, after] = [from, to].map(({ footings }) =>
    shiftOf({ shape, rotation }, middles.get(shape)!, deformation, footings),
  );
  return {
    position: vec3.add(position, vec3.lerp(before, after, blend)),
    rotation: deformation.axes,
    scale: deformation.scale,
    inner: quat.multiply(quat.conjugate(deformation.axes), rotation),
  };
}
