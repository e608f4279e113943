// Questions about the world. JavaScript fills in `scratch.query` and reads `scratch.hits`.
import { Purpose } from "../contacts/patch";
import { BoxSearch } from "../broadphase/box-search";
import { noteSearch, updateTrees } from "../broadphase/proxies";
import { RaySearch } from "../broadphase/ray-search";
import { Tree } from "../broadphase/tree";
import { collideShapes, Keep, Patches } from "../contacts/collide-parts";
import { aimPatch, Mover } from "../contacts/first-touch";
import { Bounds } from "../math/bounds";
import { Pose } from "../math/pose";
import { clamp, lesser } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { NONE } from "../memory/list";
import { Shape, shapeBounds } from "../shapes/shape";
import { ProxyFlag, Travel } from "../state/body";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { Ray } from "./ray";
import { castRay } from "./ray-shape";

export class Query {
  /** A ray uses only the position. */
  pose: Pose;
  direction: Vec3;
  /** The length of a cast, or the margin of an overlap. */
  distance: f32;
  shape: Ref<Shape>;
  layers: u32;
  includesSensors: i32;
  /** Every body that a ray meets, not just the first. */
  wantsAll: i32;

  accepts(id: i32): bool {
    const body = state.bodies.at(id);
    if (state.proxies.at(id).has(ProxyFlag.Excluded) || (body.layer & this.layers) == 0)
      return false;
    return this.includesSensors != 0 || body.isSensor == 0;
  }
}

export class Hit {
  constructor(
    public body: i32,
    public distance: f32,
    public point: Vec3,
    /** Out of the body. */
    public normal: Vec3,
  ) {}
}

function treeAt(index: i32): Tree {
  return index == 0 ? state.movingTree : state.staticTree;
}

function begin(): Query {
  updateTrees();
  noteSearch(state.movingTree);
  scratch.hits.length = 0;
  return scratch.query;
}

/** Of equally near hits the lowest index wins, whatever the trees' shapes. */
function keepNearest(hit: Hit): void {
  const hits = scratch.hits;
  if (hits.length == 0) hits.push(hit);
  else if (
    hit.distance < hits.at(0).distance ||
    (hit.distance == hits.at(0).distance && hit.body < hits.at(0).body)
  ) {
    hits.put(0, hit);
  }
}

/** Each of these gives the number of hits. */
export function raycast(): i32 {
  const query = begin();
  const ray = new Ray(query.pose.position, query.direction, query.distance, 0);
  for (let tree = 0; tree < 2; tree++) {
    const search = new RaySearch(treeAt(tree), ray.origin, ray.direction, Vec3.zero());
    for (;;) {
      const id = search.next(ray.distance);
      if (id == NONE) break;
      const limit = ray.distance;
      if (!castRay(state.bodies.at(id).shape, state.bodies.at(id).pose, ray)) continue;
      // Asking only now spares most candidates a trip to memory.
      if (!query.accepts(id)) {
        ray.distance = limit;
        continue;
      }
      const hit = new Hit(id, ray.distance, ray.at(ray.distance), ray.normal);
      if (query.wantsAll) {
        scratch.hits.push(hit);
        ray.distance = query.distance;
      } else keepNearest(hit);
    }
  }
  return scratch.hits.length;
}

export function castShape(): i32 {
  const query = begin();
  const bounds = Bounds.empty();
  shapeBounds(query.shape, query.pose, bounds);
  const patches = new Patches();
  let distance = query.distance;
  for (let tree = 0; tree < 2; tree++) {
    const search = new RaySearch(
      treeAt(tree),
      bounds.center(),
      query.direction,
      bounds.size().scale(0.5),
    );
    for (;;) {
      const id = search.next(distance);
      if (id == NONE) break;
      const box = state.proxies.at(id).bounds.union(bounds);
      const length = lesser(distance, box.size().length());
      if (!query.accepts(id) || !probe(id, Keep.Earliest, length, patches)) continue;
      distance = patches.kept.at(0).share * length;
      keepNearest(hitOf(id, distance, distance, patches));
    }
  }
  return scratch.hits.length;
}

/** A hit's distance is negative for overlap. */
export function overlap(): i32 {
  const query = begin();
  const bounds = Bounds.empty();
  shapeBounds(query.shape, query.pose, bounds);
  const patches = new Patches();
  for (let tree = 0; tree < 2; tree++) {
    const search = new BoxSearch(treeAt(tree), bounds.grow(query.distance));
    for (;;) {
      const id = search.next();
      if (id == NONE) break;
      if (!query.accepts(id) || !probe(id, Keep.Deepest, 0, patches)) continue;
      scratch.hits.push(hitOf(id, patches.kept.at(0).distance, 0, patches));
    }
  }
  return scratch.hits.length;
}

/** Tests the query's shape, as it goes `length` along its direction, against a body at rest. */
function probe(id: i32, keep: Keep, length: f32, patches: Patches): bool {
  const query = scratch.query;
  const body = state.bodies.at(id);
  const origin = query.pose.position;
  const still = new Pose(body.pose.position.sub(origin), body.pose.rotation);
  const a = new Mover(body.shape, still, still.position, Travel.none(), Vec3.zero());
  const travel = new Travel(query.direction.scale(length), 0);
  const b = new Mover(
    query.shape,
    new Pose(Vec3.zero(), query.pose.rotation),
    Vec3.zero(),
    travel,
    Vec3.zero(),
  );
  const patch = patches.current;
  patch.purpose = keep == Keep.Earliest ? Purpose.Cast : Purpose.Measure;
  patch.tolerance = clamp(1e-3 * query.shape.innerRadius, 5e-5, 2e-4);
  patches.keep = keep;
  patches.lookAhead = keep == Keep.Deepest ? query.distance : patch.tolerance;
  patch.margin = patches.lookAhead + length;
  aimPatch(a, b, 0, patch);
  collideShapes(a, b, patches);
  return patches.count > 0;
}

/** The point is on the body, in the middle of the patch's deepest part. */
function hitOf(id: i32, distance: f32, travelled: f32, patches: Patches): Hit {
  const patch = patches.kept.at(0);
  const query = scratch.query;
  const sum = Vec3.zero();
  let count: f32 = 0;
  const least = -patch.depth();
  for (let i = 0; i < patch.count; i++) {
    if (patch.points.at(i).separation > least + patch.tolerance) continue;
    sum.copy(sum.add(patch.points.at(i).position));
    count += 1;
  }
  const gap: f32 = patch.share > 0 ? 0 : least;
  const middle = query.pose.position
    .addScaled(query.direction, travelled)
    .addScaled(sum, 1 / count);
  return new Hit(id, distance, middle.addScaled(patch.normal, -0.5 * gap), patch.normal);
}
