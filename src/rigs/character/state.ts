import * as z from "zod/mini";
import { LIMITS, name, numberIn, vector } from "../../schema/index.ts";
import { jumpSpeed, walkingVelocity } from "./format.ts";

/** Where a character stands on a body. */
const foothold = z.strictObject({
  body: name,
  /** In that body's axes. */
  local: vector,
  /** Where that point should be after the step. */
  expected: vector,
  /** Of the surface, over the character's feet. */
  rise: numberIn(LIMITS.position),
});

export const characterState = z.strictObject({
  /** The velocity that it is told to walk at. */
  walk: walkingVelocity,
  /** The speed of a jump that is due at the next step. */
  jump: jumpSpeed,
  /** Its velocity apart from walking: its ground's, or in the air its own. */
  momentum: vector,
  foothold: z.optional(foothold),
});

export type Foothold = z.output<typeof foothold>;

/** What a character holds outside its world, as plain data. */
export type CharacterState = Readonly<z.output<typeof characterState>>;

export const AT_REST: CharacterState = { walk: [0, 0, 0], jump: 0, momentum: [0, 0, 0] };
