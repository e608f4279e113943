// Makes the kernel's state from the portable layer alone.
import type { Quat, Vec3 } from "../../math/index.ts";
import { type BodySettings, parseBody } from "../../schema/index.ts";
import type { Contents } from "../contents.ts";
import {
  BodyLayout,
  JOINT_AXES,
  JointAxisLayout,
  JointLayout,
  SLEEP_TIME,
} from "../generated/layout.ts";
import { cellOf, writeRow } from "./body-table.ts";
import type { Saved } from "./read.ts";
import { rebuildSoftBody } from "./soft-table.ts";
import { ANGLE_FIELDS } from "./write.ts";

const IMPULSES = [
  JointAxisLayout.impulse,
  JointAxisLayout.motorImpulse,
  JointAxisLayout.springImpulse,
];
const ALL_AXES = ["x", "y", "z"] as const;
/** Short enough that no body comes to rest in one step. */
const SETTLING_RATE = 60;

/** Each at its index, and held still. */
function addBodies({ bodies, kernel }: Contents, saved: Saved): void {
  const filler = parseBody({ type: "static", shape: { type: "sphere", radius: 1 } });
  const names = new Set(saved.bodies.map((body) => body?.name));
  const handles = saved.bodies.map((body, index) => {
    if (!body) return bodies.add(filler, names);
    const settings: BodySettings = {
      ...filler,
      ...body,
      shape: body.prepared.shape,
      position: [...cellOf(saved.table, "position", index)] as Vec3,
      rotation: [...cellOf(saved.table, "rotation", index)] as Quat,
      friction: saved.table.friction[index],
      restitution: saved.table.restitution[index],
      rollingResistance: saved.table.rollingResistance[index],
      gravityScale: saved.table.gravityScale[index],
      surfaceVelocity: [...cellOf(saved.table, "surfaceVelocity", index)] as Vec3,
      lockPosition: ALL_AXES,
      lockRotation: ALL_AXES,
    };
    const handle = bodies.add(settings, names, body.prepared);
    if (body.setAside) kernel.ints[bodies.recordOf(handle) + BodyLayout.ignoredLayers] = -1;
    return handle;
  });
  for (const handle of handles) if (!saved.bodies[handle.index]) bodies.remove(handle, () => {});
}

/**
 * Contacts and islands are not stored. One step, in which nothing can move, finds them again and
 * puts the sleepers back to sleep.
 */
function findContacts(contents: Contents, saved: Saved): void {
  const { bodies, kernel } = contents;
  for (const body of bodies.roster.members) {
    if (!saved.bodies[body.index]!.asleep) continue;
    kernel.floats[bodies.recordOf(body) + BodyLayout.restTime] = SLEEP_TIME;
  }
  kernel.exports.step();
}

/** `saved` has no gaps among its joints. */
export function rebuild(contents: Contents, saved: Saved): void {
  const { bodies, joints, kernel } = contents;
  const present = saved.joints.filter((joint) => joint !== null);
  contents.clear();
  contents.configure({ ...saved, gravity: [0, 0, 0], rate: SETTLING_RATE, solver: "iterative" });
  bodies.layers.names = saved.layers;
  addBodies(contents, saved);
  const handles = present.map(({ settings, placement }) =>
    joints.add(settings, undefined, placement),
  );
  findContacts(contents, saved);
  contents.configure(saved);

  handles.forEach((joint, index) => {
    const { angles, force, torque } = present[index];
    const at = joints.recordOf(joint);
    for (let axis = 0; axis < JOINT_AXES; axis++) {
      const start = at + JointLayout.axes + axis * JointAxisLayout.words;
      for (const field of IMPULSES) kernel.floats[start + field] = 0;
    }
    ANGLE_FIELDS.forEach((field, i) => (kernel.floats[at + field] = angles[i]));
    kernel.write(at + JointLayout.force, force);
    kernel.write(at + JointLayout.torque, torque);
  });
  const { members } = bodies.roster;
  for (const body of members)
    writeRow(saved.table, body.index, kernel.floats, bodies.recordOf(body));
  for (const { type, index } of members) {
    if (type !== "static" && !saved.bodies[index]!.asleep) kernel.exports.placeBody(index);
  }
  saved.softBodies.forEach((body, i) => body && rebuildSoftBody(contents.softBodies, body, i));
}
