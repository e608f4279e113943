/** Particle systems, their sources and their colliders. */
export type { Swarm } from "../simulation/swarm.ts";
export type { ParticleDefinition } from "./definition.ts";
export type { BirthBatch, ParticleCollider, ParticleSource, SegmentBatch } from "./hooks.ts";
export { ParticleSystem, type ParticleSystemOptions } from "./particle-system.ts";
export type { ParticleCheckpoint, ParticleFrame } from "./player.ts";
export type { ParticlePath } from "./settings.ts";
export { type CharacterSourceOptions, characterSource } from "./sources/character-source.ts";
export { meshSource, type SourceMesh } from "./sources/mesh-source.ts";
export { bodySource, shapeSource } from "./sources/shape-source.ts";
export { worldCollider, type WorldColliderOptions } from "./world-collider/collider.ts";
