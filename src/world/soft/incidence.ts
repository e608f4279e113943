/** Where each particle occurs in a flat list of constraints or triangles. */
export interface Incidence {
  /** Particle `i` has the places from `starts[i]` up to `starts[i + 1]`. */
  readonly starts: Uint32Array;
  readonly places: Uint32Array;
}

export function incidenceOf(particles: Uint32Array, particleCount: number): Incidence {
  const starts = new Uint32Array(particleCount + 2);
  for (let i = 0; i < particles.length; i++) starts[particles[i] + 2]++;
  for (let i = 2; i < starts.length; i++) starts[i] += starts[i - 1];
  const places = new Uint32Array(particles.length);
  for (let i = 0; i < particles.length; i++) places[starts[particles[i] + 1]++] = i;
  return { starts, places };
}
