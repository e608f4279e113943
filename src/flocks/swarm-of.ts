import type { SwarmDrawing } from "../schema/swarm-drawing.ts";
import type { Swarm } from "../simulation/swarm.ts";
import { BIRD } from "./bird.ts";
import type { FlockSettings } from "./format.ts";
import type { FlockMemory } from "./memory.ts";

const BIRDS: SwarmDrawing = { type: "shape", shape: BIRD, roughness: 0.7, metalness: 0 };

const bytesOf = (color: string): number[] =>
  [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16)).concat(255);

/** The flock as a frame shows it. The kernel writes its motion in place. */
export function swarmOf(memory: FlockMemory, settings: FlockSettings, count: number): Swarm {
  const palette = [settings.color].flat().map(bytesOf);
  const colors = new Uint8Array(4 * count);
  for (let id = 0; id < count; id++) colors.set(palette[id % palette.length], 4 * id);
  return {
    description: { name: settings.name, drawing: settings.draw ?? BIRDS, capacity: count },
    count,
    ids: new Uint32Array(count).map((_, id) => id),
    positions: memory.positions,
    velocities: memory.velocities,
    rotations: memory.rotations,
    sizes: new Float32Array(count).fill(settings.size),
    colors,
  };
}
