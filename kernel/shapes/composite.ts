// Meshes and compounds: shapes with a tree of parts.
import { buildTree, TreeItem } from "../broadphase/tree-build";
import { Bounds } from "../math/bounds";
import { addressOf, view } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { scratch } from "../state/scratch";
import { Shape, shapeBounds, ShapeType, Triangle } from "./shape";

/** Builds the tree and the box of a shape whose parts JavaScript has written. */
export function indexParts(shape: Shape): void {
  const items = scratch.treeItems;
  const all = Bounds.empty();
  items.reset(shape.count);
  for (let i = 0; i < shape.count; i++) {
    const bounds = Bounds.empty();
    if (shape.type == ShapeType.Compound) {
      shapeBounds(shape.children.at(i).shape, shape.children.at(i).pose, bounds);
    } else {
      const corners = shape.triangles.at(i).corners;
      for (let k = 0; k < 3; k++) bounds.copy(bounds.including(shape.points.at(corners.at(k))));
    }
    items.put(i, new TreeItem(bounds, i));
    all.copy(all.union(bounds));
  }
  buildTree(shape.tree, items);
  shape.tree.places.release();
  items.release();
  shape.middle = all.center();
  shape.half = all.size().scale(0.5);
}

export function releaseParts(shape: Shape): void {
  shape.tree.nodes.all.release();
}

/** Makes `part` stand for one triangle of a mesh. Its `half` then holds the unit normal. */
export function selectTriangle(mesh: Shape, index: i32, part: Shape): void {
  part.type = ShapeType.Triangle;
  part.radius = 0;
  part.innerRadius = mesh.innerRadius;
  part.points = mesh.points;
  part.triangles = view<Span<Triangle>>(addressOf(mesh.triangles.at(index)));
  const first = part.corner(0);
  part.half = part.corner(1).sub(first).cross(part.corner(2).sub(first)).normalize();
  part.center = first
    .add(part.corner(1))
    .add(part.corner(2))
    .scale(1 / 3);
}

export function triangleNormal(triangle: Shape): Vec3 {
  return triangle.half;
}
