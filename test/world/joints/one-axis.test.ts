import { describe, expect, test } from "vitest";
import {} from "../../../src/index.ts";
import { cross, expectNear, periodOf, record, run, scale, unit, X, ZERO } from "../kit.ts";
import { MASS, MOMENT, rigFor, SOLVERS } from "./rig.ts";

const AXIS = unit([1, 2, 2]);

// A hinge and a slider obey the same laws, with torque for force and moment for mass.
const KINDS = [
  {
    type: "hinge",
    value: "angle",
    speed: "angularVelocity",
    load: "torque",
    push: "applyTorque",
    inertia: MOMENT,
  },
  {
    type: "slider",
    value: "travel",
    speed: "velocity",
    load: "force",
    push: "applyForce",
    inertia: MASS,
  },
];

describe.each(SOLVERS.flatMap((solver) => KINDS.map((kind) => ({ solver, ...kind }))))(
  "$solver solver: a $type",
  ({ solver, type, value, speed, load, push, inertia }) => {
    const rig = (keys, start = 0) =>
      rigFor(solver)({ type, axis: AXIS, ...keys }, { [speed]: scale(AXIS, start) });

    test("is free along its axis, and counts past a whole turn", () => {
      const { world, joint } = rig({}, 5);
      run(world, 3);
      expectNear(joint[value], 15, 0.01);
    });

    test("holds against loads in every other direction", () => {
      const { world, cube, joint } = rig({});
      const across = scale(unit(cross(AXIS, X)), 60);
      world.on("beforeStep", () => [cube.applyForce(across), cube.applyTorque(across)]);
      run(world, 1);
      expectNear([...cube.position, ...cube.rotation], [...ZERO, 0, 0, 0, 1], 0.002);
      expectNear([...joint.force, ...joint.torque], scale([...across, ...across], -1), 0.5);
    });

    test.each([
      [[-0.5, 1], 10, 1],
      [[-0.5, 1], -10, -0.5],
      [[-8, 5], 10, 5],
      [[-8, 5], -10, -8],
      [[1, 2], -1, 1],
      [[0, 0], 10, 0],
    ])("with limits %j and pushed by %i stops at %f", (limits, acceleration, stop) => {
      const { world, cube, joint } = rig({ limits });
      world.on("beforeStep", () => cube[push](scale(AXIS, acceleration * inertia)));
      run(world, 2.5, () => expect(Math.abs(joint[value])).toBeLessThan(Math.abs(stop) + 0.02));
      expectNear(joint[value], stop, 0.002);
      expectNear(joint[load], scale(AXIS, -acceleration * inertia), 0.1 * inertia);
    });

    test("has a motor that gains speed at its force limit, then holds it", () => {
      const { world, cube, joint } = rig({ motor: { speed: 3, maxForce: 2 * inertia } });
      run(world, 1);
      expectNear(cube[speed], scale(AXIS, 2), 0.02);
      expectNear(joint[load], scale(AXIS, 2 * inertia), 0.02 * inertia);
      run(world, 1);
      expectNear(cube[speed], scale(AXIS, 3), 0.002);
    });

    test("has a brake that stops it after v²/2a", () => {
      const { world, joint, cube } = rig({ motor: { speed: 0, maxForce: 4 * inertia } }, 4);
      run(world, 2);
      expectNear(joint[value], 2, 0.02);
      expect(cube.asleep).toBe(true);
    });

    test.each([{}, { maxForce: 10 * inertia }])(
      "has a servo, %j, that arrives and stays",
      (keys) => {
        const { world, joint } = rig({ motor: { target: 4, ...keys } });
        expect(Math.max(...record(world, 3, () => joint[value]))).toBeLessThan(4.1);
        expectNear(joint[value], 4, 0.002);
      },
    );

    test.each([0.5, 0.01])("has a servo that goes no faster than %f", (limit) => {
      const { world, joint } = rig({ motor: { target: -2 * limit, speed: limit } });
      run(world, 1);
      expectNear(joint[value], -limit, 0.02 * limit);
      run(world, 2);
      expectNear(joint[value], -2 * limit, 0.002);
    });

    test("has a motor that cannot drive it through a limit", () => {
      const { world, joint } = rig({ limits: [-1, 1], motor: { speed: 5, maxForce: 100 } });
      run(world, 2);
      expectNear(joint[value], 1, 0.005);
    });

    test.each([
      { stiffness: inertia * (2 * Math.PI) ** 2, damping: 0 },
      { frequency: 1, dampingRatio: 0 },
    ])("with the spring %j swings once a second, and keeps swinging", (spring) => {
      const { world, joint } = rig({ spring }, 2);
      const values = record(world, 5, () => joint[value]);
      expectNear(periodOf(values), 1, 0.005);
      expectNear(Math.max(...values.slice(-60)) * Math.PI, 1, 0.05);
    });

    test("with a damped spring overshoots its target by exp(−πζ/√(1 − ζ²))", () => {
      const { world, joint } = rig({ spring: { frequency: 1, dampingRatio: 0.3, target: 1 } });
      const overshoot = Math.exp((-Math.PI * 0.3) / Math.sqrt(0.91));
      expectNear(Math.max(...record(world, 2, () => joint[value])), 1 + overshoot, 0.015);
    });

    test("with a spring gives by F / k", () => {
      const { world, cube, joint } = rig({ spring: { stiffness: 200, damping: 40 } });
      world.on("beforeStep", () => cube[push](scale(AXIS, 50)));
      run(world, 3);
      expectNear(joint[value], 0.25, 0.001);
    });

    test("wakes when it is given a motor, and coasts when that is taken away", () => {
      const { world, cube, joint } = rig({});
      run(world, 1);
      expect(cube.asleep).toBe(true);
      joint.set({ motor: { speed: 1 } });
      run(world, 1);
      joint.set({ motor: undefined });
      cube[speed] = scale(cube[speed], 2);
      run(world, 1);
      expectNear(joint[value], 3, 0.02);
    });
  },
);
