import type { Body } from "../../scene.ts";
import { add, rotate, scale, sub } from "../../vectors.ts";
import { ByName } from "../by-name.ts";
import { bodyDefaults, leaves, sceneDefaults, type FullBody } from "../defaults.ts";
import { Unsupported, cannotSave, type Load } from "../engine.ts";
import { createBody, type CannonBody } from "./bodies.ts";
import { createJoint } from "./joints.ts";
import { C, vec } from "./library.ts";

export const load: Load = async (definition) => {
  const scene = sceneDefaults(definition);
  const world = new C.World({ gravity: vec(scene.gravity), allowSleep: scene.sleep });
  world.broadphase = new C.SAPBroadphase(world);
  const bodies = new ByName<CannonBody>();
  const materials = new Map<string, { own: C.Material; friction: number; restitution: number }>();
  const kinds = { mesh: false, polyhedron: false };
  const hit = new C.RaycastResult();

  function materialOf({ friction, restitution }: FullBody): C.Material {
    const key = `${friction} ${restitution}`;
    const known = materials.get(key);
    if (known) return known.own;
    const own = new C.Material();
    materials.set(key, { own, friction, restitution });
    for (const other of materials.values()) {
      const pair = {
        friction: Math.sqrt(friction * other.friction),
        restitution: Math.max(restitution, other.restitution),
      };
      world.addContactMaterial(new C.ContactMaterial(own, other.own, pair));
    }
    return own;
  }

  function refuseUnsupported(b: FullBody): void {
    if (b.bullet) throw new Unsupported("continuous collision");
    const dynamic = b.type === "dynamic";
    for (const { shape } of leaves(b.shape)) {
      if (shape.type === "mesh" && dynamic) throw new Unsupported("a dynamic mesh");
      if (shape.type === "mesh") kinds.mesh = true;
      else if (shape.type !== "sphere" && dynamic) kinds.polyhedron = true;
    }
    if (kinds.mesh && kinds.polyhedron)
      throw new Unsupported("a mesh against anything but spheres");
  }

  function addBody(given: Body): void {
    const b = bodyDefaults(given);
    refuseUnsupported(b);
    const created = createBody(b, materialOf(b));
    world.addBody(created.body);
    world.broadphase.dirty = true;
    bodies.set(b.name, created);
  }

  scene.bodies.forEach(addBody);
  for (const joint of scene.joints) {
    const pair = joint.bodies.map((name) => bodies.get(name).body);
    const constraint = createJoint(joint, pair, scene.rate);
    constraint.collideConnected = false;
    world.addConstraint(constraint);
  }

  return {
    add: addBody,
    save: cannotSave,
    step: () => world.step(1 / scene.rate),
    state(name) {
      const { body, center } = bodies.get(name);
      const rotation = body.quaternion.toArray();
      return {
        position: sub(body.position.toArray(), rotate(rotation, center)),
        rotation,
        velocity: body.velocity.toArray(),
        angularVelocity: body.angularVelocity.toArray(),
        asleep: body.sleepState === C.Body.SLEEPING,
      };
    },
    remove(name) {
      const { body } = bodies.get(name);
      for (const joint of world.constraints.filter((c) => c.bodyA === body || c.bodyB === body))
        world.removeConstraint(joint);
      // cannon-es leaves it to its user to wake whatever rested on a removed body.
      body.updateAABB();
      const { lowerBound, upperBound } = body.aabb;
      const margin = vec([0.05, 0.05, 0.05]);
      lowerBound.vsub(margin, lowerBound);
      upperBound.vadd(margin, upperBound);
      for (const other of world.broadphase.aabbQuery(world, body.aabb, [])) other.wakeUp();
      world.removeBody(body);
      bodies.delete(name);
    },
    applyImpulse(name, impulse) {
      const { body } = bodies.get(name);
      body.wakeUp();
      body.applyImpulse(vec(impulse));
    },
    raycast(origin, direction, maxDistance) {
      const end = add(origin, scale(direction, Math.min(maxDistance, 1e5)));
      return world.raycastClosest(vec(origin), vec(end), {}, hit) ? hit.distance : undefined;
    },
    close() {},
  };
};
