// What of a shape can pass between a soft body's particles: its edges and corners, and the core of
// a small round one. Edges meet the soft body's edges, and corners its triangles.
import { BoxSearch } from "../../broadphase/box-search";
import { Bounds } from "../../math/bounds";
import { greater, square, TINY } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { NONE } from "../../memory/list";
import { Shape, ShapeType } from "../../shapes/shape";
import { scratch } from "../../state/scratch";

const RIM_SIDES = 24;
const SIDES_PER_SLANT = 3;
const RIM_SIDE_COSINE: f32 = 0.96592583;
const RIM_SIDE_SINE: f32 = 0.25881905;

/** In its shape's frame. */
export class Wire {
  constructor(
    public start: Vec3,
    public end: Vec3,
    /** A point of the solid behind it. What lies that way has not met it from outside. */
    public inside: Vec3,
    public radius: f32,
    public isCorner: i32,
    public bounds: Bounds,
  ) {}
}

/** What wires are wanted for. */
export class WireSearch {
  constructor(
    public bounds: Bounds,
    /** The longest edge of the soft body, and how far a shape may bulge through one. */
    public span: f32,
    public tolerance: f32,
    /** Where its wires start in the scratch list. */
    public first: i32,
  ) {}
}

/** How far a ball can sink between the corners of a triangle with sides of this length. */
export function bulgeOf(radius: f32, span: f32): f32 {
  return square(span) / (6 * radius);
}

/** Adds to the scratch list. */
export function listWires(shape: Shape, search: WireSearch): void {
  search.first = scratch.softRigid.wires.length;
  const half = shape.half;
  if (shape.type <= ShapeType.Capsule) addWire(search, half, half.negate(), half, shape.radius);
  else if (shape.hasRim) listRims(shape, search);
  else if (shape.type == ShapeType.Hull) listHullEdges(shape, search);
  else if (shape.type == ShapeType.Mesh) listRidges(shape, search);
  else {
    for (let i = 0; i < 12; i++) {
      const axis = Vec3.axis(i >> 2);
      const u = new Vec3(axis.z, axis.x, axis.y).scale(i & 1 ? 1 : -1);
      const side = u.addScaled(new Vec3(axis.y, axis.z, axis.x), i & 2 ? 1 : -1);
      addWire(search, side.add(axis).mul(half), side.sub(axis).mul(half), shape.center, 0);
    }
  }
}

function listRims(shape: Shape, search: WireSearch): void {
  const half = shape.half;
  const top = new Vec3(0, half.y, 0);
  const spoke = new Vec3(half.x, 0, 0);
  for (let i = 0; i < RIM_SIDES; i++) {
    const next = spoke.scale(RIM_SIDE_COSINE).addScaled(Vec3.axis(1).cross(spoke), RIM_SIDE_SINE);
    addWire(search, spoke.sub(top), next.sub(top), shape.center, 0);
    if (shape.type == ShapeType.Cylinder)
      addWire(search, spoke.add(top), next.add(top), shape.center, 0);
    else if (i % SIDES_PER_SLANT == 0) addWire(search, spoke.sub(top), top, shape.center, 0);
    spoke.copy(next);
  }
  const end = new Vec3(0, half.y - half.x, 0);
  if (shape.type == ShapeType.Cylinder && end.y >= 0)
    addWire(search, end, end.negate(), end, half.x);
}

function listHullEdges(shape: Shape, search: WireSearch): void {
  for (let i = 0; i < shape.count; i++) {
    const face = shape.hull.faces.at(i);
    for (let k = 0, last = face.count - 1; k < face.count; last = k++) {
      const start = shape.points.at(face.firstCorner + last);
      const end = shape.points.at(face.firstCorner + k);
      // The face across the edge has it the other way round.
      const edge = end.sub(start);
      if (edge.component(edge.abs().greatestAxis()) > 0)
        addWire(search, start, end, shape.center, 0);
    }
  }
}

/** A mesh's borders, and the edges that are sharp enough to show through. */
function listRidges(mesh: Shape, search: WireSearch): void {
  const triangles = new BoxSearch(mesh.tree, search.bounds);
  for (let index = triangles.next(); index != NONE; index = triangles.next()) {
    const triangle = mesh.triangles.at(index);
    for (let k = 0; k < 3; k++) {
      const first = triangle.corners.at(k);
      const second = triangle.corners.at((k + 1) % 3);
      const start = mesh.points.at(first);
      const end = mesh.points.at(second);
      const third = mesh.points.at(triangle.corners.at((k + 2) % 3));
      if (triangle.opposites.at(k) == NONE) {
        addWire(search, start, end, third, 0);
        continue;
      }
      if (first > second) continue;
      const across = mesh.points.at(triangle.opposites.at(k));
      const along = end.sub(start).normalize();
      const near = third.sub(start).reject(along);
      const far = across.sub(start).reject(along);
      if (along.cross(near).dot(far) > 0) continue;
      // About the angle between the faces. Narrow ones may be part of a longer bend.
      const bend = near.normalize().add(far.normalize()).length();
      const width = near.length() + far.length() + TINY;
      const bulge: f32 = 0.25 * search.span * bend * greater(1, search.span / width);
      if (bulge > search.tolerance) addWire(search, start, end, third.lerp(across, 0.5), 0);
    }
  }
}

function addWire(search: WireSearch, start: Vec3, end: Vec3, inside: Vec3, radius: f32): void {
  const bounds = new Bounds(start, start).including(end).grow(radius);
  if (!bounds.overlaps(search.bounds)) return;
  const wires = scratch.softRigid.wires;
  wires.push(new Wire(start, end, inside, radius, 0, bounds));
  for (let i = 0; i < 2; i++) {
    const corner = i == 0 ? start : end;
    const around = Bounds.around(corner, Vec3.splat(radius));
    let isWanted = around.overlaps(search.bounds);
    for (let k = search.first; k < wires.length && isWanted; k++)
      isWanted = !wires.at(k).isCorner || wires.at(k).start.sub(corner).lengthSquared() > 0;
    if (isWanted) wires.push(new Wire(corner, corner, inside, radius, 1, around));
  }
}
