import type { Wiggle } from "../../noise/wiggle.ts";
import type { JointDefinition, Path } from "../../schema/index.ts";
import { stepAt } from "../../simulation/steps.ts";
import { enterCharacter } from "../characters/enter-character.ts";
import type { PlainBody } from "../expand-body.ts";
import type { FieldEntry } from "../format/mechanisms.ts";
import type { SceneSettings } from "../format/scene.ts";
import { enterRules, type CastRule } from "../rules/enter-rules.ts";
import { bodyCues } from "./body-cues.ts";
import { Cast } from "./cast.ts";
import { enterController, type Control } from "./controllers.ts";
import type { Cue, CueWriters } from "./cue.ts";
import { addField, enterField, fieldCues } from "./field-cues.ts";
import type { Follower } from "./follow.ts";
import { enterJoint, jointCues } from "./joint-cues.ts";
import { enterRigBodies, enterRigJoints, rigCues, type CastRig } from "./rig-cues.ts";
import { enterSoftBody, softCues } from "./soft-cues.ts";

/** A scene's contents and timeline, expanded and checked. */
export interface Script {
  readonly bodies: readonly PlainBody[];
  /** With those that the timeline adds. */
  readonly bodyNames: ReadonlySet<string>;
  readonly softNames: ReadonlySet<string>;
  /** The entry that gives a name to a body, a repeat or a rig. */
  readonly userOf: (name: string) => Path | undefined;
  readonly joints: readonly JointDefinition[];
  readonly fields: readonly FieldEntry[];
  /** By name, with those that the timeline adds. */
  readonly rigs: ReadonlyMap<string, CastRig>;
  /** Each after those that it follows. */
  readonly rules: readonly CastRule[];
  /** The bodies that are not drawn, since a skin is. */
  readonly covered: ReadonlySet<string>;
  /** By the number of steps taken when they act. */
  readonly cues: ReadonlyMap<number, readonly Cue[]>;
  /** The steps that end with bodies coming, going or changing shape. */
  readonly changeovers: ReadonlySet<number>;
  readonly followers: readonly Follower[];
  readonly controls: readonly Control[];
  /** Those of dynamic bodies, by name. */
  readonly wiggles: ReadonlyMap<string, Wiggle>;
  /** Whether any body, at any time, has a `squash` look. */
  readonly squashes: boolean;
  readonly materials: SceneSettings["materials"];
}

export const WRITERS: CueWriters = {
  ...bodyCues,
  ...jointCues,
  ...fieldCues,
  ...rigCues,
  ...softCues,
};
export const CHANGEOVERS = new Set<string>([
  "add",
  "addRig",
  "addSoftBody",
  "remove",
  "setBody",
  "rescale",
]);

export function writeScript(scene: SceneSettings): Script {
  const cast = new Cast(scene);
  // Rigs and characters come first, so that scatters keep clear of them.
  const rigs = scene.rigs.map((rig, i) => enterRigBodies(rig, cast, ["rigs", i]));
  const skins = scene.characters.flatMap((entry, i) =>
    enterCharacter(entry, cast, ["characters", i]),
  );
  scene.bodies.forEach((entry, i) => cast.enter(entry, ["bodies", i]));
  // A `World` starts with no soft bodies, so they come as the first cues, with the fields that name them.
  const opening = scene.softBodies.map((entry, i) => enterSoftBody(entry, cast, ["softBodies", i]));
  const joints = [
    ...rigs.flatMap((rig, i) => enterRigJoints(rig, cast, ["rigs", i])),
    ...scene.joints.map((joint, i) => enterJoint(joint, cast, ["joints", i])),
  ];
  const fields: FieldEntry[] = [];
  scene.fields.forEach((entry, i) => {
    const field = enterField(entry, cast, ["fields", i]);
    if (!field.bodies?.some((name) => cast.softNames.all.has(name))) fields.push(field);
    else opening.push(({ world }) => addField(world, field));
  });

  const cues = new Map<number, Cue[]>(opening.length > 0 ? [[0, opening]] : []);
  const changeovers = new Set<number>();
  for (const [i, event] of [...scene.timeline.entries()].sort(([, a], [, b]) => a.time - b.time)) {
    const step = stepAt(event.time, scene.rate);
    const due = cues.get(step) ?? [];
    cast.time = event.time;
    due.push(WRITERS[event.type](event as never, cast, ["timeline", i]));
    cues.set(step, due);
    if (step > 0 && CHANGEOVERS.has(event.type)) changeovers.add(step);
  }
  const followers = [...cast.followers.values()];
  return {
    bodies: cast.firstBodies,
    bodyNames: cast.bodyNames,
    softNames: cast.softNames.all,
    userOf: (name) => cast.userOf(name),
    joints,
    fields,
    rigs: cast.rigs,
    rules: enterRules(scene, cast, skins),
    covered: new Set(skins.flatMap(({ covers }) => covers)),
    cues,
    changeovers,
    followers,
    controls: scene.controllers.flatMap((entry, i) =>
      enterController(entry, cast.jointTypes, scene.rate, ["controllers", i]),
    ),
    wiggles: cast.wiggles,
    squashes: cast.squashes,
    materials: scene.materials,
  };
}
