/** The mesh that is drawn for a soft body, and how its vertices follow the particles. */
export interface Shown {
  /** Three vertices a triangle. */
  readonly indices: Uint32Array;
  /** Two numbers a vertex. */
  readonly uvs?: Float32Array | undefined;
  /** Linear red, green and blue for each vertex. */
  readonly colors?: Float32Array | undefined;
  /** How many particles each vertex follows. */
  readonly width: number;
  /** Those particles, `width` a vertex. */
  readonly sources: Uint32Array;
  /** One for each source, which sum to 1 for a vertex. Without them, each vertex is at its first. */
  readonly weights?: Float32Array | undefined;
  /** For each vertex, the one whose normal it shares, as along a seam. That one is its own twin. */
  readonly twins?: Uint32Array | undefined;
  /** After a tear: for each vertex, the one that it was before any. */
  readonly origins?: Uint32Array | undefined;
  /** For tubes: the first particle of each strand, and then the end of the last. */
  readonly strands?: Uint32Array | undefined;
  /**
   * For tubes: three distances a vertex, in the right-handed axes of the strand at the vertex's
   * first source. The first axis is along the strand.
   */
  readonly offsets?: Float32Array | undefined;
}

/** The `twins` of vertices that each copy one particle: none where no two copy the same. */
export function twinsOf(
  sources: Uint32Array,
  indices: Uint32Array,
  particleCount: number,
): Uint32Array | undefined {
  if (sources.length === particleCount) return undefined;
  const chosen = new Uint32Array(particleCount);
  for (const vertex of indices) chosen[sources[vertex]] = vertex;
  return sources.map((particle) => chosen[particle]);
}
