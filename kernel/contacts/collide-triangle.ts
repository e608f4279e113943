// One triangle of a mesh against a convex shape. An edge gives a normal only if that normal leans
// no further than the neighbouring face does, so that nothing trips on the seams.
import { HUGE, lesser } from "../math/scalar";
import { Frame } from "../math/pose";
import { Vec3 } from "../math/vec3";
import { NONE } from "../memory/list";
import { triangleNormal } from "../shapes/composite";
import { Shape, ShapeType } from "../shapes/shape";
import { supportIn } from "../shapes/support";
import { addContactPoints } from "./collide-convex";
import { Patch, Purpose } from "./patch";
import { findSeparation, Separation } from "./separation";
import { Nearest, nearestOnTriangle } from "./simplex";

/** A neighbour that falls away by less than this sine is flat. */
const FLAT_SINE: f32 = 5e-4;
/** GJK's normal may be off by this much, and must not fall between two owners of a sharp edge. */
const NORMAL_ERROR: f32 = 0.03;

class Edges {
  /** In the triangle's plane, across each edge. */
  outward: Inline<Vec3, 3>;
}

/**
 * The gap along the line from a mesh's triangle to the middle of a shape, which it also gives.
 * That one direction rules out most of the triangles round a body.
 */
export function gapToTriangle(
  mesh: Shape,
  index: i32,
  b: Shape,
  frame: Frame,
  direction: Vec3,
): f32 {
  const corners = mesh.triangles.at(index).corners;
  const center = frame.toWorld(b.center);
  const nearest = new Nearest();
  nearestOnTriangle(
    center.sub(mesh.points.at(corners.at(0))),
    center.sub(mesh.points.at(corners.at(1))),
    center.sub(mesh.points.at(corners.at(2))),
    nearest,
  );
  direction.copy(nearest.point.normalize());
  return (
    supportIn(b, frame, direction.negate()).sub(center).add(nearest.point).dot(direction) - b.radius
  );
}

export function collideTriangle(triangle: Shape, b: Shape, frame: Frame, patch: Patch): void {
  const up = triangleNormal(triangle).clone();
  const origin = triangle.corner(0);
  const isMeasuring = patch.purpose == Purpose.Measure;
  if (isMeasuring && frame.toWorld(b.center).sub(origin).dot(up) < 0) up.copy(up.negate());
  const lowest = supportIn(b, frame, up.negate());
  const height = lowest.sub(origin).dot(up) - b.radius;
  if (!patch.begin(up, height)) return;

  // Neighbours overlap by a hair, so that no point falls between them.
  const seam: f32 = 0.05 * patch.tolerance;
  const edges = new Edges();
  for (let edge = 0; edge < 3; edge++) edges.outward.put(edge, outwardOf(triangle, edge));
  let inset = HUGE;
  const wayOut = Vec3.zero();
  for (let edge = 0; edge < 3; edge++) {
    const outward = edges.outward.at(edge);
    const beyond = lowest.sub(triangle.corner(edge)).dot(outward);
    if (-beyond < inset) wayOut.copy(outward);
    inset = lesser(inset, -beyond);
    if (beyond <= seam) continue;
    if (b.type == ShapeType.Sphere) break;
    const aside =
      supportIn(b, frame, outward.negate()).sub(triangle.corner(edge)).dot(outward) - b.radius;
    if (!patch.matters(outward, aside)) {
      patch.begin(outward, aside);
      return;
    }
  }
  // A true depth may be less than the face's, by way of an edge that the triangle owns.
  const isOver = inset >= -seam;
  if (isOver && height >= (isMeasuring ? 0 : -inset - seam)) {
    addContactPoints(triangle, b, frame, patch);
    patch.addClosest(lowest.addScaled(up, -b.radius));
  } else collideBeside(triangle, edges, b, frame, isOver, isOver ? wayOut : up, patch);
}

/** For a shape that may be nearest to an edge. `isOver` says where its lowest point is. */
function collideBeside(
  triangle: Shape,
  edges: Edges,
  b: Shape,
  frame: Frame,
  isOver: bool,
  guess: Vec3,
  patch: Patch,
): void {
  const found = new Separation();
  if (b.type == ShapeType.Sphere) {
    const nearest = new Nearest();
    const center = frame.origin;
    nearestOnTriangle(
      center.sub(triangle.corner(0)),
      center.sub(triangle.corner(1)),
      center.sub(triangle.corner(2)),
      nearest,
    );
    found.normal = nearest.point.normalize();
    found.distance = nearest.point.length();
    found.witness = center;
  } else {
    found.normal = guess;
    findSeparation(triangle, b, frame, patch, found);
  }

  const distance = found.distance - b.radius;
  const onTriangle = found.witness.addScaled(found.normal, -found.distance);
  const isCast = patch.purpose == Purpose.Cast;
  const isApart =
    !patch.matters(found.normal, distance) || (isCast && distance > 2 * patch.tolerance);
  const beatsFace = !isOver || distance > patch.distance;
  if (
    isApart ||
    (patch.purpose == Purpose.Measure && !isOver) ||
    (beatsFace &&
      ownsNormal(
        triangle,
        edges,
        found.normal,
        onTriangle,
        patch.tolerance,
        b.type == ShapeType.Sphere ? 0 : NORMAL_ERROR,
      ))
  ) {
    if (!patch.begin(found.normal, distance)) return;
    addContactPoints(triangle, b, frame, patch);
    patch.addClosest(found.witness.addScaled(patch.normal, -b.radius));
    return;
  }
  if (isOver) {
    patch.addClosest(supportIn(b, frame, patch.normal.negate()).addScaled(patch.normal, -b.radius));
    return;
  }
  if (isCast && patch.distance < distance - 4 * patch.tolerance) return;
  // What lies over the face still rests on it, unless it only reaches round the edge.
  addContactPoints(triangle, b, frame, patch);
  for (let i = patch.count - 1; i >= 0; i--) {
    if (patch.points.at(i).separation < lesser(distance, 0) - patch.tolerance)
      patch.swap(i, --patch.count);
  }
}

function ownsNormal(
  triangle: Shape,
  edges: Edges,
  normal: Vec3,
  point: Vec3,
  tolerance: f32,
  error: f32,
): bool {
  const up = triangleNormal(triangle);
  if (normal.dot(up) < -0.1) return false;
  for (let edge = 0; edge < 3; edge++) {
    const opposite = triangle.triangles.at(0).opposites.at(edge);
    const corner = triangle.corner(edge);
    const outward = edges.outward.at(edge);
    const leansOver = normal.dot(outward) > 1e-5 && point.sub(corner).dot(outward) > -tolerance;
    if (opposite == NONE || !leansOver) continue;
    const wing = triangle.points.at(opposite).sub(corner).reject(up.cross(outward)).normalize();
    const drop = -wing.dot(up);
    if (drop < FLAT_SINE || normal.dot(wing) > FLAT_SINE + error * drop) return false;
  }
  return true;
}

function outwardOf(triangle: Shape, edge: i32): Vec3 {
  const along = triangle.corner(edge == 2 ? 0 : edge + 1).sub(triangle.corner(edge));
  return along.cross(triangleNormal(triangle)).normalize();
}
