import { vec3, type ReadonlyVec3, type Vec3 } from "../math/index.ts";

/** The value from 0 to infinity at which a rising function is zero. */
function solveRising(f: (value: number) => number): number {
  let [low, high] = [0, 1];
  for (let i = 0; i < 48; i++) {
    const middle = (low + high) / 2;
    if (f(middle / (1 - middle)) < 0) low = middle;
    else high = middle;
  }
  return low / (1 - low);
}

/**
 * The ends of `count` equal links that hang at rest between two points, or nothing if they cannot.
 *
 * Each link lies along its tension. The level part of that is the same in all of them, and the
 * upward part grows by one link's weight from each to the next.
 */
export function hang(
  from: ReadonlyVec3,
  to: ReadonlyVec3,
  length: number,
  count: number,
): Vec3[] | undefined {
  const chord = vec3.subtract(to, from);
  if (length <= vec3.length(chord) * (1 + 1e-6)) {
    return Array.from({ length: count + 1 }, (_, i) => vec3.lerp(from, to, i / count));
  }
  const level = vec3.normalize([chord[0], 0, chord[2]], vec3.X);
  const [span, rise] = [vec3.dot(chord, level), chord[1]];
  const pitch = length / count;

  /** The way along and up over the first links, for a tension at the middle in weights of the rope. */
  function reach(across: number, upward: number, links = count): [number, number] {
    let [x, y] = [0, 0];
    for (let i = 0; i < links; i++) {
      const lift = upward + (i + 0.5) / count - 0.5;
      const scale = pitch / Math.sqrt(across * across + lift * lift);
      x += across * scale;
      y += lift * scale;
    }
    return [x, y];
  }
  const sign = rise < 0 ? -1 : 1;
  const upwardFor = (across: number): number =>
    sign * solveRising((size) => sign * (reach(across, sign * size)[1] - rise));
  const across = solveRising((value) => reach(value, upwardFor(value))[0] - span);
  const upward = upwardFor(across);

  const points = Array.from({ length: count + 1 }, (_, i) => {
    const [x, y] = reach(across, upward, i);
    return vec3.addScaled(vec3.addScaled(from, level, x), vec3.Y, y);
  });
  return vec3.distance(points[count], to) < 1e-4 * pitch ? points : undefined;
}
