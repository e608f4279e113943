import { quat, vec3 } from "../../math/index.ts";
import type { Shape } from "../../schema/index.ts";
import { partName, type RigParts } from "../parts.ts";
import type { CharacterSettings } from "./format.ts";

/** The gap that it keeps from everything, so that a cast never starts in a body. */
export const skinOf = ({ radius }: CharacterSettings): number => radius / 30;

/** With the gap all round it, it is as large as the character. */
function capsuleOf(character: CharacterSettings): Shape {
  const radius = character.radius - skinOf(character);
  return { type: "capsule", radius, height: character.height - 2 * character.radius };
}

export function characterParts(character: CharacterSettings): RigParts {
  const body = {
    name: partName(character, "body"),
    type: "kinematic" as const,
    shape: capsuleOf(character),
    position: vec3.addScaled(character.position, vec3.Y, character.height / 2),
    rotation: quat.fromAxisAngle(vec3.Y, character.heading),
    friction: 0,
    layer: character.layer,
    ignore: character.ignore,
    look: { color: "#2f7fd1", ...character.look },
  };
  return { bodies: [body], joints: [] };
}
