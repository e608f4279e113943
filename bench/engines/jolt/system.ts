import { J, type Jolt } from "./library.ts";

/** Object layers. */
export const STILL = 0;
export const MOVING = 1;

// About what fits the fixed scratch memory of a step.
const MOST_CONTACTS = 18000;

export function createInterface(bodyCount: number, threads: number): Jolt.JoltInterface {
  const pairs = new J.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(STILL, MOVING);
  pairs.EnableCollision(MOVING, MOVING);
  const layers = new J.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [STILL, MOVING]) {
    const broad = new J.BroadPhaseLayer(layer);
    layers.MapObjectToBroadPhaseLayer(layer, broad);
    J.destroy(broad);
  }
  const settings = new J.JoltSettings();
  settings.mMaxWorkerThreads = threads - 1;
  // Contacts beyond these capacities would be dropped without a word.
  settings.mMaxBodies = Math.max(settings.mMaxBodies, bodyCount + 2048);
  settings.mMaxContactConstraints = Math.max(
    settings.mMaxContactConstraints,
    Math.min(6 * bodyCount, MOST_CONTACTS),
  );
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new J.ObjectVsBroadPhaseLayerFilterTable(
    layers,
    2,
    pairs,
    2,
  );
  const jolt = new J.JoltInterface(settings);
  J.destroy(settings);
  return jolt;
}
