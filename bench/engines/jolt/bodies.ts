import { length } from "../../vectors.ts";
import type { FullBody } from "../defaults.ts";
import type { BodyState } from "../engine.ts";
import { J, list, point, quat, vec, type Jolt } from "./library.ts";
import { MOVING, STILL } from "./system.ts";

const MOTION = {
  dynamic: J.EMotionType_Dynamic,
  static: J.EMotionType_Static,
  kinematic: J.EMotionType_Kinematic,
};

/** The caller destroys the result. */
export function bodySettings(
  b: FullBody,
  shape: Jolt.Shape,
  canSleep: boolean,
): Jolt.BodyCreationSettings {
  const layer = b.type === "static" ? STILL : MOVING;
  const settings = new J.BodyCreationSettings(
    shape,
    point(b.position),
    quat(b.rotation),
    MOTION[b.type],
    layer,
  );
  settings.mMaxLinearVelocity = Math.max(settings.mMaxLinearVelocity, 2 * length(b.velocity));
  settings.mMaxAngularVelocity = Math.max(
    settings.mMaxAngularVelocity,
    2 * length(b.angularVelocity),
  );
  settings.mLinearVelocity = vec(b.velocity);
  settings.mAngularVelocity = vec(b.angularVelocity);
  // Off by default for its cost; a user would ask for it on a body that is set spinning.
  settings.mApplyGyroscopicForce = length(b.angularVelocity) > 0;
  settings.mFriction = b.friction;
  settings.mRestitution = b.restitution;
  settings.mLinearDamping = b.linearDamping;
  settings.mAngularDamping = b.angularDamping;
  settings.mAllowSleeping = canSleep;
  if (b.bullet) settings.mMotionQuality = J.EMotionQuality_LinearCast;
  if (b.type === "dynamic") {
    settings.mOverrideMassProperties = J.EOverrideMassProperties_CalculateInertia;
    // Shapes are shared between bodies and keep their default density, 1000.
    settings.mMassPropertiesOverride.mMass =
      b.mass ?? (shape.GetMassProperties().mMass * b.density) / 1000;
  } else if (b.type === "kinematic") {
    // Unused, but Jolt wants a valid mass, which a mesh does not give.
    settings.mOverrideMassProperties = J.EOverrideMassProperties_MassAndInertiaProvided;
    settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(vec([1, 1, 1]), 1000);
  }
  return settings;
}

export function stateOf(body: Jolt.Body): BodyState {
  const q = body.GetRotation();
  return {
    rotation: [...list(q), q.GetW()],
    position: list(body.GetPosition()),
    velocity: list(body.GetLinearVelocity()),
    angularVelocity: list(body.GetAngularVelocity()),
    asleep: !body.IsActive(),
  };
}
