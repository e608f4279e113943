// Every joint is a frame on each body, a few coordinates that measure one frame against the other,
// and for each coordinate a lock, or any of a limit, a motor and a spring.
import { Strain } from "../solver/refinement";
import { Pose } from "../math/pose";
import { Quat } from "../math/quat";
import { Vec3 } from "../math/vec3";

export const JOINT_AXES = 8;
/** Coordinates 0 to 2 are lengths, and the rest angles. */
export const LINEAR_AXES = 3;

export enum JointKind {
  /** 0-2: the offset. 3: twist about X. 4: swing of X. 5-7: the turn away from `target`. */
  Ball,
  /** 0-2: the offset in the first frame. 3-5: Euler angles about X, then Y, then Z. */
  Frames,
  /** 0: the distance. */
  Distance,
}

/** In rows of four floats, as the solver reads them. */
export class JointAxis {
  /** Of the lock or the limit. */
  impulse: f32;
  motorImpulse: f32;
  springImpulse: f32;
  /** The speed that the coordinate gains in half a substep from turning alone. */
  curvature: f32;

  /** Its value, which for an angle counts whole turns. */
  position: f32;
  /** A lock holds it at `low`. */
  low: f32;
  high: f32;
  /** 1 if the spring's stiffness and damping are for each unit of the mass that it moves. */
  isTuned: f32;

  /** With a target, the top speed. */
  speed: f32;
  target: f32;
  maxForce: f32;
  /** 1 if the motor goes to `target`. */
  isServo: f32;

  stiffness: f32;
  damping: f32;
  restPosition: f32;
  /** 1 if it has a limit. */
  isLimited: f32;
}

export class Joint {
  isPresent: i32;
  color: i32;
  strain: Strain;
  /** What the weight of its heavier body will do to its lighter one. */
  expectedStrain: f32;
  /** The outer radius of its smaller dynamic body. */
  size: f32;
  /** A dynamic one of its bodies. */
  mover: i32;
  /** Its place among the active joints, or NONE. */
  activeIndex: i32;
  /** Whether a motor is keeping up its speed. However slow that is, its bodies stay awake. */
  isTurning: i32;
  /** From each body's centre of mass to its anchor, in its own axes. */
  armA: Vec3;
  armB: Vec3;
  massA: f32;
  massB: f32;
  /** Whether either body has a locked axis. */
  hasLocks: i32;

  // The world's hash covers the fields from here on.
  /** On `b`, over the last step. */
  force: Vec3;
  torque: Vec3;
  kind: JointKind;
  a: i32;
  b: i32;
  /** One bit for each coordinate that is locked, and for each with a limit, motor or spring. */
  lockedAxes: i32;
  drivenAxes: i32;
  /** The greatest `maxForce` of its motors. */
  strongestMotor: f32;
  breakForce: f32;
  breakTorque: f32;
  /** Whether its two bodies collide. */
  collides: i32;
  frameA: Pose;
  frameB: Pose;
  /** In the first frame. */
  target: Quat;
  axes: Inline<JointAxis, typeof JOINT_AXES>;

  /** Locked on all three, the offset is taken in world axes, which do not spin with a body. */
  get isPinned(): bool {
    return (this.lockedAxes & 7) == 7;
  }
  forgetImpulses(): void {
    this.force = Vec3.zero();
    this.torque = Vec3.zero();
    for (let i = 0; i < JOINT_AXES; i++) {
      const axis = this.axes.at(i);
      axis.impulse = 0;
      axis.motorImpulse = 0;
      axis.springImpulse = 0;
      axis.curvature = 0;
      if (!isFinite(axis.position)) axis.position = 0;
    }
  }
  get isBroken(): bool {
    return this.force.length() > this.breakForce || this.torque.length() > this.breakTorque;
  }
}
