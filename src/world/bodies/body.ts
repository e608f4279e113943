import { quat, type Quat, type ReadonlyVec3, vec3, type Vec3 } from "../../math/index.ts";
import * as schema from "../../schema/index.ts";
import { InputError, type Numbers, parse, quote } from "../../schema/index.ts";
import type { Bodies } from "./bodies.ts";
import { BodyLayout, MAX_SPEED, ProxyLayout, StateLayout } from "../generated/layout.ts";
import { STATE } from "../kernel.ts";

interface Identity {
  name: string;
  index: number;
  type: schema.BodyType;
  look: schema.Look;
  sensor: boolean;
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
  declare readonly type: schema.BodyType;
  readonly look: schema.Look;
  /** A sensor reports what enters it, and stops nothing. */
  declare readonly sensor: boolean;
  /** Yours to use. The world never reads it. */
  userData: unknown;
  readonly #bodies: Bodies;

  /** @internal */
  constructor(bodies: Bodies, { name, index, type, look, sensor }: Identity) {
    this.#bodies = bodies;
    this.name = name;
    this.index = index;
    this.look = look;
    // Other engines let these be set, which here would part the handle from its body unnoticed.
    Object.defineProperty(this, "type", { value: type, enumerable: true });
    Object.defineProperty(this, "sensor", { value: sensor, enumerable: true });
  }

  /** Whether it has left its world, after which it refuses all use. */
  get removed(): boolean {
    return !this.#bodies.roster.holds(this);
  }

  /** With a new shape, a body keeps its density, or its mass if that was given. */
  get shape(): schema.Shape {
    return this.#bodies.roster.dataOf(this).prepared.shape;
  }
  set shape(value: schema.ShapeDefinition) {
    const shape = parse(schema.shape, value, ["shape"]);
    const misfit = schema.findMisfit(shape, this.type);
    if (misfit) throw new InputError(misfit.path, misfit.reason);
    this.#bodies.reshape(this, { prepared: this.#bodies.shapes.prepare(shape) });
  }

  /** The collision layer that it is on. */
  get layer(): string {
    return this.#bodies.roster.dataOf(this).layer;
  }
  set layer(value: string) {
    this.#bodies.refilter(this, { layer: parse(schema.layer, value, ["layer"]) });
  }

  /** The layers that it passes through. */
  get ignore(): readonly string[] {
    return [...this.#bodies.roster.dataOf(this).ignore];
  }
  set ignore(value: readonly string[]) {
    this.#bodies.refilter(this, { ignore: parse(schema.layers, value, ["ignore"]) });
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

  /** About the world's axes, in rad/s. */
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

  /** How fast velocity decays, per second. */
  get linearDamping(): number {
    return this.#number(BodyLayout.linearDamping);
  }
  set linearDamping(value: number) {
    this.#tune(BodyLayout.linearDamping, parse(schema.damping, value, ["linearDamping"]));
  }

  /** How fast spin decays, per second. */
  get angularDamping(): number {
    return this.#number(BodyLayout.angularDamping);
  }
  set angularDamping(value: number) {
    this.#tune(BodyLayout.angularDamping, parse(schema.damping, value, ["angularDamping"]));
  }

  get rollingResistance(): number {
    return this.#number(BodyLayout.rollingResistance);
  }
  set rollingResistance(value: number) {
    this.#tune(
      BodyLayout.rollingResistance,
      parse(schema.rollingResistance, value, ["rollingResistance"]),
    );
  }

  /** The share of gravity that acts on it. */
  get gravityScale(): number {
    return this.#number(BodyLayout.gravityScale);
  }
  set gravityScale(value: number) {
    this.#tune(BodyLayout.gravityScale, parse(schema.gravityScale, value, ["gravityScale"]));
  }

  /** How its surface moves by itself, as a conveyor's does, in its own axes. */
  get surfaceVelocity(): Vec3 {
    return this.#vector(BodyLayout.surfaceVelocity);
  }
  set surfaceVelocity(value: Numbers) {
    this.#tune(BodyLayout.surfaceVelocity, ...parse(schema.velocity, value, ["surfaceVelocity"]));
  }

  /** Of the body's point that is at a place in the world. */
  velocityAt(point: Numbers): Vec3 {
    return vec3.add(this.velocity, vec3.cross(this.angularVelocity, this.#armTo(point)));
  }

  /** Makes it `factor` times as large about its origin. Its joints' anchors stay where they are. */
  rescale(factor: number): void {
    const { centerOfMass, inertia, mass } = this.#bodies.roster.dataOf(this);
    const prepared = this.#bodies.shapes.prepare(schema.scaleShape(this.shape, factor));
    const massFactor = mass === undefined ? factor * factor * factor : 1;
    this.#bodies.reshape(this, {
      prepared,
      centerOfMass: centerOfMass && vec3.scale(centerOfMass, factor),
      inertia: inertia && vec3.scale(inertia, massFactor * factor * factor),
    });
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

  #tune(field: number, ...values: number[]): void {
    if (values.every((value, i) => Math.fround(value) === this.#number(field + i))) return;
    this.#write(field, values);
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
    return vec3.cross(this.#armTo(point), load);
  }

  #armTo(point: Numbers): Vec3 {
    return vec3.subtract(parse(schema.position, point, ["point"]), this.centerOfMass);
  }

  #spinUp(impulse: Vec3): void {
    this.#bodies.recordOf(this);
    this.#bodies.kernel.exports.applyAngularImpulse(this.index, ...impulse);
    this.wake();
  }

  #refuseUnless(allowed: boolean, action: string): void {
    if (allowed) return;
    throw new InputError(
      [],
      `the body ${quote(this.name)} is ${this.type}, so it cannot ${action}.`,
    );
  }
}
