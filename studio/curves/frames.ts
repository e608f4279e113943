import { POSE_SIZE, type Frame } from "../../src/simulation/simulation.ts";
import type { Trace } from "../session/trace.ts";

/** A scene that steps faster than a screen shows is dotted at about this rate. */
const MAX_DOTS_PER_SECOND = 60;
const MAX_DOTS = 10_000;
const GHOSTS_PER_SECOND = 12;
export const GHOSTS = 8;

/** The samples that get a dot on the path. */
export function dottedSamples({ fps, times, present }: Trace): number[] {
  const stride = Math.max(
    Math.round(fps / MAX_DOTS_PER_SECOND),
    Math.ceil(times.length / MAX_DOTS),
  );
  const samples = [];
  for (let i = 0; i < times.length; i += stride) if (present[i]) samples.push(i);
  return samples;
}

/** The latest first. They are at fixed times, so that each stands still as the object goes on. */
export function ghostSamples({ fps, present }: Trace, now: number): number[] {
  const stride = Math.max(Math.round(fps / GHOSTS_PER_SECOND), 1);
  const latest = Math.floor((now - 1) / stride) * stride;
  return Array.from({ length: GHOSTS }, (_, age) => latest - age * stride).filter(
    (i) => present[i],
  );
}

type Poses = Pick<Frame, "poses" | "inner">;

/** Some of a trace's samples, or of a frame's objects, as a frame's poses. */
export function posesAt({ poses, inner }: Poses, samples: number[]): Poses {
  const gather = (from: Float64Array, size: number) =>
    Float64Array.from(samples.flatMap((i) => [...from.subarray(i * size, (i + 1) * size)]));
  return { poses: gather(poses, POSE_SIZE), inner: inner && gather(inner, 4) };
}
