import type { Body } from "../../scene.ts";
import { ByName } from "../by-name.ts";
import { bodyDefaults, leaves, sceneDefaults, type FullJoint } from "../defaults.ts";
import { Unsupported, type Load } from "../engine.ts";
import { bodySettings, stateOf } from "./bodies.ts";
import { JointFilter, createJoint } from "./joints.ts";
import { J, vec, type Jolt } from "./library.ts";
import { createShape } from "./shapes.ts";
import { createInterface } from "./system.ts";

// Saved states live in a fixed heap that nothing collects, so they go round a ring.
const KEPT_SAVES = 8;

export const load: Load = async (definition, { threads = 1 } = {}) => {
  const scene = sceneDefaults(definition);
  const jolt = createInterface(scene.bodies.length, threads);
  const system = jolt.GetPhysicsSystem();
  const bodyInterface = system.GetBodyInterfaceNoLock();
  system.SetGravity(vec(scene.gravity));
  const bodies = new ByName<Jolt.Body>();
  const shapes = new Map<string, Jolt.Shape>();
  const jointFilter = new JointFilter(scene.joints);
  let joints: { constraint: Jolt.Constraint; names: string[] }[] = [];

  const query = system.GetNarrowPhaseQueryNoLock();
  const ray = new J.RRayCast();
  const [rayOrigin, rayDirection] = [ray.mOrigin, ray.mDirection];
  const raySettings = new J.RayCastSettings();
  const collector = new J.CastRayClosestHitCollisionCollector();
  const hit = collector.mHit;
  const filters = [
    new J.BroadPhaseLayerFilter(),
    new J.ObjectLayerFilter(),
    new J.BodyFilter(),
    new J.ShapeFilter(),
  ] as const;
  const recorders: Jolt.StateRecorderImpl[] = [];
  let saves = 0;

  function add(given: Body): void {
    const b = bodyDefaults(given);
    if (b.type === "dynamic" && leaves(b.shape).some((leaf) => leaf.shape.type === "mesh"))
      throw new Unsupported("a dynamic mesh");
    const key = JSON.stringify(b.shape);
    const shape = shapes.get(key) ?? createShape(b.shape);
    shapes.set(key, shape);
    const settings = bodySettings(b, shape, scene.sleep);
    jointFilter.assign(b.name, settings.mCollisionGroup);
    const body = bodyInterface.CreateBody(settings);
    J.destroy(settings);
    if (!J.getPointer(body)) throw new Error("Jolt has no room for another body");
    bodyInterface.AddBody(
      body.GetID(),
      b.type === "static" ? J.EActivation_DontActivate : J.EActivation_Activate,
    );
    bodies.set(b.name, body);
  }

  function join(joint: FullJoint): void {
    const pair = joint.bodies.map((name) => bodies.get(name));
    const constraint = createJoint(joint, pair, scene.rate);
    system.AddConstraint(constraint);
    joints.push({ constraint, names: joint.bodies });
  }

  function remove(name: string): void {
    for (const { constraint, names } of joints)
      if (names.includes(name)) system.RemoveConstraint(constraint);
    joints = joints.filter(({ names }) => !names.includes(name));
    const body = bodies.get(name);
    // Jolt leaves it to its user to wake whatever rested on a removed body.
    const bounds = body.GetWorldSpaceBounds();
    const around = new J.AABox(bounds.mMin, bounds.mMax);
    around.ExpandBy(vec([0.05, 0.05, 0.05]));
    bodyInterface.ActivateBodiesInAABox(around, filters[0], filters[1]);
    J.destroy(around);
    bodyInterface.RemoveBody(body.GetID());
    bodyInterface.DestroyBody(body.GetID());
    bodies.delete(name);
  }

  function close(): void {
    for (const object of [jolt, ray, raySettings, collector, ...filters, ...recorders])
      J.destroy(object);
    for (const shape of shapes.values()) shape.Release();
  }

  try {
    scene.bodies.forEach(add);
    scene.joints.forEach(join);
  } catch (error) {
    close();
    throw error;
  }
  system.OptimizeBroadPhase();

  return {
    add,
    remove,
    close,
    step: () => jolt.Step(1 / scene.rate, 1),
    state: (name) => stateOf(bodies.get(name)),
    applyImpulse: (name, impulse) =>
      bodyInterface.AddImpulse(bodies.get(name).GetID(), vec(impulse)),
    raycast(origin, direction, maxDistance) {
      // The ray is one finite vector, in single precision.
      const reach = Math.min(maxDistance, 1e5);
      rayOrigin.Set(origin[0], origin[1], origin[2]);
      rayDirection.Set(direction[0] * reach, direction[1] * reach, direction[2] * reach);
      collector.Reset();
      query.CastRay(ray, raySettings, collector, filters[0], filters[1], filters[2], filters[3]);
      return collector.HadHit() ? hit.mFraction * reach : undefined;
    },
    save() {
      const number = saves++;
      const recorder = (recorders[number % KEPT_SAVES] ??= new J.StateRecorderImpl());
      recorder.Clear();
      system.SaveState(recorder);
      return () => {
        if (saves - number > KEPT_SAVES)
          throw new Unsupported(`more than ${KEPT_SAVES} saved states`);
        recorder.Rewind();
        if (!system.RestoreState(recorder)) throw new Error("Jolt could not restore its state");
      };
    },
  };
};
