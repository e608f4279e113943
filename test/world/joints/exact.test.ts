import { expect, test } from "vitest";
import {} from "../../../src/index.ts";
import {
  add,
  ball,
  box,
  crate,
  dot,
  expectNear,
  floor,
  G,
  length,
  make,
  record,
  run,
  scale,
  sphere,
  stack,
  X,
  Y,
  Z,
} from "../kit.ts";
import { base } from "./rig.ts";

const exact = (bodies, joints = []) => make([base, ...bodies], { solver: "exact", joints });

/** Twenty links of 0.1 kg and 0.2 m from the origin along `direction`, the last one loaded. */
function chain(direction, load) {
  const links = Array.from({ length: 20 }, (_, i) => ({
    name: `link${i}`,
    shape: sphere(0.08),
    mass: i === 19 ? load : 0.1,
    position: scale(direction, 0.2 * i + 0.1),
  }));
  const joints = links.map(({ name }, i) => ({
    type: "ball",
    bodies: [links[i - 1]?.name ?? "base", name],
    anchor: scale(direction, 0.2 * i),
  }));
  return exact(links, joints);
}

test("a chain holds 10,000 times a link's mass, and each joint carries what hangs from it", () => {
  const { world, link19 } = chain([0, -1, 0], 1000);
  run(world, 2);
  expectNear(link19.position, [0, -3.9, 0], 0.002);
  world.joints.forEach(({ force }, i) => expectNear(force[1] / G, 1000 + 0.1 * (19 - i), 1));
});

test("a loaded chain swings from level without stretching or gaining energy", () => {
  const { world, link19: load } = chain(X, 100);
  const heights = record(world, 4, () => {
    expect(length(load.position)).toBeLessThan(3.9 * 1.01);
    return load.position[1] + dot(load.velocity, load.velocity) / (2 * G);
  });
  expect(Math.max(...heights)).toBeLessThan(0.1);
  expect(heights.at(-1)).toBeGreaterThan(-0.6);
});

test("a light crate carries one 10,000 times its mass", () => {
  const [light, heavy] = stack(2);
  const { world, crate1 } = exact([floor(), { ...light, mass: 1 }, { ...heavy, mass: 1e4 }]);
  run(world, 3);
  expectNear(crate1.position, [0, 1.5, 0], 0.005);
});

test("a door on two hinges, which say the same thing, shares its weight and turns freely", () => {
  const door = {
    name: "door",
    shape: box(1, 2, 0.05),
    mass: 20,
    position: [0.5, 0, 0],
    velocity: [0, 0, -0.5],
    angularVelocity: Y,
  };
  const hinges = [-0.8, 0.8].map((y) => ({
    type: "hinge",
    bodies: ["base", "door"],
    anchor: [0, y, 0],
  }));
  const { world } = exact([door], hinges);
  run(world, 2);
  const [lower, upper] = world.joints;
  expectNear([lower.angle, upper.angle], [2, 2], 0.02);
  expectNear(lower.force[1] + upper.force[1], 20 * G, 1);
});

test("a slider-crank follows its geometry", () => {
  const part = (name, x, mass) => ({ name, shape: box(0.3), position: [x, 0, 0], mass });
  const hinge = (bodies, x, keys) => ({
    type: "hinge",
    axis: Z,
    bodies,
    anchor: [x, 0, 0],
    ...keys,
  });
  const { world, piston } = exact(
    [part("crank", 0.5, 1), part("rod", 2.5, 0.1), part("piston", 4, 100)],
    [
      hinge(["base", "crank"], 0, { name: "drive", motor: { speed: 3 } }),
      hinge(["crank", "rod"], 1),
      hinge(["rod", "piston"], 4),
      { type: "slider", axis: X, bodies: ["base", "piston"] },
    ],
  );
  run(world, 4, () => {
    const { angle } = world.joint("drive");
    expectNear(piston.position[0], Math.cos(angle) + Math.sqrt(9 - Math.sin(angle) ** 2), 0.002);
  });
  expectNear(world.joint("drive").angle, 12, 0.05);
});

test("friction, bounces and lift-off are as in mechanics", () => {
  const {
    world,
    crate: slider,
    ball: bouncer,
  } = exact([
    floor(),
    crate({ velocity: [3, 0, 4] }),
    ball({ position: [-5, 2.5, 0], restitution: 1 }),
  ]);
  run(world, 2);
  expectNear(slider.position, add([0, 0.5, 0], scale([0.6, 0, 0.8], 25 / G)), 0.03);
  expectNear(bouncer.position[1] + bouncer.velocity[1] ** 2 / (2 * G), 2.5, 0.01);
  slider.velocity = [0, 5, 0];
  run(world, 0.5);
  expectNear(slider.position[1], 3 - G / 8, 0.005);
});
