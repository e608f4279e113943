// Faces that begin a step crossed have no right side to be kept on.
import { scratch } from "../../state/scratch";

export function markTangles(): void {
  const touch = scratch.soft.touch;
  touch.anyTangled = i32(touch.faults.length > 0);
  for (let i = 0; i < touch.faults.length; i++) {
    const fault = touch.faults.at(i);
    if (fault.count < 5) continue;
    for (let k = 0; k < fault.count; k++) touch.tracks.at(fault.particles.at(k)).isTangled = 1;
  }
}

/** Whether both of two features are in a tangle. The first has `split` of the particles. */
export function isTangled(particles: Span<i32>, split: i32, count: i32): bool {
  let sides = 0;
  for (let k = 0; k < count; k++)
    sides |= scratch.soft.touch.tracks.at(particles.at(k)).isTangled << i32(k < split);
  return sides == 3;
}
