import type { Load } from "./engine.ts";

// Imported on demand, so that a timed process holds one engine only.
const ENGINES = {
  aplomb: () => import("./aplomb/index.ts"),
  rapier: () => import("./rapier/index.ts"),
  jolt: () => import("./jolt/index.ts"),
  havok: () => import("./havok/index.ts"),
  cannon: () => import("./cannon/index.ts"),
};

export type EngineName = keyof typeof ENGINES;

export const ENGINE_NAMES = Object.keys(ENGINES) as EngineName[];

export const importEngine = async (name: EngineName): Promise<Load> => (await ENGINES[name]()).load;
