// A joint with no motor does no work, so it may lose energy but never make any.
import { describe, expect, test } from "vitest";
import {
  ball,
  box,
  capsule,
  dice,
  expectNear,
  inSpace,
  kineticEnergy,
  make,
  record,
  run,
  scale,
  sphere,
  unit,
  X,
  Z,
  ZERO,
} from "../kit.ts";
import { base, SOLVERS } from "./rig.ts";

const anchor = [0.7, 0.3, 0.2];
const JOINTS = {
  fixed: { type: "fixed", anchor },
  ball: { type: "ball", anchor },
  cone: { type: "ball", anchor, swing: 0.5, twist: [-0.3, 0.3] },
  hinge: { type: "hinge", anchor, axis: Z, limits: [-1, 1] },
  slider: { type: "slider", anchor, axis: X, limits: [-1, 1] },
  rod: { type: "distance" },
  wheel: {
    type: "wheel",
    anchor,
    axis: X,
    suspension: { limits: [-0.3, 0.3] },
    steering: { limits: [-0.5, 0.5] },
  },
  universal: { type: "sixAxis", anchor, rx: "free", ry: { limits: [-1.2, 1.2] } },
};

const STARTS = {
  "two boxes tumble": ({ vector }) => [{ angularVelocity: vector(10) }, { velocity: vector(10) }],
  "two boxes spin at 60 rad/s": ({ vector }) => [
    { angularVelocity: vector(60) },
    { velocity: vector(30) },
  ],
  "a light box holds a heavy one": ({ vector }) => [
    { mass: 0.5, angularVelocity: vector(10) },
    { mass: 200, velocity: vector(10), angularVelocity: vector(10) },
  ],
  "a thin rod is flung": ({ vector }) => [
    { type: "static" },
    { shape: capsule(0.03, 0.5), mass: 1, velocity: vector(10), angularVelocity: vector(10) },
  ],
  "a box is locked to a plane": ({ vector }) => [
    { type: "static" },
    { lockPosition: ["z"], velocity: vector(5) },
  ],
};

describe.each(SOLVERS)("%s solver", (solver) => {
  describe.each(Object.entries(STARTS))("when %s", (_, start) => {
    test.each(Object.entries(JOINTS))("a %s joint makes no energy", (_, joint) => {
      for (let seed = 1; seed <= 4; seed++) {
        const random = dice(seed);
        const [first, second] = start(random);
        const part = { shape: box(0.5, 0.3, 0.8), mass: 5 };
        const bodies = [
          { ...part, name: "a", ...first },
          { ...part, name: "b", position: [1.5, 0.5, 0], rotation: random.rotation(), ...second },
        ];
        const { world } = inSpace(bodies, { solver, joints: [{ bodies: ["a", "b"], ...joint }] });
        const before = kineticEnergy(world.bodies);
        const most = Math.max(...record(world, 4, () => kineticEnergy(world.bodies)));
        expect(most / before, `seed ${seed}`).toBeLessThan(1.5);
      }
    });
  });
});

describe.each(SOLVERS)("%s solver, with a ball far from its anchor", (solver) => {
  const arm = (radius, reach, joint) => {
    const bodies = [base, ball({ shape: sphere(radius), position: ZERO, mass: 1 })];
    const joints = [
      {
        bodies: ["base", "ball"],
        anchor: scale(unit([3, -2, 1]), reach),
        axis: unit([1, 2, 3]),
        ...joint,
      },
    ];
    return make(bodies, { solver, joints });
  };

  test.each([
    [0.3, 2],
    [0.05, 2],
  ])("a servo of unlimited force turns one of radius %f at %i m", (radius, reach) => {
    const { world } = arm(radius, reach, { type: "hinge", motor: { target: 0.4 } });
    run(world, 2);
    expectNear(world.joints[0].angle, 0.4, 0.005);
  });

  test.each([
    [0.05, 2],
    [0.05, 6],
  ])("a slider stops one of radius %f at %i m", (radius, reach) => {
    const { world } = arm(radius, reach, { type: "slider", limits: [-0.7, 0.5] });
    run(world, 2);
    expectNear(world.joints[0].travel, -0.7, 0.005);
  });
});
