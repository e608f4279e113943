import { quat } from "../../math/index.ts";
import { checkJointBodies, type Freedom, type JointSettings } from "../../schema/index.ts";
import type { Bodies } from "../bodies/bodies.ts";
import type { Body } from "../bodies/body.ts";
import { JOINT_AXES, JointAxisLayout, JointLayout, StateLayout } from "../generated/layout.ts";
import type { Kernel } from "../kernel.ts";
import { Roster } from "../roster.ts";
import { freedomsOf, isLocked, kindOf, SPIN, TRAVEL, writeAxis } from "./axes.ts";
import { type Placement, placeJoint } from "./frames.ts";
import { Joint } from "./joint.ts";

export interface JointData {
  settings: JointSettings;
  placement: Placement;
}

/** Keeps a world's joint handles and their records in the kernel in step. */
export class Joints {
  readonly kernel: Kernel;
  readonly roster = new Roster<Joint, JointData>("joint");
  readonly #bodies: Bodies;

  constructor(bodies: Bodies) {
    this.kernel = bodies.kernel;
    this.#bodies = bodies;
  }

  /** The first word of a joint's record. A removed joint has none. */
  recordOf(joint: Joint): number {
    this.roster.dataOf(joint);
    return this.kernel.item(StateLayout.joints.all, joint.index);
  }

  add(
    settings: JointSettings,
    reservedNames?: ReadonlySet<string | undefined>,
    known?: Placement,
  ): Joint {
    this.roster.checkFree(settings.name);
    const bodies = checkJointBodies(settings.bodies, (name, path) =>
      this.#bodies.roster.find(name, path),
    );
    const placement = known ?? placeJoint(settings, bodies);
    const { kernel } = this;
    const index = kernel.exports.reserveJoint();
    const name = settings.name ?? this.roster.makeName(reservedNames);
    const joint = new Joint(this, { name, index, type: settings.type, bodies });
    this.roster.set(joint, { settings, placement });

    const at = this.recordOf(joint);
    const [first, second] = placement.frames;
    kernel.ints[at + JointLayout.kind] = kindOf(settings);
    kernel.ints[at + JointLayout.a] = bodies[0].index;
    kernel.ints[at + JointLayout.b] = bodies[1].index;
    kernel.ints[at + JointLayout.collides] = Number(settings.collide);
    kernel.write(at + JointLayout.frameA.at, [...first.position, ...first.rotation]);
    kernel.write(at + JointLayout.frameB.at, [...second.position, ...second.rotation]);
    this.#writeSettings(joint);
    kernel.exports.addJoint(index);
    return joint;
  }

  change(joint: Joint, changes: object): void {
    const before = this.roster.dataOf(joint);
    const settings = { ...before.settings, ...changes };
    // Games set their motors on every frame, and that must not keep a parked car awake.
    if (JSON.stringify(settings) === JSON.stringify(before.settings)) return;
    this.roster.set(joint, { ...before, settings });
    this.#writeSettings(joint);
    this.kernel.exports.stirJoint(joint.index);
  }

  /** Keeps the motor's limits of force and speed. Called on every step, it writes one coordinate. */
  aimMotor(joint: Joint, key: "target" | "speed", value: number): void {
    const { settings: before, placement } = this.roster.dataOf(joint);
    const { motor: old } = before as Freedom;
    const speed = old?.target === undefined ? undefined : old.speed;
    const motor = { speed, maxForce: old?.maxForce, [key]: value };
    if (!old || (old.target === undefined) !== (key === "speed"))
      return this.change(joint, { motor });
    if (old[key] === value) return;
    const settings = { ...before, motor } as JointSettings;
    this.roster.set(joint, { settings, placement });
    const axis = joint.type === "hinge" || joint.type === "wheel" ? SPIN : TRAVEL;
    const at = this.recordOf(joint) + JointLayout.axes + axis * JointAxisLayout.words;
    writeAxis(this.kernel, at, freedomsOf(settings, placement)[axis]!);
    this.kernel.exports.stirJoint(joint.index);
  }

  remove(joint: Joint): void {
    this.roster.dataOf(joint);
    this.kernel.exports.removeJoint(joint.index);
    this.roster.remove(joint);
  }

  attachedTo(body: Body): Joint[] {
    return this.kernel
      .linksOf(StateLayout.jointGraph, body.index)
      .map((end) => this.roster.at(end >> 1));
  }

  #writeSettings(joint: Joint): void {
    const { kernel } = this;
    const { settings, placement } = this.roster.dataOf(joint);
    const at = this.recordOf(joint);
    const freedoms = freedomsOf(settings, placement);
    let [locked, driven] = [0, 0];
    for (let axis = 0; axis < JOINT_AXES; axis++) {
      const freedom = freedoms[axis];
      writeAxis(kernel, at + JointLayout.axes + axis * JointAxisLayout.words, freedom ?? {});
      if (freedom && isLocked(freedom)) locked |= 1 << axis;
      else if (freedom) driven |= 1 << axis;
    }
    kernel.ints[at + JointLayout.lockedAxes] = locked;
    kernel.ints[at + JointLayout.drivenAxes] = driven;
    kernel.floats[at + JointLayout.breakForce] = settings.breakForce ?? Infinity;
    kernel.floats[at + JointLayout.breakTorque] = settings.breakTorque ?? Infinity;

    const target = (settings.type === "ball" && settings.motor?.target) || quat.IDENTITY;
    const start = placement.startRotation;
    kernel.write(
      at + JointLayout.target,
      quat.multiply(quat.conjugate(start), quat.multiply(target, start)),
    );
  }
}
