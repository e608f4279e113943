import type { Pose } from "../../clip/clip.ts";
import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from "../../math/index.ts";
import type { Channels } from "../../simulation/simulation.ts";
import { axisOf, isBuiltIn, ownValue, POSE_CHANNELS, RATE_CHANNELS } from "./channels.ts";

/** The channels to keep of each object. */
export interface TracePlan {
  readonly frameCount: number;
  readonly channels: readonly string[];
  /** How many of an object's own channels to keep unasked. */
  readonly extras: number;
}

/** One object's channels, frame by frame: `NaN` while it is away. */
export class Trace {
  readonly name: string;
  readonly columns = new Map<string, Float64Array>();
  /** Every channel of its own that it has shown, kept or not. */
  readonly ownChannels = new Set<string>();
  /** The latest frame, if no step has yet shown how fast it moves there. */
  frameWithoutRates: number | undefined;
  readonly #plan: TracePlan;
  #extras = 0;
  #rotation: ReadonlyQuat | undefined;
  #turn: ReadonlyVec3 = [0, 0, 0];

  constructor(name: string, plan: TracePlan) {
    this.name = name;
    this.#plan = plan;
  }

  /** Called on steps between frames too, so that a fast spin is not taken for a slow one. */
  follow(pose: Pose | undefined): void {
    if (pose && this.#rotation) {
      this.#turn = vec3.add(this.#turn, turnBetween(this.#rotation, pose.rotation));
    }
    this.#rotation = pose?.rotation;
    if (!pose) this.frameWithoutRates = undefined;
  }

  record(frame: number, { position, scale }: Pose, own: Channels): void {
    const sample = { position, scale, turn: this.#turn };
    for (const channel of this.#plan.channels) {
      const known = POSE_CHANNELS.get(channel);
      if (known) this.#column(channel)[frame] = known.read(sample);
    }
    for (const channel of Object.keys(own)) {
      this.ownChannels.add(channel);
      if (this.#keeps(channel)) this.#column(channel)[frame] = ownValue(channel, own[channel]);
    }
    this.frameWithoutRates = frame;
  }

  recordRates(before: Pose, after: Pose, seconds: number): void {
    const rates = {
      velocity: vec3.scale(vec3.subtract(after.position, before.position), 1 / seconds),
      angularVelocity: vec3.scale(turnBetween(before.rotation, after.rotation), 1 / seconds),
    };
    for (const channel of this.#plan.channels) {
      const known = this.ownChannels.has(channel) ? undefined : RATE_CHANNELS.get(channel);
      if (known) this.#column(channel)[this.frameWithoutRates!] = known.read(rates);
    }
    this.frameWithoutRates = undefined;
  }

  /** The lowest and highest value of a channel, if it has any. */
  extent(channel: string): [low: number, high: number] | [] {
    let [low, high] = [Infinity, -Infinity];
    for (const value of this.columns.get(channel) ?? []) {
      if (value < low) low = value;
      if (value > high) high = value;
    }
    return low <= high ? [low, high] : [];
  }

  /** How far a channel ranges, or 0 if that is too little to draw. */
  span(channel: string): number {
    const [low = 0, high = 0] = this.extent(channel);
    return high - low > (axisOf(channel).minSpan ?? 0) ? high - low : 0;
  }

  #keeps(channel: string): boolean {
    if (this.columns.has(channel) || this.#plan.channels.includes(channel)) return true;
    return !isBuiltIn(channel) && this.#extras++ < this.#plan.extras;
  }

  #column(channel: string): Float64Array {
    let column = this.columns.get(channel);
    if (!column) {
      column = new Float64Array(this.#plan.frameCount).fill(NaN);
      this.columns.set(channel, column);
    }
    return column;
  }
}

function turnBetween(from: ReadonlyQuat, to: ReadonlyQuat): ReadonlyVec3 {
  return quat.toRotationVector(quat.multiply(to, quat.conjugate(from)));
}
