import type { ReadonlyQuat } from "../../math/index.ts";
import { type Frame, POSE_SIZE } from "../../simulation/simulation.ts";

/**
 * Writes a rigid pose as an undeformed one: its rotation becomes `axes`, and the inner rotation is
 * the rest. Most squashy bodies are at rest in most frames, so this makes no arrays.
 */
export function turnToAxes({ poses, inner }: Frame, index: number, axes: ReadonlyQuat): void {
  const at = index * POSE_SIZE + 3;
  const w = poses[at + 3];
  let dot = 0;
  // The conjugate of `axes`, times the rotation.
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3;
    const k = (i + 2) % 3;
    inner![4 * index + i] =
      axes[3] * poses[at + i] - axes[i] * w - axes[j] * poses[at + k] + axes[k] * poses[at + j];
    dot += axes[i] * poses[at + i];
  }
  inner![4 * index + 3] = axes[3] * w + dot;
  for (let i = 0; i < 4; i++) poses[at + i] = axes[i];
  for (let i = 4; i < 7; i++) poses[at + i] = 1;
}
