// Frames of vertices as weighted sums of a few targets, by deflation: each target is the frame
// that is furthest off, improved by half a round of power iteration. It comes close to the
// principal components, stops as soon as it may, and leaves the true error of every vertex behind.

type Numbers = Float32Array | Int16Array;

/** A share of the frames' motion: `weights[frame]` times `target`. */
export interface Component {
  readonly target: Float32Array;
  /** From −1 to 1. Those of two components are orthogonal. */
  readonly weights: Float32Array;
}

/** What the components taken so far leave of some frames. It takes over their arrays. */
export class Residual {
  /** The longest way, in any frame, from a vertex to where the components put it. */
  error = 0;
  readonly #frames: readonly Float32Array[];
  #worst = 0;

  constructor(frames: readonly Float32Array[], base: Float32Array) {
    this.#frames = frames;
    this.#subtract(base, new Float32Array(frames.length).fill(1));
  }

  take(): Component {
    const pivot = this.#frames[this.#worst];
    const shares = this.#frames.map((frame) => dot(frame, pivot));
    const largest = shares.reduce((most, share) => Math.max(most, Math.abs(share)), 0);
    const weights = Float32Array.from(shares, (share) => share / largest);
    const target = fitTarget(this.#frames, weights);
    this.#subtract(target, weights);
    return { target, weights };
  }

  #subtract(target: Float32Array, weights: Float32Array): void {
    let worst = 0;
    this.#frames.forEach((frame, index) => {
      const squared = subtractScaled(frame, target, weights[index]);
      if (squared > worst) [worst, this.#worst] = [squared, index];
    });
    this.error = Math.sqrt(worst);
  }
}

/** The target that with these weights comes nearest to the frames less `base`, by least squares. */
export function fitTarget(
  frames: readonly Numbers[],
  weights: Float32Array,
  base?: Numbers,
): Float32Array {
  const squared = dot(weights, weights);
  const sum = new Float64Array(frames[0].length);
  frames.forEach((frame, i) => addScaled(sum, frame, weights[i] / squared));
  if (base) addScaled(sum, base, -weights.reduce((total, each) => total + each, 0) / squared);
  return new Float32Array(sum);
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function addScaled(sum: Float64Array, numbers: Numbers, weight: number): void {
  for (let i = 0; i < sum.length; i++) sum[i] += weight * numbers[i];
}

/** Gives the square of the longest vector that is left. */
function subtractScaled(frame: Float32Array, target: Float32Array, weight: number): number {
  let longest = 0;
  for (let at = 0; at < frame.length; at += 3) {
    const x = (frame[at] -= weight * target[at]);
    const y = (frame[at + 1] -= weight * target[at + 1]);
    const z = (frame[at + 2] -= weight * target[at + 2]);
    const squared = x * x + y * y + z * z;
    if (squared > longest) longest = squared;
  }
  return longest;
}
