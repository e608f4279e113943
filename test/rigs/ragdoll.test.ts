import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { Random } from "../../src/math/index.ts";
import { addRig, rigParts } from "../../src/rigs/index.ts";
import { axesOf, degrees, distance, floor, G, near, run, sum, worldOf } from "./kit.ts";

const doll = (keys = {}) => ({ type: "ragdoll", name: "ada", ...keys });
const weightless = () => new World({ gravity: [0, 0, 0] });
const partOf = (parts, name) => parts.bodies.find((body) => body.name === `ada.${name}`);

/** Where a point of a body is in the world. */
const pointOf = (body, local) =>
  body.position.map((value, i) => value + sum(axesOf(body).map((axis, k) => axis[i] * local[k])));

function widestGap(world, { joints }) {
  const gaps = joints.map(({ bodies, frames }) =>
    distance(...bodies.map((name, i) => pointOf(world.body(name), frames[i].position))),
  );
  return Math.max(...gaps);
}

test.each([
  ["male", 0.1416, 0.0694],
  ["female", 0.1478, 0.0668],
])("a %s ragdoll has de Leva's masses", (sex, thigh, head) => {
  const parts = rigParts(doll({ sex, mass: 60 }));
  expect([parts.bodies.length, parts.joints.length]).toEqual([16, 15]);
  expect(sum(parts.bodies.map(({ mass }) => mass))).toBeCloseTo(60, 1);
  expect([partOf(parts, "rightThigh").mass, partOf(parts, "head").mass]).toEqual(
    near([60 * thigh, 60 * head]),
  );
});

test("it stands on its position, as tall as asked, with its centre of mass at about 56% of that", () => {
  const world = weightless();
  const ada = addRig(world, doll({ height: 1.6, position: [0, 2, 0] }));
  const top = world.raycast({ origin: [0, 9, 0], direction: [0, -1, 0] });
  const sole = world.raycast({ origin: [0.08, 0, 0.05], direction: [0, 1, 0] });
  expect([top.body.name, sole.body.name]).toEqual(["ada.head", "ada.leftFoot"]);
  expect([top.point[1], sole.point[1]]).toEqual(near([3.6, 2], 3));
  expect((ada.centerOfMass[1] - 2) / 1.6).toBeCloseTo(0.56, 1);
});

test.each(["stand", "tPose", "star", "sit", "curl"])(
  "made in the pose %s, it has no strain and stays so",
  (pose) => {
    const world = weightless();
    const ada = addRig(world, doll({ pose, rotation: [1, 2, 3, 4] }));
    const start = ada.bodies.map(({ position }) => position);
    run(world, 0.4);
    expect(ada.bodies.map(({ position }) => position)).toEqual(near(start, 3));
  },
);

test("bends go the way that a person's do, and the two sides mirror each other", () => {
  const [arm, leg] = [
    { bend: 0.4, spread: 0.7, twist: 0.5 },
    { bend: 0.5, spread: 0.2, twist: 0.3 },
  ];
  const limbs = { leftShoulder: arm, rightShoulder: arm, leftHip: leg, rightHip: leg };
  const parts = rigParts(doll({ pose: { ...limbs, leftElbow: 1, rightElbow: 1 } }));
  for (const part of ["Hand", "Foot"]) {
    const [x, y, z] = partOf(parts, `left${part}`).position;
    expect(partOf(parts, `right${part}`).position).toEqual(near([-x, y, z]));
    expect(Math.min(x, z)).toBeGreaterThan(0.2);
  }
  expect(partOf(rigParts(doll({ pose: { leftKnee: 1.5 } })), "leftFoot").position[2]).toBeLessThan(
    -0.4,
  );
});

test("a thrown ragdoll's centre of mass keeps to its parabola while it curls up", () => {
  const world = new World();
  const ada = addRig(world, doll({ velocity: [2, 5, 0] }));
  const [x, y, z] = ada.centerOfMass;
  ada.pose("curl");
  run(world, 1);
  expect(ada.centerOfMass).toEqual(near([x + 2, y + 5 - G / 2, z], 2));
});

test.each(Array.from({ length: 12 }, (_, seed) => seed))(
  "dropped in way %i, it lands in one piece, sleeps and never stirs again",
  (seed) => {
    const random = new Random(seed + 1);
    const any = () => 2 * random.next() - 1;
    const definition = doll({
      height: 1.6 + 0.4 * any(),
      sex: seed % 2 ? "male" : "female",
      pose: ["stand", "star", "curl"][seed % 3],
      position: [0, 3 + any(), 0],
      rotation: [any(), any(), any(), any()],
      velocity: [3 * any(), 0, 3 * any()],
    });
    const world = worldOf(floor());
    const ada = addRig(world, definition);
    const [, height] = ada.centerOfMass;
    const gaps = run(world, 6, () => widestGap(world, rigParts(definition)));
    // A limb stops at once, and the trunk may run on for half a step before the joints pass that on.
    const impactSpeed = Math.sqrt(2 * G * height);
    expect(Math.max(...gaps)).toBeLessThan(impactSpeed / world.rate / 2);
    expect(gaps.filter((gap) => gap > 0.01).length / world.rate).toBeLessThan(0.2);
    expect(gaps.at(-1)).toBeLessThan(0.002);
    expect(ada.bodies.every(({ asleep }) => asleep)).toBe(true);
    expect(ada.centerOfMass[1]).toBeLessThan(0.25);
    for (const part of ["leftKnee", "rightKnee", "leftElbow", "rightElbow"]) {
      expect(ada.joint(part).angle).toBeGreaterThan(degrees(-2));
      expect(ada.joint(part).angle).toBeLessThan(degrees(147));
    }
  },
);

test("with sleep turned off, it lies as still", () => {
  const world = new World({ sleep: false, bodies: [floor()] });
  const ada = addRig(world, doll({ position: [0, 1, 0], rotation: [0.5, 0.1, 0.2, 0.8] }));
  run(world, 6);
  const start = ada.bodies.map(({ position }) => position);
  const speeds = run(world, 2, () =>
    Math.max(...ada.bodies.map(({ velocity }) => Math.hypot(...velocity))),
  );
  expect(Math.max(...speeds)).toBeLessThan(0.005);
  expect(ada.bodies.map(({ position }) => position)).toEqual(near(start, 2));
});

/** A doll held in the air by its pelvis. */
function suspended(keys) {
  const world = worldOf({
    name: "hook",
    type: "static",
    shape: { type: "sphere", radius: 0.01 },
    position: [9, 9, 9],
  });
  const ada = addRig(world, doll(keys));
  world.addJoint({ type: "fixed", bodies: ["hook", "ada.pelvis"] });
  return { world, ada };
}

test.each([
  ["stand", "sit"],
  ["sit", "star"],
  ["curl", "tPose"],
  [
    "star",
    {
      leftShoulder: { bend: 1.2, spread: 0.3, twist: 0.4 },
      leftElbow: 1,
      neck: { twist: 0.8 },
      rightHip: 0.6,
    },
  ],
])("from %s, its motors pull it against gravity to %j", (from, to) => {
  const rotation = [0, 0.6, 0, 0.8];
  const { world, ada } = suspended({ pose: from, rotation });
  ada.pose(to);
  run(world, 2);
  const wanted = rigParts(doll({ pose: to, rotation })).bodies;
  const misses = wanted.map(({ name, position }) => distance(world.body(name).position, position));
  expect(Math.max(...misses)).toBeLessThan(0.03);
});

test("an elbow holds the forearm level only with the strength for its weight", () => {
  const pose = { leftElbow: Math.PI / 2 };
  const { world, ada } = suspended({ pose, strength: 1 });
  const arm = ["leftForearm", "leftHand"].map((part) => ada.body(part));
  const moment = sum(arm.map(({ mass, centerOfMass }) => mass * G * centerOfMass[2]));
  const fullTorque = 0.4 * 75 * 1.75;
  const bendAt = (share) => {
    ada.joint("leftElbow").set({ motor: { target: Math.PI / 2, maxForce: share * moment } });
    return Math.min(...run(world, 2, () => ada.joint("leftElbow").angle));
  };
  run(world, 1);
  expect(Math.abs(ada.joint("leftElbow").torque[0]) / moment).toBeCloseTo(1, 1);
  expect(bendAt(1.2)).toBeGreaterThan(degrees(85));
  expect(bendAt(0.8)).toBeLessThan(Math.asin(0.8));
  ada.relax();
  run(world, 3);
  // Friction holds it wherever the weight's moment is under its own.
  expect(Math.sin(ada.joint("leftElbow").angle)).toBeLessThan((0.02 * fullTorque) / moment + 0.1);
});

test("posing wakes a sleeping ragdoll", () => {
  const world = worldOf(floor());
  const ada = addRig(world, doll({ position: [0, 0.2, 0], rotation: [-1, 0, 0, 1] }));
  run(world, 3);
  expect(ada.body("head").asleep).toBe(true);
  ada.pose({ leftElbow: 1.5 });
  run(world, 1);
  expect(ada.joint("leftElbow").angle).toBeCloseTo(1.5, 1);
});
