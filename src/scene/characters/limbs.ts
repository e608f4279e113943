import type * as z from "zod/mini";
import type { Quat, Vec3 } from "../../math/index.ts";
import { partName, type RigBody } from "../../rigs/parts.ts";
import { InputError, type Look, scaleShape, type Shape } from "../../schema/index.ts";
import type { Pose } from "../pose.ts";
import type { Track } from "../timeline/track.ts";
import type { CharacterSettings, limbKeys } from "./format.ts";
import type { Bone, Performer } from "./performer.ts";
import { poseOfFrame, type Poser } from "./poser.ts";

type LimbSettings = z.output<z.ZodMiniObject<typeof limbKeys>> & Pick<CharacterSettings, "look">;

/** A bone with no flesh is a speck that stops nothing, to which things can still be fixed. */
const SPECK = { type: "sphere", radius: 0.001 } as const;

export const CHARACTER_LOOK: Look = { color: "#c9a27a", roughness: 0.7, metalness: 0 };

function resized(shape: Shape, scale: number): Shape {
  try {
    return scaleShape(shape, scale);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(["unit"], `at this size a limb is past a limit: ${error.reason}`);
  }
}

/** The kinematic body of a bone. @param scale Of the character, against its usual size. */
export function limbOf(bone: Bone, pose: Pose, settings: LimbSettings, scale = 1): RigBody {
  const { friction, layer, ignore, look } = settings;
  return {
    name: partName(settings, bone.name),
    type: "kinematic",
    shape: bone.shape ? resized(bone.shape, scale) : SPECK,
    sensor: !bone.shape,
    position: pose.position as Vec3,
    rotation: pose.rotation as Quat,
    look: { ...CHARACTER_LOOK, ...look },
    ...{ friction, layer, ignore },
  };
}

/** Each bone's body, and its path from the character's coming on. */
export function playedLimbs(
  { bones, usual }: Performer,
  settings: CharacterSettings,
  poser: Poser,
): { definition: RigBody; track: Track }[] {
  const scale = (settings.unit ?? usual.metersPerUnit) / usual.metersPerUnit;
  return bones.map((bone) => {
    const track: Track = (time) => poseOfFrame(poser(time)[bone.node]);
    return { definition: limbOf(bone, track(0), settings, scale), track };
  });
}
