import { pointAt } from "../../geometry/points.ts";
import { clamp, vec3 } from "../../math/index.ts";
import { LIMITS } from "../../schema/index.ts";
import type { Links } from "../../world/soft/model.ts";
import { areaOf, sheetOf, shownOf } from "../cloth/sheet.ts";
import { FABRICS } from "../cloth/fabrics.ts";
import type { Lowered } from "../lowered.ts";
import type { WeldedMesh } from "../mesh/weld.ts";
import { solidOf } from "../solid/solid.ts";
import type { BalloonSettings } from "./format.ts";

/** In pascals. */
const ATMOSPHERE = 101_325;
const USUAL_DENSITY = 0.2;
const USUAL_STRAIN = 0.1;
/** In N/m, for a bag with hardly any pressure in it. */
const LEAST_USUAL_STRETCH = 200;
const USUAL_DAMPING = 10;
const USUAL_FRICTION = 0.8;
/** In edges. */
const USUAL_THICKNESS = 0.1;
/** Springs on even triangles have a Poisson's ratio of 1/3. These are over their Young's modulus. */
const MODULI = { shear: 0.375, evenStretch: 1.5 };
/** Of the sphere that has its area. The gas runs out there, so a weak skin does not grow for ever. */
const MOST_GROWTH = 1.25;
/** Over its own pressure, and then in pascals. Past this the gas yields, so that it can be crushed. */
const MOST_PRESSURE = { times: 4, more: 2000 };
/** How many substeps a ripple takes to cross an edge. With fewer, the skin cannot hold the gas. */
const SUBSTEPS_AN_EDGE = +(process.env.SE??3);

const LOOK = { color: "#e5484d", roughness: 0.3, metalness: 0 };

/** Shortens the links so that, in the given shape, the skin has one tension in every direction. */
function tighten({ points, edges }: WeldedMesh, links: Links, tension: number): Links {
  const lengths = links.lengths.map((length, edge) => {
    let cotangents = 0;
    for (const wing of edges.wings.subarray(2 * edge, 2 * edge + 2)) {
      const [u, v] = [0, 1].map((end) =>
        vec3.subtract(pointAt(points, edges.ends[2 * edge + end]), pointAt(points, wing)),
      );
      cotangents += vec3.dot(u, v) / vec3.length(vec3.cross(u, v));
    }
    return length * (1 - clamp((tension * links.compliances[edge] * cotangents) / 2, 0, 0.75));
  });
  return { ...links, lengths };
}

export function lowerBalloon(balloon: BalloonSettings): Lowered {
  const { mesh } = solidOf(balloon, {
    cells: balloon.resolution,
    usualCount: 520,
    mostCells: 60,
    shapeEdge: 1,
    longestEdge: balloon.resolution ? 1.7 : 3,
  });
  const { pressure, airDensity, gasDensity = airDensity } = balloon;
  const { volume } = mesh;
  const area = areaOf(mesh);
  // The gas moves with the skin, so the skin carries its mass.
  const mass = balloon.mass ?? (balloon.density ?? USUAL_DENSITY) * area + gasDensity * volume;
  // Laplace's law, T = p R / 2, with R = 3 V / A.
  const tension = (1.5 * pressure * volume) / area;
  const stretch =
    balloon.stretch ?? Math.max(tension / (MODULI.evenStretch * USUAL_STRAIN), LEAST_USUAL_STRETCH);
  const density = mass / area;
  const sheet = sheetOf(mesh, {
    ...FABRICS.rubber,
    density,
    stretch,
    shear: MODULI.shear * stretch,
    bend: 0,
  });
  const edge = Math.sqrt((2 * Math.sqrt(12) * area) / mesh.triangles.length);
  const roundest = (area * Math.sqrt(area / Math.PI)) / 6;
  return {
    look: LOOK,
    buoyancy: Math.min((airDensity * volume) / mass, LIMITS.gravityScale.max),
    model: {
      ...sheet,
      links: tighten(mesh, sheet.links, tension),
      radii: sheet.masses.map(() => (balloon.thickness ?? USUAL_THICKNESS * edge) / 2),
      friction: balloon.friction ?? USUAL_FRICTION,
      segments: new Uint32Array(),
      damping: balloon.damping ?? USUAL_DAMPING,
      hasTethers: false,
      enclosure: {
        volume,
        greatestVolume: MOST_GROWTH * roundest,
        pressure,
        leastPressure: 0,
        greatestPressure: MOST_PRESSURE.times * pressure + MOST_PRESSURE.more,
        bulkModulus: ATMOSPHERE + pressure,
      },
      substepRate: (SUBSTEPS_AN_EDGE * Math.sqrt(tension / density)) / edge,
      shown: shownOf(mesh),
    },
  };
}
