/** Flocks of steering boids. */
export type { Swarm } from "../simulation/swarm.ts";
export { Flock, type FlockCheckpoint, type FlockOptions } from "./flock.ts";
export type { FlockDefinition } from "./format.ts";
export type { FlockChanges } from "./steering-format.ts";
