import { areaNormal, pointAt } from "../../geometry/points.ts";
import { vec3, type Vec3 } from "../../math/index.ts";
import { type Numbers, parse } from "../../schema/index.ts";
import { softRayQuery } from "../../schema/query.ts";
import { rising } from "./particles.ts";
import type { SoftBodies } from "./soft-bodies.ts";
import type { SoftBody } from "./soft-body.ts";
import { Skin } from "./soft-mesh.ts";

/** A ray, for `world.raycastSoft()`. */
export interface SoftRayQuery {
  origin: Numbers;
  /** Of any length but zero. */
  direction: Numbers;
  maxDistance?: number | undefined;
  /** Default: all. */
  layers?: readonly string[] | undefined;
}

/** Where a ray meets a soft body. */
export interface SoftHit {
  softBody: SoftBody;
  distance: number;
  point: Vec3;
  /** Out of the side that was hit. */
  normal: Vec3;
  /** The one that is nearest to the point. */
  particle: number;
}

/** A ray through an edge must not slip between its two triangles. */
const OVERLAP = 1e-9;

/** Apart from the meshes that are drawn, which may be between two steps. */
const skins = new WeakMap<SoftBody, Skin>();

/** How far along a ray a triangle is, or Infinity (Möller and Trumbore 1997). */
function distanceTo(origin: Vec3, direction: Vec3, a: Vec3, b: Vec3, c: Vec3): number {
  const [ab, ac, from] = [vec3.subtract(b, a), vec3.subtract(c, a), vec3.subtract(origin, a)];
  const [p, q] = [vec3.cross(direction, ac), vec3.cross(from, ab)];
  const scale = 1 / vec3.dot(ab, p);
  const [u, v] = [vec3.dot(from, p) * scale, vec3.dot(direction, q) * scale];
  const distance = vec3.dot(ac, q) * scale;
  const isInside = u >= -OVERLAP && v >= -OVERLAP && u + v <= 1 + OVERLAP;
  return isInside && distance >= 0 ? distance : Infinity;
}

export function raycastSoft(owner: SoftBodies, query: SoftRayQuery): SoftHit | undefined {
  const { origin, direction, maxDistance, layers } = parse(softRayQuery, query);
  let found: Pick<SoftHit, "softBody" | "distance" | "normal"> | undefined;
  for (const softBody of owner.roster.members) {
    if (layers && !layers.includes(softBody.layer)) continue;
    const model = owner.modelOf(softBody);
    if (skins.get(softBody)?.model !== model) skins.set(softBody, new Skin(model));
    const skin = skins.get(softBody)!;
    skin.follow(owner.particlesOf(softBody), 1);
    const { indices } = model.shown;
    for (let at = 0; at < indices.length; at += 3) {
      const a = pointAt(skin.vertices, indices[at]);
      const b = pointAt(skin.vertices, indices[at + 1]);
      const c = pointAt(skin.vertices, indices[at + 2]);
      const distance = distanceTo(origin, direction, a, b, c);
      if (distance > (found?.distance ?? maxDistance)) continue;
      found = { softBody, distance, normal: vec3.normalize(areaNormal(a, b, c)) };
    }
  }
  if (!found) return undefined;
  const point = vec3.addScaled(origin, direction, found.distance);
  const isBehind = vec3.dot(found.normal, direction) > 0;
  const normal = isBehind ? vec3.subtract(vec3.ZERO, found.normal) : found.normal;
  const [particle] = rising(owner.particlesOf(found.softBody).distancesTo(point));
  return { ...found, point, normal, particle };
}
