import { field, Refusal } from "../schema/field.ts";
import { defaulted, optional, required } from "../schema/help.ts";
import { DEFAULT_LAYER, layer, layers, look, position, velocity } from "../schema/index.ts";
import { MAX_NAME_LENGTH } from "../schema/limits.ts";
import type { Notation } from "../schema/notation.ts";
import { mustBe } from "../schema/wording.ts";

/** Leaves room for the name of a part. */
const MAX_LENGTH = MAX_NAME_LENGTH - 32;

const name = field<string, string>(
  { type: "string", minLength: 1, maxLength: MAX_LENGTH },
  (value) =>
    typeof value === "string" && value.length > 0 && value.length <= MAX_LENGTH
      ? value
      : new Refusal(mustBe(`text of 1 to ${MAX_LENGTH} characters`, value)),
);

/** What every rig takes. */
export const rigKeys = {
  name: required(name, 'Its bodies and joints are named "name.part".'),
  look: optional(look, "How it is drawn."),
  layer: defaulted(layer, DEFAULT_LAYER, "The collision layer of its bodies."),
  ignore: defaulted(layers, [], "Layers that its bodies pass through."),
};

export const footPosition = defaulted(
  position,
  [0, 0, 0],
  "The point on the ground that it stands over, in metres.",
);

export function placementKeys<Angle, Rotation>({ rotation }: Notation<Angle, Rotation>) {
  return {
    position: footPosition,
    rotation: defaulted(rotation, [0, 0, 0, 1], "About its position. Unturned, it faces +Z."),
    velocity: defaulted(velocity, [0, 0, 0], "In m/s, in the world's axes."),
  };
}
