import { shareNearest } from "../math/segment";
import { Vec3 } from "../math/vec3";

/** A point of the set of all b − a, and the point of `b` that it came from. */
export class SimplexCorner {
  difference: Vec3;
  onB: Vec3;
  weight: f32;
}

/** Up to four points, cut down to those that hold the point nearest the origin. */
export class Simplex {
  count: i32;
  nearest: Vec3;
  corners: Inline<SimplexCorner, 4>;

  point(index: i32): Vec3 {
    return this.corners.at(index).difference;
  }
  add(difference: Vec3, onB: Vec3): void {
    this.corners.at(this.count).difference = difference;
    this.corners.at(this.count).onB = onB;
    this.count++;
  }
  witness(): Vec3 {
    const sum = Vec3.zero();
    for (let i = 0; i < this.count; i++)
      sum.copy(sum.addScaled(this.corners.at(i).onB, this.corners.at(i).weight));
    return sum;
  }
}

/** The point of a triangle that is nearest the origin, and its corners' shares in it. */
export class Nearest {
  point: Vec3;
  weights: Vec3;
}

/** By Voronoi regions, as in Ericson's "Real-Time Collision Detection". */
export function nearestOnTriangle(a: Vec3, b: Vec3, c: Vec3, result: Nearest): void {
  const ab = b.sub(a);
  const ac = c.sub(a);
  const normal = ab.cross(ac);
  const areas = new Vec3(
    normal.dot(b.cross(c.sub(b))),
    normal.dot(ac.cross(c)),
    normal.dot(a.cross(ab)),
  );
  if (areas.x > 0 && areas.y > 0 && areas.z > 0) {
    // From the plane, not from the weights: a small gap under a large triangle keeps its direction.
    result.point = normal.scale(normal.dot(a) / normal.lengthSquared());
    result.weights = areas.scale(1 / (areas.x + areas.y + areas.z));
    return;
  }
  const onAB = shareNearest(a, ab);
  const onAC = shareNearest(a, ac);
  const onBC = shareNearest(b, c.sub(b));
  const first = a.addScaled(ab, onAB);
  const second = a.addScaled(ac, onAC);
  const third = b.lerp(c, onBC);
  const edge = new Vec3(
    -first.lengthSquared(),
    -second.lengthSquared(),
    -third.lengthSquared(),
  ).greatestAxis();
  result.point = first;
  result.weights = new Vec3(1 - onAB, onAB, 0);
  if (edge == 1) {
    result.point = second;
    result.weights = new Vec3(1 - onAC, 0, onAC);
  } else if (edge == 2) {
    result.point = third;
    result.weights = new Vec3(0, 1 - onBC, onBC);
  }
}

/** False if the origin is inside. */
export function reduceSimplex(simplex: Simplex): bool {
  const corners = simplex.corners;
  if (simplex.count == 1) {
    corners.at(0).weight = 1;
    simplex.nearest = simplex.point(0);
    return true;
  }
  if (simplex.count == 2) {
    const edge = simplex.point(1).sub(simplex.point(0));
    const share = shareNearest(simplex.point(0), edge);
    corners.at(0).weight = 1 - share;
    corners.at(1).weight = share;
    simplex.nearest = simplex.point(0).addScaled(edge, share);
  } else if (!reduceToTriangle(simplex)) return false;

  let kept = 0;
  for (let i = 0; i < simplex.count; i++)
    if (corners.at(i).weight > 0) corners.put(kept++, corners.at(i));
  simplex.count = kept;
  return true;
}

/** The newest corner was added to get nearer, so only the faces that hold it are tried. */
function reduceToTriangle(simplex: Simplex): bool {
  const last = simplex.count - 1;
  const newest = simplex.point(last);
  const nearest = new Nearest();
  let least = f32.MAX_VALUE;
  for (let i = 0; i < (last == 2 ? 1 : 3); i++) {
    const j = (i + 1) % 3;
    const k = (i + 2) % 3;
    if (last == 3) {
      const normal = simplex.point(i).sub(newest).cross(simplex.point(j).sub(newest));
      if (normal.dot(newest) * normal.dot(simplex.point(k).sub(newest)) < 0) continue;
    }
    nearestOnTriangle(simplex.point(i), simplex.point(j), newest, nearest);
    if (nearest.point.lengthSquared() >= least) continue;
    least = nearest.point.lengthSquared();
    simplex.nearest = nearest.point;
    simplex.corners.at(k).weight = 0;
    simplex.corners.at(i).weight = nearest.weights.x;
    simplex.corners.at(j).weight = nearest.weights.y;
    simplex.corners.at(last).weight = nearest.weights.z;
  }
  return least < f32.MAX_VALUE;
}
