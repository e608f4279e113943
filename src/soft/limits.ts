/** Of one soft body. */
export const SOFT_LIMITS = {
  triangles: 500_000,
  /** Enough for triangles that share none. */
  vertices: 1_500_000,
} as const;
