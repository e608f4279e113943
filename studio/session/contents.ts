import { computed, type ReadonlySignal } from "@preact/signals";
import { NO_MESHES } from "../../src/simulation/mesh.ts";
import type { Frame } from "../../src/simulation/simulation.ts";

/** What a frame holds. Each signal changes with the cast, and not with the poses. */
export class Contents {
  readonly #frame: ReadonlySignal<Frame | undefined>;
  readonly objects = computed(() => this.#frame.value?.objects ?? []);
  readonly #meshes = computed(() => this.#frame.value?.meshes ?? NO_MESHES);
  readonly #swarms = computed(() => this.#frame.value?.swarms);
  /** The names of all that moves as one thing: it has curves, and may be a body to drag. */
  readonly movers = computed(
    () =>
      new Set([
        ...this.objects.value.flatMap(({ name, moves }) => (moves ? [name] : [])),
        ...this.#meshes.value.flatMap(({ description: { name, softType } }) =>
          softType ? [name] : [],
        ),
      ]),
  );
  /** All that can be selected. */
  readonly listed = computed(() => [
    ...this.objects.value.map(({ name, look, shape }) => ({
      name,
      color: look.color,
      kind: shape.type,
    })),
    ...this.#meshes.value.map(({ description: { name, look, softType } }) => ({
      name,
      color: look.color,
      kind: softType ?? "surface",
    })),
    ...(this.#swarms.value ?? []).map(({ description: { name }, count, colors, ages }) => ({
      name,
      color: count > 0 ? `rgb(${colors.subarray(0, 3).join()})` : "gray",
      kind: ages ? "particles" : "swarm",
    })),
  ]);

  constructor(frame: ReadonlySignal<Frame | undefined>) {
    this.#frame = frame;
  }
}
