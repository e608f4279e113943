/** Milliseconds that the last step spent in each stage. */
export interface Profile {
  /** Finding the pairs whose boxes overlap. */
  broadPhase: number;
  /** Finding where they touch. */
  narrowPhase: number;
  /** Sorting and loading bodies, contacts and joints for the solver. */
  prepare: number;
  /** The substeps. */
  solve: number;
  /** Storing the results, and guarding against tunnelling. */
  finish: number;
  /** All of the soft bodies' work. */
  soft: number;
  /** Finding islands to put to sleep. */
  sleep: number;
  /** The whole step but for handlers and force fields. */
  total: number;
}

/** In the order of the kernel's `Stage`. */
const STAGES = [
  "broadPhase",
  "narrowPhase",
  "prepare",
  "solve",
  "finish",
  "sleep",
  "soft",
] as const;

/** Times the kernel's stages. The times never reach the simulation. */
export class Stopwatch {
  readonly #times = new Float64Array(STAGES.length);
  #last = 0;

  get profile(): Profile {
    const stages = Object.fromEntries(STAGES.map((name, i) => [name, this.#times[i]]));
    return { ...stages, total: this.#times.reduce((a, b) => a + b) } as Profile;
  }

  start(): void {
    this.#times.fill(0);
    this.#last = performance.now();
  }

  endStage(stage: number): void {
    const now = performance.now();
    this.#times[stage] += now - this.#last;
    this.#last = now;
  }
}
