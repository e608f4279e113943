import { describe, test } from "vitest";
import {} from "../../../src/index.ts";
import {
  angularMomentum,
  box,
  crate,
  expectNear,
  G,
  inSpace,
  length,
  momentum,
  periodOf,
  record,
  rotate,
  run,
  scale,
  turn,
  unit,
  X,
  Y,
  Z,
  ZERO,
} from "../kit.ts";
import { MASS, MOMENT, rigFor, SOLVERS, WEIGHT } from "./rig.ts";

describe.each(SOLVERS)("%s solver", (solver) => {
  const rig = rigFor(solver);

  test.each([{ type: "hinge", axis: Z }, { type: "ball" }, { type: "distance" }])(
    "a pendulum on a $type joint has its period, and keeps its swing",
    (keys) => {
      const top = [0, 2, 0];
      const isRod = keys.type === "distance";
      const anchoring = isRod ? { anchors: [top, ZERO] } : { anchor: top };
      const start = { velocity: [0.4, 0, 0], angularVelocity: [0, 0, isRod ? 0 : 0.2] };
      const { world, cube } = rig({ ...keys, ...anchoring }, start, WEIGHT);
      const places = record(world, 15, () => cube.position[0]);
      const period = 2 * Math.PI * Math.sqrt((4 * MASS + (isRod ? 0 : MOMENT)) / (2 * MASS * G));
      expectNear(periodOf(places), period, 0.005);
      expectNear(Math.max(...places.slice(-180)) / Math.max(...places), 1, 0.02);
    },
  );

  test("a hinge swings as usual when its body is also locked to its plane", () => {
    const swing = (locks) => {
      const cube = { shape: box(0.5, 0.3, 0.8), rotation: turn(unit([1, 2, 3]), 1), ...locks };
      const { world, joint } = rig(
        { type: "hinge", axis: Z, anchor: [0.7, 0.3, 0.2] },
        cube,
        WEIGHT,
      );
      run(world, 0.8);
      return joint.angle;
    };
    expectNear(swing({ lockPosition: ["z"] }), swing({}), 0.01);
    expectNear(swing({ lockPosition: ["z"], lockRotation: ["x", "y"] }), swing({}), 0.01);
  });

  test("a pendulum let go from level pulls with three times its weight at the bottom", () => {
    const { world, joint } = rig({ type: "distance", anchors: [[2, 0, 0], ZERO] }, {}, WEIGHT);
    expectNear(Math.max(...record(world, 1.5, () => length(joint.force))) / (MASS * G), 3, 0.05);
  });

  test("a fixed joint carries a cantilever's weight and moment", () => {
    const { world, cube, joint } = rig({ type: "fixed", anchor: [-2, 0, 0] }, {}, WEIGHT);
    run(world, 2);
    expectNear(cube.position, ZERO, 0.005);
    expectNear(joint.force, [0, MASS * G, 0], 0.3);
    expectNear(joint.torque, [0, 0, 2 * MASS * G], 0.6);
  });

  test("a rope lets a body fall freely until it is taut", () => {
    const rope = { type: "distance", anchors: [Y, ZERO], limits: [0, 3] };
    const { world, cube, joint } = rig(rope, {}, WEIGHT);
    run(world, 0.5);
    expectNear(joint.travel, 1 + G / 8, 0.001);
    expectNear(joint.force, ZERO, 1e-3);
    run(world, 2);
    expectNear(cube.position, [0, -2, 0], 0.002);
    expectNear(joint.force, [0, MASS * G, 0], 0.3);
  });

  test("a spring stretches by mg / k, and a winch reels in", () => {
    const spring = { stiffness: 300, damping: 60 };
    const { world, joint } = rig(
      { type: "distance", anchors: [[0, 3, 0], ZERO], spring },
      {},
      WEIGHT,
    );
    run(world, 3);
    expectNear(joint.travel, 3 + (MASS * G) / 300, 0.002);
    joint.set({ spring: undefined, motor: { speed: -1 } });
    run(world, 1);
    expectNear(joint.travel, 2 + (MASS * G) / 300, 0.01);
  });

  test.each([X, Z, unit([1, 0, -2])])(
    "a ball joint swings to its cone about (%f, %f, %f)",
    (...axis) => {
      const { world, cube, joint } = rig({ type: "ball", axis: Y, swing: 0.7 });
      world.on("beforeStep", () => cube.applyTorque(scale(axis, 5)));
      run(world, 2);
      expectNear(joint.swing, 0.7, 0.003);
      expectNear(cube.rotation, turn(axis, 0.7), 0.01);
    },
  );

  test.each([
    [5, 0.9],
    [-5, -0.3],
  ])("a ball joint twisted by %i stops at %f", (torque, stop) => {
    const { world, cube, joint } = rig({ type: "ball", axis: Z, swing: 1, twist: [-0.3, 0.9] });
    world.on("beforeStep", () => cube.applyTorque([0, 0, torque]));
    run(world, 2);
    expectNear(joint.angle, stop, 0.003);
    expectNear(cube.rotation, turn(Z, stop), 0.003);
  });

  test("a ball joint's motor turns a body to its target, in the world's axes", () => {
    const [target, rotation] = [turn(unit([1, 2, -1]), 2), turn(Z, 1)];
    const { world, cube } = rig({ type: "ball", motor: { target, maxForce: 50 } }, { rotation });
    run(world, 3);
    for (const axis of [X, Y])
      expectNear(rotate(cube.rotation, axis), rotate(target, rotate(rotation, axis)), 0.005);
  });

  test("a ball joint's friction is the same about every axis", () => {
    const axis = unit([1, 1, 1]);
    const { world, cube } = rig(
      { type: "ball", motor: { maxForce: 2 } },
      { angularVelocity: scale(axis, 3) },
    );
    run(world, 1);
    expectNear(cube.angularVelocity, axis, 0.03);
  });

  test("a ball joint's spring swings at its frequency", () => {
    const spring = { frequency: 2, dampingRatio: 0 };
    const { world, cube } = rig({ type: "ball", spring }, { angularVelocity: [1, 1, 0] });
    expectNear(periodOf(record(world, 3, () => cube.rotation[0])), 0.5, 0.005);
  });

  test("a wheel sags on its spring, steers and drives about its steered axle", () => {
    const wheel = {
      type: "wheel",
      axis: X,
      suspension: { spring: { stiffness: 600, damping: 100 } },
      steering: { motor: { target: 0.5 } },
      motor: { speed: 10, maxForce: 50 },
    };
    const { world, cube, joint } = rig(wheel, {}, WEIGHT);
    run(world, 2);
    expectNear([joint.travel, joint.steering], [(-MASS * G) / 600, 0.5], 0.003);
    expectNear(cube.position, [0, (-MASS * G) / 600, 0], 0.002);
    expectNear(cube.angularVelocity, rotate(turn(Y, 0.5), [10, 0, 0]), 0.05);
    expectNear(joint.angle, 19, 0.1);
  });

  test("a plain wheel only spins", () => {
    const { world, cube } = rig(
      { type: "wheel", axis: Z },
      { velocity: [1, 1, 1], angularVelocity: [1, 2, 3] },
    );
    run(world, 1);
    expectNear([...cube.position, ...cube.angularVelocity], [...ZERO, 0, 0, 3], 0.01);
  });

  test("a six-axis joint frees, limits and drives each axis of its own frame", () => {
    const rotation = turn(Y, 0.6);
    const axes = { x: "free", y: { limits: [-0.5, 1] }, rz: { motor: { target: 0.4 } } };
    const { world, cube } = rig(
      { type: "sixAxis", rotation, ...axes },
      { velocity: rotate(rotation, [1, 0, 1]) },
      WEIGHT,
    );
    run(world, 2);
    expectNear(cube.position, rotate(rotation, [2, -0.5, 0]), 0.01);
    expectNear(cube.rotation, turn(rotate(rotation, Z), 0.4), 0.003);
  });

  test("a six-axis joint reaches XYZ Euler angles", () => {
    const [rx, ry, rz] = [0.5, -0.8, 1.2].map((target) => ({ motor: { target, speed: 2 } }));
    const { world, cube } = rig({ type: "sixAxis", rx, ry, rz });
    run(world, 2);
    const turned = (v) => rotate(turn(X, 0.5), rotate(turn(Y, -0.8), rotate(turn(Z, 1.2), v)));
    for (const axis of [X, Y]) expectNear(rotate(cube.rotation, axis), turned(axis), 0.005);
  });

  test("local frames pull a body into place", () => {
    const frames = [{ position: [0, -49, 0], rotation: turn(Y, 1) }, { position: [0, 0.5, 0] }];
    const { world, cube } = rig({ type: "fixed", frames });
    run(world, 2);
    expectNear([...cube.position, ...cube.rotation], [0, 0.5, 0, ...turn(Y, 1)], 0.003);
  });

  test.each([
    { type: "fixed" },
    { type: "ball", swing: 0.5 },
    { type: "hinge", axis: Z, motor: { speed: 2, maxForce: 5 } },
    { type: "slider", axis: X, limits: [-0.3, 0.3] },
    { type: "distance" },
    { type: "wheel", axis: X },
  ])("a $type joint between free bodies keeps their momentum and angular momentum", (keys) => {
    const bodies = [
      crate({
        name: "a",
        mass: 3,
        position: [-1, 0, 0],
        velocity: [0, 2, 0],
        angularVelocity: [1, 0, 2],
      }),
      crate({ name: "b", mass: 5, position: X, velocity: [1, 0, -1] }),
    ];
    const { world, a, b } = inSpace(bodies, { solver, joints: [{ bodies: ["a", "b"], ...keys }] });
    const before = [momentum([a, b]), angularMomentum([a, b])];
    run(world, 3);
    expectNear(momentum([a, b]), before[0], 1e-3);
    expectNear(angularMomentum([a, b]), before[1], 0.02 * length(before[1]));
  });
});
