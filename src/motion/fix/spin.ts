import { intoBasis, type Basis } from "../../clip/basis.ts";
import { quat, vec3, type Quat, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import { vectorAt } from "../body/series.ts";
import { WORLD } from "./affine.ts";
import { Correction } from "./correction.ts";
import type { Leap, Plan } from "./plan.ts";
import { framesOf } from "./timeline.ts";

const MAX_STEPS = 20;
/** Radians by which the landing may be missed; the miss is then spread over the flight. */
const TOLERANCE = 1e-6;
/** A change of momentum, in m²/s, small enough for a derivative. */
const NUDGE = 1e-5;

/** The turns about the centre of mass, as rotation vectors, that keep momentum constant in the air. */
export function spinCorrection(plan: Plan): Correction {
  const { timeline, settings, barred } = plan;
  const correction = new Correction(timeline);
  const leaps = plan.leaps.filter(({ spins }) => spins);
  for (const leap of leaps) {
    steadyTurns(plan, leap).forEach((turn, i) => {
      correction.set(leap.startFrame + i, vec3.scale(turn, settings.strength));
    });
  }
  correction.openAround(leaps, timeline.frames(settings.blend, 2), barred);
  correction.blendAll();
  return correction;
}

/**
 * A body with momentum L and inertia I that is also turned by Q, at the rate w in Q's axes, has the
 * momentum Q (L + I w). Newton's method finds the constant one for which Q ends as the identity.
 */
function steadyTurns({ analysis, timeline }: Plan, leap: Leap): Vec3[] {
  const { angularMomentum, inertia } = analysis.kinematics;
  const slots = framesOf(leap).map((frame) => timeline.slot(frame));
  const rate = (slot: number, turn: Quat, steady: ReadonlyVec3): Vec3 => {
    const [xx, yy, zz, xy, xz, yz] = inertia.subarray(6 * slot, 6 * slot + 6);
    const tensor: Basis = [
      [xx, xy, xz],
      [xy, yy, yz],
      [xz, yz, zz],
    ];
    const wanted = quat.rotate(quat.conjugate(turn), steady);
    return intoBasis(tensor, vec3.subtract(wanted, vectorAt(angularMomentum, slot)));
  };
  const step = (turn: Quat, w: ReadonlyVec3): Quat =>
    quat.multiply(turn, quat.fromRotationVector(vec3.scale(w, 1 / timeline.fps)));
  const fly = (steady: ReadonlyVec3): Quat[] => {
    const turns: Quat[] = [[...quat.IDENTITY]];
    for (let i = 1; i < slots.length; i++) {
      const early = rate(slots[i - 1], turns[i - 1], steady);
      const late = rate(slots[i], step(turns[i - 1], early), steady);
      turns.push(step(turns[i - 1], vec3.lerp(early, late, 0.5)));
    }
    return turns;
  };
  const miss = (steady: ReadonlyVec3): Vec3 => quat.toRotationVector(fly(steady)[slots.length - 1]);

  let steady = slots.reduce(
    (sum, slot) => vec3.addScaled(sum, vectorAt(angularMomentum, slot), 1 / slots.length),
    vec3.ZERO,
  );
  for (let i = 0, error = miss(steady); i < MAX_STEPS && vec3.length(error) > TOLERANCE; i++) {
    const slope = (axis: number): Vec3 =>
      vec3.subtract(miss(vec3.addScaled(steady, WORLD.basis[axis], NUDGE)), error);
    const change = intoBasis([slope(0), slope(1), slope(2)], error);
    const better = [1, 0.5, 0.25, 0.1]
      .map((share) => vec3.addScaled(steady, change, -share * NUDGE))
      .find((guess) => vec3.length(miss(guess)) < vec3.length(error));
    if (!better) break;
    [steady, error] = [better, miss(better)];
  }
  const left = miss(steady);
  return fly(steady).map((turn, i) => {
    if (i === slots.length - 1) return [0, 0, 0];
    const back = quat.fromRotationVector(vec3.scale(left, -i / (slots.length - 1)));
    return quat.toRotationVector(quat.multiply(back, turn));
  });
}
