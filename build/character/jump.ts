import { type ReadonlyVec3, vec3, type Vec3 } from "../../src/math/index.ts";
import {
  type CharacterOptions,
  eased,
  GRAVITY,
  lookUp,
  type Motion,
  perform,
  type Performance,
} from "./perform.ts";
import { type Posture, solve, STANDING, tipped } from "./posture.ts";
import { pitchInertia, pitchSwept } from "./skeleton.ts";

export interface JumpOptions extends CharacterOptions {
  /** In the air, in m/s². Less floats and more is heavy. Default 9.81. */
  gravity?: number;
  /** Of the centre of mass in the air, in metres. Default 0.4. */
  rise?: number;
  /** Forwards in the air, in metres. Default 0.6. */
  distance?: number;
  /** An acceleration to the left in the air, in m/s². Default 0. */
  steer?: number;
  /** How far the height wobbles about its arc, in metres. Default 0. */
  jerk?: number;
  /** Angular momentum lost in the middle of the flight, in m²/s. Default 0. */
  spinChange?: number;
  /** Whole turns forwards, or backwards if negative. One needs a rise of 0.7. Default 0. */
  somersaults?: number;
}

/** Seconds of standing before and after, of sinking into the crouch, and of rising from it. */
const [WAIT, SINK, RECOVER] = [0.4, 0.5, 0.6];
/** Heights of the centre of mass. */
const [CROUCHED, STRETCHED] = [0.72, 1.03];
const SPIN_STEPS = 96;

/** A standing jump, with a crouch, a swing of the arms and a landing. */
export function jump(options: JumpOptions = {}): Performance {
  return perform(jumpMotion(options, 2.1), options);
}

/** A jump up to a bar, a hang from it for `seconds`, and a drop. */
export function hang(options: CharacterOptions & { seconds?: number } = {}): Performance {
  const { seconds = 1.5 } = options;
  const { duration, flights, at } = jumpMotion({ distance: 0, rise: 0.45 }, 3.4);
  const [[takeOff, landing]] = flights;
  const [grip, release] = [(takeOff + landing) / 2, (takeOff + landing) / 2 + seconds];
  const motion: Motion = {
    name: "hang",
    duration: duration + seconds,
    flights: [
      [takeOff, grip],
      [release, landing + seconds],
    ],
    action: [grip, release],
    at: (time) => at(time < grip ? time : Math.max(grip, time - seconds)),
  };
  return perform(motion, options);
}

function jumpMotion(options: JumpOptions, armsUp: number): Omit<Required<Motion>, "action"> {
  const { gravity = GRAVITY, rise = 0.4, distance = 0.6, steer = 0, jerk = 0 } = options;
  const speed = Math.sqrt(2 * gravity * rise);
  const air = (2 * speed) / gravity;
  // The legs push, and later brake, with a steady force.
  const push = (2 * (STRETCHED - CROUCHED)) / speed;
  const [crouch, takeOff] = [WAIT + SINK, WAIT + SINK + push];
  const [apex, landing, lowest] = [takeOff + air / 2, takeOff + air, takeOff + air + push];
  const risen = lowest + RECOVER;
  const [leaving, arriving]: Vec3[] = [0, steer * air].map((x) => [x, 0, distance / air]);
  const [lead, lag] = [leaving, arriving].map((velocity) => vec3.scale(velocity, push / 2));
  const travel = vec3.add(vec3.add(lead, lag), [(steer * air * air) / 2, 0, distance]);
  const [, standing, ahead] = STANDING.center;
  // The further the body is from above its feet, the lower it must be for the legs to reach.
  const top = Math.sqrt(STRETCHED ** 2 - 1.8 * vec3.length(lag) ** 2);
  const low = top - (STRETCHED - CROUCHED);

  const centerAt = (time: number): ReadonlyVec3 => {
    // prettier-ignore
    const y = eased(time, [[WAIT, standing], [crouch, low], [lowest, low], [risen, standing]]);
    if (time <= crouch) return [0, y, ahead];
    if (time >= lowest) return vec3.add([0, y, ahead], travel);
    if (time <= takeOff) {
      const share = ((time - crouch) / push) ** 2;
      return vec3.lerp([0, low, ahead], vec3.add([0, top, ahead], lead), share);
    }
    if (time >= landing) {
      const share = ((lowest - time) / push) ** 2;
      const place = vec3.lerp([0, low, ahead], vec3.subtract([0, top, ahead], lag), share);
      return vec3.add(place, travel);
    }
    const t = time - takeOff;
    const wobble = jerk * Math.sin((5 * Math.PI * t) / air) * Math.sin((Math.PI * t) / air) ** 2;
    const height = top + speed * t - (gravity * t * t) / 2 + wobble;
    return [(steer * t * t) / 2, height, ahead + lead[2] + leaving[2] * t];
  };

  /** Where the feet are, from where they started. In the air they tuck and reach forwards. */
  const feetAt = (time: number): ReadonlyVec3 => {
    if (time <= takeOff) return vec3.ZERO;
    if (time >= landing) return travel;
    // prettier-ignore
    const [reach, tuck] = [[[takeOff, 0], [landing, 1]] as const, [[takeOff, 0], [apex, 0.14], [landing, 0]] as const];
    const behind = vec3.scale(centerAt(takeOff), -1);
    const inFront = vec3.subtract(travel, centerAt(landing));
    const below = vec3.lerp(behind, inFront, eased(time, reach));
    return vec3.addScaled(vec3.add(centerAt(time), below), vec3.Y, eased(time, tuck));
  };

  // prettier-ignore
  const shapeAt = (time: number): Posture => {
    const [{ swing, elbow }, upright] = [STANDING.arms[0], STANDING.pitch];
    const heel = eased(time, [[crouch, 0], [takeOff, 0.65], [landing, 0.65], [landing + push / 2, 0]]);
    const arm = {
      swing: eased(time, [[WAIT, swing], [crouch, -0.8], [takeOff, 1.4], [apex, armsUp], [landing, 1.3], [lowest, 1.1], [risen, swing]]),
      elbow: eased(time, [[crouch, elbow], [takeOff, 0.45], [apex, 0.2], [lowest, 0.6], [risen, elbow]]),
    };
    const shift = feetAt(time);
    return {
      center: centerAt(time),
      pitch: eased(time, [[WAIT, upright], [crouch, 0.75], [takeOff, 0.15], [landing, 0.15], [lowest, 0.6], [risen, upright]]),
      arms: [arm, arm],
      feet: STANDING.feet.map(({ ball }) => ({ ball: vec3.add(ball, shift), heel, toes: 0 })),
    };
  };

  const pitches = pitchesInAir((share) => shapeAt(takeOff + share * air), air, options);
  return {
    name: "jump",
    duration: risen + WAIT,
    flights: [[takeOff, landing]],
    at(time) {
      const shape = shapeAt(time);
      if (time <= takeOff || time >= landing) return shape;
      return tipped(shape, shape.center, lookUp(pitches, (time - takeOff) / air));
    },
  };
}

/** How the body must tip as its limbs move, to keep its angular momentum and land on its feet. */
function pitchesInAir(
  shapeAt: (share: number) => Posture,
  air: number,
  { spinChange = 0, somersaults = 0 }: JumpOptions,
): number[] {
  const figures = Array.from({ length: SPIN_STEPS + 1 }, (_, i) => solve(shapeAt(i / SPIN_STEPS)));
  const steps = figures.slice(1).map((after, i) => {
    const inertia = (pitchInertia(figures[i]) + pitchInertia(after)) / 2;
    const perMomentum = air / SPIN_STEPS / inertia;
    // prettier-ignore
    const lost = eased((i + 0.5) / SPIN_STEPS, [[0.4, 0], [0.6, spinChange]]);
    return { perMomentum, recoil: pitchSwept(figures[i], after) / inertia + lost * perMomentum };
  });
  const sum = (key: "perMomentum" | "recoil"): number => steps.reduce((all, s) => all + s[key], 0);
  const momentum = (2 * Math.PI * somersaults + sum("recoil")) / sum("perMomentum");
  let pitch = 0;
  return [0, ...steps.map(({ perMomentum, recoil }) => (pitch += momentum * perMomentum - recoil))];
}
