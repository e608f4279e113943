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
export const cylinder = (radius, height) => ({ type: "cylinder", radius, height });
export const cone = (radius, height) => ({ type: "cone", radius, height });
export const compound = (...children) => ({ type: "compound", children });

const cornersOf = (x, y, z) =>
  [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) =>
    [x, y, z].map((size, k) => size * (((i >> k) & 1) - 0.5)),
  );
export const boxHull = (x, y = x, z = x) => ({ type: "hull", points: cornersOf(x, y, z) });
export const boxMesh = (x, y = x, z = x) => ({
  type: "mesh",
  positions: cornersOf(x, y, z),
  indices: [..."023031457476015054267273046062137175"].map(Number),
});

/** A square of `cells` × `cells`, centred on the origin. */
export function terrain(type, size, cells, heightAt = () => 0) {
  const columns = cells + 1;
  const vertices = Array.from({ length: columns * columns }, (_, i) => {
    const [x, z] = [i % columns, Math.floor(i / columns)].map((n) => size * (n / cells - 0.5));
    return [x, heightAt(x, z), z];
  });
  if (type === "heightfield") {
    return { type, heights: vertices.map(([, y]) => y), columns, size: [size, size] };
  }
  const indices = Array.from({ length: cells * cells }, (_, cell) =>
    [0, columns, 1, 1, columns, columns + 1].map((i) => i + cell + Math.floor(cell / cells)),
  );
  return { type, positions: vertices.flat(), indices: indices.flat() };
}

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

/** Seeded choices, by Park and Miller's generator. */
export function dice(seed) {
  let state = (seed * 2_654_435_761) % 2_147_483_647;
  const between = (min, max) =>
    min + ((max - min) * (state = (state * 48_271) % 2_147_483_647)) / 2_147_483_647;
  const vector = (limit) => [X, Y, Z].map(() => between(-limit, limit));
  const pick = (list) => list[Math.floor(between(0, list.length))];
  const direction = () => unit(vector(1));
  const rotation = () => turn(direction(), between(0, 2 * Math.PI));
  return { between, vector, pick, direction, rotation };
}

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

/** The mean time between upward crossings of zero, in values that are one step apart. */
export function periodOf(values, rate = 60) {
  const crossings = values.flatMap((value, i) =>
    value >= 0 && values[i - 1] < 0 ? i - value / (value - values[i - 1]) : [],
  );
  return (crossings.at(-1) - crossings[0]) / (crossings.length - 1) / rate;
}

/** For numbers or vectors: the distance between them is at most `tolerance`. */
export function expectNear(actual, expected, tolerance) {
  const distance = length(sub([actual].flat(), [expected].flat()));
  if (distance <= tolerance) return;
  expect.fail(`[${actual}] is ${distance} from [${expected}], which is more than ${tolerance}`);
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
