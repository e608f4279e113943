import { cos, sin } from "../../math/index.ts";
import type { Shown } from "../../world/soft/shown.ts";

/** A tube round each of `count` strands: a ring at each particle, and a blunt point at each end. */
export function tubesOf(count: number, segments: number, radius: number, sides: number): Shown {
  const sources: number[] = [];
  const offsets: number[] = [];
  const indices: number[] = [];
  const strands = new Uint32Array(count + 1).map((_, strand) => strand * (segments + 1));
  for (const first of strands.subarray(0, count)) {
    const base = sources.length;
    const at = (ring: number, side: number): number => base + ring * sides + (side % sides);
    const [root, tip] = [at(segments + 1, 0), at(segments + 1, 1)];
    for (let ring = 0; ring <= segments; ring++) {
      for (let side = 0; side < sides; side++) {
        const angle = (2 * Math.PI * side) / sides;
        sources.push(first + ring);
        offsets.push(0, radius * cos(angle), radius * sin(angle));
        const [here, beside] = [at(ring, side), at(ring, side + 1)];
        if (ring === 0) indices.push(root, beside, here);
        if (ring === segments) indices.push(here, beside, tip);
        else indices.push(here, beside, beside + sides, here, beside + sides, here + sides);
      }
    }
    sources.push(first, first + segments);
    offsets.push(-radius / 2, 0, 0, radius / 2, 0, 0);
  }
  return {
    indices: Uint32Array.from(indices),
    width: 1,
    sources: Uint32Array.from(sources),
    strands,
    offsets: Float32Array.from(offsets),
  };
}
