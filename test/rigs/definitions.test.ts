import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { addRig, rigParts } from "../../src/rigs/index.ts";
import { floor, run, sphere, worldOf } from "./kit.ts";

const rope = { type: "rope", from: [0, 2, 0], to: [2, 2, 0] };

test.each([
  [{ type: "ragdol" }, 'Did you mean "ragdoll"?'],
  [{ type: "ragdoll", name: undefined }, "name: is missing."],
  [{ type: "ragdoll", height: 175 }, "height: must be from 0.1 to 100 m, not 175."],
  [{ type: "ragdoll", pose: "tpose" }, 'Did you mean "tPose"?'],
  [
    { type: "ragdoll", pose: { leftElbo: 1 } },
    'pose.leftElbo: unknown key "leftElbo". Did you mean "leftElbow"?',
  ],
  [
    { type: "ragdoll", pose: { leftKnee: -0.5 } },
    "pose.leftKnee: this joint bends from 0° to 145°.",
  ],
  [{ type: "ragdoll", pose: { leftKnee: { twist: 1 } } }, "pose.leftKnee: this joint is a hinge"],
  [
    { type: "ragdoll", pose: { neck: Math.PI / 3 } },
    "pose.neck: this bend and spread lie 15° outside",
  ],
  [{ type: "ragdoll", pose: { neck: "10deg" } }, '"aplomb/scene"'],
  [{ type: "car", wheelRadius: 1 }, "size: wheels 2 m across are taller than the car."],
  [{ type: "car", wheelbase: 0.5 }, "wheelbase: wheels 0.7 m across need a longer wheelbase."],
  [{ ...rope, length: 1 }, "length: 1 m does not reach: the ends are 2 m apart."],
  [{ ...rope, to: [0, 2, 0] }, 'to: "from" and "to" cannot be the same point.'],
  [{ ...rope, links: 100 }, "links: links of 0.02 m are too short for its radius"],
  [{ ...rope, length: 3, links: 1 }, "length: its links cannot hang with this slack."],
  [{ ...rope, toBody: "flor" }, 'toBody: no body is named "flor". Did you mean "floor"?'],
  [
    { type: "character", height: 0.5 },
    "radius: a capsule 0.5 m high has a radius of at most 0.25 m.",
  ],
])("%j is refused: %s", (keys, message) => {
  expect(() => addRig(worldOf(floor()), { name: "it", ...keys })).toThrow(message);
});

test("a rig that cannot be added leaves nothing behind", () => {
  const world = worldOf({ name: "ada.rightFoot", shape: sphere() });
  expect(() => addRig(world, { type: "ragdoll", name: "ada" })).toThrow(
    'already named "ada.rightFoot"',
  );
  expect([world.bodies.length, world.joints.length]).toEqual([1, 0]);
});

test.each([{ type: "ragdoll" }, { type: "car" }, rope, { ...rope, type: "chain" }])(
  "the parts of a $type are plain data, and move as the added rig does",
  (keys) => {
    const definition = { name: "it", ...keys };
    const { bodies, joints } = JSON.parse(JSON.stringify(rigParts(definition)));
    const [plain, rigged] = [new World({ bodies: [floor(), ...bodies], joints }), worldOf(floor())];
    const rig = addRig(rigged, definition);
    for (const world of [plain, rigged]) run(world, 0.5);
    expect(rig.bodies.map(({ position }) => position)).toEqual(
      bodies.map(({ name }) => plain.body(name).position),
    );
    rig.remove();
    expect([rigged.bodies.length, rigged.joints.length]).toEqual([1, 0]);
  },
);

test("controls are checked, and go on working after a part is lost", () => {
  const world = worldOf(floor());
  const car = addRig(world, { type: "car", name: "car" });
  expect(() => car.drive({ throttle: 2 })).toThrow("throttle: must be from -1 to 1, not 2.");
  world.remove(car.body("frontLeft"));
  car.drive({ throttle: 1 });
  run(world, 1);
  expect(car.speed).toBeGreaterThan(0.5);
  const hero = addRig(world, { type: "character", name: "hero" });
  expect(() => hero.walk([1, 2, 0])).toThrow("velocity[1]: must be 0");
});
