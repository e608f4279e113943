import fc from "fast-check";
import { expect, test } from "vitest";
import { playScene } from "../../src/scene/index.ts";
import { Scene } from "../../src/scene/scene.ts";
import { box, near, run, sphere } from "./parts.ts";

const floor = { name: "floor", type: "static", shape: { type: "plane" } };
const post = { name: "post", type: "static", shape: sphere(0.1), position: [0, 9, 0] };
const door = { name: "door", shape: box(1), position: [0, 5, 0] };
const hinge = { type: "hinge", name: "hinge", bodies: ["post", "door"] };
const crates = { name: "crate", shape: box(1), repeat: { type: "row", count: 3, step: [2, 0, 0] } };
const ada = { type: "ragdoll", name: "ada" };
const at = (time, type, keys) => ({ time, type, ...keys });

test("a joint takes degrees, and the timeline changes and takes away its parts", () => {
  const player = playScene({
    bodies: [post, door],
    joints: [{ ...hinge, limits: [0, "270deg"], motor: { speed: "90deg", maxForce: 1e5 } }],
    timeline: [
      at(4, "setJoint", { joint: "hinge", set: { motor: { target: "45deg", speed: "360deg" } } }),
      at(5, "setJoint", { joint: "hinge", set: { limits: null, motor: { speed: "-90deg" } } }),
    ],
  });
  const angles = [1, 3, 1, 1].map(
    (seconds) => (run(player, seconds).joint("hinge").angle * 180) / Math.PI,
  );
  expect(angles).toEqual(near([90, 270, 45, -45], -0.5));
});

test("a joint holds from when it is added until it is removed", () => {
  const player = playScene({
    bodies: [post, door],
    timeline: [
      at(0.5, "addJoint", { joint: { ...hinge, type: "fixed" } }),
      at(2, "removeJoint", { joint: "hinge" }),
    ],
  });
  const heights = [2, 0.5].map((seconds) => run(player, seconds).body("door").position[1]);
  expect(heights).toEqual(near([5 - 9.81 / 8, 5 - 9.81 / 4], 2));
});

test("an event skips a joint that has broken", () => {
  const player = playScene({
    bodies: [post, door],
    joints: [{ ...hinge, breakForce: 10 }],
    timeline: [
      at(0.5, "setJoint", { joint: "hinge", set: { limits: [0, 1] } }),
      at(0.6, "removeJoint", { joint: "hinge" }),
    ],
  });
  expect(run(player, 1).joints).toEqual([]);
});

test("a field acts on all the copies of a repeat, for as long as it is there", () => {
  const field = { type: "uniform", name: "lift", acceleration: [0, 2, 0], bodies: ["crate"] };
  const player = playScene({
    gravity: [0, 0, 0],
    bodies: [crates, { ...door, position: [0, 0, 5] }],
    timeline: [at(1, "addField", { field }), at(2.5, "removeField", { field: "lift" })],
  });
  expect(run(player, 4).bodies.map(({ velocity }) => velocity[1])).toEqual(near([3, 3, 3, 0], 3));
});

test("a new shape, or a new size, is what collides and what frames show", () => {
  const player = playScene({
    bodies: [floor, { ...door, position: [0, 0.5, 0] }],
    timeline: [
      at(1, "setBody", { body: "door", shape: sphere(0.2) }),
      at(2, "rescale", { body: "door", factor: 0.5 }),
    ],
  });
  run(player, 1);
  expect([0.5, 1].map((blend) => player.frame(blend).objects[1].shape.type)).toEqual([
    "box",
    "sphere",
  ]);
  const heights = [0.9, 1].map((seconds) => run(player, seconds).body("door").position[1]);
  expect(heights).toEqual(near([0.2, 0.1], 2));
  expect(player.frame(1).objects[1].shape).toEqual(sphere(0.1));
});

test("a conveyor starts when the timeline says", () => {
  const player = playScene({
    bodies: [floor, { ...door, position: [0, 0.5, 0] }],
    timeline: [at(1, "setBody", { body: "floor", surfaceVelocity: [1, 0, 0] })],
  });
  expect([1, 1].map((seconds) => run(player, seconds).body("door").velocity[0])).toEqual(
    near([0, 1], 2),
  );
});

test("a rig's parts can be joined, and its name stands for them all", () => {
  const player = playScene({
    bodies: [post],
    rigs: [ada],
    joints: [{ type: "fixed", bodies: ["post", "ada.chest"] }],
    timeline: [
      at(0, "pose", { rig: "ada", pose: { leftElbow: "90deg" } }),
      at(2, "remove", { body: "ada" }),
    ],
  });
  expect(run(player, 1).joint("ada.leftElbow").angle).toBeCloseTo(Math.PI / 2, 1);
  expect(player.rig("ada", "ragdoll").body("head").position[1]).toBeGreaterThan(1.6);
  expect(() => player.rig("ada", "car")).toThrow('"ada" is a ragdoll, not a car.');
  expect([run(player, 1).bodies.length, player.world.joints.length]).toEqual([1, 0]);
});

test("after a rewind to any moment, every kind of event repeats to the bit", () => {
  const player = playScene({
    bodies: [floor, post, door, { ...crates, position: [0, 0.5, -5] }],
    joints: [hinge],
    rigs: [
      { type: "car", name: "car", position: [9, 0, 0] },
      { type: "character", name: "hero", position: [-4, 0, 0] },
    ],
    timeline: [
      at(0.1, "walk", { rig: "hero", velocity: [-1, 0, 0] }),
      at(0.2, "drive", { rig: "car", throttle: 1, steering: 0.5 }),
      at(0.3, "addRig", { rig: { ...ada, position: [0, 1, 4] } }),
      at(0.4, "jump", { rig: "hero", speed: 3 }),
      at(0.5, "setJoint", { joint: "hinge", set: { motor: { speed: 2 } } }),
      at(0.6, "addField", { field: { type: "vortex", name: "whirl", strength: 9 } }),
      at(0.7, "pose", { rig: "ada", pose: "curl" }),
      at(0.8, "rescale", { body: "crate", factor: 0.7 }),
      at(0.9, "removeJoint", { joint: "hinge" }),
      at(1, "addRig", { rig: { type: "character", name: "late", position: [-8, 1, 0] } }),
      at(1.1, "setBody", { body: "door", shape: sphere(), layer: "ghost", gravityScale: 0.5 }),
      at(1.2, "removeField", { field: "whirl" }),
      at(1.3, "addJoint", { joint: { type: "distance", bodies: ["ada.head", "door"] } }),
      at(1.4, "relax", { rig: "ada" }),
      at(1.5, "remove", { body: "hero" }),
    ],
  });
  const marks = Array.from({ length: 7 }, () => [player.checkpoint(), run(player, 0.25)][0]);
  const end = player.world.hash();
  for (const index of [3, 0, 6, 1, 5, 2, 4]) {
    player.rewind(marks[index]);
    expect(run(player, 0.25 * (7 - index)).hash()).toBe(end);
  }
});

test.each([
  [
    { joints: [{ ...hinge, bodies: ["post", "dor"] }] },
    'joints[0].bodies[1]: no body is named "dor". Did you mean "door"?',
  ],
  [
    { joints: [{ ...hinge, bodies: ["post", "crate"] }] },
    '"crate" is a repeat, a rig or a character. Name one of its bodies, such as "crate_0".',
  ],
  [{ joints: [{ ...hinge, bodies: ["post", "ada.haed"] }] }, 'Did you mean "ada.head"?'],
  [{ joints: [hinge, hinge] }, 'joints[1].name: joints[0] already uses the name "hinge".'],
  [{ joints: [{ ...hinge, limits: ["90deg", 0] }] }, "joints[0].limits: the limits are reversed"],
  [{ fields: [{ type: "function" }] }, 'fields[0].type: must be "uniform", '],
  [{ rigs: [ada, ada] }, 'rigs[1].name: another rig is named "ada".'],
  [{ rigs: [{ ...ada, name: "door" }] }, 'rigs[0] already uses the name "door".'],
  [{ rigs: [{ ...ada, position: [0, 1e6, 0] }] }, 'rigs[0]: its part "ada.pelvis" is past a limit'],
  [
    { rigs: [{ type: "rope", name: "r", from: [0, 0, 0], to: [1, 0, 0], toBody: "pst" }] },
    'rigs[0].toBody: no body is named "pst".',
  ],
  [
    [at(1, "removeJoint", { joint: "hing" })],
    'timeline[0].joint: no joint is named "hing". Did you mean "hinge"?',
  ],
  [
    [at(1, "remove", { body: "door" }), at(2, "removeJoint", { joint: "hinge" })],
    '"hinge" is gone by then: it is removed at 1 s.',
  ],
  [
    [at(1, "remove", { body: "door" }), at(2, "addJoint", { joint: hinge })],
    'timeline[1].joint.bodies[1]: "door" is gone by then',
  ],
  [
    [at(1, "setJoint", { joint: "hinge", set: { swing: 1 } })],
    'timeline[0].set.swing: unknown key "swing".',
  ],
  [
    [
      at(2, "addField", { field: { type: "drag", name: "air" } }),
      at(1, "removeField", { field: "air" }),
    ],
    '"air" is not there yet',
  ],
  [[at(1, "drive", { rig: "ada" })], 'timeline[0].rig: "ada" is a ragdoll, not a car.'],
  [
    [at(1, "relax", { rig: "adda" })],
    'timeline[0].rig: no rig is named "adda". Did you mean "ada"?',
  ],
  [[at(1, "setBody", { body: "door" })], "timeline[0]: give a key to change"],
  [
    [at(1, "setBody", { body: "door", shape: { type: "plane" } })],
    "timeline[0].shape: a plane is endless",
  ],
  [
    [1, 2].map((time) => at(time, "rescale", { body: "door", factor: 1000 })),
    "timeline[1].factor: it takes the shape past a limit",
  ],
])("%j is refused before playing: %s", (keys, message) => {
  const scene = { bodies: [post, door, crates], joints: [hinge], rigs: [ada] };
  expect(
    () => new Scene({ ...scene, ...(Array.isArray(keys) ? { timeline: keys } : keys) }),
  ).toThrow(message);
});

test("a rig of any proportions is either refused with its place, or plays", () => {
  const size = fc.constantFrom(0, 0.001, 0.01, 0.1, 0.5, 1, 3, 30, 100, 1e4, 1e7);
  const keysOf = (names) =>
    fc.dictionary(fc.constantFrom(...names.split(" ")), size, { maxKeys: 4 });
  const cases = [
    [
      ada,
      "height mass strength jointFriction",
      at(0, "pose", { rig: "ada", pose: "curl", strength: 100 }),
    ],
    [
      { type: "car", name: "it" },
      "mass wheelRadius wheelbase torque topSpeed suspensionTravel suspensionFrequency",
      at(0, "drive", { rig: "it", throttle: 1, steering: 1 }),
    ],
    [
      { type: "chain", name: "it", from: [0, 9, 0], to: [2, 5, 0], fromBody: "post" },
      "length radius links mass breakForce",
      at(0.05, "cut", { rig: "it" }),
    ],
    [
      { type: "character", name: "it" },
      "height radius stepHeight maxSlope mass",
      at(0, "walk", { rig: "it", velocity: [100, 0, 0] }),
    ],
  ].map(([rig, names, event]) =>
    keysOf(names).map((keys) => ({ rigs: [{ ...rig, ...keys }], timeline: [event] })),
  );
  const check = (keys) => {
    let scene;
    try {
      scene = new Scene({ bodies: [floor, post], ...keys });
    } catch (error) {
      return void expect(error.path.slice(0, 2)).toEqual(["rigs", 0]);
    }
    const places = run(playScene(scene), 0.1).bodies.flatMap(({ position }) => position);
    expect(places.every(Number.isFinite)).toBe(true);
  };
  fc.assert(fc.property(fc.oneof(...cases), check), { seed: 7, numRuns: 600 });
});
