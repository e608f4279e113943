import { vec3, type Vec3 } from "../../math/index.ts";
import type { Kinematics } from "../body/kinematics.ts";
import { vectorAt } from "../body/series.ts";
import { CYCLE, STATURE } from "../thresholds.ts";
import type { Loop } from "./analysis.ts";

/** The cycle that a take repeats, if its ends match or if the user says that it is `wanted`. */
export function findLoop(kinematics: Kinematics, wanted: boolean | undefined): Loop | undefined {
  const { firstFrame: first, frameCount, centerOfMass, touchPoints, height } = kinematics;
  const last = frameCount - 1;
  if (wanted === false || last - first < 3) return undefined;
  const tracks = [centerOfMass, ...touchPoints.map(({ positions }) => positions)];
  const stepAt = (track: Float64Array, frame: number): Vec3 =>
    vec3.subtract(vectorAt(track, frame + 1), vectorAt(track, frame));

  // The last frame either repeats the first, or comes one step before it.
  const [repeated, open] = [0, 1].map((steps) => {
    const moves = tracks.map((track) => {
      const step = vec3.lerp(stepAt(track, last - 1), stepAt(track, first), 0.5);
      const end = vec3.addScaled(vectorAt(track, last), step, steps);
      return vec3.subtract(end, vectorAt(track, first));
    });
    const shift: Vec3 = [moves[0][0], 0, moves[0][2]];
    const gap = Math.hypot(...moves.map((move) => vec3.distance(move, shift)));
    return { period: last - first + steps, shift, gap: gap / Math.sqrt(moves.length) };
  });
  const { period, shift, gap } = open.gap < repeated.gap ? open : repeated;
  const seam = (CYCLE.seam * height) / STATURE;
  if (!wanted && gap > seam) return undefined;
  return { period, shift: vec3.length(shift) > seam ? shift : [0, 0, 0] };
}

/** One axis of a series of positions at any frame, following a loop past the take's ends. */
export function unrolled(
  series: Float64Array,
  axis: number,
  firstFrame: number,
  loop: Loop | undefined,
): (frame: number) => number {
  if (!loop) return (frame) => series[3 * frame + axis];
  return (frame) => {
    const laps = Math.floor((frame - firstFrame) / loop.period);
    return series[3 * (frame - laps * loop.period) + axis] + laps * loop.shift[axis];
  };
}

/** The frame of the take that `frame` shows. */
export function wrapped(frame: number, firstFrame: number, loop: Loop | undefined): number {
  return loop ? frame - Math.floor((frame - firstFrame) / loop.period) * loop.period : frame;
}
