import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { box, capsule, crate, expectNear, length, scale, sphere } from "./kit.ts";

/** Sums thin discs along Y, for a solid of revolution whose radius is `radiusAt(y)`. */
function byDiscs(halfHeight, radiusAt) {
  const thickness = halfHeight / 5000;
  let [volume, along, across] = [0, 0, 0];
  for (let y = thickness / 2 - halfHeight; y < halfHeight; y += thickness) {
    const squared = radiusAt(y) ** 2;
    const disc = Math.PI * squared * thickness;
    volume += disc;
    along += (disc * squared) / 2;
    across += disc * (squared / 4 + y * y);
  }
  return { volume, moments: [across, along, across] };
}
const rounded = (radius, height) =>
  byDiscs(radius + height / 2, (y) =>
    Math.sqrt(radius ** 2 - Math.max(Math.abs(y) - height / 2, 0) ** 2),
  );

test.each([
  [sphere(0.3), rounded(0.3, 0)],
  [capsule(0.2, 1.5), rounded(0.2, 1.5)],
  [capsule(0.4, 0), rounded(0.4, 0)],
  [box(1, 2, 3), { volume: 6, moments: [6.5, 5, 2.5] }],
])("%j has the mass and inertia of its volume", (shape, { volume, moments }) => {
  const body = new World().addBody({ shape, density: 700 });
  expectNear(body.mass / (700 * volume), 1, 1e-5);
  expectNear(body.inertia, scale(moments, 700), 1e-5 * length(body.inertia));
});

test("a given mass scales the inertia with it", () => {
  const body = new World().addBody({ shape: sphere(2), mass: 5 });
  expect(body.mass).toBe(5);
  expectNear(body.inertia, [8, 8, 8], 1e-5);
});

test("the default density is that of water", () => {
  expect(new World().addBody(crate()).mass).toBe(1000);
});
