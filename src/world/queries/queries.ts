import { quat, vec3, type Vec3 } from "../../math/index.ts";
import { axis, InputError, LIMITS, type Numbers, parse, position } from "../../schema/index.ts";
import * as schema from "../../schema/query.ts";
import type { Probe, Prober } from "./prober.ts";
import type {
  CastQuery,
  Hit,
  Overlap,
  OverlapQuery,
  PointQuery,
  RayHits,
  RayQuery,
  RaysQuery,
} from "./types.ts";

const SPECK = { type: "sphere", radius: LIMITS.size.min } as const;

/** The sum of the squares, or NaN for anything but three numbers. */
function squaredLength(list: Numbers): number {
  if (list?.length !== 3) return NaN;
  const [x, y, z] = [list[0], list[1], list[2]];
  return typeof x === "number" && typeof y === "number" && typeof z === "number"
    ? x * x + y * y + z * z
    : NaN;
}

/** A ray takes less time than the schema does, so the schema sees only what is not plainly fine. */
function plainRay(
  origin: Numbers,
  direction: Numbers,
  distance: number,
  wantsAll: boolean,
): Probe | undefined {
  const length = Math.sqrt(squaredLength(direction));
  const isNear = typeof distance === "number" && distance >= 0 && distance <= schema.ANY_DISTANCE;
  const { max } = LIMITS.position;
  if (!(isNear && length > 1e-3 && length < 1e3 && squaredLength(origin) < max * max))
    return undefined;
  const unit = [direction[0] / length, direction[1] / length, direction[2] / length];
  return { kind: "raycast", position: origin, direction: unit, distance, wantsAll };
}

function rayProbe(query: RayQuery, wantsAll: boolean): Probe {
  let isPlain = typeof query === "object" && query !== null;
  for (const key in query)
    isPlain &&= key === "origin" || key === "direction" || key === "maxDistance";
  const plain =
    isPlain &&
    plainRay(query.origin, query.direction, query.maxDistance ?? schema.ANY_DISTANCE, wantsAll);
  if (plain) return plain;
  const { origin, direction, maxDistance } = parse(schema.rayQuery, query);
  return { kind: "raycast", position: origin, direction, distance: maxDistance, wantsAll };
}

export const raycast = (prober: Prober, query: RayQuery): Hit | undefined =>
  prober.nearest(rayProbe(query, false), query);

export const raycastAll = (prober: Prober, query: RayQuery): Hit[] =>
  prober.all(rayProbe(query, true), query);

export function raycastMany(prober: Prober, query: RaysQuery): RayHits {
  const { origins, directions, maxDistance } = parse(schema.raysQuery, query);
  if (origins.length !== directions.length) {
    throw new InputError(
      ["directions"],
      `must have as many numbers as "origins", ${origins.length}.`,
    );
  }
  const count = origins.length / 3;
  const distances = new Float32Array(count).fill(Infinity);
  const normals = new Float32Array(3 * count);
  const indices = new Int32Array(count).fill(-1);
  const tripleOf = (list: Numbers, i: number): Vec3 => [
    list[3 * i],
    list[3 * i + 1],
    list[3 * i + 2],
  ];
  for (let i = 0; i < count; i++) {
    const [origin, direction] = [tripleOf(origins, i), tripleOf(directions, i)];
    const probe = plainRay(origin, direction, maxDistance, false) ?? {
      kind: "raycast",
      position: parse(position, origin, ["origins", i]),
      direction: parse(axis, direction, ["directions", i]),
      distance: maxDistance,
    };
    const hit = prober.nearest(probe, query);
    if (!hit) continue;
    distances[i] = hit.distance;
    normals.set(hit.normal, 3 * i);
    indices[i] = hit.body.index;
  }
  return { distances, normals, indices };
}

export function castShape(prober: Prober, query: CastQuery): Hit | undefined {
  const { shape, position, rotation, direction, maxDistance } = parse(schema.castQuery, query);
  return prober.nearest(
    { kind: "castShape", shape, position, rotation, direction, distance: maxDistance },
    query,
  );
}

export function overlap(prober: Prober, query: OverlapQuery): Overlap[] {
  const { shape, position, rotation, margin } = parse(schema.overlapQuery, query);
  const hits = prober.all({ kind: "overlap", shape, position, rotation, distance: margin }, query);
  return hits.map(({ body, distance, point, normal }) => ({
    body,
    depth: -distance,
    point,
    normal,
  }));
}

/** Looks in ever larger balls, so that the cost follows the distance found. */
export function closestPoint(prober: Prober, query: PointQuery): Hit | undefined {
  const { point, maxDistance } = parse(schema.pointQuery, query);
  for (let reach = 0.25; ; reach *= 4) {
    const distance = Math.min(reach, maxDistance);
    const [hit] = prober.all(
      { kind: "overlap", shape: SPECK, position: point, rotation: quat.IDENTITY, distance },
      query,
    );
    if (hit) {
      const gap = hit.distance + SPECK.radius;
      if (gap <= 0) return { ...hit, distance: 0, point };
      return gap > maxDistance
        ? undefined
        : { ...hit, distance: gap, point: vec3.addScaled(point, hit.normal, -gap) };
    }
    if (reach >= maxDistance) return undefined;
  }
}
