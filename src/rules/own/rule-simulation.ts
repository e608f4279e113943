import type { Pose } from "../../clip/clip.ts";
import { lerp, quat, vec3 } from "../../math/index.ts";
import { InputError } from "../../schema/index.ts";
import { mustBe, show } from "../../schema/wording.ts";
import { hashOf } from "../../simulation/hash.ts";
import { writePose } from "../../simulation/poses.ts";
import { POSE_SIZE, type Channels, type Frame, type Part } from "../../simulation/simulation.ts";
import type { PoseOf } from "../actor.ts";
import { copyState } from "./copy-state.ts";
import { blame, guard } from "./guard.ts";
import { ObjectReader, type Showing } from "./read-objects.ts";
import type { RuleSettings } from "./rule.ts";

/** A state, and what it shows once that has been asked. */
interface Stop<State> {
  readonly state: State;
  readonly stepCount: number;
  showing?: Showing;
}

/** A moment that a rule can return to. */
export interface RuleCheckpoint {
  readonly stepCount: number;
}

/** A user's rule as a simulation. A step that fails leaves it as it was. */
export class RuleSimulation<State> implements Part<RuleCheckpoint> {
  readonly rate: number;
  readonly #rule: RuleSettings<State>;
  readonly #poseOf: PoseOf;
  readonly #reader: ObjectReader;
  readonly #saved = new WeakMap<RuleCheckpoint, readonly Stop<State>[]>();
  #previous: Stop<State>;
  #latest: Stop<State>;
  #poses = new Float64Array();

  constructor(rule: RuleSettings<State>, rate: number, poseOf: PoseOf = () => undefined) {
    this.rate = rate;
    this.#rule = rule;
    this.#poseOf = poseOf;
    this.#reader = new ObjectReader(rule);
    this.#previous = this.#latest = { state: copyState(rule.state), stepCount: 0 };
  }

  get state(): State {
    return this.#latest.state;
  }

  get stepCount(): number {
    return this.#latest.stepCount;
  }

  step(): void {
    const { state, stepCount } = this.#latest;
    const [time, end] = [stepCount / this.rate, (stepCount + 1) / this.rate];
    // One copy lets the rule change what it is given. The other parts its result from whatever
    // else that is linked to, such as a scratch vector.
    const given = copyState(state);
    const context = { time, poseOf: this.#poseOf };
    const result = guard("step", time, () => this.#rule.step(given, 1 / this.rate, context));
    const next = blame("step", end, () => copyState(outcome(given, result)));
    this.#previous = this.#latest;
    this.#latest = { state: next, stepCount: stepCount + 1 };
  }

  frame(blend: number): Frame {
    const { objects, poses } = blend < 1 ? this.#between(blend) : this.#showingOf(this.#latest);
    if (this.#poses.length !== poses.length * POSE_SIZE) {
      this.#poses = new Float64Array(poses.length * POSE_SIZE);
    }
    poses.forEach((pose, i) => writePose(this.#poses, i, pose));
    return { objects, poses: this.#poses };
  }

  channels(_name: string, blend: number): Channels {
    const [from, to] = [this.#channelsOf(this.#previous), this.#channelsOf(this.#latest)];
    if (blend === 1) return Object.fromEntries(to);
    const blended = [...from].map(([key, a]) => [key, lerp(a, to.get(key) ?? a, blend)]);
    return Object.fromEntries(blended) as Channels;
  }

  hash(): string {
    return hashOf([this.stepCount, this.state]);
  }

  checkpoint(): RuleCheckpoint {
    const mark = { stepCount: this.stepCount };
    this.#saved.set(mark, [this.#previous, this.#latest].map(copyStop));
    return mark;
  }

  rewind(mark: RuleCheckpoint): void {
    const saved = this.#saved.get(mark);
    if (!saved) throw new InputError([], "this is no checkpoint of this rule.");
    [this.#previous, this.#latest] = saved.map(copyStop);
  }

  /** Objects come and go at the end of a step, as a world's bodies do. */
  #between(blend: number): Showing {
    const [from, to] = [this.#showingOf(this.#previous), this.#showingOf(this.#latest)];
    const ends = new Map(to.objects.map(({ name }, i) => [name, to.poses[i]]));
    const poses = from.poses.map((pose, i) => {
      return blendPose(pose, ends.get(from.objects[i].name) ?? pose, blend);
    });
    return { objects: from.objects, poses };
  }

  #showingOf(stop: Stop<State>): Showing {
    if (stop.showing) return stop.showing;
    const [rule, time] = [this.#rule, stop.stepCount / this.rate];
    if (rule.pose) {
      const shown = guard("pose", time, () => rule.pose!(stop.state));
      return (stop.showing = blame("pose", time, () => this.#reader.read(shown, "result")));
    }
    const read = (): Showing => this.#reader.read(stop.state, "state");
    return (stop.showing = time === 0 ? read() : blame("step", time, read));
  }

  #channelsOf({ state, stepCount }: Stop<State>): Map<string, number> {
    const [rule, time] = [this.#rule, stepCount / this.rate];
    if (!rule.channels) {
      const members = kindOf(state) === "object" ? Object.entries(state as object) : [];
      return new Map(members.filter(([, value]) => Number.isFinite(value)));
    }
    const given = guard("channels", time, () => rule.channels!(state));
    return blame("channels", time, () => readChannels(given));
  }
}

function copyStop<State>({ state, stepCount }: Stop<State>): Stop<State> {
  return { state: copyState(state), stepCount };
}

function kindOf(value: unknown): string {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return "list";
  return value === null ? "null" : typeof value;
}

/** The state after a step, which either returned it or changed the one that it was given. */
function outcome<State>(given: State, result: State | void): State {
  if (result instanceof Promise) {
    result.catch(() => {});
    throw new InputError([], "it returned a promise. A step cannot be async.");
  }
  const isChangeable = typeof given === "object" && given !== null;
  if (result === undefined && isChangeable) return given;
  if (kindOf(result) === kindOf(given)) return result as State;
  const advice = isChangeable ? "Return the whole state, or nothing." : "Return the next one.";
  throw new InputError(
    [],
    `it returned ${show(result)} for a state that is ${show(given)}. ${advice}`,
  );
}

function readChannels(given: unknown): Map<string, number> {
  if (kindOf(given) !== "object") throw new InputError(["result"], mustBe("an object", given));
  const members = Object.entries(given as object);
  const bad = members.find(([, value]) => !Number.isFinite(value));
  if (bad) throw new InputError(["result", bad[0]], mustBe("a finite number", bad[1]));
  return new Map(members);
}

function blendPose(from: Pose, to: Pose, blend: number): Pose {
  return {
    position: vec3.lerp(from.position, to.position, blend),
    rotation: quat.slerp(from.rotation, to.rotation, blend),
    scale: vec3.lerp(from.scale, to.scale, blend),
  };
}
