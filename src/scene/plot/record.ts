import type { Pose } from "../../clip/clip.ts";
import { quat } from "../../math/index.ts";
import { readNestedPose } from "../../simulation/poses.ts";
import type { Frame, Simulation } from "../../simulation/simulation.ts";
import { moments } from "../bake-frames.ts";
import type { BakePlan } from "../bake-plan.ts";
import type { Cast } from "./cast.ts";
import type { Trace } from "./trace.ts";

/** Seconds over which a velocity is measured: near an instant, yet well above f32 rounding. */
const RATE_WINDOW = 0.002;

const INDICES = new WeakMap<Frame["objects"], Map<string, number>>();

/** Runs a simulation through the frames of a plan, and fills the traces of a cast. */
export async function record(
  simulation: Simulation,
  plan: BakePlan,
  cast: Cast,
  { withRates }: { withRates: boolean },
): Promise<void> {
  const { rate, stepCount: firstStep } = simulation;
  const window = Math.min(1, RATE_WINDOW * rate);
  let admitted: Frame["objects"] | undefined;
  let frame = 0;

  /** Measures within the latest step, from `start` of the way through it. */
  const measureRates = (start: number): void => {
    const waiting = cast.traces.filter(lacksRates);
    if (!withRates || waiting.length === 0 || simulation.stepCount === 0) return;
    const before = posesOf(waiting, simulation.frame(start));
    posesOf(waiting, simulation.frame(Math.min(1, start + window))).forEach((after, i) => {
      if (before[i] && after) waiting[i].recordRates(before[i], after, window / rate);
    });
  };

  for await (const moment of moments(simulation, plan, { betweenFrames: true })) {
    if (moment.isFrame && moment.objects !== admitted) cast.admit((admitted = moment.objects));
    const poses = posesOf(cast.traces, moment);
    // An object's first frame has no step before it, and takes its rates from the one after.
    measureRates(0);
    cast.traces.forEach((trace, i) => trace.follow(poses[i]));
    if (!moment.isFrame) continue;
    const blend = Math.min(1, 1 + moment.time * rate - (simulation.stepCount - firstStep));
    cast.traces.forEach((trace, i) => {
      if (poses[i]) trace.record(frame, poses[i], simulation.channels?.(trace.name, blend) ?? {});
    });
    measureRates(Math.max(0, blend - window));
    frame++;
  }
  if (withRates && cast.traces.some(lacksRates)) {
    simulation.step();
    measureRates(0);
  }
}

function lacksRates(trace: Trace): boolean {
  return trace.frameWithoutRates !== undefined;
}

function posesOf(traces: readonly Trace[], frame: Frame): (Pose | undefined)[] {
  const { objects } = frame;
  let indices = INDICES.get(objects);
  if (!indices) INDICES.set(objects, (indices = new Map(objects.map(({ name }, i) => [name, i]))));
  return traces.map(({ name }) => {
    const index = indices.get(name);
    if (index === undefined) return undefined;
    // A squashed body's outer rotation is the dent's: only both together are the body's own.
    const pose = readNestedPose(frame, index);
    return pose.inner ? { ...pose, rotation: quat.multiply(pose.rotation, pose.inner) } : pose;
  });
}
