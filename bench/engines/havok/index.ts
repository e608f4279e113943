import type { HP_ShapeId } from "@babylonjs/havok";
import type { Body } from "../../scene.ts";
import { toWorld, type Vec3 } from "../../vectors.ts";
import { ByName } from "../by-name.ts";
import { bodyDefaults, sceneDefaults } from "../defaults.ts";
import { cannotSave, type Load } from "../engine.ts";
import { createBody, type HavokBody } from "./bodies.ts";
import { createJoint, releaseJoint } from "./joints.ts";
import { H, poseOf, value } from "./library.ts";
import { createShape } from "./shapes.ts";

export const load: Load = async (definition) => {
  const scene = sceneDefaults(definition);
  const world = value(H.HP_World_Create());
  H.HP_World_SetGravity(world, scene.gravity);
  H.HP_World_SetIdealStepTime(world, 1 / scene.rate);
  const collector = value(H.HP_QueryCollector_Create(1));
  const bodies = new ByName<HavokBody>();
  const shapes = new Map<string, HP_ShapeId>();

  function add(given: Body): void {
    const b = bodyDefaults(given);
    const key = JSON.stringify([b.shape, b.density, b.friction, b.restitution]);
    const shape = shapes.get(key) ?? createShape(b.shape, b);
    shapes.set(key, shape);
    bodies.set(b.name, createBody(world, b, shape, scene.sleep));
  }

  scene.bodies.forEach(add);
  let joints = scene.joints.map((joint) => {
    const ids = joint.bodies.map((name) => bodies.get(name).id);
    return { id: createJoint(joint, ids), names: joint.bodies };
  });

  function remove(name: string): void {
    for (const { id, names } of joints) if (names.includes(name)) releaseJoint(id);
    joints = joints.filter(({ names }) => !names.includes(name));
    H.HP_World_RemoveBody(world, bodies.get(name).id);
    H.HP_Body_Release(bodies.get(name).id);
    bodies.delete(name);
  }

  return {
    add,
    remove,
    save: cannotSave,
    step: () => void H.HP_World_Step(world, 1 / scene.rate),
    state(name) {
      const { id } = bodies.get(name);
      return {
        ...poseOf(id),
        velocity: value(H.HP_Body_GetLinearVelocity(id)),
        angularVelocity: value(H.HP_Body_GetAngularVelocity(id)),
        asleep: value(H.HP_Body_GetActivationState(id)) === H.ActivationState.INACTIVE,
      };
    },
    applyImpulse(name, impulse) {
      const { id, center } = bodies.get(name);
      H.HP_Body_ApplyImpulse(id, toWorld(poseOf(id), center), impulse);
    },
    raycast(origin, direction, maxDistance) {
      // The ray is one finite segment, in single precision.
      const reach = Math.min(maxDistance, 1e5);
      const end: Vec3 = [
        origin[0] + direction[0] * reach,
        origin[1] + direction[1] * reach,
        origin[2] + direction[2] * reach,
      ];
      H.HP_World_CastRayWithCollector(world, collector, [origin, end, [~0, ~0], false, [0n]]);
      if (H.HP_QueryCollector_GetNumHits(collector)[1] === 0) return undefined;
      return H.HP_QueryCollector_GetCastRayResult(collector, 0)[1][0] * reach;
    },
    close() {
      for (const { id } of joints.splice(0)) releaseJoint(id);
      [...bodies.keys()].forEach(remove);
      for (const shape of shapes.values()) H.HP_Shape_Release(shape);
      H.HP_QueryCollector_Release(collector);
      H.HP_World_Release(world);
    },
  };
};
