import fc from "fast-check";
import { expect, test } from "vitest";
import { quat, Random, vec3 } from "../../src/math/index.ts";

const near = (values) => values.map((value) => expect.closeTo(value, 10));
const forRandom = (check) =>
  fc.assert(
    fc.property(fc.nat(), (seed) => check(new Random(seed))),
    { seed: 2 },
  );

test("a quarter turn about Y takes X to -Z", () => {
  const turn = quat.fromAxisAngle([0, 5, 0], Math.PI / 2);
  expect(quat.rotate(turn, vec3.X)).toEqual(near([0, 0, -1]));
});

test("Euler angles give the matrix Rx Ry Rz", () => {
  const [x, y, z] = [0.3, -0.8, 2];
  const lastColumn = [Math.sin(y), -Math.sin(x) * Math.cos(y), Math.cos(x) * Math.cos(y)];
  const rotation = quat.fromEuler(x, y, z);
  expect(quat.rotate(rotation, vec3.Z)).toEqual(near(lastColumn));
  expect(quat.rotate(rotation, vec3.X)[0]).toBeCloseTo(Math.cos(y) * Math.cos(z), 10);
});

test("a product turns as its factors do, the right one first", () => {
  forRandom((random) => {
    const [a, b, v] = [random.rotation(), random.rotation(), random.direction()];
    expect(quat.rotate(quat.multiply(a, b), v)).toEqual(near(quat.rotate(a, quat.rotate(b, v))));
  });
});

test("slerp covers the short way at a steady rate", () => {
  forRandom((random) => {
    const [a, b, blend] = [random.rotation(), random.rotation(), random.next()];
    const whole = 2 * Math.acos(Math.abs(quat.dot(a, b)));
    const between = quat.slerp(a, b, blend);
    expect(quat.angleBetween(a, between)).toBeCloseTo(blend * whole, 8);
    expect(quat.angleBetween(between, b)).toBeCloseTo((1 - blend) * whole, 8);
  });
});
