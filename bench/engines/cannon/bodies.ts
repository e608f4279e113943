import { ZERO, add, scale, sub, toWorld, type Vec3 } from "../../vectors.ts";
import { leaves, type FullBody } from "../defaults.ts";
import { C, vec } from "./library.ts";
import { createSolid } from "./solids.ts";

export interface CannonBody {
  body: C.Body;
  /** A cannon-es body sits at its centre of mass, which is here in the shape's frame. */
  center: Vec3;
}

const TYPES = { dynamic: C.Body.DYNAMIC, static: C.Body.STATIC, kinematic: C.Body.KINEMATIC };

export function createBody(b: FullBody, material: C.Material): CannonBody {
  const solids = leaves(b.shape).map((leaf) => ({
    ...leaf,
    centroid: ZERO,
    ...createSolid(leaf.shape),
  }));
  const dynamic = b.type === "dynamic";
  const volume = solids.reduce((sum, solid) => sum + solid.volume, 0);
  const center = volume
    ? solids.map((s) => scale(toWorld(s, s.centroid), s.volume / volume)).reduce(add)
    : ZERO;
  const body = new C.Body({
    type: TYPES[b.type],
    mass: dynamic ? (b.mass ?? b.density * volume) : 0,
    material,
    velocity: vec(b.velocity),
    angularVelocity: vec(b.angularVelocity),
    // Its damping is the fraction lost in a second.
    linearDamping: 1 - Math.exp(-b.linearDamping),
    angularDamping: 1 - Math.exp(-b.angularDamping),
  });
  for (const solid of solids) {
    for (const [shape, offset] of solid.parts)
      body.addShape(
        shape,
        vec(sub(toWorld(solid, offset), center)),
        new C.Quaternion(...solid.rotation),
      );
  }
  // It takes inertia from the world bounding box: so turn the body only now, and give a sphere its own.
  if (dynamic && b.shape.type === "sphere") {
    const { inertia } = body;
    body.shapes[0].calculateLocalInertia(body.mass, inertia);
    body.invInertia.set(1 / inertia.x, 1 / inertia.y, 1 / inertia.z);
  }
  body.position.set(...toWorld(b, center));
  body.quaternion.set(...b.rotation);
  body.updateInertiaWorld(true);
  body.aabbNeedsUpdate = true;
  return { body, center };
}
