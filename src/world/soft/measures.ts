// Measures of a model. They make no vectors, as they run over all of a sheet each time that it tears.
import type { SoftModel } from "./model.ts";

/** (a − origin) · (b − origin), for three particles. */
export function dotFrom(positions: Float32Array, origin: number, a: number, b: number): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) {
    const base = positions[3 * origin + axis];
    sum += (positions[3 * a + axis] - base) * (positions[3 * b + axis] - base);
  }
  return sum;
}

export const distanceBetween = (positions: Float32Array, a: number, b: number): number =>
  Math.sqrt(dotFrom(positions, a, b, b));

const apart = (positions: Float32Array, origin: number, particle: number, axis: number): number =>
  positions[3 * particle + axis] - positions[3 * origin + axis];

/** (a − origin) × (b − origin) · (c − origin). */
export function tripleFrom(
  positions: Float32Array,
  origin: number,
  a: number,
  b: number,
  c: number,
): number {
  let sum = 0;
  for (let i = 0; i < 3; i++) {
    const j = i === 2 ? 0 : i + 1;
    const k = 3 - i - j;
    const across =
      apart(positions, origin, a, j) * apart(positions, origin, b, k) -
      apart(positions, origin, a, k) * apart(positions, origin, b, j);
    sum += across * apart(positions, origin, c, i);
  }
  return sum;
}

/** A prime, so that the samples keep step with no grid. */
const MEDIAN_SAMPLES = 251;

/** A usual value, which a few slivers do not sway. 0 if there is none. */
export function median(values: Float32Array): number {
  const count = Math.min(values.length, MEDIAN_SAMPLES);
  const samples = new Float32Array(count).map(
    (_, i) => values[Math.floor((i * values.length) / count)],
  );
  return samples.sort()[count >> 1] ?? 0;
}

/** The strain at the top of a strip that hangs, for each metre of its length and m/s² of gravity. */
export function hangingStrain({ links, masses }: SoftModel): number {
  const strains = links.compliances.map((compliance, i) => {
    const mass = (masses[links.particles[2 * i]] + masses[links.particles[2 * i + 1]]) / 2;
    return (mass * compliance) / (links.lengths[i] * links.lengths[i]);
  });
  // The median is a thread's, and not a diagonal's.
  return median(strains);
}
