import type { Track } from "../../../clip/clip.ts";
import { quatAt, sameNumbers } from "../../../clip/packed.ts";
import { quat, type ReadonlyQuat, vec3, type Vec3 } from "../../../math/index.ts";
import { fromAngles, toAngles } from "../euler.ts";
import { CONSTANT, type Curve, SAME_TIME } from "../read/curve.ts";
import { STEP_LEAD, VectorKeys } from "./vector-keys.ts";

/** Between frames, angles may lead this far from the steady turn, in radians: about a degree. */
const STRAY = 0.02;
/** A longer step of an angle is cut, so that no importer takes the other way round. */
const LONGEST_STEP = 120;
/** Keys that are nearer than this share of a frame get none between them. */
const CLOSEST = 3 * STEP_LEAD;
/** Degrees past which single precision rounds by over 4 µrad, and whole turns are taken off. */
const MOST_WOUND = 8192;

interface Key {
  readonly time: number;
  readonly rotation: ReadonlyQuat;
  readonly angles: Vec3;
}

/**
 * A rotation track as Euler angles. Importers each blend those in their own way, so there is a key
 * on every frame of a turn, and more between frames where the angles race, as near gimbal lock.
 */
export function angleCurves({ times, values }: Track, fps: number): Curve[] {
  const keys = new VectorKeys();
  const first = quatAt(values, 0);
  let last: Key = { time: times[0], rotation: first, angles: toAngles(first, vec3.ZERO) };
  keys.add(last.time, last.angles);

  const turnTo = (time: number, rotation: ReadonlyQuat): void => {
    const next = { time, rotation, angles: toAngles(rotation, last.angles) };
    const halfway = (time - last.time) * fps > CLOSEST && missedHalfway(last, next);
    if (halfway) {
      turnTo((last.time + time) / 2, halfway);
      return turnTo(time, rotation);
    }
    if (next.angles.some((angle) => Math.abs(angle) > MOST_WOUND)) {
      const lead = Math.min(STEP_LEAD / fps / (time - last.time), 0.5);
      const before = toAngles(quat.slerp(rotation, last.rotation, lead), next.angles);
      keys.add(time - lead * (time - last.time), before, CONSTANT);
      next.angles = next.angles.map((angle) => angle % 360) as Vec3;
    }
    keys.add(time, next.angles);
    last = next;
  };

  for (let key = 1; key < times.length; key++) {
    const [start, end] = [times[key - 1], times[key]];
    const [from, to] = [quatAt(values, 4 * key - 4), quatAt(values, 4 * key)];
    let frame = sameNumbers(from, to) ? Infinity : Math.ceil((start + SAME_TIME) * fps);
    for (; frame / fps < end - SAME_TIME; frame++) {
      turnTo(frame / fps, quat.slerp(from, to, (frame / fps - start) / (end - start)));
    }
    turnTo(end, to);
  }
  return keys.finish();
}

/** The rotation halfway between two keys, if blending their angles would miss it. */
function missedHalfway(from: Key, to: Key): ReadonlyQuat | undefined {
  const [x, y, z] = vec3.subtract(to.angles, from.angles).map(Math.abs);
  // Blended angles stray by less than an eighth of the square of their steps' sum.
  if ((((x + y + z) * Math.PI) / 180) ** 2 / 8 < STRAY) return undefined;
  const halfway = quat.slerp(from.rotation, to.rotation, 0.5);
  const blended = fromAngles(vec3.lerp(from.angles, to.angles, 0.5));
  const misses = Math.max(x, y, z) > LONGEST_STEP || quat.angleBetween(halfway, blended) > STRAY;
  return misses ? halfway : undefined;
}
