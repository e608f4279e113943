import * as z from "zod/mini";
import { atan2, quat, type Quat, vec3, type Vec3 } from "../../math/index.ts";
import { bisect } from "../../math/search.ts";
import { type Numbers, parse } from "../../schema/index.ts";
import { size } from "../../schema/numbers.ts";
import type { SquashMaterial } from "../../schema/squash.ts";
import type { Gravity } from "../gravity.ts";
import { sinceStart } from "../moments.ts";
import { Bounces } from "./bounces.ts";
import { SCALE_FLOOR } from "./contact.ts";
import { measureLanding, type SquashFigures } from "./measure.ts";
import { resolveSquash, squashRuleKeys } from "./options.ts";
import { fitStretch, keptVolume, stretchAt } from "./stretch.ts";

/** Give at most one of `frequency`, `stiffness`, `depth` and `contactTime`. */
export interface SquashOptions {
  /** Half its height at rest, in metres. Default 0.25. */
  radius?: number;
  /** From the floor to its bottom at the start, in metres. Default 2. */
  height?: number;
  /** Of its centre at the start, in place of `height`. */
  position?: Numbers;
  /** The floor's y. Default 0. */
  floor?: number;
  /** With which it is thrown, in m/s. Default none. */
  velocity?: Numbers;
  /** In m/s², or by name. Default 9.81. */
  gravity?: Gravity;
  /** Gives the frequency, damping ratio and stretch that are left out. Default "elastic". */
  material?: SquashMaterial;
  /** Of its spring, in hertz. */
  frequency?: number;
  /** ω², in N/m for each kilogram. */
  stiffness?: number;
  /** How far the first landing should sink it, in metres. */
  depth?: number;
  /** How long the first landing should last, in seconds. */
  contactTime?: number;
  /** At 0 it bounces for ever, and from 1 up it only creeps back. */
  dampingRatio?: number;
  /** The share by which each m/s of speed lengthens it in flight. */
  stretch?: number;
}

/** A `squash()` at one moment. */
export interface SquashState {
  /** Of the centre. */
  readonly position: Vec3;
  readonly velocity: Vec3;
  /** Lays its Y axis along its path. A ball that falls straight down never turns. */
  readonly rotation: Quat;
  /** (1/√s, s, 1/√s) in its own axes. */
  readonly scale: Vec3;
}

/** The figures are those of the first landing, which is the hardest. */
export interface Squash {
  readonly radius: number;
  /** ω², in N/m for each kilogram. */
  readonly stiffness: number;
  /** In hertz. */
  readonly frequency: number;
  readonly dampingRatio: number;
  /** When the stretched shape first touches the floor. */
  readonly touchTime: number;
  /** When it is back to its rest size, and the spring begins to act. */
  readonly impactTime: number;
  /** Downward, at `impactTime`, in m/s. */
  readonly impactSpeed: number;
  /** From the spring's equation, gravity included. */
  readonly predicted: SquashFigures;
  /** Read off the positions that `at` gives. */
  readonly measured: SquashFigures;
  /** Whether the centre was stopped at a scale of 0.15. */
  readonly bottomedOut: boolean;
  /** Seconds until it is at rest. `Infinity` with no damping. */
  readonly duration: number;
  at(time: number): SquashState;
}

const format = z.strictObject({ ...squashRuleKeys, radius: z._default(size, 0.25) });

/** How often a measurement looks, in each radian of the spring's swing or of its creep. */
const LOOKS = 8;
/** Radians after which a spring that only creeps has arrived. */
const PATIENCE = 30;

/**
 * A ball that falls on a floor, squashes, springs back and stretches, with its volume kept.
 *
 * @example
 * const ball = squash({ height: 2, material: "soft" });
 * ball.at(0.68).scale; // wide and flat
 * squash({ height: 2, depth: 0.1 }).stiffness; // the spring that sinks it 10 cm
 */
export function squash(options: SquashOptions = {}): Squash {
  const settings = parse(format, options);
  const cushion = resolveSquash(settings);
  const { radius, omega, dampingRatio, stretch, height, gravity } = cushion;
  const { floor, position: [startX, , startZ] = vec3.ZERO } = settings;
  const [vx, vy, vz] = settings.velocity;
  const bounces = new Bounces(cushion, { offset: height, velocity: vy });
  const forward = vec3.length([vx, 0, vz]);

  const stateAt = (time: number): SquashState => {
    const { offset, velocity: rise, landings } = bounces.at(time);
    const clearance = Math.max(1 + offset / radius, SCALE_FLOOR);
    const speed = vec3.length([forward, rise, 0]);
    const steepness = forward > 0 ? (rise / speed) * (rise / speed) : 1;
    const flies = clearance > 1;
    const along = flies ? fitStretch(stretchAt(speed, stretch), clearance, steepness) : clearance;
    // It goes over the top of each arc nose first, and so turns by a half in each flight.
    const pitch = landings * Math.PI + (flies ? atan2(forward, rise) : 0);
    return {
      position: [startX + vx * time, floor + clearance * radius, startZ + vz * time],
      velocity: [vx, rise, vz],
      rotation: forward > 0 ? quat.fromAxisAngle([vz, 0, -vx], pitch) : [...quat.IDENTITY],
      scale: keptVolume(along),
    };
  };

  const { firstLanding: impactTime, firstContact: contact, restTime } = bounces;
  const isClear = (time: number): boolean => {
    const { scale, velocity } = stateAt(time);
    const isFlat = Math.abs(velocity[1]) < forward;
    return isFlat || scale[1] === stretchAt(vec3.length(velocity), stretch);
  };
  const apex = Math.max(vy / gravity, 0);
  const sunk = (time: number): number => floor + radius - stateAt(time).position[1];
  const step = Math.max(1, dampingRatio) / (LOOKS * omega);
  const end = impactTime + (PATIENCE * (1 + dampingRatio)) / omega;
  return {
    radius,
    stiffness: omega * omega,
    frequency: omega / (2 * Math.PI),
    dampingRatio,
    touchTime: bisect(isClear, apex, impactTime),
    impactTime,
    impactSpeed: Math.abs(contact.at(0).velocity),
    predicted: { depth: contact.depth, contactTime: contact.duration },
    measured: measureLanding(sunk, { start: impactTime, end, step }),
    bottomedOut: contact.bottomedOut,
    duration: restTime,
    at: (time) => stateAt(sinceStart(time)),
  };
}
