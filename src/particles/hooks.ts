/** Particles about to be born. Only the first `count` of each array count. */
export interface BirthBatch {
  readonly count: number;
  /** When each is born, in seconds: within the step under way. */
  readonly times: Float64Array;
  /** Four for each, from 0 up to 1, which depend only on the seed and the particle. */
  readonly randoms: Float32Array;
  /** To fill, with x, y, z for each, in the emitter's space. */
  readonly positions: Float32Array;
  /** To fill: the unit vector along which each leaves. */
  readonly normals: Float32Array;
  /** To fill: how fast the place of birth moves. It starts as zeros. */
  readonly velocities: Float32Array;
}

/** A place of birth of your own, such as the surface of a mesh. */
export interface ParticleSource {
  /** Called once a step, before any births, with the times at which the step starts and ends. */
  beginStep?(start: number, end: number): void;
  sample(batch: BirthBatch): void;
  /** What it remembers from step to step, if anything. */
  checkpoint?(): unknown;
  rewind?(mark: unknown): void;
}

/** Straight moves of particles that end with the step. Vectors are x, y, z, in world space. */
export interface SegmentBatch {
  readonly count: number;
  /** Of every particle, in metres. */
  readonly radius: number;
  readonly starts: Float32Array;
  readonly ends: Float32Array;
  /** The seconds that each takes. */
  readonly spans: Float32Array;
  /** To fill for a hit: the share of the segment before it, from 0 to 1. It starts as Infinity. */
  readonly shares: Float32Array;
  /** To fill for a hit: where the particle's centre is as it touches. */
  readonly points: Float32Array;
  /** To fill for a hit: the unit vector out of the surface. */
  readonly normals: Float32Array;
  /** To fill for a hit: the surface's own velocity. It starts as zeros. */
  readonly velocities: Float32Array;
  /** To fill for a hit: how far the surface carries that point by the step's end. It starts as zeros. */
  readonly drifts: Float32Array;
}

/** Finds what particles hit. It may be called several times a step, as they bounce on. */
export interface ParticleCollider {
  /** The metres by which a particle is moved off a hit, along the normal. Default 0.0002. */
  readonly skin?: number;
  sweep(batch: SegmentBatch): void;
}
