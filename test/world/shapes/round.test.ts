import { describe, expect, test } from "vitest";
import {} from "../../../src/index.ts";
import {
  add,
  ball,
  boxHull,
  cone,
  crate,
  cylinder,
  expectNear,
  floor,
  G,
  ground,
  make,
  record,
  rotate,
  run,
  scale,
  stack,
  terrain,
  turn,
  unit,
  X,
  Y,
  Z,
} from "../kit.ts";

const LYING = turn(X, Math.PI / 2);
const FLOORS = [floor(), ground(), ground({ shape: terrain("mesh", 60, 60) })];

describe.each(FLOORS)("on a $shape.type", (base) => {
  test.each([0.5, 5])("a cylinder rolls at %f m/s without a bump or a loss", (speed) => {
    const rolling = {
      rotation: LYING,
      velocity: [speed, 0, 0],
      angularVelocity: [0, 0, -2 * speed],
    };
    const { world, crate: body } = make([base, crate({ shape: cylinder(0.5, 0.8), ...rolling })]);
    run(world, 4, () => {
      expectNear(body.position[1], 0.5, 0.001);
      expectNear(body.velocity, [speed, 0, 0], 0.02 + 0.005 * speed);
    });
  });

  test("a cylinder rolls down a slope at 2/3 g sin θ", () => {
    const gravity = [G * Math.sin(0.3), -G * Math.cos(0.3), 0];
    const { world, crate: body } = make(
      [base, crate({ shape: cylinder(0.5, 1), rotation: LYING })],
      { gravity },
    );
    run(world, 2);
    expectNear(body.velocity, [(4 / 3) * gravity[0], 0, 0], 0.03);
  });

  test.each([cylinder(0.5, 1), boxHull(1)])(
    "eight of a $type stand in a stack, and sleep",
    (shape) => {
      const levels = stack(8).map((keys, i) => ({
        ...keys,
        shape,
        rotation: turn(Y, i),
        position: add(keys.position, [0.02 * Math.sin(i), 0, 0.02 * Math.cos(i)]),
      }));
      const { world, crate7: top } = make([base, ...levels]);
      run(world, 5);
      expectNear(top.position, levels[7].position, 0.03);
      expect(top.asleep).toBe(true);
    },
  );

  test("a cone stands on its base, and lies on its side", () => {
    const shape = cone(0.5, 1);
    const { world, standing, lying } = make([
      base,
      { name: "standing", shape, position: [0.2, 1, 0.3] },
      { name: "lying", shape, position: [5, 0.6, 0], rotation: turn(Z, 2), angularDamping: 2 },
    ]);
    run(world, 4);
    expectNear(standing.position, [0.2, 0.5, 0.3], 0.002);
    // The centre of mass is 3/4 of the height from the apex.
    expectNear(lying.centerOfMass[1], 0.75 * Math.sin(Math.atan(0.5)), 0.002);
  });
});

test.each([0, 0.4, 1, 2.2])(
  "a cylinder tips over once tan θ is r / (h / 2), at heading %f",
  (heading) => {
    const topples = (slope) => {
      const gravity = scale(unit([slope * Math.cos(heading), -1, slope * Math.sin(heading)]), G);
      const can = crate({ shape: cylinder(0.2, 1), friction: 4 });
      const { world, crate: body } = make([floor(), can], { gravity });
      return Math.min(...record(world, 3, () => rotate(body.rotation, Y)[1])) < 0.9;
    };
    expect([topples(0.36), topples(0.44)]).toEqual([false, true]);
  },
);

test("a ball rolls to a stop under rolling resistance", () => {
  const rolling = ball({
    velocity: [2, 0, 0],
    angularVelocity: [0, 0, -4],
    rollingResistance: 0.05,
  });
  const { world, ball: body } = make([ground(), rolling]);
  run(world, 7);
  // A torque of c m g r slows a rolling ball by 5/7 c g.
  expectNear(body.position[0], 4 / (2 * (5 / 7) * 0.05 * G), 0.05);
  expect(body.asleep).toBe(true);
});
