import type { Body } from "../bodies/body.ts";
import type { Contents } from "../contents.ts";
import {
  BodyLayout,
  JointAxisLayout,
  JointLayout,
  STATE_FINGERPRINT,
  StateLayout,
} from "../generated/layout.ts";
import { SPIN, SWING, TWIST } from "../joints/axes.ts";
import type { Joint } from "../joints/joint.ts";
import { STATE } from "../kernel.ts";
import type { Entry } from "../roster.ts";
import { tabulate } from "./body-table.ts";
import { pack } from "./container.ts";
import type { Content, StoredBody, StoredJoint } from "./format.ts";
import { Image } from "./image.ts";
import { ShapeWriter } from "./shape-table.ts";
import { storeSoftBodies } from "./soft-table.ts";

/** Where a joint's record counts its turns. */
export const ANGLE_FIELDS = [TWIST, SWING, SPIN].map(
  (axis) => JointLayout.axes + axis * JointAxisLayout.words + JointAxisLayout.position,
);

function storeBody({ bodies, kernel }: Contents, body: Body, shapes: ShapeWriter): StoredBody {
  const { prepared, look, density, mass, centerOfMass, inertia, layer, ignore } =
    bodies.roster.dataOf(body);
  const { name, type, sensor, asleep } = body;
  const at = bodies.recordOf(body);
  return {
    ...{ name, type, shape: shapes.indexOf(prepared.shape, prepared.key), look },
    ...{ density, mass, centerOfMass, inertia, layer, ignore, sensor, asleep },
    bullet: kernel.ints[at + BodyLayout.isBullet] !== 0,
    setAside: kernel.ints[at + BodyLayout.ignoredLayers] !== bodies.layers.maskOf(ignore),
  };
}

function storeJoint({ joints, kernel }: Contents, joint: Joint): StoredJoint {
  const { settings, placement } = joints.roster.dataOf(joint);
  const at = joints.recordOf(joint);
  const [twist, swing, spin] = ANGLE_FIELDS.map((field) => kernel.floats[at + field]);
  const { name, force, torque } = joint;
  return {
    settings: sorted({ ...settings, name }),
    placement,
    angles: [twist, swing, spin],
    force,
    torque,
  };
}

/** The bytes must not depend on the order in which settings were given. */
const sorted = (settings: object): object =>
  Object.fromEntries(Object.entries(settings).sort(([a], [b]) => (a < b ? -1 : 1)));

function slotsOf<Member, Data, Stored>(
  { entries }: { entries: readonly (Entry<Member, Data> | undefined)[] },
  store: (entry: Entry<Member, Data>) => Stored,
): (Stored | null)[] {
  return entries.map((entry) => (entry ? store(entry) : null));
}

export function writeSnapshot(contents: Contents): Uint8Array<ArrayBuffer> {
  const { kernel, clock, rate, stepCount, isBetweenSteps } = contents;
  const [bodies, joints, fields] = [
    contents.bodies.roster.mark(),
    contents.joints.roster.mark(),
    contents.fields.roster.mark(),
  ];
  const image = Image.of(kernel);
  const shapes = new ShapeWriter();
  const { timeScale, maxElapsed } = clock;
  return pack({
    gravity: kernel.readVec3(STATE + StateLayout.gravity),
    rate,
    sleep: kernel.ints[STATE + StateLayout.allowsSleep] !== 0,
    solver: kernel.ints[STATE + StateLayout.isExact] ? "exact" : "iterative",
    stepCount,
    clock: { timeScale, maxElapsed, blend: Math.fround(clock.blend), isBetweenSteps },
    layers: [...contents.bodies.layers.names],
    namesMade: { bodies: bodies.namesMade, joints: joints.namesMade, fields: fields.namesMade },
    shapes: shapes.stored,
    bodies: slotsOf(bodies, ({ member }) => storeBody(contents, member, shapes)),
    table: tabulate(image.items(StateLayout.bodies.all).floats),
    joints: slotsOf(joints, ({ member }) => storeJoint(contents, member)),
    // JSON leaves a function out.
    fields: slotsOf(fields, ({ member, data }) => sorted({ ...data, name: member.name })),
    soft: storeSoftBodies(contents.softBodies),
    exact: { fingerprint: STATE_FINGERPRINT, image: image.words },
  } satisfies Content);
}
