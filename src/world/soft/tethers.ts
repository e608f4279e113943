import { HUGE, LANES, TetherBlockLayout as Block } from "../generated/layout.ts";
import { hangingStrain } from "./measures.ts";
import type { SoftModel } from "./model.ts";
import { paddedCount, POINT_BYTES } from "./model-writer.ts";
import { measureReach } from "./reach.ts";

/** In m/s². A tether is slack until the body has stretched as it would under twice its weight. */
const FREE_LOAD = 20;

/** The kernel's `TetherBlock`s for a body with these particles pinned. */
export function writeTethers(
  model: SoftModel,
  pinned: number[],
): { blocks: Int32Array; perParticle: number } {
  if (pinned.length === 0) return { blocks: new Int32Array(), perParticle: 0 };
  const { slots, pins, distances } = measureReach(model, pinned);
  const longest = distances.reduce((most, way, i) => (pins[i] < 0 ? most : Math.max(most, way)), 0);
  const slack = 1 + FREE_LOAD * hangingStrain(model) * longest;
  const count = paddedCount(model.masses.length);
  const ints = new Int32Array((count / LANES) * slots * Block.words);
  const floats = new Float32Array(ints.buffer);
  for (let slot = 0; slot < slots * count; slot++) {
    const particle = Math.floor(slot / slots);
    const block = Math.floor(particle / LANES) * slots + (slot % slots);
    const at = block * Block.words + (particle % LANES);
    const isTied = pins[slot] >= 0;
    ints[at + Block.pin.at] = POINT_BYTES * (isTied ? pins[slot] : model.masses.length);
    floats[at + Block.reach] = isTied ? slack * distances[slot] : HUGE;
  }
  return { blocks: ints, perParticle: slots };
}
