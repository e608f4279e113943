import { LIMITS } from "../../schema/index.ts";
import { shownOf } from "../cloth/sheet.ts";
import { areaOf } from "../cloth/survey.ts";
import { type Lowered, NO_SHEET } from "../lowered.ts";
import { solidOf } from "../solid/solid.ts";
import { chordsOf } from "./chords.ts";
import type { BalloonSettings } from "./format.ts";
import { tauten } from "./skin.ts";

/** In pascals. */
const ATMOSPHERE = 101_325;
const USUAL_DENSITY = 0.2;
/** Over its tension, and then in N/m, for a bag with hardly any pressure in it. */
const USUAL_STRETCH = 8;
const LEAST_USUAL_STRETCH = 50;
/** Over √(T / m), which sets how fast it bounces. It then rebounds at about 0.8 of its speed. */
const USUAL_DAMPING = 0.3;
/** Over the damping. Only the few chords that end in a dent take part in a bounce. */
const CHORD_DAMPING = 5;
const USUAL_FRICTION = 0.8;
/** In edges. */
const USUAL_THICKNESS = 0.1;
/** Cubes of one edge in its volume. A hard ball takes fewer, since its ripples are then slower. */
const USUAL_COUNTS = [520, 260, 130];
/** Of the sphere that has its area. The gas runs out there, so a weak skin does not grow for ever. */
const MOST_GROWTH = 1.25;
/** Over its own pressure, and then in pascals. Past this the gas yields, so that it can be crushed. */
const MOST_PRESSURE = { times: 4, more: 2000 };

const LOOK = { color: "#e5484d", roughness: 0.3, metalness: 0 };

function inflate(balloon: BalloonSettings, [usualCount, ...coarser]: readonly number[]): Lowered {
  const { mesh, pitch, halved } = solidOf(balloon, {
    cells: balloon.resolution,
    usualCount,
    mostCells: 60,
    shapeEdge: 1,
    longestEdge: balloon.resolution ? 1.7 : 3,
  });
  const { airDensity, gasDensity = airDensity } = balloon;
  const { volume } = mesh;
  const area = areaOf(mesh);
  // The gas moves with the skin, so the skin carries its mass.
  const mass = balloon.mass ?? (balloon.density ?? USUAL_DENSITY) * area + gasDensity * volume;
  // Laplace's law, T = p R / 2, with R = 3 V / A.
  const tension = (1.5 * balloon.pressure * volume) / area;
  const usual = Math.max(USUAL_STRETCH * tension, LEAST_USUAL_STRETCH);
  // A skin that is weaker than its tension has no size at which it would hold.
  const stretch = Math.max(balloon.stretch ?? usual, tension);
  const { held, ...taut } = tauten(mesh, { mass, tension, stretch });
  const isFreeToChoose = balloon.shape && !balloon.resolution && coarser.length > 0;
  if (held < 1 && isFreeToChoose) return inflate(balloon, coarser);

  const pressure = held * balloon.pressure;
  const damping =
    balloon.damping ?? USUAL_DAMPING * Math.sqrt((tension + LEAST_USUAL_STRETCH) / mass);
  const roundest = (area * Math.sqrt(area / Math.PI)) / 6;
  return {
    look: LOOK,
    halved,
    buoyancy: Math.min((airDensity * volume) / mass, LIMITS.gravityScale.max),
    model: {
      ...NO_SHEET,
      ...taut,
      positions: Float32Array.from(mesh.points),
      radii: taut.masses.map(() => (balloon.thickness ?? USUAL_THICKNESS * pitch) / 2),
      triangles: mesh.triangles,
      segments: new Uint32Array(),
      friction: balloon.friction ?? USUAL_FRICTION,
      damping,
      dashpots: chordsOf(mesh, taut.masses, CHORD_DAMPING * damping),
      enclosure: {
        volume,
        greatestVolume: MOST_GROWTH * roundest,
        pressure,
        leastPressure: 0,
        greatestPressure: MOST_PRESSURE.times * pressure + held * MOST_PRESSURE.more,
        bulkModulus: ATMOSPHERE + balloon.pressure,
      },
      shown: shownOf(mesh),
    },
  };
}

export const lowerBalloon = (balloon: BalloonSettings): Lowered => inflate(balloon, USUAL_COUNTS);
