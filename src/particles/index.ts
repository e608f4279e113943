export { InputError } from "../schema/index.ts";
export type { Swarm } from "../simulation/swarm.ts";
export type { ParticleDefinition } from "./definition.ts";
export type { BirthBatch, ParticleCollider, ParticleSource, SegmentBatch } from "./hooks.ts";
export { ParticleSystem, type ParticleSystemOptions } from "./particle-system.ts";
export type { ParticleCheckpoint, ParticleFrame } from "./player.ts";
export type { ParticlePath } from "./settings.ts";
