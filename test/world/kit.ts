// Parts and measurements that the world's tests share. The maths is independent of src/math.
import { expect } from "vitest";
import { World } from "../../src/index.ts";

export const G = 9.81;
export const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
export const ZERO = [0, 0, 0];

export const sphere = (radius) => ({ type: "sphere", radius });
export const box = (x, y = x, z = x) => ({ type: "box", size: [x, y, z] });
export const capsule = (radius, height) => ({ type: "capsule", radius, height });

/** Its top is at y = 0. */
export const floor = (keys) => ({
  name: "floor",
  type: "static",
  shape: box(200, 1, 200),
  position: [0, -0.5, 0],
  ...keys,
});
export const ground = (keys) => ({
  name: "floor",
  type: "static",
  shape: { type: "plane" },
  ...keys,
});
/** A metre wide, standing on the floor. */
export const crate = (keys) => ({ name: "crate", shape: box(1), position: [0, 0.5, 0], ...keys });
export const ball = (keys) => ({
  name: "ball",
  shape: sphere(0.5),
  position: [0, 0.5, 0],
  ...keys,
});
export const stack = (count) =>
  Array.from({ length: count }, (_, i) => crate({ name: `crate${i}`, position: [0, i + 0.5, 0] }));

/** The world, and each of its bodies by name. */
export function make(bodies, settings) {
  const world = new World({ bodies, ...settings });
  return { world, ...Object.fromEntries(world.bodies.map((body) => [body.name, body])) };
}
export const inSpace = (bodies, settings) => make(bodies, { gravity: ZERO, ...settings });

export function run(world, seconds, afterEachStep) {
  for (let i = Math.round(seconds * world.rate); i > 0; i--) {
    world.step();
    afterEachStep?.();
  }
}

/** What `read` gives after each step. */
export function record(world, seconds, read) {
  const values = [];
  run(world, seconds, () => values.push(read()));
  return values;
}

/** Mixed shapes that fall into a heap and keep colliding for a few seconds. */
export function heap(count) {
  const shapes = [box(0.6, 0.4, 0.5), sphere(0.3), capsule(0.2, 0.4)];
  const bodies = Array.from({ length: count }, (_, i) => ({
    name: `part${i}`,
    shape: shapes[i % 3],
    position: [Math.sin(i), 0.6 + 0.45 * i, Math.cos(2.3 * i)],
    rotation: turn(unit([1, i, 2]), i),
    restitution: i % 4 === 0 ? 0.5 : 0,
  }));
  return [floor(), ...bodies];
}

export const add = (a, b) => a.map((value, i) => value + b[i]);
export const sub = (a, b) => a.map((value, i) => value - b[i]);
export const scale = (a, factor) => a.map((value) => value * factor);
export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
export const length = (a) => Math.hypot(...a);
export const unit = (a) => scale(a, 1 / length(a));
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
export const turn = (axis, angle) => [...scale(axis, Math.sin(angle / 2)), Math.cos(angle / 2)];
export const inverse = ([x, y, z, w]) => [-x, -y, -z, w];
export function rotate([x, y, z, w], v) {
  const twice = scale(cross([x, y, z], v), 2);
  return add(add(v, scale(twice, w)), cross([x, y, z], twice));
}

/** About the centre of mass, for a body whose principal axes are its own. */
export function spinMomentum({ rotation, angularVelocity, inertia }) {
  const local = rotate(inverse(rotation), angularVelocity);
  return rotate(
    rotation,
    local.map((value, i) => value * inertia[i]),
  );
}
export const momentum = (bodies) => bodies.map((b) => scale(b.velocity, b.mass)).reduce(add);
export const angularMomentum = (bodies) =>
  bodies.map((b) => add(spinMomentum(b), cross(b.centerOfMass, momentum([b])))).reduce(add);
export const kineticEnergy = (bodies) =>
  bodies
    .map((b) => (dot(momentum([b]), b.velocity) + dot(spinMomentum(b), b.angularVelocity)) / 2)
    .reduce((sum, energy) => sum + energy);

/** For numbers or vectors: the distance between them is at most `tolerance`. */
export function expectNear(actual, expected, tolerance) {
  const distance = length(sub([actual].flat(), [expected].flat()));
  expect(distance, `[${actual}] should be near [${expected}]`).toBeLessThanOrEqual(tolerance);
}

/** The bytes of WebAssembly memory that the world made by `create` holds, whenever it is asked. */
export function watchMemory(create) {
  const { Memory } = WebAssembly;
  let memory;
  WebAssembly.Memory = function (options) {
    return (memory = new Memory(options));
  };
  try {
    return { ...create(), bytes: () => memory.buffer.byteLength };
  } finally {
    WebAssembly.Memory = Memory;
  }
}
