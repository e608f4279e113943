import { quat, type Quat, vec3, type Vec3 } from "../../math/index.ts";
import { perlin } from "../perlin.ts";
import type { LSystemLimb } from "./limbs.ts";
import type { Wind } from "./options.ts";
import type { Skeleton } from "./turtle.ts";

/** Where a limb's joint is, and how it has turned from rest. */
export interface LimbPose {
  readonly position: Vec3;
  readonly rotation: Quat;
}

/** A segment gives as the trunk's width over its own, up to this. */
const MOST_SUPPLE = 8;
/** Gusts across the plant's size. */
const GUSTS_ACROSS = 1.5;

/** The wind's push, of which 1 is the steady part. Gusts drift downwind, and change as they go. */
function pushAt(point: Vec3, time: number, wind: Wind, seed: number): Vec3 {
  const phase = wind.frequency * time;
  const [x, y, z] = vec3.addScaled(point, wind.direction, -phase);
  // Noise is zero on its lattice, where the root would otherwise lie.
  const gust = (channel: number): number =>
    wind.gusts * perlin(seed, x + 0.3, y + 0.4 + 31 * channel, z + 0.6, 0.7 * phase);
  const eddy: Vec3 = [gust(1), gust(2), gust(3)];
  return vec3.addScaled(vec3.scale(wind.direction, 1 + gust(0)), eddy, 0.5);
}

/** Limbs only turn about their joints, so they keep their lengths and stay joined. */
export function sway(
  { segments, size }: Skeleton,
  limbs: readonly LSystemLimb[],
  wind: Wind | undefined,
  seed: number,
  time: number,
): LimbPose[] {
  const poses: LimbPose[] = [];
  for (const { segment, parent, joint } of limbs) {
    if (!wind || segment < 0) {
      poses.push({ position: [...joint], rotation: [...quat.IDENTITY] });
      continue;
    }
    const { start, end, width } = segments[segment];
    const carrier: LimbPose | undefined = poses[parent];
    const carried = carrier?.rotation ?? quat.IDENTITY;
    const lever = quat.rotate(carried, vec3.scale(vec3.subtract(end, start), 1 / size));
    const push = pushAt(vec3.scale(end, GUSTS_ACROSS / size), time, wind, seed);
    const give = wind.bend * (width > 0 ? Math.min(MOST_SUPPLE, segments[0].width / width) : 1);
    const bend = quat.fromRotationVector(vec3.scale(vec3.cross(lever, push), give));
    const arm = carrier && quat.rotate(carried, vec3.subtract(joint, limbs[parent].joint));
    poses.push({
      position: carrier ? vec3.add(carrier.position, arm) : [...joint],
      rotation: quat.multiply(bend, carried),
    });
  }
  return poses;
}
