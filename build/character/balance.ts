import { type ReadonlyVec3, vec3 } from "../../src/math/index.ts";
import {
  type CharacterOptions,
  eased,
  GRAVITY,
  lookUp,
  perform,
  type Performance,
} from "./perform.ts";
import { pitchAbout, type Posture, solve, STANDING, tipped } from "./posture.ts";
import { ANKLE_TO_BALL, INDEX, pitchInertia, REST } from "./skeleton.ts";

export interface HoldOptions extends CharacterOptions {
  /** Of the hold. Default 2. */
  seconds?: number;
}

const ANKLES: ReadonlyVec3 = [0, -ANKLE_TO_BALL[1], 0];
const BALLS: ReadonlyVec3 = [0, 0, ANKLE_TO_BALL[2]];
const TOE_TIPS = REST.points[INDEX.LeftToeBase_end][2];
/** When a lean starts, and when it is complete. */
const [WAIT, LEANT] = [0.4, 1.4];
/** Of the line from the balls of the feet to the centre of mass, in radians from upright. */
const [RELEASED, FALLEN] = [0.05, 1.3];

/** Standing, with a slight sway. */
export function stand(options: HoldOptions = {}): Performance {
  const { seconds = 2 } = options;
  const at = (time: number): Posture => leaning(0.008 * Math.sin((2 * Math.PI * time) / seconds));
  return perform({ name: "stand", duration: seconds, at }, options);
}

/** A lean from the ankles, held with the centre of mass `beyond` the toes: by default 0.2 m. */
export function lean(options: HoldOptions & { beyond?: number } = {}): Performance {
  const { seconds = 2, beyond = 0.2 } = options;
  const duration = LEANT + seconds;
  const at = leanTo(TOE_TIPS + beyond);
  return perform({ name: "lean", duration, action: [LEANT, duration], at }, options);
}

/** A fall forwards about the balls of the feet: a true pendulum's, or one at a `steady` speed. */
export function topple(options: CharacterOptions & { steady?: boolean } = {}): Performance {
  const leanAt = leanTo(BALLS[2] + RELEASED * STANDING.center[1]);
  const start = leanAt(LEANT);
  const [, up, ahead] = vec3.subtract(start.center, BALLS);
  const [length, first] = [Math.hypot(up, ahead), Math.atan2(ahead, up)];
  const pull = (GRAVITY * length) / (pitchInertia(solve(start)) + length * length);
  const step = 1e-4;
  const falls = [0];
  for (let fall = 0, speed = (-step * pull * Math.sin(first)) / 2; first + fall < FALLEN;) {
    speed += step * pull * Math.sin(first + fall);
    falls.push((fall += step * speed));
  }
  const seconds = (falls.length - 1) * step;
  const at = (time: number): Posture => {
    if (time <= LEANT) return leanAt(time);
    const fall = lookUp(options.steady ? [0, FALLEN - first] : falls, (time - LEANT) / seconds);
    const posture = tipped(start, BALLS, fall);
    return { ...posture, feet: posture.feet.map((foot) => ({ ...foot, toes: 0 })) };
  };
  const duration = LEANT + seconds;
  return perform({ name: "topple", duration, action: [LEANT, Infinity], at }, options);
}

/** Upside down on flat hands, with a slight sway. */
export function handstand(options: HoldOptions = {}): Performance {
  const { seconds = 2 } = options;
  const withWrists = (wrist: number): Posture => ({
    center: [0, 1.08, 0.05],
    pitch: 0,
    arms: STANDING.arms.map(() => ({ swing: Math.PI, elbow: 0, wrist })),
    feet: STANDING.feet.map((foot) => ({ ...foot, heel: 0.7, toes: 0.7 })),
  });
  const at = (time: number): Posture => {
    const sway = 0.02 * (1 + Math.sin((2 * Math.PI * time) / seconds));
    const posture = tipped(withWrists(Math.PI / 2 - sway), vec3.ZERO, Math.PI - sway);
    const [, y, z] = solve(posture).points[INDEX.LeftHand];
    const lowered = (point: ReadonlyVec3): ReadonlyVec3 => vec3.subtract(point, [0, y, z]);
    const feet = posture.feet.map((foot) => ({ ...foot, ball: lowered(foot.ball) }));
    return { ...posture, center: lowered(posture.center), feet };
  };
  return perform({ name: "handstand", duration: seconds, at }, options);
}

function leaning(angle: number): Posture {
  const center = pitchAbout(STANDING.center, ANKLES, angle);
  return { ...STANDING, center, pitch: STANDING.pitch + angle };
}

/** Leans until the centre of mass is this far ahead of the ankles. */
function leanTo(ahead: number): (time: number) => Posture {
  const [, y, z] = vec3.subtract(STANDING.center, ANKLES);
  const angle = Math.asin(ahead / Math.hypot(y, z)) - Math.atan2(z, y);
  // prettier-ignore
  return (time) => leaning(eased(time, [[WAIT, 0], [LEANT, angle]]));
}
