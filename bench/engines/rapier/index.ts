import type { Body } from "../../scene.ts";
import { ZERO } from "../../vectors.ts";
import { ByName } from "../by-name.ts";
import { bodyDefaults, sceneDefaults } from "../defaults.ts";
import type { Load } from "../engine.ts";
import { createBody } from "./bodies.ts";
import { createJoint } from "./joints.ts";
import { R, list, poseOf, vec } from "./library.ts";

/** `World.step()` is this, then a walk over every body in JavaScript that only soft bodies need. */
function stepPipeline(w: R.World): void {
  w.physicsPipeline.step(
    w.gravity,
    w.integrationParameters,
    w.islands,
    w.broadPhase,
    w.narrowPhase,
    w.bodies,
    w.colliders,
    w.softBodies,
    w.impulseJoints,
    w.multibodyJoints,
    w.ccdSolver,
  );
}

export const load: Load = async (definition) => {
  const scene = sceneDefaults(definition);
  let world = new R.World(vec(scene.gravity));
  world.timestep = 1 / scene.rate;
  const handles = new ByName<R.RigidBodyHandle>();
  const find = (name: string) => world.getRigidBody(handles.get(name));
  const ray = new R.Ray(vec(ZERO), vec(ZERO));
  let unindexed = false;

  function add(body: Body): void {
    handles.set(body.name, createBody(world, bodyDefaults(body), scene.sleep).handle);
    unindexed = true;
  }

  scene.bodies.forEach(add);
  for (const joint of scene.joints) createJoint(world, joint, joint.bodies.map(find), scene.rate);

  return {
    add,
    step() {
      stepPipeline(world);
      unindexed = false;
    },
    state(name) {
      const body = find(name);
      return {
        ...poseOf(body),
        velocity: list(body.linvel()),
        angularVelocity: list(body.angvel()),
        asleep: body.isSleeping(),
      };
    },
    remove(name) {
      world.removeRigidBody(find(name));
      handles.delete(name);
    },
    applyImpulse: (name, impulse) => find(name).applyImpulse(vec(impulse), true),
    raycast(origin, direction, maxDistance) {
      if (unindexed) {
        // Queries see a new collider only after a step.
        world.timestep = 0;
        world.step();
        world.timestep = 1 / scene.rate;
        unindexed = false;
      }
      ray.origin = vec(origin);
      ray.dir = vec(direction);
      return world.castRay(ray, maxDistance, true)?.timeOfImpact;
    },
    save() {
      const bytes = world.takeSnapshot();
      return () => {
        world.free();
        world = R.World.restoreSnapshot(bytes);
      };
    },
    close: () => world.free(),
  };
};
