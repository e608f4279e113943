import type { Shape } from "../schema/index.ts";

// prettier-ignore
const BODY = [
  0, 0, 0.32,   0.06, 0, 0.12,   -0.06, 0, 0.12,   0, 0.055, 0.13,   0, -0.06, 0.08,
  0.07, 0, -0.36,   -0.07, 0, -0.36,
];

// prettier-ignore
const wing = (side: number): number[] => [
  0, 0, 0.17,   0, 0, -0.07,   0, 0.03, 0.09,   0.24 * side, 0.06, 0.13,   0.5 * side, 0.1, -0.16,
];

/** A swift with a span of 1 m, its nose to +Z and its back to +Y. */
export const BIRD: Shape = {
  type: "compound",
  children: [BODY, wing(1), wing(-1)].map((points) => ({
    shape: { type: "hull", points: new Float64Array(points) },
    position: [0, 0, 0],
    rotation: [0, 0, 0, 1],
  })),
};
