import { checkJointBodies, type JointDefinition, type Path } from "../../schema/index.ts";
import type { Joint } from "../../world/joints/joint.ts";
import type { World } from "../../world/world.ts";
import { readJointChanges } from "../format/mechanisms.ts";
import type { Cast } from "./cast.ts";
import type { Cue, CueWriters } from "./cue.ts";

/** Checks a joint against the cast and takes it in. The result has a name. */
export function enterJoint(joint: JointDefinition, cast: Cast, path: Path): JointDefinition {
  const [first, second] = joint.bodies;
  const actors = [first, second].map((name, side) => cast.findOne(name, [...path, "bodies", side]));
  checkJointBodies([first, second], (name, at) => cast.findOne(name, at).definition, path);
  const name = joint.name ?? cast.namer.generate(joint.type);
  cast.joints.add(name, { type: joint.type, actors }, path);
  cast.jointTypes.set(name, joint.type);
  return { ...joint, name };
}

/** Unless the program that plays the scene has removed one of its bodies. */
export function addJoint(world: World, joint: JointDefinition): void {
  if (joint.bodies.every((name) => world.has(name))) world.addJoint(joint);
}

function onJoint(name: string, act: (joint: Joint, world: World) => void): Cue {
  return ({ world }) => {
    // It may have broken.
    if (world.hasJoint(name)) act(world.joint(name), world);
  };
}

export const jointCues = {
  addJoint(event, cast, path) {
    const joint = enterJoint(event.joint, cast, [...path, "joint"]);
    return ({ world }) => addJoint(world, joint);
  },

  setJoint({ joint: name, set }, cast, path) {
    const { type } = cast.joints.find(name, [...path, "joint"]);
    const changes = readJointChanges(type, set, [...path, "set"]);
    return onJoint(name, (joint) => joint.set(changes));
  },

  removeJoint({ joint: name, time }, cast, path) {
    cast.joints.remove(name, time, [...path, "joint"]);
    return onJoint(name, (joint, world) => world.remove(joint));
  },
} satisfies Partial<CueWriters>;
