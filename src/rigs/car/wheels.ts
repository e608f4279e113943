import { atan2, tan } from "../../math/index.ts";
import { DEGREE } from "../../math/trigonometry.ts";
import { LIMITS } from "../../schema/index.ts";
import { wheelbaseOf, wheelRadiusOf, type CarSettings, type ControlSettings } from "./format.ts";

export interface Wheel {
  readonly name: string;
  /** 1 on the left, at +X. */
  readonly side: number;
  /** 1 at the front, at +Z. */
  readonly end: number;
}

export const WHEELS: readonly Wheel[] = [
  { name: "frontLeft", side: 1, end: 1 },
  { name: "frontRight", side: -1, end: 1 },
  { name: "rearLeft", side: 1, end: -1 },
  { name: "rearRight", side: -1, end: -1 },
];

/** In m/s², when no torque is given. */
const ACCELERATION = 5;
const BRAKING = 8;
/** What tyres and bearings take from a coasting car, in m/s². It also lets a parked one sleep. */
const COASTING = 0.15;
/** Braking loads the front wheels. If the rear ones locked first, the car would spin. */
const FRONT_BRAKE_SHARE = 0.7;
/** Of the top speed. Steered by its trailing wheels, a fast car does not hold its line. */
const REVERSE_SHARE = 1 / 3;
/** In rad/s. */
const STEERING_SPEED = 2;

export const wheelWidthOf = (car: CarSettings): number =>
  Math.min(0.7 * wheelRadiusOf(car), car.size[0] / 4);

/** Between the middles of the left and right wheels. */
export const trackOf = (car: CarSettings): number => car.size[0] - wheelWidthOf(car);

export function driveMotor(car: CarSettings, { end }: Wheel, { throttle, brake }: ControlSettings) {
  const radius = wheelRadiusOf(car);
  const isDriven = car.driven === "all" || (car.driven === "front") === end > 0;
  if (isDriven && throttle !== 0 && brake === 0) {
    const torque = car.torque ?? ACCELERATION * car.mass * radius;
    const maxForce = (Math.abs(throttle) * torque) / (car.driven === "all" ? 4 : 2);
    const speed = throttle > 0 ? car.topSpeed : REVERSE_SHARE * car.topSpeed;
    const spin = Math.min(speed / radius, LIMITS.angularVelocity.max);
    return { speed: Math.sign(throttle) * spin, maxForce };
  }
  const share = (end > 0 ? FRONT_BRAKE_SHARE : 1 - FRONT_BRAKE_SHARE) / 2;
  const braking = brake * share * (car.brakeTorque ?? BRAKING * car.mass * radius);
  return { speed: 0, maxForce: Math.max(braking, (COASTING * car.mass * radius) / 4) };
}

/** Ackermann steering: the inner wheel turns further, so that all four circle one point. */
export function steeringMotor(car: CarSettings, { side }: Wheel, { steering }: ControlSettings) {
  const wheelbase = wheelbaseOf(car);
  const slope = tan(steering * (car.maxSteering ?? 35 * DEGREE));
  const target = atan2(wheelbase * slope, wheelbase - (side * slope * trackOf(car)) / 2);
  return { target, speed: STEERING_SPEED };
}
