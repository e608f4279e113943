import type { HP_BodyId, HP_ShapeId, HP_WorldId } from "@babylonjs/havok";
import { ZERO, length, type Vec3 } from "../../vectors.ts";
import type { FullBody } from "../defaults.ts";
import { H, value } from "./library.ts";

export interface HavokBody {
  id: HP_BodyId;
  /** The centre of mass, in the body's frame. */
  center: Vec3;
}

const MOTION = {
  dynamic: H.MotionType.DYNAMIC,
  static: H.MotionType.STATIC,
  kinematic: H.MotionType.KINEMATIC,
};

function raiseSpeedLimits(world: HP_WorldId, b: FullBody): void {
  const [, linear, angular] = H.HP_World_GetSpeedLimit(world);
  const needed = [2 * length(b.velocity), 2 * length(b.angularVelocity)];
  if (needed[0] > linear || needed[1] > angular)
    H.HP_World_SetSpeedLimit(world, Math.max(linear, needed[0]), Math.max(angular, needed[1]));
}

export function createBody(
  world: HP_WorldId,
  b: FullBody,
  shape: HP_ShapeId,
  canSleep: boolean,
): HavokBody {
  raiseSpeedLimits(world, b);
  const id = value(H.HP_Body_Create());
  H.HP_Body_SetShape(id, shape);
  H.HP_Body_SetMotionType(id, MOTION[b.type]);
  H.HP_Body_SetQTransform(id, [b.position, b.rotation]);
  let center = ZERO;
  if (b.type !== "static") {
    const properties = value(H.HP_Shape_BuildMassProperties(shape));
    // Its inertia is per unit mass, so the mass can be replaced alone.
    properties[1] = b.mass ?? properties[1];
    H.HP_Body_SetMassProperties(id, properties);
    center = properties[0];
  }
  H.HP_Body_SetLinearDamping(id, b.linearDamping);
  H.HP_Body_SetAngularDamping(id, b.angularDamping);
  H.HP_World_AddBody(world, id, false);
  if (b.type !== "static") {
    H.HP_Body_SetLinearVelocity(id, b.velocity);
    H.HP_Body_SetAngularVelocity(id, b.angularVelocity);
    if (!canSleep) H.HP_Body_SetActivationControl(id, H.ActivationControl.ALWAYS_ACTIVE);
  }
  return { id, center };
}
