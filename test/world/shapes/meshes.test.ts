import { describe, expect, test } from "vitest";
import {} from "../../../src/index.ts";
import {
  add,
  ball,
  box,
  boxHull,
  boxMesh,
  capsule,
  cone,
  crate,
  cylinder,
  dice,
  expectNear,
  floor,
  G,
  ground,
  length,
  make,
  run,
  sphere,
  terrain,
} from "../kit.ts";

const SLIDERS = [sphere(0.5), box(1), capsule(0.5, 0), cylinder(0.5, 1), boxHull(1), cone(0.8, 1)];

describe.each(["mesh", "heightfield"])("on a %s", (type) => {
  test.each(SLIDERS)("a $type slides over the seams without a kick", (shape) => {
    for (const velocity of [
      [8, 0, 0],
      [5, 0, -5],
      [2, 0, 0.7],
    ]) {
      const slider = crate({ shape, velocity, friction: 0 });
      const { world, crate: body } = make([ground({ shape: terrain(type, 40, 50) }), slider]);
      run(world, 2, () => {
        expectNear(body.velocity, velocity, 0.03);
        expect(length(body.angularVelocity)).toBeLessThan(0.03);
      });
    }
  });

  test("a ball settles in a valley, touching both sides", () => {
    const valley = ground({ shape: terrain(type, 8, 8, (x) => Math.abs(x)) });
    const { world, ball: body } = make([valley, ball({ position: [1, 3, 0.3] })]);
    run(world, 6);
    expectNear(body.position, [0, Math.SQRT1_2, 0.3], 0.005);
    expect(body.asleep).toBe(true);
  });

  test("a crate rests across a ridge", () => {
    const ridge = ground({ shape: terrain(type, 8, 8, (x) => -Math.abs(x)) });
    const { world, crate: body } = make([ridge, crate({ position: [0, 0.6, 0.3] })]);
    run(world, 0.5);
    expectNear(body.position, [0, 0.5, 0.3], 0.005);
  });

  test("a slab over a thousand small triangles lies still", () => {
    const slab = crate({ shape: box(3, 0.2, 3) });
    const { world, crate: body } = make([ground({ shape: terrain(type, 4, 40) }), slab]);
    run(world, 2);
    expectNear(body.position, [0, 0.1, 0], 0.003);
    expect(body.asleep).toBe(true);
  });

  test("a ball passes up through it, and lands on top", () => {
    const rising = ball({ position: [0.3, -2, 0.2], velocity: [0, 10, 0] });
    const { world, ball: body } = make([ground({ shape: terrain(type, 8, 8) }), rising]);
    run(world, 3);
    expectNear(body.position, [0.3, 0.5, 0.2], 0.002);
  });

  test("a ball bounces on a vertex to e² h", () => {
    const dropped = ball({ position: [0, 2.5, 0], restitution: 0.8 });
    const { world, ball: body } = make([ground({ shape: terrain(type, 8, 8) }), dropped]);
    run(world, 0.8);
    expectNear(body.position[1] - 0.5 + body.velocity[1] ** 2 / (2 * G), 1.28, 0.01);
  });

  test("nothing falls through rough ground", () => {
    const heightAt = (x, z) => 0.03 * (x * x + z * z) + 0.3 * Math.sin(3 * x) * Math.cos(2 * z);
    const random = dice(3);
    const { world } = make([ground({ shape: terrain(type, 24, 48, heightAt) })]);
    const bodies = Array.from({ length: 48 }, (_, i) => {
      const position = add(random.vector(4), [0, 8, 0]);
      const body = world.addBody({ shape: SLIDERS[i % 6], position, rotation: random.rotation() });
      body.rescale(random.between(0.15, 1));
      return body;
    });
    run(world, 5);
    for (const {
      centerOfMass: [x, y, z],
    } of bodies)
      expect(y).toBeGreaterThan(heightAt(x, z) - 0.1);
  });
});

test("a kinematic mesh lifts its load", () => {
  const lift = floor({ type: "kinematic", shape: boxMesh(4, 1, 4), velocity: [0, 1, 0] });
  const { world, crate: body } = make([lift, crate()]);
  run(world, 2);
  expectNear(body.position, [0, 2.5, 0], 0.005);
});
