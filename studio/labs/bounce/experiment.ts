import { max, min, range } from "d3-array";
import { BOUNCINESS, bouncingBall, SPEED_KEPT } from "../../../src/rules/index.ts";
import { checkNumber } from "../../../src/schema/index.ts";
import { COLORS, type Experiment, floorAt, tidy } from "../experiment.ts";

export const BOUNCE_START = {
  bounciness: BOUNCINESS.football as number,
  speedKept: SPEED_KEPT.smooth as number,
  dropHeight: 2,
  /** In m/s. */
  forwardSpeed: 1.5,
  fps: 24,
};

const RADIUS = 0.15;
const DURATION = 4;

/** The animator's ball, and its state on every frame. */
export function bounceExperiment(settings: typeof BOUNCE_START) {
  const { bounciness, speedKept, fps } = settings;
  const height = checkNumber(settings.dropHeight, { min: 0, max: 100, unit: "m" }, "dropHeight");
  const speed = checkNumber(
    settings.forwardSpeed,
    { min: 0, max: 100, unit: "m/s" },
    "forwardSpeed",
  );
  const options = {
    radius: RADIUS,
    position: [0, tidy(height + RADIUS), 0],
    velocity: [speed / fps, 0, 0],
    bounciness,
    speedKept,
  };
  const ball = bouncingBall({ ...options, fps });
  const states = range(DURATION * fps + 1).map((frame) => ball.atFrame(frame));
  const heightOf = ({ position }: (typeof states)[number]) => position[1] - RADIUS;

  /** The first bounces: when each is, how high the ball then rises, and how fast it goes on. */
  const bounces = range(1, Math.min(states.at(-1)!.bounces, 4) + 1).map((count) => {
    const flight = states.filter((state) => state.bounces === count);
    const hasPeaked = flight.at(-1) !== states.at(-1) || flight.at(-1)!.velocity[1] <= 0;
    const [{ frame, velocity }] = flight;
    return { frame, peak: hasPeaked ? max(flight, heightOf) : undefined, speed: velocity[0] * fps };
  });

  const far = states.at(-1)!.position[0];
  const length = Math.min(Math.ceil(far) + 2, 1e4);
  const experiment: Experiment = {
    scene: {
      aplomb: 1,
      rate: fps,
      duration: DURATION,
      bodies: [floorAt(length / 2 - 1, [length, 2])],
      rules: [{ type: "bouncingBall", name: "ball", ...options, look: { color: COLORS[1] } }],
    },
    extent: [
      [-RADIUS, Math.min(min(states, heightOf)!, 0), -RADIUS],
      [far + RADIUS, max(states, heightOf)! + 2 * RADIUS, RADIUS],
    ],
  };
  return {
    ...experiment,
    fps,
    heights: states.map(heightOf),
    path: states.map(({ position }) => position),
    bounces,
  };
}
