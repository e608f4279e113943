import {
  type CharacterOptions,
  eased,
  frameSeconds,
  GRAVITY,
  perform,
  type Performance,
} from "./perform.ts";
import { type Foot, type Posture, STANDING } from "./posture.ts";

export interface GaitOptions extends CharacterOptions {
  /** Each is a step with either foot. The last frame has the pose of the first. Default 3. */
  strides?: number;
  /** Whether the floor moves instead of the character. Default false. */
  onTheSpot?: boolean;
  /** In m/s. Default 1.1 for a walk and 3 for a run. */
  speed?: number;
  /** How fast the planted feet slide to the left, in m/s. Default 0. */
  slide?: number;
}

interface Gait {
  readonly name: string;
  readonly speed: number;
  /** Of a stride, in seconds, and the share of it that a foot is down. */
  readonly period: number;
  readonly duty: number;
  /** Of the swinging foot, in metres. */
  readonly lift: number;
  readonly pitch: number;
  readonly swing: number;
  readonly elbow: number;
  /** Of the centre of mass, at a time since a foot came down. */
  height(time: number, stance: number, step: number): number;
}

export function walk(options: GaitOptions = {}): Performance {
  const height: Gait["height"] = (time, stance, step) =>
    0.925 + 0.02 * Math.cos((2 * Math.PI * (time - stance / 2)) / step);
  const style = { lift: 0.06, pitch: 0.05, swing: 0.35, elbow: 0.3 };
  return go({ name: "walk", speed: 1.1, period: 1.05, duty: 0.6, ...style, height }, options);
}

export function run(options: GaitOptions = {}): Performance {
  // The floor pushes with half a sine wave, just hard enough to carry the weight over a step.
  const height: Gait["height"] = (time, stance, step) => {
    const [speed, air] = [(GRAVITY * (step - stance)) / 2, time - stance];
    if (air > 0) return 0.95 + speed * air - (GRAVITY * air * air) / 2;
    const pushed = time - (stance / Math.PI) * Math.sin((Math.PI * time) / stance);
    return 0.95 - speed * time + (GRAVITY * (step * pushed - time * time)) / 2;
  };
  const style = { lift: 0.24, pitch: 0.16, swing: 0.65, elbow: 1.4 };
  return go({ name: "run", speed: 3, period: 0.72, duty: 0.27, ...style, height }, options);
}

function go(gait: Gait, options: GaitOptions): Performance {
  const { strides = 3, onTheSpot = false, speed = gait.speed, slide = 0 } = options;
  // A loop must last a whole number of frames.
  const period = Math.round(gait.period / frameSeconds(options)) * frameSeconds(options);
  const [stance, step] = [gait.duty * period, period / 2];
  // The clip starts with the body above the left foot.
  const since = (time: number, limb: number): number => (time + stance / 2 + limb * step) % period;

  const footAt = (time: number, limb: number): Foot => {
    const age = since(time, limb);
    const share = Math.max(age - stance, 0) / (period - stance);
    // prettier-ignore
    const swung = eased(share, [[0, 0], [1, 1]]);
    // In the air the foot stays within the leg's reach, however fast the body goes.
    const carried = gait.duty < 0.5 ? 0.75 * share + 0.25 * swung : swung;
    const [x, , z] = STANDING.feet[limb].ball;
    const placed = speed * (time - age + stance / 2) + z - 0.04;
    const slid = slide * (Math.min(age, stance) - stance * (swung + 0.5));
    const lift = gait.lift * Math.sin(Math.PI * share) ** (gait.duty < 0.5 ? 1 : 1.5);
    // prettier-ignore
    const heel = eased(age, [[stance / 2, 0], [1.1 * stance, 0.9], [period, 0]]);
    const forwards = placed + speed * (period * carried - (onTheSpot ? time : 0));
    return { ball: [x + slid, lift, forwards], heel, toes: heel * Math.sin(Math.PI * share) ** 2 };
  };

  const at = (time: number): Posture => ({
    center: [
      0,
      gait.height(since(time, 0) % step, stance, step),
      STANDING.center[2] + (onTheSpot ? 0 : speed * time),
    ],
    pitch: gait.pitch,
    arms: [0, 1].map((limb) => ({
      swing: -gait.swing * Math.cos((2 * Math.PI * since(time, limb)) / period + 0.3),
      elbow: gait.elbow,
    })),
    feet: [0, 1].map((limb) => footAt(time, limb)),
  });

  const flights = Array.from(
    { length: stance < step ? 2 * strides : 0 },
    (_, index) => [index * step + stance / 2, (index + 1) * step - stance / 2] as const,
  );
  return perform({ name: gait.name, duration: strides * period, flights, at }, options);
}
