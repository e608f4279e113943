import fc from "fast-check";
import { expect, test } from "vitest";
import { clamp, lerp, quat, Random, smoothstep, vec3 } from "../../src/math/index.ts";

const near = (parts) => parts.map((part) => expect.closeTo(part, 9));

test("numbers are clamped, blended and eased", () => {
  expect([clamp(5, 0, 2), clamp(-1, 0, 2), lerp(2, 6, 0.25)]).toEqual([2, 0, 3]);
  expect([0, 2, 3, 9].map((x) => smoothstep(x, 1, 5))).toEqual([0, 5 / 32, 0.5, 1]);
});

test("vectors are projected, reflected, shortened and compared", () => {
  expect(vec3.project([3, 4, 5], [0, 7, 0])).toEqual(near([0, 4, 0]));
  expect(vec3.reflect([3, -4, 0], [0, 2, 0], 0.5)).toEqual(near([3, 2, 0]));
  expect(vec3.reflect([1, 0, 0], [-1, 1, 0])).toEqual(near([0, 1, 0]));
  expect(vec3.clampLength([3, 4, 0], 1)).toEqual(near([0.6, 0.8, 0]));
  expect(vec3.clampLength([3, 4, 0], 6)).toEqual([3, 4, 0]);
  expect(vec3.angleBetween([2, 0, 0], [-1, 1, 0])).toBeCloseTo(0.75 * Math.PI, 12);
});

test("an angular velocity turns about the world's axes", () => {
  const tipped = quat.fromAxisAngle(vec3.X, Math.PI / 2);
  const turned = quat.integrate(tipped, [0, Math.PI, 0], 0.5);
  expect(quat.rotate(turned, vec3.Y)).toEqual(near([1, 0, 0]));
});

test("lookAlong points +Z along any direction, upright", () => {
  const part = fc.integer({ min: -5, max: 5 });
  const directions = fc.tuple(part, part, part).filter((v) => v.some(Boolean));
  fc.assert(
    fc.property(directions, (direction) => {
      const rotation = quat.lookAlong(direction);
      expect(quat.rotate(rotation, vec3.Z)).toEqual(near(vec3.normalize(direction)));
      expect(quat.rotate(rotation, vec3.X)[1]).toBeCloseTo(0, 9);
      expect(quat.rotate(rotation, vec3.Y)[1]).toBeGreaterThan(-1e-9);
    }),
    { seed: 1 },
  );
});

test("dice are fair, and 68.3% of normal numbers lie within one deviation", () => {
  const random = new Random(1);
  const shareOf = (holds) => Array.from({ length: 40_000 }, holds).filter(Boolean).length / 40_000;
  for (const face of [1, 6])
    expect(shareOf(() => random.integer(1, 6) === face)).toBeCloseTo(1 / 6, 2);
  expect(shareOf(() => random.pick("abcd") === "d")).toBeCloseTo(0.25, 2);
  expect(shareOf(() => Math.abs(random.normal(3, 2) - 3) < 2)).toBeCloseTo(0.683, 2);
});
