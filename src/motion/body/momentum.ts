import { quat, vec3, type ReadonlyQuat, type Vec3 } from "../../math/index.ts";
import type { MassPart, WorldTrack } from "./kinematics.ts";
import { windowAt, type Timing } from "./rates.ts";
import { rotationAt, setVector, vectorAt } from "./series.ts";

/** The turn from one rotation to the next, as axis times angle in the world's axes. */
function turnBetween(from: ReadonlyQuat, to: ReadonlyQuat): Vec3 {
  const step = quat.multiply(to, quat.conjugate(from));
  const half: Vec3 = [step[0], step[1], step[2]];
  const sine = vec3.length(half);
  const factor = sine < 1e-9 ? 2 : (2 * Math.asin(Math.min(1, sine))) / sine;
  return vec3.scale(half, step[3] < 0 ? -factor : factor);
}

/** Adds `weight` times the tensor |v|² 1 - v vᵀ, which is that of a unit mass at v. */
function addPointInertia(inertia: Float64Array, frame: number, v: Vec3, weight: number): void {
  const [x, y, z, at] = [v[0], v[1], v[2], 6 * frame];
  inertia[at] += weight * (y * y + z * z);
  inertia[at + 1] += weight * (x * x + z * z);
  inertia[at + 2] += weight * (x * x + y * y);
  inertia[at + 3] -= weight * x * y;
  inertia[at + 4] -= weight * x * z;
  inertia[at + 5] -= weight * y * z;
}

/** Angular momentum and inertia about the centre of mass, for each kilogram. */
export function spinOf(
  parts: readonly MassPart[],
  world: (node: number) => WorldTrack,
  centerOfMass: Float64Array,
  timing: Timing,
) {
  const { fps, firstFrame, frameCount } = timing;
  const inertia = new Float64Array(6 * frameCount);
  /** The momentum on the way from the frame before to each frame. */
  const steps = new Float64Array(3 * frameCount);
  for (const { node, share, centers, axis, across, along } of parts) {
    const { rotations } = world(node);
    let [lastArm, lastAxis] = [vec3.ZERO, vec3.ZERO];
    for (let frame = 0; frame < frameCount; frame++) {
      const rotation = rotationAt(rotations, frame);
      const arm = vec3.subtract(vectorAt(centers, frame), vectorAt(centerOfMass, frame));
      const long = quat.rotate(rotation, axis);
      addPointInertia(inertia, frame, arm, share);
      addPointInertia(inertia, frame, long, share * (across - along));
      for (let i = 0; i < 3; i++) inertia[6 * frame + i] += share * along;
      if (frame > firstFrame) {
        const turn = turnBetween(rotationAt(rotations, frame - 1), rotation);
        const midway = vec3.normalize(vec3.add(lastAxis, long));
        const twist = (along - across) * vec3.dot(turn, midway);
        const own = vec3.addScaled(vec3.scale(turn, across), midway, twist);
        const whole = vec3.add(vec3.cross(lastArm, arm), own);
        setVector(steps, frame, vec3.addScaled(vectorAt(steps, frame), whole, share * fps));
      }
      lastArm = arm;
      lastAxis = long;
    }
  }
  const angularMomentum = new Float64Array(3 * frameCount);
  for (let frame = firstFrame; frame < frameCount; frame++) {
    const [start, count] = windowAt(timing, frame);
    // These weights give the slope of a least-squares line from the steps along it.
    const total = (count * (count * count - 1)) / 6;
    for (let step = 1; step < count; step++) {
      const weight = (step * (count - step)) / total;
      for (let i = 0; i < 3; i++) {
        angularMomentum[3 * frame + i] += weight * steps[3 * (start + step) + i];
      }
    }
  }
  return { angularMomentum, inertia };
}
