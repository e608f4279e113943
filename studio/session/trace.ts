import { DOT } from "../../src/scene/soft/centers.ts";
import { unturned } from "../../src/simulation/poses.ts";
import {
  POSE_SIZE,
  type SimulatedObject,
  type Simulation,
} from "../../src/simulation/simulation.ts";
import { blendAt, lastStepBy, stepAt } from "../../src/simulation/steps.ts";

/** One object over the whole of a scene. */
export interface Trace {
  readonly name: string;
  /** Samples per second: the scene's rate, or less if it is very long. */
  readonly fps: number;
  /** As it first appears, if it ever does. */
  readonly object: SimulatedObject | undefined;
  /** Whether it is only the centre of a soft body, which has no turn and no scale. */
  readonly isCenter: boolean;
  readonly times: Float64Array;
  /** 1 at the samples where the object is there. */
  readonly present: Uint8Array;
  /** `POSE_SIZE` numbers a sample. */
  readonly poses: Float64Array;
  /** Four numbers a sample, if it has a `squash` look. */
  readonly inner?: Float64Array | undefined;
  /** NaN at the samples that lack the channel. */
  readonly channels: Record<string, Float64Array>;
}

const MAX_SAMPLES = 100_000;

export function recordTrace(
  simulation: Simulation & Required<Pick<Simulation, "channels">> & { duration: number },
  name: string,
): Trace {
  const { rate, duration } = simulation;
  const fps = Math.min(rate, MAX_SAMPLES / duration);
  const count = lastStepBy(duration, fps) + 1;
  const times = Float64Array.from({ length: count }, (_, i) => i / fps);
  const present = new Uint8Array(count);
  const poses = new Float64Array(count * POSE_SIZE);
  const channels: Trace["channels"] = Object.create(null);
  let object: SimulatedObject | undefined;
  let inner: Float64Array | undefined;
  let index = -1;
  times.forEach((time, i) => {
    while (simulation.stepCount < stepAt(time, rate)) simulation.step();
    const blend = blendAt(time, rate);
    const frame = simulation.frame(blend);
    if (frame.objects[index]?.name !== name)
      index = frame.objects.findIndex((each) => each.name === name);
    if (index < 0) return;
    object ??= frame.objects[index];
    present[i] = 1;
    poses.set(frame.poses.subarray(index * POSE_SIZE, (index + 1) * POSE_SIZE), i * POSE_SIZE);
    if (frame.inner && object.look.squash) {
      (inner ??= unturned(count)).set(frame.inner.subarray(4 * index, 4 * index + 4), 4 * i);
    }
    for (const [channel, value] of Object.entries(simulation.channels(name, blend))) {
      (channels[channel] ??= new Float64Array(count).fill(NaN))[i] = value;
    }
  });
  return {
    name,
    fps,
    object,
    isCenter: object?.shape === DOT,
    times,
    present,
    poses,
    inner,
    channels,
  };
}
