import { quat, type Quat, type ReadonlyVec3, vec3, type Vec3 } from "../math/index.ts";
import * as schema from "../schema/index.ts";
import { InputError, type Numbers, parse, quote } from "../schema/index.ts";
import type { Bodies } from "./bodies.ts";
import { BodyLayout, MAX_SPEED, ProxyLayout, StateLayout } from "./generated/layout.ts";
import { STATE } from "./kernel.ts";

interface Identity {
  name: string;
  index: number;
  type: schema.BodyType;
  look: schema.Look;
}

const capped = (v: Vec3, limit: number): Vec3 => vec3.scale(v, Math.min(1, limit / vec3.length(v)));

/**
 * A handle to a body in a world. Vectors are read as fresh arrays, and set as a whole. Whatever
 * changes a body wakes it and all that it touches.
 *
 * @example
 * const ball = world.body("ball");
 * ball.applyImpulse([0, 5 * ball.mass, 0]);
 */
export class Body {
  readonly name: string;
  /** Its place in `world.transforms`. Another body may get it once this one is removed. */
  readonly index: number;
  readonly type: schema.BodyType;
  readonly look: schema.Look;
  /** Yours to use. The world never reads it. */
  userData: unknown;
  readonly #bodies: Bodies;

  /** @internal */
  constructor(bodies: Bodies, { name, index, type, look }: Identity) {
    this.#bodies = bodies;
    this.name = name;
    this.index = index;
    this.type = type;
    this.look = look;
  }

  get removed(): boolean {
    return !this.#bodies.roster.holds(this);
  }

  get shape(): schema.Shape {
    return this.#bodies.shapeOf(this).shape;
  }

  /** Of the shape's own origin. Setting it is a jump, which keeps the velocity. */
  get position(): Vec3 {
    return this.#vector(BodyLayout.pose.position);
  }
  set position(value: Numbers) {
    this.#write(BodyLayout.pose.position, parse(schema.position, value, ["position"]));
    this.#bodies.kernel.exports.placeBody(this.index);
  }

  get rotation(): Quat {
    return this.#bodies.kernel.readQuat(this.#bodies.recordOf(this) + BodyLayout.pose.rotation);
  }
  set rotation(value: Numbers) {
    this.#write(BodyLayout.pose.rotation, parse(schema.rotation, value, ["rotation"]));
    this.#bodies.kernel.exports.placeBody(this.index);
  }

  /** Of the centre of mass. */
  get velocity(): Vec3 {
    return this.#vector(BodyLayout.velocity);
  }
  set velocity(value: Numbers) {
    this.#refuseUnless(this.type !== "static", "have a velocity");
    this.#stir(BodyLayout.velocity, parse(schema.velocity, value, ["velocity"]));
  }

  get angularVelocity(): Vec3 {
    return this.#vector(BodyLayout.angularVelocity);
  }
  set angularVelocity(value: Numbers) {
    this.#refuseUnless(this.type !== "static", "have a velocity");
    const spin = parse(schema.angularVelocity, value, ["angularVelocity"]);
    this.#stir(BodyLayout.angularVelocity, spin);
  }

  /** In the world. */
  get centerOfMass(): Vec3 {
    return this.#vector(BodyLayout.center);
  }

  /** In kilograms. It plays no part for a static or kinematic body. */
  get mass(): number {
    return this.#number(BodyLayout.mass);
  }

  /** The principal moments about the centre of mass, in kg·m². */
  get inertia(): Vec3 {
    return this.#vector(BodyLayout.inertia);
  }

  /** Never true of a static body. */
  get asleep(): boolean {
    const { kernel } = this.#bodies;
    this.#bodies.recordOf(this);
    const slot = kernel.ints[kernel.item(StateLayout.proxies, this.index) + ProxyLayout.slot];
    return slot === 0 && this.type !== "static";
  }

  get friction(): number {
    return this.#number(BodyLayout.friction);
  }
  set friction(value: number) {
    this.#tune(BodyLayout.friction, parse(schema.friction, value, ["friction"]));
  }

  get restitution(): number {
    return this.#number(BodyLayout.restitution);
  }
  set restitution(value: number) {
    this.#tune(BodyLayout.restitution, parse(schema.restitution, value, ["restitution"]));
  }

  get linearDamping(): number {
    return this.#number(BodyLayout.linearDamping);
  }
  set linearDamping(value: number) {
    this.#tune(BodyLayout.linearDamping, parse(schema.damping, value, ["linearDamping"]));
  }

  get angularDamping(): number {
    return this.#number(BodyLayout.angularDamping);
  }
  set angularDamping(value: number) {
    this.#tune(BodyLayout.angularDamping, parse(schema.damping, value, ["angularDamping"]));
  }

  wake(): void {
    this.#bodies.recordOf(this);
    this.#bodies.kernel.exports.stirBody(this.index);
  }

  /** Changes the momentum at once, by N·s, at a point in the world or at the centre of mass. */
  applyImpulse(impulse: Numbers, point?: Numbers): void {
    const push = this.#load(impulse, "impulse");
    if (point !== undefined) this.#spinUp(this.#moment(push, point));
    const velocity = vec3.addScaled(this.velocity, push, 1 / this.mass);
    this.#stir(BodyLayout.velocity, capped(velocity, MAX_SPEED));
  }

  /** Changes the angular momentum at once, by N·m·s. */
  applyAngularImpulse(impulse: Numbers): void {
    this.#spinUp(this.#load(impulse, "impulse"));
  }

  /** Acts during the next step, in newtons, at a point in the world or at the centre of mass. */
  applyForce(force: Numbers, point?: Numbers): void {
    const push = this.#load(force, "force");
    if (point !== undefined) this.#accumulate(BodyLayout.torque, this.#moment(push, point));
    this.#accumulate(BodyLayout.force, push);
  }

  /** Acts during the next step, in N·m. */
  applyTorque(torque: Numbers): void {
    this.#accumulate(BodyLayout.torque, this.#load(torque, "torque"));
  }

  /**
   * Gives a kinematic body the velocities that bring it to a pose at the end of the next step, so
   * that it pushes and carries other bodies on the way. It keeps them afterwards.
   */
  moveTo(position: Numbers, rotation: Numbers = this.rotation): void {
    this.#refuseUnless(this.type === "kinematic", "use moveTo(), which is for kinematic bodies");
    const origin = parse(schema.position, position, ["position"]);
    const facing = parse(schema.rotation, rotation, ["rotation"]);
    const rate = 1 / this.#bodies.kernel.floats[STATE + StateLayout.stepTime];
    const center = vec3.add(origin, quat.rotate(facing, this.#vector(BodyLayout.localCenter)));
    const path = vec3.subtract(center.map(Math.fround) as Vec3, this.centerOfMass);
    const turn = quat.toRotationVector(quat.multiply(facing, quat.conjugate(this.rotation)));
    // Rounding is no reason to keep what rests on the body awake.
    const spin = vec3.length(turn) < 1e-6 ? vec3.ZERO : vec3.scale(turn, rate);
    this.#write(BodyLayout.angularVelocity, spin);
    this.#stir(BodyLayout.velocity, capped(vec3.scale(path, rate), MAX_SPEED));
  }

  #number(field: number): number {
    return this.#bodies.kernel.floats[this.#bodies.recordOf(this) + field];
  }

  #vector(field: number): Vec3 {
    return this.#bodies.kernel.readVec3(this.#bodies.recordOf(this) + field);
  }

  #write(field: number, values: Numbers): void {
    this.#bodies.kernel.write(this.#bodies.recordOf(this) + field, values);
  }

  #stir(field: number, value: ReadonlyVec3): void {
    const staysStill = this.type === "kinematic" && this.asleep;
    this.#write(field, value);
    if (staysStill && ![...this.velocity, ...this.angularVelocity].some(Boolean)) return;
    this.#bodies.kernel.exports.stirBody(this.index);
  }

  #tune(field: number, value: number): void {
    this.#write(field, [value]);
    this.#bodies.kernel.exports.retestPairs(this.index);
  }

  #accumulate(field: number, load: Vec3): void {
    this.#stir(field, capped(vec3.add(this.#vector(field), load), schema.LIMITS.load.max));
  }

  #load(value: Numbers, name: string): Vec3 {
    this.#refuseUnless(this.type === "dynamic", `take any ${name}`);
    return parse(schema.vector, value, [name]);
  }

  #moment(load: Vec3, point: Numbers): Vec3 {
    const arm = vec3.subtract(parse(schema.position, point, ["point"]), this.centerOfMass);
    return vec3.cross(arm, load);
  }

  #spinUp(impulse: Vec3): void {
    const local = this.#bodies.kernel.readQuat(
      this.#bodies.recordOf(this) + BodyLayout.principalAxes,
    );
    const axes = quat.multiply(this.rotation, local);
    const [x, y, z] = quat.rotate(quat.conjugate(axes), impulse);
    const [ix, iy, iz] = this.inertia;
    const spin = vec3.add(this.angularVelocity, quat.rotate(axes, [x / ix, y / iy, z / iz]));
    this.#stir(BodyLayout.angularVelocity, capped(spin, schema.LIMITS.angularVelocity.max));
  }

  #refuseUnless(allowed: boolean, action: string): void {
    if (allowed) return;
    throw new InputError(
      [],
      `the body ${quote(this.name)} is ${this.type}, so it cannot ${action}.`,
    );
  }
}
