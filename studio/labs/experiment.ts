import type { SceneDefinition } from "../../src/scene/index.ts";

type Point = readonly [number, number, number];

/** What a lab's settings come to. Making one throws an `InputError` if they are impossible. */
export interface Experiment {
  readonly scene: SceneDefinition & { duration: number };
  /** Two corners of a box round all of the motion. */
  readonly extent: readonly [Point, Point];
}

/** Of three things side by side. They stand out on the light stage and on the dark panels. */
export const COLORS = ["#3d9bd6", "#ee6a42", "#f3b12a"] as const;

/** So that a scene's text holds 0.3, and not 0.30000000000000004. */
export const tidy = (value: number): number => Number(value.toPrecision(12));

export const floorAt = (x: number, size: [number, number]) =>
  ({
    name: "floor",
    type: "static",
    shape: { type: "plane", size },
    position: [tidy(x), 0, 0],
    look: { color: "#a3afc2" },
  }) as const;
