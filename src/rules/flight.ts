import { vec3, type Vec3 } from "../math/index.ts";
import { InputError } from "../schema/input-error.ts";
import { numberIn } from "../schema/numbers.ts";
import { LIMITS } from "../schema/limits.ts";
import { sinceStart } from "./moments.ts";

/** A fall or a jump at one moment. */
export interface FlightState {
  position: Vec3;
  /** Zero from the instant that it lands. */
  velocity: Vec3;
  landed: boolean;
}

/** A fall or a jump. Metres and seconds. */
export interface Flight {
  /** A fall's drop, or the highest point of a jump above its start. */
  readonly height: number;
  readonly airTime: number;
  /** In m/s². */
  readonly gravity: number;
  /** When it is at its highest. */
  readonly apexTime: number;
  readonly launchVelocity: Vec3;
  readonly landingVelocity: Vec3;
  at(time: number): FlightState;
}

export const airTime = numberIn({ ...LIMITS.time, min: 1e-4 });

interface Arc extends Pick<Flight, "height" | "airTime" | "gravity" | "apexTime"> {
  from: Vec3;
  to: Vec3;
  /** Upward, at the start. */
  launchSpeed: number;
  /** From the apex on. */
  fallGravity: number;
}

/** One parabola up to the apex and another down from it. Either may take no time. */
export function flightAlong({ from, to, launchSpeed, fallGravity, ...figures }: Arc): Flight {
  const { airTime, gravity, apexTime } = figures;
  const [vx, , vz] = vec3.scale(vec3.subtract(to, from), 1 / airTime);

  function flying(time: number): FlightState {
    const rising = Math.min(time, apexTime);
    const falling = time - rising;
    const apexSpeed = launchSpeed - gravity * rising;
    const up = apexSpeed - fallGravity * falling;
    const climb = ((launchSpeed + apexSpeed) * rising + (apexSpeed + up) * falling) / 2;
    const position = vec3.add(from, [vx * time, climb, vz * time]);
    return { position, velocity: [vx, up, vz], landed: false };
  }

  return {
    ...figures,
    launchVelocity: flying(0).velocity,
    landingVelocity: flying(airTime).velocity,
    at(time) {
      time = sinceStart(time);
      return time < airTime
        ? flying(time)
        : { position: [...to], velocity: [0, 0, 0], landed: true };
    },
  };
}

/** Room for figures that were rounded to three digits. */
const AGREEMENT = 0.005;

/** Refuses a height that is not the one that the air time and the gravity give. */
export function refuseDisagreement(height: number, implied: number): void {
  if (Math.abs(height - implied) <= AGREEMENT * implied) return;
  throw new InputError(
    ["airTime"],
    `"height", "airTime" and "gravity" disagree: that air time and gravity give a height of ${Number(implied.toPrecision(4))} m, not ${height}. Any two decide the third, so leave one out.`,
  );
}
