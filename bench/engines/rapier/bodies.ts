import type { Primitive } from "../../scene.ts";
import { scale } from "../../vectors.ts";
import { leaves, type FullBody } from "../defaults.ts";
import { Unsupported } from "../engine.ts";
import { R, quat, vec } from "./library.ts";

const KINDS = { dynamic: "dynamic", static: "fixed", kinematic: "kinematicVelocityBased" } as const;

function describeCollider(shape: Primitive): R.ColliderDesc {
  switch (shape.type) {
    case "sphere":
      return R.ColliderDesc.ball(shape.radius);
    case "box":
      return R.ColliderDesc.cuboid(...scale(shape.size, 0.5));
    case "capsule":
      return R.ColliderDesc.capsule(shape.height / 2, shape.radius);
    case "cylinder":
      return R.ColliderDesc.cylinder(shape.height / 2, shape.radius);
    case "hull": {
      const hull = R.ColliderDesc.convexHull(Float32Array.from(shape.points));
      if (!hull) throw new Unsupported("this hull");
      return hull;
    }
    case "mesh":
      return R.ColliderDesc.trimesh(
        Float32Array.from(shape.positions),
        Uint32Array.from(shape.indices),
        R.TriMeshFlags.FIX_INTERNAL_EDGES,
      );
  }
}

export function createBody(world: R.World, b: FullBody, canSleep: boolean): R.RigidBody {
  const description = R.RigidBodyDesc[KINDS[b.type]]()
    .setTranslation(...b.position)
    .setRotation(quat(b.rotation))
    .setLinvel(...b.velocity)
    .setAngvel(vec(b.angularVelocity))
    .setLinearDamping(b.linearDamping)
    .setAngularDamping(b.angularDamping)
    .setCanSleep(canSleep)
    .setCcdEnabled(b.bullet);
  const body = world.createRigidBody(description);
  const colliders = leaves(b.shape).map(({ shape, position, rotation }) => {
    const collider = describeCollider(shape)
      .setTranslation(...position)
      .setRotation(quat(rotation))
      .setDensity(b.density)
      // The product of square roots is the geometric mean, for which Rapier has no rule.
      .setFriction(Math.sqrt(b.friction))
      .setFrictionCombineRule(R.CoefficientCombineRule.Multiply)
      .setRestitution(b.restitution)
      .setRestitutionCombineRule(R.CoefficientCombineRule.Max);
    return world.createCollider(collider, body);
  });
  if (b.mass !== undefined) {
    const volume = colliders.reduce((sum, collider) => sum + collider.volume(), 0);
    for (const collider of colliders) collider.setDensity(b.mass / volume);
    body.recomputeMassPropertiesFromColliders();
  }
  return body;
}
