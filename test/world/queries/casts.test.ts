import { describe, expect, test } from "vitest";
import { World } from "../../../src/index.ts";
import {
  add,
  ball,
  box,
  boxMesh,
  capsule,
  compound,
  cylinder,
  dice,
  dot,
  expectNear,
  floor,
  ground,
  make,
  scale,
  sphere,
  terrain,
  X,
  Y,
  Z,
  ZERO,
} from "../kit.ts";
import { CONVEX, distanceBetween, dotAt, gapAlong, poser, solid } from "./solids.ts";

const BODIES = { ...CONVEX, mesh: () => boxMesh(0.6, 0.9, 1.2) };

/** A cast is right if it ends touching, on a plane that parts the two, which it was approaching. */
function checkCasts(seed, makeBody, makeProbe, cast, tolerance) {
  const random = dice(seed);
  let hits = 0;
  for (let i = 0; i < 24; i++) {
    const rotation = poser(random, i);
    const body = {
      type: "static",
      shape: makeBody(random),
      position: random.vector(5),
      rotation: rotation(),
    };
    const direction = i % 6 ? random.direction() : random.pick([X, Y, Z]);
    const position = add(add(body.position, random.vector(0.5)), scale(direction, -4));
    const probe = { shape: makeProbe(random), position, rotation: rotation() };
    const maxDistance = random.between(3, 8);
    const hit = cast(new World({ bodies: [body] }), { ...probe, direction, maxDistance });
    if (!hit) {
      const swept = solid(probe, scale(direction, maxDistance));
      expect(distanceBetween(solid(body), swept)).toBeGreaterThan(-tolerance);
      continue;
    }
    hits++;
    const stopped = solid({ ...probe, position: add(position, scale(direction, hit.distance)) });
    expect(hit.distance).toBeLessThanOrEqual(maxDistance);
    expect(dot(hit.normal, direction)).toBeLessThan(0);
    expectNear(gapAlong(solid(body), stopped, hit.normal), 0, tolerance);
    for (const each of [solid(body), stopped]) {
      expect(distanceBetween(each, dotAt(hit.point))).toBeLessThan(tolerance);
    }
    expectNear(gapAlong(solid(body), dotAt(hit.point), hit.normal), 0, tolerance);
  }
  expect(hits).toBeGreaterThan(1);
}

describe.each(Object.keys(BODIES))("against a %s", (type) => {
  test("rays agree with brute force", () => {
    const ray = (world, { position, direction, maxDistance }) =>
      world.raycast({ origin: position, direction, maxDistance });
    for (const seed of [1, 2, 3]) checkCasts(seed, BODIES[type], () => sphere(0), ray, 5e-4);
  });

  test.each(Object.keys(CONVEX))("casts of a %s agree with brute force", (probe) => {
    checkCasts(4, BODIES[type], CONVEX[probe], (world, query) => world.castShape(query), 0.003);
  });

  test("closest points agree with brute force", () => {
    const random = dice(5);
    for (let i = 0; i < 30; i++) {
      const body = { type: "static", shape: BODIES[type](random), rotation: poser(random, i)() };
      const point = random.vector(1.2);
      const distance = distanceBetween(solid(body), dotAt(point));
      if (type === "mesh" && distance < 0) continue;
      const hit = new World({ bodies: [body] }).closestPoint({ point });
      expectNear(hit.distance, Math.max(distance, 0), 0.001);
      if (distance < 0) continue;
      expectNear(add(hit.point, scale(hit.normal, distance)), point, 0.002);
      expectNear(distanceBetween(solid(body), dotAt(hit.point)), 0, 0.001);
    }
  });
});

test.each(Object.keys(CONVEX))("a ray from inside a %s hits it at 0", (type) => {
  const { world } = make([{ shape: CONVEX[type](dice(1)) }]);
  expect(world.raycast({ origin: ZERO, direction: X }).distance).toBe(0);
});

test.each(["mesh", "heightfield"])("no ray slips through the seams of a %s", (type) => {
  const heightAt = (x, z) => Math.sin(x) + Math.cos(2 * z);
  const { world } = make([ground({ shape: terrain(type, 8, 8, heightAt) })]);
  for (let x = -3; x <= 3; x += 0.5) {
    for (let z = -3; z <= 3; z++) {
      const height = (heightAt(Math.floor(x), z) + heightAt(Math.ceil(x), z)) / 2;
      expectNear(
        world.raycast({ origin: [x, 9, z], direction: [0, -1, 0] }).point,
        [x, height, z],
        1e-4,
      );
    }
  }
  const fromBehind = world.raycast({ origin: [1, -9, 0], direction: Y });
  expectNear(fromBehind.distance, 9 + heightAt(1, 0), 1e-4);
});

test("a plane is hit from afar, and missed by a ray along it", () => {
  const { world } = make([ground()]);
  expectNear(
    world.raycast({ origin: [0, 3, 0], direction: [4000, -3, 0] }).point,
    [4000, 0, 0],
    0.01,
  );
  expect(world.raycast({ origin: Y, direction: X })).toBeUndefined();
  expectNear(world.closestPoint({ point: [50, 7, 9] }).point, [50, 0, 9], 1e-5);
});

test("a ray finds a small ball a kilometre away", () => {
  const { world } = make([ball({ shape: sphere(0.05), position: [1000, 0.03, 0] })]);
  expectNear(world.raycast({ origin: ZERO, direction: X }).distance, 999.96, 0.001);
});

test("a ray passes through a compound's gap, and hits its nearer child", () => {
  const posts = compound(...[-1, 1].map((x) => ({ shape: box(1), position: [x, 0, 0] })));
  const { world } = make([{ shape: posts }]);
  expect(world.raycast({ origin: [0, 5, 0], direction: [0, -1, 0] })).toBeUndefined();
  expectNear(world.raycast({ origin: [5, 0, 0], direction: [-1, 0, 0] }).distance, 3.5, 1e-5);
  expect(world.raycastAll({ origin: [5, 0, 0], direction: [-1, 0, 0] })).toHaveLength(1);
});

test.each([floor(), ground(), ground({ shape: terrain("mesh", 20, 10) })])(
  "a shape that stands on a $shape.type can be cast along it and away, but not into it",
  (base) => {
    const { world } = make([base]);
    for (const shape of [sphere(0.5), box(1), capsule(0.3, 0.4), cylinder(0.4, 1)]) {
      const cast = (direction) =>
        world.castShape({ shape, position: [0.1, 0.5, 0.3], direction, maxDistance: 5 });
      expect([cast([1, 0, 0.3]), cast(Y)]).toEqual([undefined, undefined]);
      expectNear(cast([1, -1, 0]).distance, 0, 1e-3);
    }
  },
);
