import { clamp, lerp, smoothstep } from "../../math/index.ts";
import { linearColor } from "../linear-color.ts";

export interface Palette {
  readonly colors: readonly string[];
  readonly cliffColor: string;
  /** The heights of the first colour and the last. They are not measured, so that tiles agree. */
  readonly low: number;
  readonly high: number;
}

/** Of 50° and of 30°. */
const [STEEP_COSINE, GENTLE_COSINE] = [0.643, 0.866];

/** A colour for each vertex, by its height and its slope. */
export function paint(
  positions: Float32Array,
  normals: Float32Array,
  { colors, cliffColor, low, high }: Palette,
): Float32Array {
  const [stops, cliff] = [colors.map(linearColor), linearColor(cliffColor)];
  const painted = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    const share = high > low ? clamp((positions[at + 1] - low) / (high - low), 0, 1) : 0.5;
    const place = share * (stops.length - 1);
    const [under, over] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
    const levelness = smoothstep(normals[at + 1], STEEP_COSINE, GENTLE_COSINE);
    for (let k = 0; k < 3; k++) {
      painted[at + k] = lerp(cliff[k], lerp(under[k], over[k], place % 1), levelness);
    }
  }
  return painted;
}
