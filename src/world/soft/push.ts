import { boundsOf } from "../../geometry/points.ts";
import { vec3 } from "../../math/index.ts";
import { checkNumber, LIMITS, type Numbers, parse, position } from "../../schema/index.ts";
import type { SoftBodies } from "./soft-bodies.ts";
import type { SoftBody } from "./soft-body.ts";

/** How far a push at a point spreads unless told, as a share of the body's diagonal at rest. */
const USUAL_REACH = 0.25;

function reachOf(positions: Float32Array, radius: number | undefined): number {
  if (radius !== undefined) return checkNumber(radius, LIMITS.size, "radius");
  const { low, high } = boundsOf(positions);
  return Math.max(USUAL_REACH * vec3.distance(low, high), LIMITS.size.min);
}

/** Each particle's share of a push, over its mass. A point that is off the body takes the nearest part. */
export function sharesOfPush(
  owner: SoftBodies,
  body: SoftBody,
  point: Numbers | undefined,
  radius: number | undefined,
): Float64Array {
  const { masses, positions } = owner.modelOf(body);
  if (point === undefined) return new Float64Array(masses.length).fill(1 / body.mass);
  const distances = owner.particlesOf(body).distancesTo(parse(position, point, ["point"]));
  const nearest = distances.reduce((a, b) => Math.min(a, b));
  const reach = reachOf(positions, radius);
  const weights = distances.map((distance) =>
    Math.max(0, 1 - (distance * distance - nearest * nearest) / (reach * reach)),
  );
  const total = weights.reduce((sum, weight, i) => sum + weight * masses[i], 0);
  return weights.map((weight) => weight / total);
}
