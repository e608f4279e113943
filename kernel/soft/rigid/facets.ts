// Particles against a mesh. Each keeps two planes, of the nearest triangle and of the nearest that
// rises in front of that one, and looks again only when it has moved too far to trust them.
import { BoxSearch } from "../../broadphase/box-search";
import { Nearest, nearestOnTriangle } from "../../contacts/simplex";
import { Bounds } from "../../math/bounds";
import { FloatWide, LANES } from "../../math/float-wide";
import { greater, HUGE, lesser, TINY } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { Vec3Wide } from "../../math/vec3-wide";
import { NONE } from "../../memory/list";
import { Shape } from "../../shapes/shape";
import { Wall } from "./distance";
import { LEAST_RADIUS, MESH_FARTHEST_LOOK, MESH_LOOK, MESH_SLACK_SHARE } from "./tuning";

export const FACETS = 2;
const MAX_SIGHTS = 32;

/** Of four particles, in the mesh's frame. */
export class Facets {
  /** Where they looked from, and how far from there they may go. */
  anchor: Vec3Wide;
  slack: FloatWide;
  /** With the distances from the anchors. */
  walls: Inline<Wall, typeof FACETS>;
}

/** A triangle as a particle sees it. */
class Sight {
  normal: Vec3;
  /** Negative behind it. */
  distance: f32;
  /** Orders the triangles: by distance, but a front comes before a back. */
  rank: f32;
  /** How far inside its edges the nearest point is. */
  inset: f32;
}

class Sights {
  count: i32;
  /** The nearest is first. */
  all: Inline<Sight, typeof MAX_SIGHTS>;
}

/** Makes the facets good for the particles' paths in this substep. */
export function refreshFacets(
  mesh: Shape,
  facets: Facets,
  starts: Vec3Wide,
  paths: Vec3Wide,
  radii: FloatWide,
): void {
  const stale = starts.add(paths).sub(facets.anchor).length().above(facets.slack).bits();
  for (let lane = 0; lane < LANES; lane++) {
    if (((stale >> lane) & 1) == 0) continue;
    const radius = greater(radii.lane(lane), LEAST_RADIUS);
    const look = greater(
      MESH_LOOK * radius,
      1.5 * lesser(MESH_FARTHEST_LOOK, paths.lane(lane).length()),
    );
    const sights = new Sights();
    lookAround(mesh, starts.lane(lane), radius, radius + look, sights);
    facets.anchor.setLane(lane, starts.lane(lane));
    facets.slack.setLane(lane, chooseWalls(sights, radius, look, facets, lane));
  }
}

function lookAround(mesh: Shape, point: Vec3, radius: f32, range: f32, sights: Sights): void {
  const search = new BoxSearch(mesh.tree, Bounds.around(point, Vec3.splat(range)));
  const nearest = new Nearest();
  sights.count = 0;
  for (let index = search.next(); index != NONE; index = search.next()) {
    const corners = mesh.triangles.at(index).corners;
    const a = point.sub(mesh.points.at(corners.at(0)));
    const b = point.sub(mesh.points.at(corners.at(1)));
    const c = point.sub(mesh.points.at(corners.at(2)));
    nearestOnTriangle(a, b, c, nearest);
    const length = nearest.point.length();
    if (length > range) continue;
    const area = b.sub(a).cross(c.sub(a));
    const sides = new Vec3(c.sub(b).length(), a.sub(c).length(), b.sub(a).length());
    const insets = nearest.weights.scale(area.length()).div(sides);
    const inset = lesser(insets.x, lesser(insets.y, insets.z));
    const isBehind = area.dot(a) < 0;
    // A mesh is one-sided, but a particle that has only just sunk into a face comes back out.
    if (isBehind && (inset <= 0 || length > 2 * radius)) continue;

    const sight = new Sight();
    sight.normal = area.normalize();
    if (inset <= 0 && length > 0.01 * radius) sight.normal = nearest.point.scale(1 / length);
    sight.distance = isBehind ? -length : length;
    sight.rank = isBehind ? length + 0.05 * radius : length;
    sight.inset = inset;
    const place = min(sights.count, MAX_SIGHTS - 1);
    const isNearest = place == 0 || sight.rank < sights.all.at(0).rank;
    if (isNearest) sights.all.put(place, sights.all.at(0));
    sights.all.put(isNearest ? 0 : place, sight);
    sights.count = place + 1;
  }
}

/** Gives how far the particle may go with them. */
function chooseWalls(sights: Sights, radius: f32, look: f32, facets: Facets, lane: i32): f32 {
  for (let i = 0; i < FACETS; i++) {
    facets.walls.at(i).normal.setLane(lane, Vec3.zero());
    facets.walls.at(i).distance.setLane(lane, HUGE);
  }
  if (sights.count == 0) return look;
  const first = sights.all.at(0);
  let second = 0;
  let least = HUGE;
  for (let i = 1; i < sights.count; i++) {
    const sight = sights.all.at(i);
    // What lies in the first plane or under it would only trip a particle that slides.
    const rise = first.distance - sight.distance * sight.normal.dot(first.normal);
    if (sight.distance < 0 || rise < 0.02 * radius || sight.distance >= least) continue;
    second = i;
    least = sight.distance;
  }
  for (let i = 0; i <= i32(second > 0); i++) {
    facets.walls.at(i).normal.setLane(lane, sights.all.at(i * second).normal);
    facets.walls.at(i).distance.setLane(lane, sights.all.at(i * second).distance);
  }
  const onFace = lesser(lesser(look, first.inset), least - radius);
  return greater(greater(onFace, first.distance - radius), MESH_SLACK_SHARE * radius + TINY);
}
