import { InputError, quote } from "../schema/index.ts";
import { type Frame, POSE_SIZE, type Simulation } from "../simulation/simulation.ts";
import { blendAt, lastStepBy, stepAt } from "../simulation/steps.ts";
import type { BakePlan } from "./bake-plan.ts";

/** Milliseconds of work between pauses, in which a page can draw and Ctrl-C is heard. */
const WORK_SLICE = 100;

export interface Moment extends Frame {
  /** Seconds since the start of the bake. */
  readonly time: number;
  /** False for a fixed step that lies between two frames. */
  readonly isFrame: boolean;
}

/** Steps a simulation through a bake, and gives its frames and, if asked, the steps between them. */
export async function* moments(
  simulation: Simulation,
  plan: BakePlan,
  { betweenFrames }: { betweenFrames: boolean },
): AsyncGenerator<Moment> {
  const { rate } = simulation;
  const pace = new Pace(plan.signal);
  let steps = 0;
  let stepsShown = 0;
  for (let frame = 0; frame < plan.frameCount; frame++) {
    const time = frame / plan.fps;
    while (steps < stepAt(time, rate)) {
      if (betweenFrames && steps > stepsShown) {
        yield checked(simulation.frame(1), steps / rate, false);
      }
      simulation.step();
      steps++;
      if (pace.pauseIsDue()) await pace.pause();
    }
    const moment = checked(simulation.frame(blendAt(time, rate)), time, true);
    plan.budget.spend(moment);
    plan.itemBudget.spend(moment);
    yield moment;
    plan.onProgress?.({ done: frame + 1, total: plan.frameCount });
    stepsShown = lastStepBy(time, rate);
    if (pace.pauseIsDue()) await pace.pause();
  }
}

function checked(frame: Frame, time: number, isFrame: boolean): Moment {
  const { objects, poses } = frame;
  for (let i = 0; i < objects.length * POSE_SIZE; i++) {
    if (Number.isFinite(poses[i])) continue;
    const name = quote(objects[Math.floor(i / POSE_SIZE)].name);
    throw new InputError([], `the pose of ${name} is no longer finite at ${time.toFixed(3)} s.`);
  }
  for (const { description, count, positions } of isFrame ? (frame.swarms ?? []) : []) {
    for (let i = 0; i < 3 * count; i++) {
      if (Number.isFinite(positions[i])) continue;
      const item = `an item of ${quote(description.name)}`;
      throw new InputError(
        [],
        `the position of ${item} is no longer finite at ${time.toFixed(3)} s.`,
      );
    }
  }
  return { ...frame, time, isFrame };
}

/** Says when to let the event loop run. The clock decides only that, never a result. */
export class Pace {
  readonly #signal: AbortSignal | undefined;
  #lastPause = performance.now();

  constructor(signal: AbortSignal | undefined) {
    signal?.throwIfAborted();
    this.#signal = signal;
  }

  pauseIsDue(): boolean {
    return this.#signal?.aborted || performance.now() - this.#lastPause > WORK_SLICE;
  }

  async pause(): Promise<void> {
    await new Promise((resume) => setTimeout(resume));
    this.#signal?.throwIfAborted();
    this.#lastPause = performance.now();
  }
}
