import fc from "fast-check";
import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { parseScene, playScene } from "../../src/scene/index.ts";
import { box, run, sphere } from "./parts.ts";

const post = { name: "post", type: "static", shape: sphere(0.1), position: [0, -2, 0] };
const arm = { name: "arm", shape: box(1), mass: 6 };
const sceneWith = (controllers, joint = {}, timeline = []) => ({
  gravity: [0, 0, 0],
  bodies: [post, arm],
  joints: [{ type: "hinge", name: "pivot", bodies: ["post", "arm"], ...joint }],
  controllers,
  timeline,
});
const wave = { parameters: { reach: 0.5 }, targets: { pivot: "reach * sin(t)" } };

test.each([
  ["hinge", "angle"],
  ["slider", "travel"],
])("a %s follows its target's formula", (type, reading) => {
  const player = playScene(sceneWith([wave], { type }));
  for (let t = 0.5; t <= 4; t += 0.5) {
    expect(run(player, 0.5).joint("pivot")[reading]).toBeCloseTo(0.5 * Math.sin(t), 1);
  }
});

test("a speed of 2t turns it by t²", () => {
  const player = playScene(sceneWith([{ speeds: { pivot: "2 * t" } }]));
  expect(run(player, 2).joint("pivot").angle).toBeCloseTo(4, 2);
});

test("the motor keeps its own limits of force and speed", () => {
  const far = [{ targets: { pivot: "100 + t" } }];
  // A torque of 1 N·m on a moment of ma²/6 = 1 kg·m².
  const weak = playScene(sceneWith(far, { motor: { speed: 0, maxForce: 1 } }));
  expect(run(weak, 2).joint("pivot").angle).toBeCloseTo(2, 1);
  const slow = playScene(sceneWith(far, { motor: { target: 0, speed: 0.25 } }));
  expect(run(slow, 2).joint("pivot").angle).toBeCloseTo(0.5, 1);
});

test("it acts only from `start` until `stop`, wakes a sleeper, and skips a joint that is gone", () => {
  const controllers = [
    { targets: { pivot: "t - 3" }, start: 3, stop: 4 },
    { ...wave, start: 6 },
  ];
  const player = playScene(
    sceneWith(controllers, {}, [{ time: 5.5, type: "removeJoint", joint: "pivot" }]),
  );
  expect(run(player, 3).body("arm").asleep).toBe(true);
  expect(run(player, 2).joint("pivot").angle).toBeCloseTo(1, 3);
  expect(run(player, 2).joints).toEqual([]);
});

test("a rewind repeats the motion to the bit, and a snapshot holds the motor as it was left", () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 59 }), (steps) => {
      const player = playScene(sceneWith([wave]));
      run(player, steps / 60);
      const mark = player.checkpoint();
      const end = run(player, 0.5).hash();
      player.rewind(mark);
      expect(run(player, 0.5).hash()).toBe(end);
      const copy = new World();
      copy.restore(player.world.snapshot());
      expect(copy.hash()).toBe(end);
    }),
    { numRuns: 8, seed: 1 },
  );
});

test.each([
  [{ targets: { pivt: 1 } }, {}, 'targets.pivt: no joint is named "pivt". Did you mean "pivot"?'],
  [{ targets: { pivot: 1 } }, { type: "ball" }, 'targets.pivot: "pivot" is a ball joint.'],
  [{ targets: { pivot: "u" } }, {}, 'targets.pivot: in "u", column 1: unknown name "u".'],
  [{ ...wave, speeds: { pivot: 1 } }, {}, 'speeds.pivot: "pivot" has a target too.'],
  [{ parameters: { a: "a" } }, {}, "parameters.a: its formula leads back to itself."],
  [{ start: 2, stop: 1 }, {}, 'stop: must not be before "start"'],
])("%j is refused with its place", (controller, joint, message) => {
  expect(() => playScene(sceneWith([controller], joint))).toThrow(`controllers[0].${message}`);
});

test("a value that the motor cannot take stops the scene, with its line and its time", () => {
  const scene = sceneWith([{ targets: { pivot: "t < 0.5 ? 2 : -1" } }], { type: "distance" });
  const player = playScene(parseScene(JSON.stringify(scene), { file: "rod.json" }));
  expect(() => run(player, 1)).toThrow(
    /^rod.json:1:\d+ {2}controllers\[0].targets.pivot: at t = 0.5 s, the target must/,
  );
});
