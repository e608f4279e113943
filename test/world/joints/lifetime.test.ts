import { describe, expect, test } from "vitest";
import { InputError } from "../../../src/index.ts";
import {
  ball,
  crate,
  expectNear,
  floor,
  G,
  ground,
  make,
  record,
  run,
  X,
  Y,
  Z,
  ZERO,
} from "../kit.ts";
import { base, MASS, rigFor, SOLVERS, WEIGHT } from "./rig.ts";

describe.each(SOLVERS)("%s solver", (solver) => {
  const rig = rigFor(solver);

  test.each([
    ["breakForce", "applyForce"],
    ["breakTorque", "applyTorque"],
  ])("a joint breaks once its load passes %s", (key, push) => {
    const { world, cube, joint } = rig({ type: "fixed", [key]: 100 });
    const breaks = [];
    world.on("beforeStep", () => cube[push]([50 * world.time, 0, 0]));
    world.on("jointBreak", (broken) => breaks.push([broken === joint, broken.removed, world.time]));
    run(world, 3);
    expect(breaks).toEqual([[true, true, expect.closeTo(2.03, 1)]]);
    expect(world.joints).toEqual([]);
  });

  test("a joint outlasts a weight that it is a fifth too strong for", () => {
    const { world, joint } = rig(
      { type: "ball", anchor: Y, breakForce: 1.2 * MASS * G },
      {},
      WEIGHT,
    );
    run(world, 2);
    expect(joint.removed).toBe(false);
  });

  test("a blow breaks a joint, though it is over within a substep", () => {
    const { world, cube, joint } = rig({ type: "fixed", breakForce: 1000 });
    cube.applyImpulse([100, 0, 0]);
    run(world, 0.1);
    expect(joint.removed).toBe(true);
  });

  test.each(["joint", "base"])("removing the %s drops the sleeping body that it held", (part) => {
    const made = rig({ type: "ball", anchor: Y }, {}, WEIGHT);
    run(made.world, 2);
    expect(made.cube.asleep).toBe(true);
    made.world.remove(made[part]);
    run(made.world, 1);
    expectNear(made.cube.position[1], -G / 2, 0.005);
    expect([made.joint.removed, made.world.joints]).toEqual([true, []]);
    expect(() => made.joint.force).toThrow(InputError);
  });

  test("a sleeping body follows the static or kinematic body that holds it", () => {
    const { world, base: hook, cube } = rig({ type: "fixed" });
    const crane = world.addBody({ ...base, name: "crane", type: "kinematic" });
    const load = world.addBody(crate({ position: [0, 47, 0] }));
    world.addJoint({ type: "fixed", bodies: ["crane", "crate"] });
    run(world, 1);
    hook.position = [0, 50, 0.5];
    crane.velocity = [0.01, 0, 0];
    run(world, 3);
    expectNear([...cube.position, ...load.position], [0, 0, 0.5, 0.03, 47, 0], 0.003);
  });

  test("jointed bodies sleep and wake as one", () => {
    const bodies = [floor(), crate(), ball({ position: [3, 0.5, 0] })];
    const joints = [{ type: "distance", bodies: ["crate", "ball"] }];
    const made = make(bodies, { solver, joints });
    run(made.world, 2);
    expect(made.ball.asleep).toBe(true);
    made.crate.wake();
    expect(made.ball.asleep).toBe(false);
  });

  test("jointed bodies collide only when told to, or once the joint is gone", () => {
    const { world, crate: body } = make([ground(), crate()], { solver });
    const slide = { type: "slider", axis: Y, bodies: ["floor", "crate"], limits: [-0.3, 1] };
    const heights = [true, false].map((collide) => {
      const joint = world.addJoint({ ...slide, collide });
      run(world, 1);
      world.remove(joint);
      return body.position[1];
    });
    run(world, 1);
    expectNear([...heights, body.position[1]], [0.5, 0.2, 0.5], 0.003);
  });

  test("a rewind brings a broken joint back, with its settings", () => {
    const motor = { speed: 9, maxForce: 5 };
    const { world, joint } = rig(
      { type: "hinge", axis: Z, anchor: Y, motor, breakForce: 1e3 },
      {},
      WEIGHT,
    );
    run(world, 0.5);
    const mark = world.checkpoint();
    const future = record(world, 1, () => world.hash());
    joint.set({ motor: undefined, breakForce: 1 });
    run(world, 0.1);
    expect(joint.removed).toBe(true);
    world.rewind(mark);
    joint.set({});
    expect(record(world, 1, () => world.hash())).toEqual(future);
  });
});

test("the hash notices a joint and its settings", () => {
  const hashOf = (keys) => rigFor("iterative")({ type: "hinge", ...keys }).world.hash();
  const variants = [
    {},
    { type: "slider" },
    { axis: X },
    { limits: [0, 1] },
    { motor: { speed: 1 } },
    { breakForce: 1 },
  ];
  expect(new Set(variants.map(hashOf)).size).toBe(variants.length);
});

const added =
  (keys) =>
  ({ world }) =>
    world.addJoint({ type: "hinge", bodies: ["base", "cube"], ...keys });

test.each([
  ["axis", added({ axis: ZERO })],
  ["limits", added({ limits: [1, -1] })],
  ['bodies[1]: no body is named "cub". Did you mean "cube"?', added({ bodies: ["base", "cub"] })],
  ["bodies", added({ bodies: ["cube", "cube"] })],
  ['already named "joint"', added({ name: "joint" })],
  ["up", added({ type: "wheel", axis: Y })],
  ["limits", ({ joint }) => joint.set({ motor: { speed: 1 }, limits: [1, -1] })],
  ["swing", ({ joint }) => joint.set({ swing: 1 })],
  ["motor.speed", ({ joint }) => joint.set({ motor: { speed: NaN } })],
  ['Did you mean "joint"?', ({ world }) => world.joint("jiont")],
])("refused, with nothing changed: %s (%#)", (message, act) => {
  const made = rigFor("iterative")({ type: "hinge" });
  run(made.world, 1);
  const before = made.world.hash();
  expect(() => act(made)).toThrow(InputError);
  expect(() => act(made)).toThrow(message);
  made.world.step();
  expect([made.world.hash(), made.world.joints.length]).toEqual([before, 1]);
});
