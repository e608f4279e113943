import { areaNormal, pointAt } from "../../geometry/points.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import * as schema from "../../schema/index.ts";
import { checkNumber, InputError, LIMITS, type Numbers, parse } from "../../schema/index.ts";
import { isList, isWithin } from "../../schema/numbers.ts";
import { type PinDefinition, type Selector, selector, softPin } from "../../schema/soft-pins.ts";
import { numberFault } from "../../schema/wording.ts";
import type { DeformingMesh, SoftType } from "../../simulation/mesh.ts";
import type { Body } from "../bodies/body.ts";
import { NONE, SoftBodyLayout as Layout, StateLayout } from "../generated/layout.ts";
import type { Particles } from "./particles.ts";
import { sharesOfPush } from "./push.ts";
import { selectParticles } from "./select.ts";
import type { SoftBodies } from "./soft-bodies.ts";
import { SoftMesh } from "./soft-mesh.ts";

/** One particle that is held. */
export interface Pin {
  particle: number;
  /** There is none for a pin that is fixed in space. */
  body: Body | undefined;
  /** In that body's own axes, or in the world. */
  anchor: Vec3;
}

interface Identity {
  name: string;
  index: number;
  type: SoftType;
  look: schema.Look;
}

/**
 * A handle to cloth, a balloon, a jelly or strands in a world. It moves as particles, which its
 * `mesh` follows. Lists are read as fresh arrays, and set as a whole. Whatever changes it wakes it.
 *
 * @example
 * const flag = world.softBody("flag");
 * flag.unpin("topLeft");
 * flag.mesh.positions; // to draw
 */
export class SoftBody {
  readonly name: string;
  /** @internal */
  readonly index: number;
  readonly type: SoftType;
  readonly look: schema.Look;
  /** Yours to use. The world never reads it. */
  userData: unknown;
  readonly #owner: SoftBodies;
  #mesh: SoftMesh | undefined;

  /** @internal */
  constructor(owner: SoftBodies, { name, index, type, look }: Identity) {
    this.#owner = owner;
    this.name = name;
    this.index = index;
    this.type = type;
    this.look = look;
  }

  get removed(): boolean {
    return !this.#owner.roster.holds(this);
  }

  get asleep(): boolean {
    return this.#owner.bodies.kernel.ints[this.#owner.recordOf(this) + Layout.isAwake] === 0;
  }

  get layer(): string {
    return this.#owner.roster.dataOf(this).layer;
  }
  set layer(value: string) {
    this.#owner.refilter(this, { layer: parse(schema.layer, value, ["layer"]) });
  }

  /** The layers that it passes through. */
  get ignore(): readonly string[] {
    return [...this.#owner.roster.dataOf(this).ignore];
  }
  set ignore(value: readonly string[]) {
    this.#owner.refilter(this, { ignore: parse(schema.layers, value, ["ignore"]) });
  }

  get gravityScale(): number {
    return this.#owner.bodies.kernel.floats[this.#owner.recordOf(this) + Layout.gravityScale];
  }
  set gravityScale(value: number) {
    this.#tune(Layout.gravityScale, parse(schema.gravityScale, value, ["gravityScale"]));
  }

  /** The mean velocity of the air round it, in m/s. Gusts grow and shrink with it. */
  get wind(): Vec3 {
    return this.#owner.bodies.kernel.readVec3(this.#owner.recordOf(this) + Layout.breeze.wind);
  }
  set wind(value: Numbers) {
    this.#tune(Layout.breeze.wind, ...parse(schema.velocity, value, ["wind"]));
  }

  /** A tear adds particles at the end. */
  get particleCount(): number {
    return this.#owner.modelOf(this).masses.length;
  }

  /** In kilograms. */
  get mass(): number {
    return this.#owner.modelOf(this).masses.reduce((sum, mass) => sum + mass, 0);
  }

  /** Three numbers a particle, in the world. Setting them is a jump, which keeps the velocities. */
  get positions(): Float32Array {
    const particles = this.#particles;
    return particles.read(StateLayout.softPoints, particles.origin);
  }
  set positions(value: Numbers) {
    this.#checkList(value, LIMITS.position, "positions");
    const origin = pointAt(value, 0).map(Math.fround) as Vec3;
    this.#owner.wakeAround(this);
    this.#owner.store.place(this.index, origin, (i) => vec3.subtract(pointAt(value, i), origin));
  }

  /** Three numbers a particle. */
  get velocities(): Float32Array {
    return this.#particles.read(StateLayout.softVelocities);
  }
  set velocities(value: Numbers) {
    this.#checkList(value, LIMITS.velocity, "velocities");
    this.#particles.setVelocities((particle) => pointAt(value, particle));
    this.wake();
  }

  get centerOfMass(): Vec3 {
    const particles = this.#particles;
    return vec3.add(particles.origin, particles.mean(StateLayout.softPoints));
  }

  /** Of the centre of mass. Setting it gives every particle that velocity. */
  get velocity(): Vec3 {
    return this.#particles.mean(StateLayout.softVelocities);
  }
  set velocity(value: Numbers) {
    const velocity = parse(schema.velocity, value, ["velocity"]);
    this.#particles.setVelocities(() => velocity);
    this.wake();
  }

  /** In m³, inside a balloon or a jelly. Cloth and strands have 0. */
  get volume(): number {
    const { triangles } = this.#owner.modelOf(this);
    if (this.type !== "balloon" && this.type !== "jelly") return 0;
    const points = this.#particles.read(StateLayout.softPoints);
    let sum = 0;
    for (let at = 0; at < triangles.length; at += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => pointAt(points, triangles[at + corner]));
      sum += vec3.dot(a, areaNormal(a, b, c));
    }
    return sum / 6;
  }

  get pins(): Pin[] {
    const { store, bodies } = this.#owner;
    this.#owner.recordOf(this);
    return store.pinsOf(this.index).map(({ particle, body, anchor }) => ({
      particle,
      body: body === NONE ? undefined : bodies.roster.at(body),
      anchor: [...anchor],
    }));
  }

  /**
   * What to draw, in the world. After `advance` it is interpolated between the last two steps.
   * Each reading rewrites the same arrays, until a tear brings a new mesh.
   */
  get mesh(): DeformingMesh {
    return this.meshAt(this.#owner.blend());
  }

  /** The same, `blend` of the way (0 to 1) from the previous step to the latest. */
  meshAt(blend: number): DeformingMesh {
    checkNumber(blend, LIMITS.fraction, "blend");
    const model = this.#owner.modelOf(this);
    if (!this.#mesh?.shows(model, this.look)) this.#mesh = new SoftMesh(model, this);
    return this.#mesh.at(this.#particles, this.asleep ? 1 : blend);
  }

  /** @internal */
  centerOfMassAt(blend: number): Vec3 {
    const particles = this.#particles;
    const before = vec3.add(particles.origin, particles.mean(StateLayout.softPrevious));
    return vec3.lerp(before, this.centerOfMass, this.asleep ? 1 : blend);
  }

  /** Where one particle is in the world. */
  positionOf(particle: number): Vec3 {
    const range = { min: 0, max: this.particleCount - 1, whole: true };
    return this.#particles.positionOf(checkNumber(particle, range, "particle"));
  }

  /** The particles that a selector names, in rising order. */
  select(select: Selector): number[] {
    const path = ["select"];
    return selectParticles(this.#owner.modelOf(this), parse(selector, select, path), path);
  }

  /** Holds part of it where it is now: fixed in space, or to a rigid body. */
  pin(definition: PinDefinition): void {
    this.#owner.pin(this, parse(softPin, definition));
  }

  /** Frees a part, or else all of it. */
  unpin(select: Selector = "all"): void {
    const freed = new Set(this.select(select));
    this.#owner.unpin(this, ({ particle }) => freed.has(particle));
  }

  wake(): void {
    this.#owner.recordOf(this);
    this.#owner.store.wake(this.index);
  }

  /** Changes the momentum at once, by N·s: all over, or within `radius` of a point in the world. */
  applyImpulse(impulse: Numbers, point?: Numbers, radius?: number): void {
    const push = parse(schema.vector, impulse, ["impulse"]);
    const shares = sharesOfPush(this.#owner, this, point, radius);
    this.#particles.setVelocities((i, before) => vec3.addScaled(before, push, shares[i]));
    this.wake();
  }

  /** Acts during the next step, in newtons: all over, or within `radius` of a point in the world. */
  applyForce(force: Numbers, point?: Numbers, radius?: number): void {
    const push = parse(schema.vector, force, ["force"]);
    const shares = sharesOfPush(this.#owner, this, point, radius);
    this.#particles.accelerate((_position, _velocity, before, i) =>
      vec3.addScaled(before, push, shares[i]),
    );
    this.wake();
  }

  get #particles(): Particles {
    return this.#owner.particlesOf(this);
  }

  #tune(field: number, ...values: number[]): void {
    const { kernel } = this.#owner.bodies;
    const at = this.#owner.recordOf(this) + field;
    if (values.every((value, i) => Math.fround(value) === kernel.floats[at + i])) return;
    kernel.write(at, values);
    this.wake();
  }

  #checkList(list: Numbers, range: schema.Range, key: string): void {
    const length = 3 * this.particleCount;
    if (!isList(list) || list.length !== length) {
      throw new InputError([key], `must be ${length} numbers: x, y and z for each particle.`);
    }
    for (let i = 0; i < length; i++) {
      if (!isWithin(list[i], range)) throw new InputError([key, i], numberFault(list[i], range));
    }
  }
}
