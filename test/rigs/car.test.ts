import { expect, test } from "vitest";
import { addRig } from "../../src/rigs/index.ts";
import { axesOf, degrees, floor, G, near, run, slope, sum, worldOf } from "./kit.ts";

const RADIUS = 4.2 / 12;
const WHEELBASE = 0.62 * 4.2;
/** Four solid wheels of 30 kg add half their mass again by their spin. */
const EFFECTIVE_MASS = 1200 + 60;
const WHEELS = ["frontLeft", "frontRight", "rearLeft", "rearRight"];

function parked(keys = {}, ground = floor()) {
  const world = worldOf(ground);
  return { world, car: addRig(world, { type: "car", name: "car", ...keys }) };
}

test("a parked car rests mid-travel with a quarter of the chassis on each spring, and sleeps", () => {
  const { world, car } = parked();
  run(world, 0.4);
  expect(sum(car.bodies.map(({ mass }) => mass))).toBeCloseTo(1200, 2);
  for (const wheel of WHEELS) {
    expect(car.joint(wheel).travel).toBeCloseTo(0, 2);
    expect(car.joint(wheel).force[1] / ((-1080 * G) / 4)).toBeCloseTo(1, 1);
  }
  run(world, 2);
  expect(car.body("chassis").asleep).toBe(true);
});

test("the chassis bobs at the frequency of its suspension", () => {
  const { world, car } = parked({ suspensionFrequency: 2, suspensionDamping: 0 });
  car.body("chassis").velocity = [0, -0.4, 0];
  const heights = run(world, 2.1, () => car.body("chassis").position[1]);
  const fourthRise = heights.flatMap((y, i) => (heights[i - 1] < 0 && y >= 0 ? [i] : []))[3];
  expect(fourthRise / 60).toBeCloseTo(3.5 / 2, 1);
  expect(Math.min(...heights)).toBeCloseTo(-0.4 / (4 * Math.PI), 2);
});

test.each(["all", "front", "rear"])(
  "with %s wheels driven, it gains speed as torque over radius and mass",
  (driven) => {
    const { world, car } = parked({ driven, torque: 1200 });
    car.drive({ throttle: 1 });
    run(world, 3);
    const coasting = driven === "all" ? 0 : (0.15 * 1200) / 2;
    expect(car.speed / ((3 * (1200 / RADIUS - coasting)) / EFFECTIVE_MASS)).toBeCloseTo(1, 1);
    expect(Math.abs(car.body("chassis").position[0])).toBeLessThan(0.1);
  },
);

test.each([
  [1, 30],
  [-1, -10],
])("at throttle %i it reaches %i m/s and runs straight", (throttle, speed) => {
  const { world, car } = parked();
  car.drive({ throttle });
  run(world, 9);
  expect(car.speed / speed).toBeCloseTo(1, 1);
  expect(Math.abs(car.body("chassis").position[0])).toBeLessThan(2);
});

test("it brakes to a stop in v²/2a", () => {
  const { world, car } = parked({ velocity: [0, 0, 15] });
  car.drive({ brake: 0.75 });
  run(world, 5);
  const deceleration = (0.75 * 8 * 1200) / EFFECTIVE_MASS;
  expect(car.body("chassis").position[2] / (225 / (2 * deceleration))).toBeCloseTo(1, 1);
  expect(car.speed).toBeCloseTo(0, 2);
});

test("on ice, locked wheels slide for v²/2μg", () => {
  const { world, car } = parked({ velocity: [0, 0, 6] }, floor({ friction: 0.02 }));
  car.drive({ brake: 1 });
  run(world, 5);
  expect(car.body("chassis").position[2] / (36 / (2 * Math.sqrt(0.04) * G))).toBeCloseTo(1, 1);
});

test.each([0.6, -0.6])(
  "slowly at steering %f, it circles with the radius wheelbase / tan(angle)",
  (steering) => {
    const { world, car } = parked({ topSpeed: 3 });
    car.drive({ throttle: 0.5, steering });
    run(world, 4);
    const radii = run(world, 2, () => car.speed / car.body("chassis").angularVelocity[1]);
    const expected = WHEELBASE / Math.tan(steering * degrees(35));
    expect(sum(radii) / radii.length / expected).toBeCloseTo(1, 1);
  },
);

test("full lock at speed makes it slide, and does not roll it", () => {
  const { world, car } = parked({ velocity: [0, 0, 25] });
  car.drive({ throttle: 0.3, steering: 1 });
  expect(Math.min(...run(world, 5, () => axesOf(car.body("chassis"))[1][1]))).toBeGreaterThan(0.9);
});

test("its brakes hold it on a hill, and without them it rolls back at g sin θ", () => {
  const angle = degrees(15);
  const [s, c] = [Math.sin(angle / 2), Math.cos(angle / 2)];
  const { world, car } = parked({ rotation: [-s, c, s, c] }, slope(angle));
  car.drive({ brake: 1 });
  run(world, 3);
  expect(car.speed).toBeCloseTo(0, 2);
  car.drive();
  run(world, 2);
  expect(car.speed / ((-2 * (G * Math.sin(angle) - 0.15) * 1200) / EFFECTIVE_MASS)).toBeCloseTo(
    1,
    1,
  );
});

test("it crosses rolling terrain upright, with its wheels on the ground", () => {
  const heightAt = (x, z) => 0.5 * Math.sin(z / 4) * Math.cos(x / 5) + 0.05 * Math.sin(z * 1.3 + x);
  const heights = Array.from({ length: 41 * 121 }, (_, i) =>
    heightAt((i % 41) - 20, Math.floor(i / 41) - 60),
  );
  const terrain = floor({ shape: { type: "heightfield", heights, columns: 41, size: [40, 120] } });
  const { world, car } = parked({ position: [0, 0.4, -50], topSpeed: 8 }, terrain);
  car.drive({ throttle: 1 });
  run(world, 1);
  const clearances = run(world, 10, () =>
    WHEELS.map((wheel) => car.body(wheel).position).map(([x, y, z]) => y - heightAt(x, z)),
  ).flat();
  expect(Math.min(...clearances)).toBeGreaterThan(RADIUS - 0.04);
  expect(Math.max(...clearances)).toBeLessThan(RADIUS + 0.15);
  expect(car.body("chassis").position[2]).toBeGreaterThan(25);
});

test("a rewind brings back the controls of that moment", () => {
  const { world, car } = parked();
  car.drive({ throttle: 1, steering: 0.3 });
  run(world, 0.5);
  const mark = world.checkpoint();
  const path = run(world, 1, () => car.body("chassis").position);
  car.drive({ brake: 1 });
  world.rewind(mark);
  expect(run(world, 1, () => car.body("chassis").position)).toEqual(near(path, 12));
});
