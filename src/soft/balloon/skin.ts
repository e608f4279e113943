// The kernel takes a skin's forces explicitly, so this makes sure that the substeps can follow it.
import { measureTriangle } from "../../geometry/points.ts";
import { clamp } from "../../math/index.ts";
import { MOST_VOLUME_SUBSTEP_RATE, SKIN_FORESIGHT } from "../../world/generated/layout.ts";
import type { Skin } from "../../world/soft/model.ts";
import type { WeldedMesh } from "../mesh/weld.ts";

/** Over Young's modulus times thickness, for a Poisson's ratio of 1/3. */
const MODULI = { shear: 3 / 8, swell: 3 / 4 };
/** Over the tension. Much less, and any shape blows up into a ball. */
const LEAST_STRETCH = 4;
/** The sum of a triangle's cotangents is 1.7 at best. A sliver past this is made weaker. */
const MOST_COTANGENTS = 12;
/** The share of the mass that may be moved to the smallest triangles, so that they do not set the rate. */
const MOVED_MASS = 0.1;
const FASTEST_RIPPLE = 4 / (1 + 2 * SKIN_FORESIGHT);

export interface Membrane {
  readonly mass: number;
  /** In N/m. */
  readonly tension: number;
  readonly stretch: number;
}

export interface Tautened {
  readonly masses: Float32Array;
  readonly skin: Skin;
  readonly substepRate: number;
  /** The share of the tension, and so of the pressure, that it holds. Below 1 only at the highest rate. */
  readonly held: number;
}

const sum = (values: Float64Array): number => values.reduce((total, value) => total + value);

export function tauten({ points, triangles }: WeldedMesh, membrane: Membrane): Tautened {
  const areas = new Float64Array(points.length / 3);
  /** The diagonal of the mesh's Laplacian: each particle's stiffness, over the skin's modulus. */
  const stiffnesses = new Float64Array(areas.length);
  const strengths = new Float32Array(triangles.length / 3).map((_, triangle) => {
    const { area, cotangents } = measureTriangle(points, triangles, triangle);
    const all = cotangents[0] + cotangents[1] + cotangents[2];
    const strength = Math.min(1, MOST_COTANGENTS / all);
    cotangents.forEach((own, k) => {
      areas[triangles[3 * triangle + k]] += area / 3;
      stiffnesses[triangles[3 * triangle + k]] += (strength * (all - own)) / 2;
    });
    return strength;
  });

  const area = sum(areas);
  const sharesFor = (least: number): Float64Array =>
    areas.map((own, i) => Math.max(own, least * stiffnesses[i]));
  let leastShare = area / sum(stiffnesses);
  while (sum(sharesFor(leastShare)) > (1 + MOVED_MASS) * area) leastShare *= 0.9;
  const shares = sharesFor(leastShare);
  const density = membrane.mass / sum(shares);

  // No ripple has an ω² above twice a particle's stiffness over its mass.
  const modulusPerRateSquared = (FASTEST_RIPPLE * leastShare * density) / 2;
  const most = modulusPerRateSquared * MOST_VOLUME_SUBSTEP_RATE * MOST_VOLUME_SUBSTEP_RATE;
  const { tension } = membrane;
  const both = MODULI.shear + MODULI.swell;
  // The stretch gives way first, down to the least, and then all together.
  const least = Math.min(membrane.stretch, LEAST_STRETCH * tension);
  const stretch = clamp((most - tension) / both, least, membrane.stretch);
  const modulus = tension + both * stretch;
  const held = Math.min(1, most / modulus);
  return {
    masses: Float32Array.from(shares, (share) => share * density),
    skin: {
      tension: held * tension,
      shearModulus: held * MODULI.shear * stretch,
      swellModulus: held * MODULI.swell * stretch,
      strengths,
    },
    substepRate: Math.sqrt((held * modulus) / modulusPerRateSquared),
    held,
  };
}
