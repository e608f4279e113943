import { Vector3 } from "three";
import type { PointsByFrame } from "../work/motion.ts";

const next = new Vector3();

/** A series of three numbers a frame, at a frame that need not be whole. */
export function sample(series: Float32Array, frame: number, out = new Vector3()): Vector3 {
  next.fromArray(series, 3 * Math.ceil(frame));
  return out.fromArray(series, 3 * Math.floor(frame)).lerp(next, frame % 1);
}

export function pointsOn({ starts, values }: PointsByFrame, frame: number): Vector3[] {
  const length = (starts[frame + 1] - starts[frame]) / 3;
  return Array.from({ length }, (_, i) => new Vector3().fromArray(values, starts[frame] + 3 * i));
}
