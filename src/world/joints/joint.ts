import { atan2, quat, type Quat, vec3, type Vec3 } from "../../math/index.ts";
import {
  InputError,
  type JointChanges,
  type JointType,
  parseJointChanges,
  quote,
} from "../../schema/index.ts";
import type { Body } from "../bodies/body.ts";
import { JointAxisLayout, JointLayout } from "../generated/layout.ts";
import { SPIN, TWIST } from "./axes.ts";
import { type Frame, toWorld } from "./frames.ts";
import type { Joints } from "./joints.ts";

interface Identity {
  name: string;
  index: number;
  type: JointType;
  bodies: [Body, Body];
}

/**
 * A handle to a joint in a world. Angles and travel are the second body's, relative to the first.
 *
 * @example
 * world.joint("door").set({ motor: { target: Math.PI / 2, maxForce: 50 } });
 */
export class Joint {
  readonly name: string;
  /** @internal */
  readonly index: number;
  readonly type: JointType;
  readonly bodies: readonly [Body, Body];
  /** Yours to use. The world never reads it. */
  userData: unknown;
  readonly #joints: Joints;

  /** @internal */
  constructor(joints: Joints, { name, index, type, bodies }: Identity) {
    this.#joints = joints;
    this.name = name;
    this.index = index;
    this.type = type;
    this.bodies = bodies;
  }

  get removed(): boolean {
    return !this.#joints.roster.holds(this);
  }

  /** Where it holds each body, in the world. */
  get anchors(): [Vec3, Vec3] {
    const [first, second] = this.#frames();
    return [first.position, second.position];
  }

  /** A hinge's angle, a wheel's spin or a ball's twist, in radians. It counts whole turns. */
  get angle(): number {
    const turn = this.#turn("angle", ["hinge", "wheel", "ball"]);
    if (this.type === "ball") return this.#unwrap(TWIST, 2 * atan2(turn[0], turn[3]));
    const [x, y] = quat.rotate(quat.conjugate(turn), vec3.X);
    return this.#unwrap(SPIN, atan2(-y, x));
  }

  /** How far a ball joint's axis has swung from the middle of its cone, in radians. */
  get swing(): number {
    const [x, y, z] = quat.rotate(this.#turn("swing", ["ball"]), vec3.X);
    return atan2(vec3.length([0, y, z]), x);
  }

  /** A wheel's turn about its steering axis, in radians. */
  get steering(): number {
    const [, y, z] = quat.rotate(this.#turn("steering", ["wheel"]), vec3.Z);
    return this.#unwrap(TWIST, atan2(-y, z));
  }

  /** A slider's or a suspension's travel, or a distance joint's length, in metres. */
  get travel(): number {
    this.#refuseUnless("travel", ["slider", "wheel", "distance"]);
    const [first, second] = this.#frames();
    const between = vec3.subtract(second.position, first.position);
    if (this.type === "distance") return vec3.length(between);
    return vec3.dot(between, quat.rotate(first.rotation, vec3.X));
  }

  /** What it exerts on the second body at the anchor, in newtons, motors and springs included. */
  get force(): Vec3 {
    return this.#joints.kernel.readVec3(this.#joints.recordOf(this) + JointLayout.force);
  }

  /** The same for turning, in N·m. */
  get torque(): Vec3 {
    return this.#joints.kernel.readVec3(this.#joints.recordOf(this) + JointLayout.torque);
  }

  /** Replaces the given parts, such as `motor` or `limits`. `undefined` takes one away. */
  set(changes: JointChanges): void {
    this.#joints.change(this, parseJointChanges(this.type, changes));
  }

  /** Sets the motor's target or speed to a value that has been checked. @internal */
  aimMotor(key: "target" | "speed", value: number): void {
    this.#joints.aimMotor(this, key, value);
  }

  #frames(): Frame[] {
    const { frames } = this.#joints.roster.dataOf(this).placement;
    return frames.map((frame, i) => toWorld(this.bodies[i], frame));
  }

  #turn(reading: string, types: JointType[]): Quat {
    this.#refuseUnless(reading, types);
    const [first, second] = this.#frames();
    return quat.multiply(quat.conjugate(first.rotation), second.rotation);
  }

  /** The solver counts the turns; the poses give the angle, also just after a body was moved. */
  #unwrap(axis: number, angle: number): number {
    const at = this.#joints.recordOf(this) + JointLayout.axes + axis * JointAxisLayout.words;
    const last = this.#joints.kernel.floats[at + JointAxisLayout.position];
    return angle + 2 * Math.PI * Math.round((last - angle) / (2 * Math.PI));
  }

  #refuseUnless(reading: string, types: JointType[]): void {
    if (types.includes(this.type)) return;
    throw new InputError(
      [],
      `${quote(this.name)} is a ${this.type} joint, which has no ${reading}.`,
    );
  }
}
