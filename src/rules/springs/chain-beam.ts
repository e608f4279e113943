import { dot, matrixOf, solverOf, type Matrix } from "./matrix.ts";

/**
 * A chain as a beam of even weight and stiffness, held at one end. Its coordinates are the unit
 * directions u of the bones. With δ their departure from the animated directions:
 *
 *     mass · u″ = moment · (gravity − the root's acceleration) − ω² · stiffness · δ + tension
 *
 * Every bone pulls on its parent too. Bones that only followed would each multiply the swing of
 * the one before, and a long chain would thrash.
 */
export interface Beam {
  readonly length: number;
  readonly mass: Matrix;
  /** Scaled so that the straight chain's slowest swing has ω = 1. */
  readonly stiffness: Matrix;
  readonly moment: readonly number[];
}

/** The next mode is 39 times as stiff, so each round gains three digits. */
const POWER_ROUNDS = 6;

/** ω² of the slowest mode, by inverse iteration. */
function slowestMode(mass: Matrix, stiffness: Matrix): number {
  const solve = solverOf(stiffness);
  const times = (matrix: Matrix, x: number[]) => matrix.map((row) => dot(row, x));
  let mode = mass.map(() => 1);
  for (let round = 0; round < POWER_ROUNDS; round++) mode = solve(times(mass, mode));
  return dot(mode, times(stiffness, mode)) / dot(mode, times(mass, mode));
}

/** @param shares Each bone's part of the whole length, and so of the whole mass, which is 1. */
export function beamOf(shares: readonly number[], length: number): Beam {
  const count = shares.length;
  const beyond = shares.map((_, i) => shares.slice(i + 1).reduce((sum, share) => sum + share, 0));
  const mass = matrixOf(count, (i, j) => {
    const outer = Math.max(i, j);
    return shares[i] * shares[j] * (beyond[outer] + shares[outer] / (i === j ? 3 : 2));
  });
  // A joint bends for half of each bone that it joins.
  const joint = (i: number) => (i < count ? 2 / (shares[i] + (i > 0 ? shares[i - 1] : 0)) : 0);
  const bending = matrixOf(count, (i, j) => {
    if (i === j) return joint(i) + joint(i + 1);
    return Math.abs(i - j) === 1 ? -joint(Math.max(i, j)) : 0;
  });
  const slowest = slowestMode(mass, bending);
  return {
    length,
    mass,
    stiffness: matrixOf(count, (i, j) => bending[i][j] / slowest),
    moment: shares.map((share, i) => (share * (beyond[i] + share / 2)) / length),
  };
}
