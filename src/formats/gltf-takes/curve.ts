export type Interpolation = "LINEAR" | "STEP" | "CUBICSPLINE";

/** The keys of one channel, with glTF's rules for what lies between them. */
export interface Curve {
  /** In seconds, rising. */
  readonly times: Float64Array;
  /** `width` numbers a key. A cubic key has three such: slope before, value and slope after. */
  readonly values: Float64Array;
  readonly width: number;
  readonly interpolation: Interpolation;
  readonly isRotation: boolean;
}

export function strideOf({ width, interpolation }: Pick<Curve, "width" | "interpolation">): number {
  return interpolation === "CUBICSPLINE" ? 3 * width : width;
}

/** Where in `values` a key's value starts. */
export function valueOffset({ width, interpolation }: Curve, key: number): number {
  return interpolation === "CUBICSPLINE" ? (3 * key + 1) * width : key * width;
}

export function isConstant(curve: Curve, tolerance = 0): boolean {
  const { values, width } = curve;
  const [stride, first] = [strideOf(curve), valueOffset(curve, 0)];
  for (let i = 0; i < values.length; i++) {
    const part = (i % stride) - first;
    const steady = part >= 0 && part < width ? values[first + part] : 0;
    if (Math.abs(values[i] - steady) > tolerance) return false;
  }
  return true;
}

export function dot4(a: Float64Array, i: number, b: Float64Array, j: number): number {
  return a[i] * b[j] + a[i + 1] * b[j + 1] + a[i + 2] * b[j + 2] + a[i + 3] * b[j + 3];
}

/**
 * Writes the value `blend` of the way from a key to the next. A rotation is not yet normalised.
 */
export function interpolate(
  curve: Curve,
  key: number,
  blend: number,
  out: Float64Array,
  at: number,
): void {
  const { times, values, width, interpolation } = curve;
  const [a, b] = [valueOffset(curve, key), valueOffset(curve, key + 1)];
  if (blend === 0 || interpolation === "STEP") {
    for (let k = 0; k < width; k++) out[at + k] = values[a + k];
    return;
  }
  let [before, after] = [1 - blend, blend];
  if (interpolation === "CUBICSPLINE") {
    const [ease, bulge] = [
      after * after * (3 - 2 * after),
      before * after * (times[key + 1] - times[key]),
    ];
    for (let k = 0; k < width; k++) {
      const slopes = before * values[a + width + k] - after * values[b - width + k];
      out[at + k] = (1 - ease) * values[a + k] + ease * values[b + k] + bulge * slopes;
    }
    return;
  }
  if (curve.isRotation) {
    const sizes = Math.sqrt(dot4(values, a, values, a) * dot4(values, b, values, b));
    const cosine = dot4(values, a, values, b) / sizes;
    const angle = Math.acos(Math.min(Math.abs(cosine), 1));
    if (angle > 1e-6) [before, after] = [Math.sin(before * angle), Math.sin(after * angle)];
    if (cosine < 0) after = -after;
  }
  for (let k = 0; k < width; k++) out[at + k] = before * values[a + k] + after * values[b + k];
}

/** The curve's values at `frames`, given the frame on which each of its keys lies. */
export function sampleCurve(
  curve: Curve,
  keyFrames: Float64Array,
  frames: Float64Array,
): Float64Array {
  const { width, isRotation } = curve;
  const out = new Float64Array(width * frames.length);
  const last = keyFrames.length - 1;
  for (let i = 0, key = 0; i < frames.length; i++) {
    const [frame, at] = [frames[i], width * i];
    while (key > 0 && keyFrames[key] > frame) key--;
    while (key < last && keyFrames[key + 1] <= frame) key++;
    const past = key < last ? frame - keyFrames[key] : 0;
    interpolate(curve, key, past > 0 ? past / (keyFrames[key + 1] - keyFrames[key]) : 0, out, at);
    if (!isRotation) continue;
    const size = Math.sqrt(dot4(out, at, out, at));
    if (size === 0) out[at + 3] = 1;
    else for (let k = 0; k < 4; k++) out[at + k] /= size;
  }
  return out;
}
