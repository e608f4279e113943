// What the world knows of a soft body: flat arrays, with no presets or kinds. A model never changes.
import type { Shown } from "./shown.ts";

/** Springs between two particles. */
export interface Links {
  /** Two for each. */
  readonly particles: Uint32Array;
  /** At rest, in metres. */
  readonly lengths: Float32Array;
  /** In m/N. 0 does not stretch. */
  readonly compliances: Float32Array;
}

/** Pairs of triangles that resist folding away from the angle that they have at rest. */
export interface Hinges {
  /** Four for each: the ends of the shared edge, then the two far corners. */
  readonly particles: Uint32Array;
  /** The sheet's bending rigidity, in N·m: moment per width over curvature. */
  readonly rigidities: Float32Array;
}

/** The air round a body, but for its mean wind. */
export interface Air {
  /** In kg/m³, above 0. */
  readonly density: number;
  readonly drag: number;
  readonly lift: number;
  /** The root mean square of the wind's straying, as a share of its mean speed. */
  readonly gusts: number;
  /** In metres. */
  readonly gustSize: number;
  readonly seed: number;
}

/** Pairs of particles that resist any change in their distance. */
export interface Dashpots {
  /** Two for each. */
  readonly particles: Uint32Array;
  /** In N·s/m. */
  readonly resistances: Float32Array;
}

/** Tetrahedra of one elastic material. */
export interface Flesh {
  /** Four for each, in an order that gives it a positive volume. */
  readonly particles: Uint32Array;
  /** In Pa, against a change of shape and against one of volume. */
  readonly shearModulus: number;
  readonly squeezeModulus: number;
}

/** One pressure on all of a body's triangles, which are closed. In m³ and Pa. */
export interface Enclosure {
  /** Between these two it has its `pressure`. Outside them that changes, by the bulk modulus. */
  readonly volume: number;
  readonly greatestVolume: number;
  readonly pressure: number;
  readonly leastPressure: number;
  readonly greatestPressure: number;
  readonly bulkModulus: number;
}

/** A taut membrane on an enclosure's triangles, in N/m. It is stable only at the model's `substepRate`. */
export interface Skin {
  /** In the shape at rest. */
  readonly tension: number;
  readonly shearModulus: number;
  /** Against a change of area. */
  readonly swellModulus: number;
  /** For each triangle, the share of all this that it has. */
  readonly strengths: Float32Array;
}

/** All of a body's particles, as runs of one count. They are straight when nothing bends them. */
export interface Strands {
  /** In each. */
  readonly segments: number;
  /** EA, in N, and EI, in N·m². */
  readonly stretch: number;
  readonly bend: number;
}

export interface SoftModel {
  /** The shape at rest, x, y and z for each particle: in the body's own axes. */
  readonly positions: Float32Array;
  /** In kg, all above 0. */
  readonly masses: Float32Array;
  /** How far each particle keeps from what it touches: half the thickness. */
  readonly radii: Float32Array;
  /** Coulomb's coefficient. A pair uses the geometric mean. */
  readonly friction: number;
  readonly links: Links;
  readonly hinges: Hinges;
  readonly dashpots?: Dashpots | undefined;
  readonly flesh?: Flesh | undefined;
  readonly enclosure?: Enclosure | undefined;
  readonly skin?: Skin | undefined;
  readonly strands?: Strands | undefined;
  /** The fewest substeps a second in which it is as stiff as it should be. */
  readonly substepRate?: number | undefined;
  /** The surface that collides and meets the air, three particles for each. */
  readonly triangles: Uint32Array;
  /** The strands that collide, two particles for each. */
  readonly segments: Uint32Array;
  /** Whether those collide with each other too. */
  readonly selfCollision?: boolean;
  /** The rate, in 1/s, at which motion other than that of the body as a whole dies away. */
  readonly damping: number;
  /** Whether each particle is kept within reach of its nearest pins, measured along the links. */
  readonly hasTethers: boolean;
  readonly air?: Air | undefined;
  /**
   * For each link, the strain at which it rips. The links are then the triangles' edges in the order
   * of `edgesOf`, and the hinges, if there are any, those of them that are no border.
   */
  readonly tearStrains?: Float32Array | undefined;
  readonly shown: Shown;
}

/** Holds one particle at a point. */
export interface ParticlePin {
  readonly particle: number;
  /** The index of the rigid body that carries the point, or −1. */
  readonly body: number;
  /** In that body's frame, or in the world's. */
  readonly anchor: readonly [number, number, number];
}
