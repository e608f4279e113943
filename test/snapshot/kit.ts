// A world with everything in it, and a reader and writer of the format that share no code with the product's.
import { crc32 } from "node:zlib";
import { World } from "../../src/index.ts";
import * as kit from "../world/kit.ts";

const { ball, box, boxHull, boxMesh, capsule, compound, cone, crate, cylinder, sphere, X, Z } = kit;

const post = (name, x) => ({ name, type: "static", shape: sphere(0.1), position: [x, 4, 8] });
const bob = (name, x) => ({ name, shape: box(0.4), position: [x + 1, 4, 8], mass: 2 });
const JOINTS = [
  { type: "hinge", axis: [0, 0.1, 1], motor: { speed: 9 } },
  { type: "fixed", breakForce: 1e6 },
  { type: "slider", axis: [1, -1, 0], limits: [-0.5, 0.5] },
  { type: "ball", swing: 1, motor: { target: [0.1, 0.2, 0.3, 0.9], maxForce: 5 } },
  { type: "distance", spring: { frequency: 2 } },
  { type: "wheel", axis: Z, suspension: { spring: { frequency: 3 } }, motor: { speed: -2 } },
  { type: "sixAxis", rz: "free", x: { limits: [-0.1, 0.1] } },
];

export const fairground = () => ({
  rate: 90,
  gravity: [0, -9, 0],
  bodies: [
    kit.ground(),
    ...kit.stack(3),
    ball({ position: [0.2, 0.5, -9], velocity: [0, 0, 2], look: { color: "red" }, layer: "toys" }),
    {
      name: "hill",
      type: "static",
      shape: kit.terrain("heightfield", 6, 3, (x) => 1 + x / 9),
      position: [9, 0, 0],
    },
    {
      name: "belt",
      type: "kinematic",
      shape: boxMesh(2),
      position: [-9, 0, 0],
      angularVelocity: [0, 1, 0],
    },
    crate({ name: "rider", position: [-9, 1.5, 0], lockRotation: ["x"], ignore: ["toys"] }),
    { name: "gate", type: "static", shape: box(2), position: [0, 1, -6], sensor: true },
    ...[capsule(0.2, 0.4), cylinder(0.3, 0.5), cone(0.3, 0.6), boxHull(0.5)].map((shape, i) => ({
      shape,
      position: [9, 2 + i, 0.1 * i],
      restitution: 0.3,
      bullet: i === 0,
    })),
    {
      name: "hammer",
      shape: compound(
        { shape: boxHull(0.5), rotation: [1, 2, 3, 4] },
        { shape: sphere(0.3), position: X },
      ),
      position: [8, 3, 1],
      centerOfMass: [0.1, 0, 0],
      inertia: [20, 30, 40],
    },
    ...JOINTS.flatMap((_, i) => [post(`post${i}`, 4 * i), bob(`bob${i}`, 4 * i)]),
  ],
  joints: JOINTS.map((joint, i) => ({
    name: joint.type,
    bodies: [`post${i}`, `bob${i}`],
    ...(joint.type !== "distance" && { anchor: [4 * i, 4, 8] }),
    ...joint,
  })),
  fields: [{ type: "vortex", strength: 0.1, axis: [1, 2, 3], layers: ["toys"] }],
});

/** After two seconds: the stack sleeps, the hinge has turned nearly three times, and there are gaps. */
export function busyWorld() {
  const world = new World(fairground());
  const gone = world.addBody(ball({ name: "gone", position: [30, 1, 0] }));
  world.addBody(ball({ name: "late", position: [40, 30, 0] }));
  world.addJoint({ type: "distance", bodies: ["floor", "gone"] });
  world.addJoint({ name: "tether", type: "distance", bodies: ["floor", "late"], limits: [0, 99] });
  kit.run(world, 2);
  world.remove(gone);
  world.body("late").applyForce([500, 0, 0]);
  return world;
}

export const future = (world, seconds = 0.5) => kit.record(world, seconds, () => world.hash());

const BODY_KEYS = [
  ...[
    "name",
    "index",
    "type",
    "shape",
    "look",
    "sensor",
    "layer",
    "ignore",
    "position",
    "rotation",
  ],
  ...["velocity", "angularVelocity", "mass", "inertia", "asleep", "friction", "restitution"],
  ...["linearDamping", "angularDamping", "rollingResistance", "gravityScale", "surfaceVelocity"],
];

/** All that a user can read. */
export const readings = (world) => ({
  time: [world.rate, world.stepCount, world.gravity, world.timeScale, world.maxElapsed],
  bodies: world.bodies.map((body) => Object.fromEntries(BODY_KEYS.map((key) => [key, body[key]]))),
  joints: world.joints.map((joint) => [
    joint.name,
    joint.type,
    joint.anchors,
    joint.force,
    joint.type === "hinge" && joint.angle,
  ]),
  fields: world.fields.map(({ name, type }) => [name, type]),
});

const aligned = (size) => Math.ceil(size / 8) * 8;

export function open(bytes) {
  const buffer = Buffer.from(bytes);
  const end = 24 + buffer.readUInt32LE(20);
  const lists = new Uint8Array(buffer.subarray(aligned(end)));
  const content = JSON.parse(buffer.toString("utf8", 24, end));
  const view = ({ $, at, bytes }) =>
    new { i32: Int32Array, u32: Uint32Array, f32: Float32Array }[$](lists.buffer, at, bytes / 4);
  return { content, lists, view };
}

/** With a right length and checksum, whatever it holds. */
export function seal({ content, lists, text = JSON.stringify(content) }) {
  const start = aligned(24 + Buffer.byteLength(text));
  const buffer = Buffer.alloc(start + lists.length);
  buffer.write("APLMSNAP");
  buffer.writeUInt32LE(1, 8);
  buffer.writeUInt32LE(buffer.length, 12);
  buffer.writeUInt32LE(Buffer.byteLength(text), 20);
  buffer.write(text, 24);
  buffer.set(lists, start);
  buffer.writeUInt32LE(crc32(buffer.subarray(20)), 16);
  return buffer;
}

export function edited(bytes, change) {
  const parts = open(bytes);
  change(parts);
  return seal(parts);
}

export const fromAnotherRelease = (bytes) =>
  edited(bytes, ({ content }) => (content.exact.fingerprint = "another"));

export function restored(bytes) {
  const world = new World();
  world.restore(bytes);
  return world;
}
