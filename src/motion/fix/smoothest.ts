/** The limits of one value. */
export type Bounds = readonly [low: number, high: number];

const TOLERANCE = 1e-5;
/** Each round pins the worst point of every stretch that is out of bounds, so a few are enough. */
const MAX_ROUNDS = 24;

/**
 * Fills in all but the first two and last two of `values` with the curve of least acceleration
 * that stays in `bounds`: a cubic spline, with a knot wherever it meets one. `kinks` are second
 * differences that cost nothing.
 */
export function fillSmoothest(
  values: Float64Array,
  kinks: ArrayLike<number>,
  bounds?: readonly Bounds[],
): void {
  const end = values.length - 2;
  const known = Uint8Array.from(values, (_, i) => Number(i < 2 || i >= end));
  solve(values, kinks, known);
  if (!bounds) return;
  const within = (i: number): number => Math.min(Math.max(values[i], bounds[i][0]), bounds[i][1]);
  const excess = (i: number): number => (known[i] ? 0 : Math.abs(values[i] - within(i)));
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const knots: number[] = [];
    for (let i = 2, worst = 0; i <= end; i++) {
      if (excess(i) > TOLERANCE) worst = excess(i) > excess(worst) ? i : worst;
      else if (worst > 0) {
        knots.push(worst);
        worst = 0;
      }
    }
    if (knots.length === 0) return;
    for (const i of knots) [values[i], known[i]] = [within(i), 1];
    solve(values, kinks, known);
  }
  for (let i = 2; i < end; i++) values[i] = within(i);
}

const FOURTH_DIFFERENCE = [1, -4, 6, -4, 1];

/** Gaussian elimination on five diagonals. The matrix is positive definite, so it needs no pivots. */
function solve(values: Float64Array, kinks: ArrayLike<number>, known: Uint8Array): void {
  const count = values.length;
  const band = new Float64Array(5 * count);
  const at = (row: number, column: number): number => 4 * row + column + 2;
  for (let i = 0; i < count; i++) {
    if (known[i]) band[at(i, i)] = 1;
    else {
      band.set(FOURTH_DIFFERENCE, 5 * i);
      values[i] = kinks[i - 1] - 2 * kinks[i] + kinks[i + 1];
    }
  }
  for (let i = 0; i < count - 2; i++) {
    for (let row = i + 1; row <= i + 2; row++) {
      const factor = band[at(row, i)] / band[at(i, i)];
      for (let column = i; column <= i + 2; column++) {
        band[at(row, column)] -= factor * band[at(i, column)];
      }
      values[row] -= factor * values[i];
    }
  }
  for (let i = count - 3; i >= 2; i--) {
    const rest = band[at(i, i + 1)] * values[i + 1] + band[at(i, i + 2)] * values[i + 2];
    values[i] = (values[i] - rest) / band[at(i, i)];
  }
}
