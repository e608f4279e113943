import { hashOf } from "../simulation/hash.ts";
import { writePose } from "../simulation/poses.ts";
import { POSE_SIZE, type Channels, type Frame, type Part } from "../simulation/simulation.ts";
import type { Actor, PoseOf } from "./actor.ts";

/** Actors never change a state, so a moment is its own checkpoint. */
interface Moment {
  readonly stepCount: number;
  readonly previous: readonly unknown[];
  readonly next: readonly unknown[];
}

/** Actors as a simulation. A step that throws leaves it as it was. */
export class ActorPlayer implements Part<Moment> {
  readonly rate: number;
  readonly #actors: readonly Actor[];
  readonly #poseOf: PoseOf;
  readonly #frame: Frame;
  #now: Moment;

  constructor(actors: readonly Actor[], rate: number, poseOf: PoseOf = () => undefined) {
    this.rate = rate;
    this.#actors = actors;
    this.#poseOf = poseOf;
    this.#frame = {
      objects: actors.map(({ name, shape, look }) => ({ name, shape, look, moves: true })),
      poses: new Float64Array(actors.length * POSE_SIZE),
    };
    const start = actors.map((actor) => actor.start);
    this.#now = { stepCount: 0, previous: start, next: start };
  }

  get stepCount(): number {
    return this.#now.stepCount;
  }

  step(): void {
    const { stepCount, next: previous } = this.#now;
    const [dt, time] = [1 / this.rate, stepCount / this.rate];
    const next = this.#actors.map((actor, i) => actor.step(previous[i], dt, time, this.#poseOf));
    this.#now = { stepCount: stepCount + 1, previous, next };
  }

  frame(blend: number): Frame {
    const { previous, next } = this.#now;
    const time = this.#timeAt(blend);
    this.#actors.forEach((actor, i) => {
      writePose(this.#frame.poses, i, actor.pose(previous[i], next[i], blend, time));
    });
    return this.#frame;
  }

  channels(name: string, blend: number): Channels {
    const { previous, next } = this.#now;
    const i = this.#actors.findIndex((actor) => actor.name === name);
    return this.#actors[i]?.channels?.(previous[i], next[i], blend, this.#timeAt(blend)) ?? {};
  }

  hash(): string {
    return hashOf([this.stepCount, this.#now.next]);
  }

  checkpoint(): Moment {
    return this.#now;
  }

  rewind(mark: Moment): void {
    this.#now = mark;
  }

  #timeAt(blend: number): number {
    return Math.max(0, this.stepCount - 1 + blend) / this.rate;
  }
}
