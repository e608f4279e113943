import * as z from "zod/mini";
import { boneMap } from "../../anatomy/mapping/bone-map.ts";
import { characterKeys } from "../../particles/sources/character-source.ts";
import { footPosition, rigKeys } from "../../rigs/keys.ts";
import { defaulted, optional, required } from "../../schema/help.ts";
import { friction } from "../../schema/index.ts";
import { type Notation, PLAIN_NOTATION } from "../../schema/notation.ts";
import { time } from "../../schema/numbers.ts";
import { SCENE_NOTATION } from "../format/notation.ts";
import { animation, characterFile } from "../models/load-character.ts";
import type { Performer } from "./performer.ts";

const { name, look, layer, ignore } = rigKeys;

/** What a character's limbs take, whatever moves them. */
export const limbKeys = {
  name: required(name, 'Its bones are bodies named "name.bone".'),
  friction: defaulted(friction, 0.3, "Of its limbs."),
  layer,
  ignore,
};

function playingKeys<Angle, Rotation>({ rotation }: Notation<Angle, Rotation>) {
  return {
    ...limbKeys,
    look,
    position: footPosition,
    rotation: defaulted(rotation, [0, 0, 0, 1], "About its position."),
    ...characterKeys,
    blend: defaulted(time, 0.25, "The last seconds of a loop, in which it eases into its start."),
    leadIn: defaulted(time, 0, "Seconds in which it first goes from its rest pose to its start."),
  };
}

export const characterOptions = z.strictObject({
  ...playingKeys(PLAIN_NOTATION),
  boneMap: z.optional(boneMap),
});

export const characterEntry = z.strictObject({
  file: required(
    characterFile<Performer>(),
    "A .glb, .gltf, .vrm, .fbx or .bvh file, relative to the scene.",
  ),
  animation,
  boneMap: optional(boneMap, "Which bone is which, where that is not worked out rightly."),
  ...playingKeys(SCENE_NOTATION),
});

/** What `addCharacter()` takes. */
export type CharacterOptions = z.input<typeof characterOptions>;
export type CharacterSettings = z.output<typeof characterOptions>;
export type CharacterEntry = z.output<typeof characterEntry>;
