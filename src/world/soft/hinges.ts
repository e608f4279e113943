// Turns a sheet's bending rigidity into the stiffness of each hinge, by the shape of its triangles.
import { pointAt } from "../../geometry/points.ts";
import { vec3 } from "../../math/index.ts";
import { MOST_BENDING_RATE, SoftModelLayout as Layout } from "../generated/layout.ts";
import type { SoftModel } from "./model.ts";
import type { ModelWriter } from "./model-writer.ts";

/** A corner that is less than this many edge lengths out of the plane is there by rounding. */
const FLAT = 1e-3;
/** A triangle that is lower than this, for its edge, has no plane to fold. */
const SLIVER = 1e-6;

interface Hinge {
  readonly corners: Uint32Array;
  /** In rad/(N·m). */
  readonly compliance: number;
  /** How fast the angle grows as each corner rises. */
  readonly factors: readonly number[];
  readonly sine: number;
  readonly cosine: number;
  readonly isFlat: boolean;
}

/** A hinge stands for the sheet between its triangles' middles: k = rigidity · length / width. */
function measure({ positions, hinges }: SoftModel, index: number): Hinge | undefined {
  const corners = hinges.particles.subarray(4 * index, 4 * index + 4);
  const from = (corner: number): vec3.Vec3 =>
    vec3.subtract(pointAt(positions, corners[corner]), pointAt(positions, corners[0]));
  const [edge, toLeft, toRight] = [from(1), from(2), from(3)];
  const length = vec3.length(edge);
  const [leftNormal, rightNormal] = [vec3.cross(edge, toLeft), vec3.cross(toRight, edge)];
  const [left, right] = [vec3.length(leftNormal) / length, vec3.length(rightNormal) / length];
  const rigidity = hinges.rigidities[index];
  if (!(Math.min(left, right) > SLIVER * length && rigidity > 0)) return undefined;
  const end =
    -(vec3.dot(toLeft, edge) / left + vec3.dot(toRight, edge) / right) / (length * length);
  const sine = vec3.dot(leftNormal, toRight) / (left * right * length);
  const cosine = vec3.dot(leftNormal, rightNormal) / (left * right * length * length);
  return {
    corners,
    compliance: (left + right) / (2 * length * rigidity),
    factors: [-end - 1 / left - 1 / right, end, 1 / left, 1 / right],
    sine,
    cosine,
    isFlat: cosine > 0 && Math.abs(sine) * Math.min(left, right) < FLAT * length,
  };
}

/** The substeps a second from which a hinge is as stiff as it should be. */
function neededRate({ corners, factors, compliance }: Hinge, masses: Float32Array): number {
  const weight = factors.reduce(
    (sum, factor, i) => sum + (factor * factor) / masses[corners[i]],
    0,
  );
  return Math.sqrt(weight / (2 * compliance));
}

/** Gives the substeps a second that they ask for. */
export function attachHinges(writer: ModelWriter, model: SoftModel): number {
  const hinges = Array.from(model.hinges.rigidities, (_, i) => measure(model, i)).filter(
    (hinge) => hinge !== undefined,
  );
  const particles = new Uint32Array(4 * hinges.length);
  hinges.forEach(({ corners }, i) => particles.set(corners, 4 * i));
  const compliances = hinges.map((hinge) => hinge.compliance);
  const isFlat = hinges.every((hinge) => hinge.isFlat);
  const shape = isFlat
    ? [1, 2, 3].map((corner) => hinges.map((hinge) => hinge.factors[corner]))
    : [hinges.map((hinge) => hinge.sine), hinges.map((hinge) => hinge.cosine)];
  writer.attachColored(isFlat ? Layout.flatHinges : Layout.curvedHinges, {
    particles,
    arity: 4,
    columns: [compliances, ...shape],
  });
  // The median, so that a few slivers do not slow the world.
  const rates = Float64Array.from(hinges, (hinge) => neededRate(hinge, model.masses)).sort();
  return Math.min(rates[rates.length >> 1] ?? 0, MOST_BENDING_RATE);
}
