import type { Vec3 } from "../math/index.ts";
import * as schema from "../schema/index.ts";
import { InputError, type Numbers, parse } from "../schema/index.ts";
import { FixedStepClock } from "../simulation/clock.ts";
import { Bodies, type BodiesMark } from "./bodies/bodies.ts";
import { Body } from "./bodies/body.ts";
import { type DebugLines, debugLines, type DebugOptions } from "./debug-lines.ts";
import { Events, type StepEvents } from "./events.ts";
import { Field, Fields } from "./fields.ts";
import { Joint } from "./joints/joint.ts";
import { Joints } from "./joints/joints.ts";
import { Prober } from "./queries/prober.ts";
import * as queries from "./queries/queries.ts";
import type * as query from "./queries/types.ts";
import { PoseLayout, StateLayout } from "./generated/layout.ts";
import { Kernel, STATE, WORD } from "./kernel.ts";
import { copyState, restoreState } from "./state-copy.ts";

const elapsedTime = schema.numberIn({ min: 0, max: Number.MAX_VALUE, unit: "s" });
const timeScale = schema.numberIn({ min: 0, max: 100 });

export type WorldDefinition = schema.WorldDefinition<Body, World>;
export type FieldDefinition = schema.FieldDefinition<Body, World>;

export interface WorldEvents extends StepEvents {
  /** Before each fixed step: the place to apply forces and steer kinematic bodies. */
  beforeStep: World;
  afterStep: World;
}

/** A saved moment of one world. */
export interface Checkpoint {
  readonly stepCount: number;
}

interface Saved {
  state: Int32Array;
  bodies: BodiesMark;
  joints: ReturnType<Joints["roster"]["mark"]>;
  fields: ReturnType<Fields["roster"]["mark"]>;
  stepCount: number;
}

/** Generated names keep clear of those that later entries give themselves. */
function addAll<Settings extends { name?: string | undefined }>(
  owner: { add(settings: Settings, reservedNames: ReadonlySet<string | undefined>): unknown },
  list: readonly Settings[],
): void {
  const names = new Set(list.map(({ name }) => name));
  for (const settings of list) owner.add(settings, names);
}

/**
 * Rigid bodies, stepped at a fixed rate.
 *
 * @example
 * const world = new World({ bodies: [{ name: "ball", shape: { type: "sphere", radius: 0.25 } }] });
 * world.advance(0.1);
 * world.body("ball").position; // [0, -0.049, 0]
 */
export class World {
  /** Fixed steps per second. */
  readonly rate: number;
  readonly #kernel = new Kernel();
  readonly #bodies = new Bodies(this.#kernel);
  readonly #clock: FixedStepClock;
  readonly #joints = new Joints(this.#bodies);
  readonly #fields = new Fields(this.#bodies);
  readonly #prober = new Prober(this.#bodies);
  readonly #events = new Events<World>(this.#bodies, this.#joints);
  readonly #saved = new WeakMap<Checkpoint, Saved>();
  #stepCount = 0;
  #isStepping = false;
  /** Whether time was last moved by `advance`, which leaves it between two steps. */
  #isBetweenSteps = false;
  #transforms: Float32Array = new Float32Array(0);

  constructor(definition: WorldDefinition = {}) {
    const settings = schema.parseWorld(definition);
    this.rate = settings.rate;
    this.#clock = new FixedStepClock(settings.rate);
    this.#kernel.write(STATE + StateLayout.gravity, settings.gravity);
    this.#kernel.floats[STATE + StateLayout.stepTime] = 1 / settings.rate;
    this.#kernel.ints[STATE + StateLayout.allowsSleep] = Number(settings.sleep);
    this.#kernel.ints[STATE + StateLayout.isExact] = Number(settings.solver === "exact");
    addAll(this.#bodies, settings.bodies);
    addAll(this.#joints, settings.joints);
    addAll(this.#fields, settings.fields);
  }

  /** Fixed steps taken so far. */
  get stepCount(): number {
    return this.#stepCount;
  }

  /** Simulated seconds so far. */
  get time(): number {
    return this.#stepCount / this.rate;
  }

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
    return this.#clock.timeScale;
  }
  set timeScale(value: number) {
    this.#clock.timeScale = parse(timeScale, value, ["timeScale"]);
  }

  /** `advance` takes a longer gap, such as a hidden tab's, as this many seconds. Default 0.25. */
  get maxElapsed(): number {
    return this.#clock.maxElapsed;
  }
  set maxElapsed(value: number) {
    this.#clock.maxElapsed = parse(schema.time, value, ["maxElapsed"]);
  }

  /** The bodies that are present: the same array until one is added or removed. */
  get bodies(): readonly Body[] {
    return this.#bodies.roster.members;
  }

  body(name: string): Body {
    return this.#bodies.roster.find(name);
  }

  has(name: string): boolean {
    return this.#bodies.roster.has(name);
  }

  addBody(definition: schema.BodyDefinition): Body {
    return this.#bodies.add(schema.parseBody(definition));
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

  addJoint(definition: schema.JointDefinition): Joint {
    return this.#joints.add(schema.parseJoint(definition));
  }

  get fields(): readonly Field[] {
    return this.#fields.roster.members;
  }

  field(name: string): Field {
    return this.#fields.roster.find(name);
  }

  addField(definition: FieldDefinition): Field {
    return this.#fields.add(schema.parseField(definition));
  }

  /** Takes it out, a body with its joints, and wakes what it held. Its handle then refuses all use. */
  remove(thing: Body | Joint | Field): void {
    if (thing instanceof Joint) this.#joints.remove(thing);
    else if (thing instanceof Field) this.#fields.remove(thing);
    else if (thing instanceof Body) {
      this.#bodies.roster.dataOf(thing);
      for (const joint of this.#joints.attachedTo(thing)) this.#joints.remove(joint);
      this.#bodies.remove(thing, () => this.#events.collect());
    } else
      throw new InputError(
        [],
        "remove() takes a body, a joint or a field, such as world.body(name).",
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

  debugLines(options: DebugOptions = {}): DebugLines {
    return debugLines(this.#bodies, this.joints, options);
  }

  /** Gives a function that stops the calls. */
  on<Name extends keyof WorldEvents>(
    name: Name,
    handler: (event: WorldEvents[Name]) => void,
  ): () => void {
    return this.#events.on(name, handler as never);
  }

  /** Takes one fixed step. */
  step(): void {
    this.#refuseDuringStep("step()");
    this.#isStepping = true;
    this.#isBetweenSteps = false;
    try {
      this.#events.emit("beforeStep", this);
      this.#fields.apply(this);
      this.#kernel.exports.step();
      this.#stepCount++;
      this.#events.deliver();
      this.#events.emit("afterStep", this);
    } finally {
      this.#isStepping = false;
    }
  }

  /** Takes the fixed steps that are due after `seconds` more, and gives their number. */
  advance(seconds: number): number {
    this.#refuseDuringStep("advance()");
    const due = this.#clock.advance(parse(elapsedTime, seconds, ["seconds"]));
    for (let i = 0; i < due; i++) this.step();
    this.#isBetweenSteps = true;
    return due;
  }

  /**
   * Every body's x, y, z, qx, qy, qz, qw, at `7 * body.index`, for display. After `advance` they
   * are interpolated between the last two steps. The array is valid until the world next changes.
   */
  get transforms(): Float32Array {
    return this.#writeTransforms(this.#isBetweenSteps ? this.#clock.blend : 1);
  }

  /** The same, `blend` of the way (0 to 1) from the previous step to the latest. */
  transformsAt(blend: number): Float32Array {
    return this.#writeTransforms(parse(schema.fraction, blend, ["blend"]));
  }

  /** Equal exactly when the simulated state is equal. */
  hash(): string {
    return BigInt.asUintN(64, this.#kernel.exports.hashState()).toString(16).padStart(16, "0");
  }

  /** Saves this moment for `rewind`. Pass a checkpoint that is no longer needed to reuse its memory. */
  checkpoint(reuse?: Checkpoint): Checkpoint {
    const state = copyState(this.#kernel, reuse && this.#open(reuse).state);
    if (reuse) this.#saved.delete(reuse);
    const stepCount = this.#stepCount;
    const checkpoint = { stepCount };
    this.#saved.set(checkpoint, {
      state,
      stepCount,
      bodies: this.#bodies.mark(),
      joints: this.#joints.roster.mark(),
      fields: this.#fields.roster.mark(),
    });
    return checkpoint;
  }

  /** Goes to a checkpoint. Bodies that were removed since are back, with the handles they had. */
  rewind(checkpoint: Checkpoint): void {
    this.#refuseDuringStep("rewind()");
    const saved = this.#open(checkpoint);
    restoreState(this.#kernel, saved.state);
    this.#bodies.rewind(saved.bodies);
    this.#joints.roster.rewind(saved.joints);
    this.#fields.roster.rewind(saved.fields);
    this.#events.forget();
    this.#stepCount = saved.stepCount;
  }

  #open(checkpoint: Checkpoint): Saved {
    const saved = this.#saved.get(checkpoint);
    if (saved) return saved;
    throw new InputError([], "this is no checkpoint of this world, or it has been reused.");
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
