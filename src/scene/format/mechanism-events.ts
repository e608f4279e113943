import * as z from "zod/mini";
import { controlKeys } from "../../rigs/car/format.ts";
import { jumpSpeed, walkingVelocity } from "../../rigs/character/format.ts";
import { muscleStrength, poseFormat } from "../../rigs/ragdoll/format.ts";
import { defaulted, required } from "../../schema/help.ts";
import { name } from "../../schema/name.ts";
import { fraction } from "../../schema/numbers.ts";
import { eventOf } from "./event-keys.ts";
import { fieldEntry, jointEntry, rigEntry } from "./mechanisms.ts";
import { SCENE_NOTATION } from "./notation.ts";

const joint = required(name, "The name of a joint.");
const rig = required(name, "The name of a rig.");

export const MECHANISM_EVENTS = [
  eventOf("addJoint", "Joins two bodies as they then are.", {
    joint: required(jointEntry, 'Like an entry of "joints".'),
  }),
  eventOf("setJoint", "Changes a joint's limits, motor, spring or strength.", {
    joint,
    set: required(
      z.record(z.string(), z.unknown()),
      "Keys of the joint to replace. null takes one away.",
    ),
  }),
  eventOf("removeJoint", "Lets go of what a joint holds.", { joint }),
  eventOf("addField", "Starts a force field.", {
    field: required(fieldEntry, 'Like an entry of "fields".'),
  }),
  eventOf("removeField", "Ends a force field.", { field: required(name, "The name of a field.") }),
  eventOf("addRig", "Adds a rig.", { rig: required(rigEntry, 'Like an entry of "rigs".') }),
  eventOf("pose", "Pulls a ragdoll toward a pose.", {
    rig,
    pose: required(poseFormat(SCENE_NOTATION), "A pose's name, or angles by joint."),
    strength: defaulted(muscleStrength, 1, "1 is all that a person's muscles give."),
  }),
  eventOf("relax", "Makes a ragdoll go limp.", { rig }),
  eventOf("drive", "Sets all the controls of a car.", { rig, ...controlKeys }),
  eventOf("cut", "Parts a rope or a chain.", {
    rig,
    at: defaulted(fraction, 0.5, "Where, as a share of its length from its start."),
  }),
  eventOf("walk", "Sets a character walking, or stops it.", {
    rig,
    velocity: required(walkingVelocity, "[x, 0, z], in m/s over its ground."),
  }),
  eventOf("jump", "Makes a character jump, if it is on the ground.", {
    rig,
    speed: required(jumpSpeed, "Upward, in m/s."),
  }),
] as const;
