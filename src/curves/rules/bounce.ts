import { bounce, type BounceOptions } from "../../rules/index.ts";
import { fromView, positionChannels } from "../axes.ts";
import { MAX_KEYS } from "../fit-keys.ts";
import { arrival, brief, frameAfter, type Motion, remembering, type View } from "../motion.ts";

/** Bounces that are lower than this share of the tolerance are passed over as one piece. */
const NEGLIGIBLE = 1 / 16;

export function bounceMotions(options: BounceOptions, view: View): Motion[] {
  const position = fromView(options.position, "position", view);
  const velocity = fromView(options.velocity, "velocity", view);
  const { height = position ? undefined : 2, radius = 0 } = options;
  const ball = bounce({ ...options, height, position, velocity });
  const { gravity, duration } = ball;
  const first = ball.impact(0);
  const at = remembering(ball.at);

  function corners(end: number, tolerance: number): number[] {
    const times = duration < end ? [duration] : [];
    for (let index = 0; index < 2 * MAX_KEYS; index++) {
      const impact = ball.impact(index);
      if (impact.time >= end) break;
      times.push(impact.time);
      if (impact.height < NEGLIGIBLE * tolerance && duration < Infinity) break;
    }
    return times;
  }

  const size = radius || 0.1;
  const motion: Motion = {
    name: "ball",
    duration,
    stops: false,
    figures: {
      gravity,
      firstImpactTime: first.time,
      firstBounceHeight: first.height,
      frames: frameAfter(duration, view.fps),
    },
    summary: [
      `A bouncing ball, with gravity ${brief(gravity)} m/s².`,
      `It lands ${arrival(first.time, view.fps)}, and rises again to ${brief(first.height)} m.`,
      duration < Infinity ? `Its bounces end ${arrival(duration, view.fps)}.` : "It never rests.",
    ],
    channels: positionChannels((time) => at(time).position, [position, velocity], view),
    corners,
    pose: (time) => ({ position: at(time).position }),
    standIn: { shape: { type: "sphere", radius: size }, position: [0, size - radius, 0] },
  };
  return [motion];
}
