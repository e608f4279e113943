import { InputError } from "../schema/input-error.ts";

/** Short of where the 32-bit floats of glTF and of the GPU stop being finite. */
const FARTHEST = 1e38;

export function isRunaway(distances: readonly number[]): boolean {
  return !distances.every((distance) => Math.abs(distance) <= FARTHEST);
}

export function runawayError(speedKept: number, when: string): InputError {
  return new InputError(
    [speedKept > 1 ? "speedKept" : "bounciness"],
    `above 1, the ball gains speed at every bounce, and ${when} it is beyond what numbers can hold. Lower it, or stop sooner.`,
  );
}

export function refuseSunkenStart(y: number, radius: number, floor: number): void {
  // A ball placed on the floor may miss it by rounding.
  if (y - radius >= floor - 1e-9) return;
  throw new InputError(
    ["position"],
    `the ball starts in the floor. With a radius of ${radius}, its centre needs a y of at least ${floor + radius}, not ${y}.`,
  );
}
