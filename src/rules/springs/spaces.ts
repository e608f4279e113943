import { cos, quat, sin, tan, vec3, type Quat, type Vec3 } from "../../math/index.ts";

/** Flat coordinates about a target, in which a spring's equation is linear. */
export interface Space<Value, Velocity> {
  offsetOf(value: Value, target: Value): Vec3;
  valueOf(offset: Vec3, target: Value): Value;
  /** How fast the offset changes. */
  rateOf(velocity: Velocity, offset: Vec3): Vec3;
  velocityOf(rate: Vec3, offset: Vec3): Velocity;
}

export const NUMBERS: Space<number, number> = {
  offsetOf: (value, target) => [value - target, 0, 0],
  valueOf: ([offset], target) => target + offset,
  rateOf: (velocity) => [velocity, 0, 0],
  velocityOf: ([rate]) => rate,
};

export const VECTORS: Space<Vec3, Vec3> = {
  offsetOf: vec3.subtract,
  valueOf: vec3.add,
  rateOf: (velocity) => velocity,
  velocityOf: (rate) => [...rate],
};

/** Under this many radians the closed forms cancel, and their limits are as good. */
const SMALL_TURN = 1e-4;

/** v + a·(turn × v) + b·(turn × (turn × v)) */
function twisted(v: Vec3, turn: Vec3, a: number, b: number): Vec3 {
  const across = vec3.cross(turn, v);
  return vec3.addScaled(vec3.addScaled(v, across, a), vec3.cross(turn, across), b);
}

/** The offset is axis times angle. Its rate is the angular velocity only along that axis. */
export const ROTATIONS: Space<Quat, Vec3> = {
  offsetOf: (value, target) => quat.toRotationVector(quat.multiply(value, quat.conjugate(target))),
  valueOf: (offset, target) => quat.multiply(quat.fromRotationVector(offset), target),
  rateOf(velocity, turn) {
    const angle = vec3.length(turn);
    if (angle < SMALL_TURN) return twisted(velocity, turn, -1 / 2, 1 / 12);
    return twisted(velocity, turn, -1 / 2, (1 - angle / 2 / tan(angle / 2)) / (angle * angle));
  },
  velocityOf(rate, turn) {
    const angle = vec3.length(turn);
    if (angle < SMALL_TURN) return twisted(rate, turn, 1 / 2, 1 / 6);
    const square = angle * angle;
    return twisted(rate, turn, (1 - cos(angle)) / square, (1 - sin(angle) / angle) / square);
  },
};
