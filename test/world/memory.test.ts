import { expect, test } from "vitest";
import {} from "../../src/index.ts";
import {
  ball,
  box,
  boxHull,
  compound,
  cone,
  crate,
  expectNear,
  floor,
  ground,
  make,
  sphere,
  terrain,
  watchMemory,
  X,
  ZERO,
} from "./kit.ts";

test("memory grows with the bodies, and early handles and transforms stay right", () => {
  const { world, ball: first, bytes } = watchMemory(() => make([ground(), ball()]));
  expect(bytes()).toBeLessThan(1e6);
  for (let i = 1; i <= 10_000; i++) {
    world.addBody({ shape: sphere(0.5), position: [2 * (i % 100), 0.5, 2 * Math.floor(i / 100)] });
    if (i % 2500 === 0) world.advance(1 / 60);
  }
  expect(bytes() / 10_000).toBeLessThan(4000);
  expectNear(first.position, [0, 0.5, 0], 0.001);
  expect(world.transforms).toHaveLength(7 * 10_002);
  expectNear([...world.transforms.slice(-7, -4)], [0, 0.5, 200], 0.001);
});

test("adding and removing bodies of ever new shapes does not grow memory", () => {
  const { world, bytes } = watchMemory(() => make([floor()]));
  const present = [];
  const churn = (from, to) => {
    for (let i = from; i < to; i++) {
      const shape = i % 2 ? sphere(0.3 + i * 1e-6) : box(0.5 + i * 1e-6);
      present.push(world.addBody({ shape, position: [(i % 7) * 0.6, 0.4, (i % 5) * 0.6] }));
      if (present.length > 30) world.remove(present.shift());
      if (i % 5 === 0) world.step();
    }
  };
  churn(0, 2000);
  const settled = bytes();
  churn(2000, 12_000);
  expect(bytes()).toBe(settled);
  expect(world.transforms).toHaveLength(7 * 32);
});

test("adding and removing without a step does not grow memory", () => {
  const { world, bytes } = watchMemory(() => make([floor(), crate()]));
  const before = bytes();
  for (let i = 0; i < 20_000; i++) world.remove(world.addBody(ball()));
  expect(bytes()).toBe(before);
});

test("adding, changing, querying and removing everything else does not grow memory", () => {
  const { world, bytes } = watchMemory(() => make([floor(), crate()]));
  world.on("contactBegin", () => {});
  const churn = (from, to) => {
    for (let i = from; i < to; i++) {
      const size = 1 + i * 1e-5;
      const hill = world.addBody({
        type: "static",
        shape: terrain(i % 2 ? "mesh" : "heightfield", size, 4),
      });
      const load = world.addBody(
        ball({ shape: compound({ shape: boxHull(size) }, { shape: cone(size, 1) }) }),
      );
      const field = world.addField({ type: "uniform", force: X, bodies: ["ball"] });
      world.addJoint({ type: "hinge", bodies: ["crate", "ball"] });
      world.step();
      load.rescale(0.9);
      world.overlap({ shape: boxHull(size + 1), position: ZERO });
      for (const part of [field, load, hill]) world.remove(part);
    }
  };
  churn(0, 50);
  const settled = bytes();
  churn(50, 350);
  expect(bytes()).toBe(settled);
});
