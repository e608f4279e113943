import type { Vec3 } from "../math/index.ts";
import * as schema from "../schema/index.ts";
import { checkNumber, InputError, type Numbers, parse } from "../schema/index.ts";
import { Body } from "./bodies/body.ts";
import { type Checkpoint, Checkpoints } from "./checkpoints.ts";
import { Contents } from "./contents.ts";
import { type DebugLines, debugLines, type DebugOptions } from "./debug-lines.ts";
import { Events, type StepEvents } from "./events.ts";
import { Field } from "./fields.ts";
import { Joint } from "./joints/joint.ts";
import type { Profile } from "./profile.ts";
import { Prober } from "./queries/prober.ts";
import * as queries from "./queries/queries.ts";
import type * as query from "./queries/types.ts";
import { PoseLayout, StateLayout } from "./generated/layout.ts";
import { Kernel, STATE, WORD } from "./kernel.ts";
import { Snapshots } from "./snapshot/snapshots.ts";
import { tearOverstretched } from "./soft/tearing.ts";
import { raycastSoft, type SoftHit, type SoftRayQuery } from "./soft/raycast.ts";
import { SoftBody } from "./soft/soft-body.ts";

const timeScale = schema.numberIn({ min: 0, max: 100 });

export type { Checkpoint };

/** A world as users write it: the argument of `new World()`. */
export type WorldDefinition = schema.WorldDefinition<Body, World>;

/** A force field as users write it: an entry of `fields`, or the argument of `world.addField()`. */
export type FieldDefinition = schema.FieldDefinition<Body, World>;

/** The events of `world.on()`, each with what its handler is given. */
export interface WorldEvents extends StepEvents {
  /** Before each fixed step: the place to apply forces and steer kinematic bodies. */
  beforeStep: World;
  afterStep: World;
}

/**
 * Rigid and soft bodies, stepped at a fixed rate.
 *
 * @example
 * const world = new World({ bodies: [{ name: "ball", shape: { type: "sphere", radius: 0.25 } }] });
 * world.advance(0.1);
 * world.body("ball").position; // [0, -0.049, 0]
 */
export class World {
  readonly #kernel = this.createKernel();
  readonly #contents = new Contents(this.#kernel);
  readonly #bodies = this.#contents.bodies;
  readonly #softBodies = this.#contents.softBodies;
  readonly #joints = this.#contents.joints;
  readonly #fields = this.#contents.fields;
  readonly #prober = new Prober(this.#bodies);
  readonly #events = new Events<World>(this.#bodies, this.#joints, this.#softBodies);
  readonly #checkpoints = new Checkpoints(this.#contents);
  readonly #snapshots = new Snapshots(this.#contents);
  /** @internal Each adds things that only the solver sees, and gives them to be removed again. */
  readonly braces = new Set<() => readonly (Body | Joint)[]>();
  #isStepping = false;
  #transforms: Float32Array = new Float32Array(0);

  constructor(definition: WorldDefinition = {}) {
    this.#contents.fill(schema.parseWorld(definition));
  }

  /** Fixed steps per second. */
  get rate(): number {
    return this.#contents.rate;
  }

  /** Fixed steps taken so far. */
  get stepCount(): number {
    return this.#contents.stepCount;
  }

  /** Simulated seconds so far. */
  get time(): number {
    return this.#contents.stepCount / this.rate;
  }

  /** In m/s². */
  get gravity(): Vec3 {
    return this.#kernel.readVec3(STATE + StateLayout.gravity);
  }
  set gravity(value: Numbers) {
    const before = this.gravity;
    this.#kernel.write(STATE + StateLayout.gravity, parse(schema.gravity, value, ["gravity"]));
    if (this.gravity.some((part, i) => part !== before[i])) this.#kernel.exports.wakeAll();
  }

  /** How fast `advance` lets time pass: 0.1 is slow motion, and 0 freezes. Default 1. */
  get timeScale(): number {
    return this.#contents.clock.timeScale;
  }
  set timeScale(value: number) {
    this.#contents.clock.timeScale = parse(timeScale, value, ["timeScale"]);
  }

  /** `advance` takes a longer gap, such as a hidden tab's, as this many seconds. Default 0.25. */
  get maxElapsed(): number {
    return this.#contents.clock.maxElapsed;
  }
  set maxElapsed(value: number) {
    this.#contents.clock.maxElapsed = parse(schema.time, value, ["maxElapsed"]);
  }

  /** The bodies that are present: the same array until one is added or removed. */
  get bodies(): readonly Body[] {
    return this.#bodies.roster.members;
  }

  /** Throws an `InputError` if no body has that name. */
  body(name: string): Body {
    return this.#bodies.roster.find(name);
  }

  /** Whether a rigid body of that name is present. */
  has(name: string): boolean {
    return this.#bodies.roster.has(name);
  }

  /** Takes what an entry of `bodies` holds, and gives its handle. */
  addBody(definition: schema.BodyDefinition): Body {
    return this.#bodies.add(schema.parseBody(definition));
  }

  /** Those that `aplomb/soft` has added: the same array until one comes, goes or tears. */
  get softBodies(): readonly SoftBody[] {
    return this.#softBodies.roster.members;
  }

  softBody(name: string): SoftBody {
    return this.#softBodies.roster.find(name);
  }

  hasSoftBody(name: string): boolean {
    return this.#softBodies.roster.has(name);
  }

  get joints(): readonly Joint[] {
    return this.#joints.roster.members;
  }

  joint(name: string): Joint {
    return this.#joints.roster.find(name);
  }

  hasJoint(name: string): boolean {
    return this.#joints.roster.has(name);
  }

  /** Joins two bodies as they stand now, and gives its handle. */
  addJoint(definition: schema.JointDefinition): Joint {
    return this.#joints.add(schema.parseJoint(definition));
  }

  get fields(): readonly Field[] {
    return this.#fields.roster.members;
  }

  field(name: string): Field {
    return this.#fields.roster.find(name);
  }

  /** Adds a force that acts in every step, and gives its handle. */
  addField(definition: FieldDefinition): Field {
    return this.#fields.add(schema.parseField(definition));
  }

  /** Takes it out, a body with its joints and pins, and wakes what it held. Its handle refuses all use. */
  remove(thing: Body | SoftBody | Joint | Field): void {
    if (thing instanceof Joint) this.#joints.remove(thing);
    else if (thing instanceof Field) this.#fields.remove(thing);
    else if (thing instanceof SoftBody) this.#softBodies.remove(thing);
    else if (thing instanceof Body) {
      this.#bodies.roster.dataOf(thing);
      for (const joint of this.#joints.attachedTo(thing)) this.#joints.remove(joint);
      this.#softBodies.freeFrom(thing);
      this.#bodies.remove(thing, () => this.#events.collect());
    } else
      throw new InputError(
        [],
        "remove() takes a body, a soft body, a joint or a field, such as world.body(name).",
      );
  }

  /** The nearest hit. A ray that starts inside a solid hits it at 0. */
  raycast(ray: query.RayQuery): query.Hit | undefined {
    return queries.raycast(this.#prober, ray);
  }

  /** One hit for each body on the ray, nearest first. */
  raycastAll(ray: query.RayQuery): query.Hit[] {
    return queries.raycastAll(this.#prober, ray);
  }

  /** The nearest hit of each of many rays. */
  raycastMany(rays: query.RaysQuery): query.RayHits {
    return queries.raycastMany(this.#prober, rays);
  }

  /** The nearest hit on a soft body's mesh, from either side. Other queries find only rigid bodies. */
  raycastSoft(ray: SoftRayQuery): SoftHit | undefined {
    return raycastSoft(this.#softBodies, ray);
  }

  /** What a shape first runs into. It passes what it already touches, unless it goes further in. */
  castShape(cast: query.CastQuery): query.Hit | undefined {
    return queries.castShape(this.#prober, cast);
  }

  /** The bodies that a shape overlaps, deepest first. */
  overlap(shape: query.OverlapQuery): query.Overlap[] {
    return queries.overlap(this.#prober, shape);
  }

  /** The nearest point of any body. Inside one, the distance is 0. */
  closestPoint(point: query.PointQuery): query.Hit | undefined {
    return queries.closestPoint(this.#prober, point);
  }

  /** Shapes, contacts, joints and bounds, as coloured lines to draw. */
  debugLines(options: DebugOptions = {}): DebugLines {
    return debugLines(this.#contents, options);
  }

  /** Gives a function that stops the calls. */
  on<Name extends keyof WorldEvents>(
    name: Name,
    handler: (event: WorldEvents[Name]) => void,
  ): () => void {
    return this.#events.on(name, handler as never);
  }

  /** Where the last step's time went. Steps are timed from the first time that this is read. */
  get profile(): Profile {
    return this.#kernel.profile;
  }

  /** Takes one fixed step. */
  step(): void {
    this.#refuseDuringStep("step()");
    this.#isStepping = true;
    this.#contents.isBetweenSteps = false;
    try {
      this.#events.emit("beforeStep", this);
      this.#fields.apply(this);
      this.#softBodies.store.prepare();
      if (this.braces.size > 0) this.#solveBraced();
      else this.#kernel.step();
      tearOverstretched(this.softStore, this.stepCount, this.rate);
      this.#contents.stepCount++;
      this.#events.deliver();
      this.#events.emit("afterStep", this);
    } finally {
      this.#isStepping = false;
    }
  }

  /** Sets the step count of a world in which nothing moves. @internal */
  skipTo(step: number): void {
    this.#contents.stepCount = step;
  }

  /** Takes the fixed steps that are due after `seconds` more, and gives their number. */
  advance(seconds: number): number {
    this.#refuseDuringStep("advance()");
    const due = this.#contents.clock.advance(checkNumber(seconds, schema.ELAPSED, "seconds"));
    for (let i = 0; i < due; i++) this.step();
    this.#contents.isBetweenSteps = true;
    return due;
  }

  /** How far `advance` has come from the previous step to the latest, from 0 to 1. After `step`, 1. */
  get blend(): number {
    return this.#contents.blend;
  }

  /**
   * Every body's x, y, z, qx, qy, qz, qw, at `7 * body.index`, for display. After `advance` they
   * are interpolated between the last two steps. The array is valid until the world next changes.
   */
  get transforms(): Float32Array {
    return this.#writeTransforms(this.blend);
  }

  /** The same, `blend` of the way (0 to 1) from the previous step to the latest. */
  transformsAt(blend: number): Float32Array {
    return this.#writeTransforms(checkNumber(blend, schema.LIMITS.fraction, "blend"));
  }

  /** Equal exactly when the simulated state is equal. */
  hash(): string {
    return BigInt.asUintN(64, this.#kernel.exports.hashState()).toString(16).padStart(16, "0");
  }

  /** Saves this moment for `rewind`. Pass a checkpoint that is no longer needed to reuse its memory. */
  checkpoint(reuse?: Checkpoint): Checkpoint {
    return this.#checkpoints.take(reuse);
  }

  /** Goes to a checkpoint. Bodies that were removed since are back, with the handles they had. */
  rewind(checkpoint: Checkpoint): void {
    this.#refuseDuringStep("rewind()");
    this.#checkpoints.rewind(checkpoint);
    this.#events.forget();
  }

  /** The whole world as bytes, which any world can `restore`, in this release or a later one. */
  snapshot(): Uint8Array<ArrayBuffer> {
    return this.#snapshots.take();
  }

  /** Becomes the world of a snapshot. Handlers stay, and so do handles to things that it has too. */
  restore(bytes: Uint8Array | ArrayBuffer): void {
    this.#refuseDuringStep("restore()");
    this.#snapshots.restore(bytes);
    this.#events.forget();
  }

  /** Starts again as `new World(definition)` would, in the same memory and with the same handlers. */
  reset(definition: WorldDefinition = {}): void {
    this.#refuseDuringStep("reset()");
    const settings = schema.parseWorld(definition);
    this.#contents.replace(() => {
      this.#contents.clear();
      this.#contents.fill(settings);
    });
    this.#events.forget();
  }

  /** @internal For many short runs. Nothing of this world may be touched afterwards. */
  retire(): void {
    this.#kernel.retire();
  }

  /** @internal For particles, which put too many questions to check each. */
  get bodyStore(): Contents["bodies"] {
    return this.#bodies;
  }

  /** @internal */
  get softStore(): Contents["softBodies"] {
    return this.#softBodies;
  }

  /** @internal */
  protected createKernel(): Kernel {
    return new Kernel();
  }

  #solveBraced(): void {
    const added = [...this.braces].flatMap((brace) => brace());
    this.#kernel.step();
    for (const thing of added) this.remove(thing);
  }

  #writeTransforms(blend: number): Float32Array {
    const start = this.#kernel.exports.writeTransforms(blend) / WORD;
    const length = this.#kernel.ints[STATE + StateLayout.proxies.length] * PoseLayout.words;
    if (this.#transforms.byteOffset !== start * WORD || this.#transforms.length !== length) {
      this.#transforms = this.#kernel.floats.subarray(start, start + length);
    }
    return this.#transforms;
  }

  #refuseDuringStep(call: string): void {
    if (this.#isStepping) throw new Error(`${call} cannot be called from a handler during a step.`);
  }
}
