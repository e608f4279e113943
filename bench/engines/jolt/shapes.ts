import type { Shape } from "../../scene.ts";
import { scale, triples } from "../../vectors.ts";
import { leaves } from "../defaults.ts";
import { Unsupported } from "../engine.ts";
import { J, quat, vec, type Jolt } from "./library.ts";

const CONVEX_RADIUS = 0.05;

/** The default rounding of edges, made smaller for shapes that it would distort. */
const rounding = (...halves: number[]): number => Math.min(CONVEX_RADIUS, Math.min(...halves) / 5);

function append<Item>(to: { push_back(item: Item): void }, item: Item): void {
  to.push_back(item);
  J.destroy(item);
}

function shapeSettings(shape: Shape): Jolt.ShapeSettings {
  switch (shape.type) {
    case "sphere":
      return new J.SphereShapeSettings(shape.radius);
    case "box": {
      const halves = scale(shape.size, 0.5);
      return new J.BoxShapeSettings(vec(halves), rounding(...halves));
    }
    case "capsule":
      return new J.CapsuleShapeSettings(shape.height / 2, shape.radius);
    case "cylinder":
      return new J.CylinderShapeSettings(
        shape.height / 2,
        shape.radius,
        rounding(shape.height / 2, shape.radius),
      );
    case "hull": {
      const settings = new J.ConvexHullShapeSettings();
      for (const p of triples(shape.points)) settings.mPoints.push_back(vec(p));
      return settings;
    }
    case "mesh": {
      const settings = new J.MeshShapeSettings();
      for (const p of triples(shape.positions))
        append(settings.mTriangleVertices, new J.Float3(...p));
      for (const t of triples(shape.indices))
        append(settings.mIndexedTriangles, new J.IndexedTriangle(...t, 0));
      settings.Sanitize();
      return settings;
    }
    case "compound": {
      const settings = new J.StaticCompoundShapeSettings();
      for (const leaf of leaves(shape)) {
        const child = shapeSettings(leaf.shape);
        settings.AddShapeShapeSettings(vec(leaf.position), quat(leaf.rotation), child, 0);
      }
      return settings;
    }
  }
}

/** The caller owns one reference to the result. */
export function createShape(shape: Shape): Jolt.Shape {
  const settings = shapeSettings(shape);
  const result = settings.Create();
  if (result.HasError()) throw new Unsupported(result.GetError().c_str());
  const created = result.Get();
  created.AddRef();
  result.Clear();
  J.destroy(settings);
  return created;
}
