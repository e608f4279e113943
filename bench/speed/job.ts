import type { Simulation } from "../engines/engine.ts";
import type { Scene } from "../scene.ts";

/** Checked after the timing, so that an engine cannot win by being wrong. */
export interface Quality {
  name: string;
  value: number;
  valid: boolean;
}

/** How the time of one `run` is shown. */
export interface Unit {
  name: string;
  perMs: number;
}

/** A scene, and what is timed in it. */
export interface Job {
  scene: Scene;
  /** Steps taken before timing starts. Default 0. */
  settle?: number;
  /** How many times `run` is timed. */
  steps: number;
  /** The timed work. Default: one step. */
  run?(sim: Simulation, index: number): void;
  /** Default: ms/step. */
  unit?: Unit;
  quality(sim: Simulation): Quality;
}
