import type { RigSettings } from "../../rigs/format.ts";
import { neededJoints, partsOf, tiesOf } from "../../rigs/kinds.ts";
import type { RigParts } from "../../rigs/parts.ts";
import {
  didYouMean,
  InputError,
  parseBody,
  quote,
  type JointDefinition,
  type Path,
} from "../../schema/index.ts";
import type { Cast } from "./cast.ts";
import type { CueWriters } from "./cue.ts";
import { addJoint, enterJoint } from "./joint-cues.ts";

export interface CastRig {
  readonly settings: RigSettings;
  readonly parts: RigParts;
}

/** Keys that are each within their limits can still make a part that is not. */
function checkParts({ bodies }: RigParts, path: Path): void {
  for (const body of bodies) {
    try {
      parseBody(body);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(path, `its part ${quote(body.name)} is past a limit: ${error.message}`);
    }
  }
}

/** Takes a rig's bodies in. Its joints follow, once all that it may be tied to is there. */
export function enterRigBodies(settings: RigSettings, cast: Cast, path: Path): CastRig {
  if (cast.rigs.has(settings.name)) {
    const reason = `another rig is named ${quote(settings.name)}. A rig's name is its own for the whole scene.`;
    throw new InputError([...path, "name"], reason);
  }
  const rig = { settings, parts: partsOf(settings) };
  checkParts(rig.parts, path);
  cast.layers.addBody(settings, path);
  cast.admit(
    rig.parts.bodies.map((definition) => ({ definition, track: undefined })),
    settings.name,
    path,
  );
  cast.rigs.set(settings.name, rig);
  return rig;
}

export function enterRigJoints(
  { settings, parts }: CastRig,
  cast: Cast,
  path: Path,
): JointDefinition[] {
  for (const [key, name] of tiesOf(settings)) cast.findOne(name, [...path, key]);
  const joints = neededJoints(parts, (name) => cast.findOne(name, path).definition.type);
  return joints.map((joint) => enterJoint(joint, cast, path));
}

/** Refuses a name that is not that of a rig of this type. */
export function checkRig(
  rigs: ReadonlyMap<string, CastRig>,
  name: string,
  type: string,
  path: Path,
): void {
  const found = rigs.get(name)?.settings.type;
  if (found === type) return;
  const reason = found
    ? `${quote(name)} is a ${found}, not a ${type}.`
    : `no rig is named ${quote(String(name))}.${didYouMean(String(name), rigs.keys())}`;
  throw new InputError(path, reason);
}

function checkPresent(cast: Cast, name: string, type: RigSettings["type"], path: Path): void {
  // The bodies' roster knows when a rig comes and goes.
  if (cast.rigs.has(name) || cast.rigsToCome.has(name)) cast.find(name, [...path, "rig"]);
  checkRig(cast.rigs, name, type, [...path, "rig"]);
}

export const rigCues = {
  addRig(event, cast, path) {
    const rig = enterRigBodies(event.rig, cast, [...path, "rig"]);
    const joints = enterRigJoints(rig, cast, [...path, "rig"]);
    return ({ world }) => {
      for (const body of rig.parts.bodies) world.addBody(body);
      for (const joint of joints) addJoint(world, joint);
    };
  },

  pose({ rig, pose, strength }, cast, path) {
    checkPresent(cast, rig, "ragdoll", path);
    return (stage) => stage.rig(rig, "ragdoll").pose(pose, strength);
  },

  relax({ rig }, cast, path) {
    checkPresent(cast, rig, "ragdoll", path);
    return (stage) => stage.rig(rig, "ragdoll").relax();
  },

  drive({ rig, throttle, brake, steering }, cast, path) {
    checkPresent(cast, rig, "car", path);
    return (stage) => stage.rig(rig, "car").drive({ throttle, brake, steering });
  },

  cut({ rig, at }, cast, path) {
    const type = cast.rigs.get(rig)?.settings.type === "chain" ? "chain" : "rope";
    checkPresent(cast, rig, type, path);
    return (stage) => stage.rig(rig, type).cut(at);
  },

  walk({ rig, velocity }, cast, path) {
    checkPresent(cast, rig, "character", path);
    return (stage) => stage.rig(rig, "character").walk(velocity);
  },

  jump({ rig, speed }, cast, path) {
    checkPresent(cast, rig, "character", path);
    return (stage) => stage.rig(rig, "character").jump(speed);
  },
} satisfies Partial<CueWriters>;
