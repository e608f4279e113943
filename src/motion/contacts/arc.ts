/** A least-squares parabola through heights that are evenly spaced in time. */
export interface Arc {
  /** Its downward acceleration. Zero for fewer than three heights. */
  readonly gravity: number;
  /** The RMS distance of the heights from it. */
  readonly roughness: number;
  /** Their RMS distance from the best parabola that has the given gravity. */
  errorAt(gravity: number): number;
}

export function fitArc(heights: Float64Array, fps: number): Arc {
  // In time from the middle, 1, t and t² less its mean are orthogonal, so each is fitted alone.
  const count = heights.length;
  const middle = (count - 1) / 2;
  const spread = (count * count - 1) / 12;
  let [mean, slope, bend, bendNorm] = [0, 0, 0, 0];
  for (let i = 0; i < count; i++) {
    const t = i - middle;
    const height = heights[i] - heights[0];
    mean += height / count;
    slope += height * t;
    bend += height * (t * t - spread);
    bendNorm += (t * t - spread) ** 2;
  }
  slope = count > 1 ? slope / (count * spread) : 0;
  bend = count > 2 ? bend / bendNorm : 0;
  let squares = 0;
  for (let i = 0; i < count; i++) {
    const t = i - middle;
    squares += (heights[i] - heights[0] - mean - slope * t - bend * (t * t - spread)) ** 2;
  }
  return {
    gravity: 0 - 2 * bend * fps * fps,
    roughness: Math.sqrt(squares / count),
    errorAt: (gravity) =>
      Math.sqrt((squares + bendNorm * (bend + gravity / (2 * fps * fps)) ** 2) / count),
  };
}
