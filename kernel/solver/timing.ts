import { FloatWide } from "../math/float-wide";
import { PI, square } from "../math/scalar";
import { state } from "../state/state";
import {
  CONTACT_DAMPING_RATIO,
  CONTACT_STIFFNESS,
  JOINT_DAMPING_RATIO,
  JOINT_STIFFNESS,
  MAX_SUBSTEPS,
  MAX_TURN,
  MIN_SUBSTEPS,
  SUBSTEP_RATE,
} from "../tuning";

/**
 * A damped spring as three factors of an implicit step (Catto's soft constraints):
 * Δλ = −massScale · m · (v + biasRate · C) − impulseScale · λ
 */
export class Softness {
  biasRate: FloatWide;
  massScale: FloatWide;
  impulseScale: FloatWide;

  /** `stiffness` is the spring's frequency over the substep rate. */
  constructor(stiffness: f32, dampingRatio: f32, substep: f32) {
    const angle: f32 = 2 * PI * stiffness;
    const gain = angle * (2 * dampingRatio + angle);
    this.biasRate = FloatWide.splat(angle / (2 * dampingRatio + angle) / substep);
    this.massScale = FloatWide.splat(gain / (1 + gain));
    this.impulseScale = FloatWide.splat(1 / (1 + gain));
  }
}

/** What follows from the length of a step. */
export class Timing {
  contact: Softness;
  joint: Softness;
  /** Substeps a second, in every lane. */
  rate: FloatWide;
  substeps: i32;
  substep: f32;
  /** How far gravity takes a body from rest in one step. */
  fall: f32;
  /** How much a contact gives under a body's own weight. */
  sag: f32;

  /** The length of a substep over the plain one, which is what stored impulses are for. */
  share: f32;
  level: i32;
  /** In rad/s. */
  mostSpin: f32;

  update(level: i32): void {
    const time = state.stepTime;
    this.substeps = min(
      max(i32(ceil<f32>(time * SUBSTEP_RATE - 0.01)), MIN_SUBSTEPS),
      MAX_SUBSTEPS,
    );
    this.mostSpin = (MAX_TURN * f32(this.substeps)) / time;
    this.substeps <<= level;
    this.level = level;
    this.share = 1 / f32(1 << level);
    this.substep = time / f32(this.substeps);
    this.rate = FloatWide.splat(1 / this.substep);
    this.fall = 0.5 * state.gravity.length() * time * time;
    const sag = state.gravity.length() * square(this.substep / (2 * PI * CONTACT_STIFFNESS));
    this.sag = state.isExact ? 0 : sag;
    this.contact = new Softness(CONTACT_STIFFNESS, CONTACT_DAMPING_RATIO, this.substep);
    this.joint = new Softness(JOINT_STIFFNESS, JOINT_DAMPING_RATIO, this.substep);
  }
}
