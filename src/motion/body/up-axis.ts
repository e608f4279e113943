import { best, directionIn, meanOf, median, quantile } from "../../anatomy/mapping/skeleton.ts";
import type { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import type { Snapshot } from "../../anatomy/mapping/snapshot.ts";
import type { UpAxis } from "../../clip/take.ts";
import { UP_VECTORS } from "../../clip/up-vectors.ts";
import { vec3, type ReadonlyVec3 } from "../../math/index.ts";
import type { Assumed } from "./kinematics.ts";

/** The nodes at the two ends of a standing body. */
export interface Stance {
  readonly feet: readonly number[];
  readonly tops: readonly number[];
  /** From ankle to toes, for each foot that has both. */
  readonly soles: readonly (readonly [number, number])[];
  /** Whatever may be lowest. */
  readonly joints: readonly number[];
}

function nearestAxis(direction: ReadonlyVec3): UpAxis | undefined {
  const along = (axis: UpAxis): number => vec3.dot(UP_VECTORS[axis], direction);
  const axis = best(Object.keys(UP_VECTORS) as UpAxis[], along);
  return axis && along(axis) > 0.6 ? axis : undefined;
}

/**
 * The axis along which the body stands. A body may also lie, swim or stand on its hands for a whole
 * take, so the motion overrules the file and the rest pose only when it looks like standing.
 */
export function findUp(
  { rest, poses }: Skeleton,
  { feet, tops, soles, joints }: Stance,
  stated: UpAxis | undefined,
): Assumed<UpAxis> {
  const rising = (pose: Snapshot) => directionIn(pose, feet, tops);
  const [atRest, inMotion] = [rising(rest), meanOf(poses.map(rising))].map(nearestAxis);
  const standsAlong = (axis: UpAxis): boolean =>
    quantile(
      poses.map((pose) => vec3.dot(rising(pose), UP_VECTORS[axis])),
      0.96,
    ) > 0.85;
  // Files are Y up or Z up. A rest pose along another axis is a convention of its bones.
  const expected = stated ?? (atRest === "z" ? "z" : "y");
  const kept: Assumed<UpAxis> = stated
    ? { value: stated, source: "file", reason: "as the file says" }
    : {
        value: expected,
        source: "inferred",
        reason: standsAlong(expected)
          ? "the body stands along it"
          : atRest === expected
            ? "the rest pose stands along it"
            : "the usual one, as the body stands along none",
      };
  if (inMotion === undefined || inMotion === expected || standsAlong(expected)) return kept;

  const size = median(
    poses.map(({ positions }) => vec3.distance(positions[feet[0]], positions[tops[0]])),
  );
  const liesOnZero = (axis: UpAxis): boolean => {
    const lowest = ({ positions }: Snapshot): number =>
      Math.min(...joints.map((joint) => vec3.dot(positions[joint], UP_VECTORS[axis])));
    return Math.abs(median(poses.map(lowest))) < 0.12 * size;
  };
  const slope = (pose: Snapshot, [ankle, toes]: readonly [number, number]): number =>
    Math.abs(vec3.dot(directionIn(pose, [ankle], [toes]), UP_VECTORS[inMotion]));
  const slopes = soles.flatMap((sole) => poses.map((pose) => slope(pose, sole)));
  const hasFlatFeet = slopes.length === 0 || quantile(slopes, 0.2) < 0.75;
  const extent = ({ positions }: Snapshot): number => {
    const heights = joints.map((joint) => vec3.dot(positions[joint], UP_VECTORS[expected]));
    return Math.max(...heights) - Math.min(...heights);
  };
  const levels = poses.map(({ positions }) => vec3.dot(positions[tops[0]], UP_VECTORS[expected]));
  const staysLevel = quantile(levels, 0.9) - quantile(levels, 0.1) < 0.5 * size;
  const isLow = median(poses.map(extent)) < 0.7 * size || inMotion === `-${expected}`;
  const isLying = staysLevel && isLow && liesOnZero(expected) && !liesOnZero(inMotion);
  if (inMotion !== atRest && (isLying || !hasFlatFeet)) return kept;
  const doubt = stated ? `, though the file says ${stated}` : "";
  return { value: inMotion, source: "inferred", reason: `the body stands along it${doubt}` };
}
