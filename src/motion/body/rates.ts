/** The frames over which rates are taken. */
export interface Timing {
  readonly fps: number;
  readonly firstFrame: number;
  readonly frameCount: number;
}

/** Long enough to quieten a capture's noise, and short enough to show a take-off. */
const REACH_SECONDS = 1 / 30;

/** The first frame and the number of frames of the window about `frame`, slid inside the motion. */
export function windowAt({ fps, firstFrame, frameCount }: Timing, frame: number): [number, number] {
  const reach = Math.max(1, Math.round(fps * REACH_SECONDS));
  const count = Math.min(2 * reach + 1, frameCount - firstFrame);
  return [Math.max(firstFrame, Math.min(frame - reach, frameCount - count)), count];
}

/** The slope and curvature of the least-squares parabola through each frame's window. */
export function ratesOf(path: Float64Array, timing: Timing) {
  const { fps, firstFrame, frameCount } = timing;
  const [velocity, acceleration] = [new Float64Array(path.length), new Float64Array(path.length)];
  for (let frame = firstFrame; frame < frameCount; frame++) {
    const [start, n] = windowAt(timing, frame);
    const middle = start + (n - 1) / 2;
    // With t from the middle, t and t² - spread are orthogonal, so each has a plain quotient.
    const spread = (n * n - 1) / 12;
    const [slopeNorm, bendNorm] = [n * spread, (n * spread * (n * n - 4)) / 15];
    for (let axis = 0; axis < 3; axis++) {
      let [slope, bend] = [0, 0];
      for (let at = start; at < start + n; at++) {
        const [t, value] = [at - middle, path[3 * at + axis] - path[3 * start + axis]];
        slope += t * value;
        bend += (t * t - spread) * value;
      }
      const curvature = n > 2 ? (2 * bend) / bendNorm : 0;
      const speed = n > 1 ? slope / slopeNorm + curvature * (frame - middle) : 0;
      velocity[3 * frame + axis] = speed * fps;
      acceleration[3 * frame + axis] = curvature * fps * fps;
    }
  }
  return { velocity, acceleration };
}
