import { FloatWide } from "../math/float-wide";
import { QuatWide } from "../math/quat-wide";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { LifeCurve } from "./life-curve";

export const MAX_PARTICLE_PLANES = 16;
export const MAX_PARTICLE_FORCES = 16;
/** Particles are born, and stepped, this many at a time, so that the scratch records stay in cache. */
export const PARTICLE_BATCH = 1024;
/** For one batch in one step. */
export const MAX_PARTICLE_IMPACTS = 4096;

export enum EmitterShape {
  Point,
  Disc,
  Ball,
  Sphere,
  Box,
  Cone,
  Given,
}

export enum ParticleForceType {
  Attractor,
  Vortex,
  Turbulence,
}

/** Four particles. Position and velocity are those at birth, unless the pool is stepped. */
export class ParticleBlock {
  position: Vec3Wide;
  velocity: Vec3Wide;
  /** The time of birth is in two parts, which keeps its precision after hours. */
  second: FloatWide;
  fraction: FloatWide;
  life: FloatWide;
  /** The bits say which birth it is. */
  id: FloatWide;
  /** The bits are red, green, blue and opacity. */
  tint: FloatWide;
  /** The bits are what its random values come from. */
  key: FloatWide;
}

/** What a stepped pool also keeps. */
export class ParticleTrail {
  previous: Vec3Wide;
  /** The age at which it dies, which an impact may bring forward. */
  end: FloatWide;
  /** Its impacts so far, or −1 once it has died. */
  hits: FloatWide;
}

/** How four particles moved in the step under way. */
export class ParticleMove {
  acceleration: Vec3Wide;
  /** In seconds, or −1 for no particle. */
  span: FloatWide;
}

/** The emitter as it is at each of four births. */
export class ParticleBirth {
  origin: Vec3Wide;
  velocity: Vec3Wide;
  rotation: QuatWide;
  /** For `EmitterShape.Given`. */
  normal: Vec3Wide;
  second: FloatWide;
  fraction: FloatWide;
  key: FloatWide;
  /** The parent's. */
  tint: FloatWide;
}

export class ParticleImpact {
  /** In the batch. */
  index: i32;
  age: f32;
  hits: f32;
  speed: f32;
  point: Vec3;
  normal: Vec3;
  /** After the bounce. */
  velocity: Vec3;
}

export class ParticleRange {
  low: f32;
  width: f32;

  pick(share: FloatWide): FloatWide {
    return share.times(this.width).plus(this.low);
  }
}

export class ParticlePlane {
  normal: Vec3;
  offset: f32;
  restitution: f32;
  friction: f32;
  kills: i32;
}

export class ParticleForce {
  type: ParticleForceType;
  position: Vec3;
  axis: Vec3;
  strength: f32;
  radius: f32;
  pull: f32;
  frequency: f32;
}

/** One kind of particle: its settings, and a ring of blocks in order of birth. */
export class ParticlePool {
  blocks: Ref<Span<ParticleBlock>>;
  trails: Ref<Span<ParticleTrail>>;
  blockCount: i32;
  isStepped: i32;
  /** The time that a call is about. */
  second: f32;
  fraction: f32;

  births: Ref<Span<ParticleBirth>>;
  moves: Ref<Span<ParticleMove>>;
  impacts: Ref<Span<ParticleImpact>>;
  impactCount: i32;
  /** A slower impact is not listed. */
  impactSpeed: f32;

  shape: EmitterShape;
  /** A box's size; or a radius, and a cone's 1 − cos(angle). */
  extent: Vec3;
  /** Zero for the emitter's own. */
  direction: Vec3;
  /** 1 − cos(angle). */
  spread: f32;
  lowVelocity: Vec3;
  velocityWidth: Vec3;
  inherit: f32;
  inheritsColor: i32;
  life: ParticleRange;
  speed: ParticleRange;
  size: ParticleRange;
  opacity: ParticleRange;
  spin: ParticleRange;
  spinSpeed: ParticleRange;
  drag: ParticleRange;
  circleRadius: ParticleRange;
  circleFrequency: ParticleRange;
  circleAxis: Vec3;
  /** What `circleOfOne` found. */
  circleOffset: Vec3;
  gravity: Vec3;
  wind: Vec3;
  hasDrag: i32;
  hasCircling: i32;
  seed: i32;

  ids: usize;
  positions: usize;
  velocities: usize;
  sizes: usize;
  colors: usize;
  ages: usize;
  /** These three are 0 where they are not wanted. */
  spins: usize;
  keys: usize;
  lives: usize;

  planeCount: i32;
  forceCount: i32;
  color: LifeCurve;
  sizeOverLife: LifeCurve;
  colorOverLife: LifeCurve;
  opacityOverLife: LifeCurve;
  spinOverLife: LifeCurve;
  planes: Inline<ParticlePlane, typeof MAX_PARTICLE_PLANES>;
  forces: Inline<ParticleForce, typeof MAX_PARTICLE_FORCES>;

  ageOf(block: ParticleBlock): FloatWide {
    const seconds = FloatWide.splat(this.second).sub(block.second);
    return seconds.add(FloatWide.splat(this.fraction).sub(block.fraction));
  }
}

/** The lanes of a run's `index`th block that belong to it, if it starts at slot `first`. */
export function lanesInRun(index: i32, first: i32, count: i32): FloatWide {
  const places = i32x4.add(i32x4.splat(4 * index - (first & 3)), i32x4(0, 1, 2, 3));
  return new FloatWide(i32x4.lt_u(places, i32x4.splat(count)));
}

export function blocksInRun(first: i32, count: i32): i32 {
  return ((first & 3) + count + 3) >> 2;
}
