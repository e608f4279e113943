/** For each particle, the places in a flat list of constraints or triangles at which it occurs. */
export class Incidence {
  readonly #starts: Uint32Array;
  readonly #places: Uint32Array;

  constructor(particles: Uint32Array, particleCount: number) {
    const starts = new Uint32Array(particleCount + 2);
    for (const particle of particles) starts[particle + 2]++;
    for (let i = 2; i < starts.length; i++) starts[i] += starts[i - 1];
    this.#places = new Uint32Array(particles.length);
    particles.forEach((particle, place) => (this.#places[starts[particle + 1]++] = place));
    this.#starts = starts;
  }

  of(particle: number): Uint32Array {
    return this.#places.subarray(this.#starts[particle], this.#starts[particle + 1]);
  }
}
