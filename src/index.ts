/** The physics world: rigid bodies, joints, force fields, queries, events and snapshots. */
export type { Quat, Vec3 } from "./math/index.ts";
export {
  type BodyDefinition,
  type BodyType,
  InputError,
  type JointChanges,
  type JointDefinition,
  type JointType,
  type Look,
  type Shape,
  type ShapeDefinition,
} from "./schema/index.ts";
export type { Drawing } from "./schema/shape-drawing.ts";
export type { CompoundShape, CompoundShapeDefinition } from "./schema/shape.ts";
export type { BillboardDrawing, ShapeDrawing } from "./schema/swarm-drawing.ts";
export type { DeformingMesh, MeshDescription, Skinning } from "./simulation/mesh.ts";
export type { Frame, SimulatedObject, Simulation } from "./simulation/simulation.ts";
export type { Swarm, SwarmDescription } from "./simulation/swarm.ts";
export type { Body } from "./world/bodies/body.ts";
export type { DebugLines, DebugOptions } from "./world/debug-lines.ts";
export type { ContactEvent, HitEvent, SensorEvent } from "./world/events.ts";
export type { Field } from "./world/fields.ts";
export { Grab, type GrabState } from "./world/grab.ts";
export type { Joint } from "./world/joints/joint.ts";
export type { Profile } from "./world/profile.ts";
export type * from "./world/queries/types.ts";
export type { SoftHit, SoftRayQuery } from "./world/soft/raycast.ts";
export type { Pin, SoftBody } from "./world/soft/soft-body.ts";
export {
  type Checkpoint,
  type FieldDefinition,
  World,
  type WorldDefinition,
  type WorldEvents,
} from "./world/world.ts";
