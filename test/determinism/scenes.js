// The scenes whose hashes are pinned. Browsers load this file as it is, so it imports no package,
// and it uses only arithmetic that every engine rounds alike.
import { fillSoft } from "./soft-scene.js";

const range = (count) => Array.from({ length: count }, (_, i) => i);
const sphere = (radius) => ({ type: "sphere", radius });
const box = (x, y = x, z = x) => ({ type: "box", size: [x, y, z] });
const ground = { type: "static", shape: { type: "plane" } };

const SOLIDS = [
  sphere(0.3),
  box(0.5, 0.4, 0.6),
  { type: "capsule", radius: 0.2, height: 0.3 },
  { type: "cylinder", radius: 0.25, height: 0.4 },
  { type: "cone", radius: 0.3, height: 0.5 },
  { type: "hull", points: [0.4, 0, 0, -0.3, 0, 0.3, -0.3, 0, -0.3, 0, 0.35, 0, 0, -0.3, 0.1] },
  {
    type: "compound",
    children: [{ shape: box(0.6, 0.2, 0.2) }, { shape: sphere(0.18), position: [0.2, 0.1, 0] }],
  },
];

const solids = (count, side, [x, y, z]) =>
  range(count).map((i) => ({
    shape: SOLIDS[i % SOLIDS.length],
    position: [
      x + 0.75 * ((i % side) - (side - 1) / 2),
      y + 0.75 * Math.floor(i / (side * side)),
      z + 0.75 * ((Math.floor(i / side) % side) - (side - 1) / 2),
    ],
    rotation: [i % 3, i % 5, i % 11, 4],
    restitution: i % 4 === 0 ? 0.6 : 0,
    rollingResistance: i % 5 === 0 ? 0.05 : 0,
  }));

const bowl = {
  type: "mesh",
  positions: [0, 0.1, 0, -4, 1, -4, -4, 1, 4, 4, 1, 4, 4, 1, -4],
  indices: [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1],
};
const hills = {
  type: "heightfield",
  heights: range(81).map((i) => 0.1 + ((i * i) % 7) / 20),
  columns: 9,
  size: [8, 8],
};

const JOINTS = [
  { type: "fixed", breakForce: 150 },
  { type: "hinge", axis: [0, 0.1, 1], limits: [-0.8, 0.8], motor: { speed: 2, maxForce: 4 } },
  { type: "slider", axis: [1, -1, 0], limits: [-0.3, 0.3], spring: { frequency: 1 } },
  { type: "ball", axis: [1, 0, 0], swing: 1, twist: [-0.3, 0.3], motor: { maxForce: 1 } },
  { type: "distance", limits: [0, 0.7] },
  {
    type: "wheel",
    axis: [0, 0, 1],
    suspension: { spring: { frequency: 3 } },
    steering: { motor: { target: 0.3, maxForce: 20 } },
    motor: { speed: -2, maxForce: 10 },
  },
  { type: "sixAxis", rz: "free", x: { limits: [-0.1, 0.1] }, y: { spring: { stiffness: 900 } } },
];

/** Arms of two links, each on a post, that swing down to the ground. */
function arms(count) {
  const [bodies, joints] = [[ground], []];
  for (const arm of range(count)) {
    const at = (link) => [3 * (arm % 10) + 0.6 * link, 1, Math.floor(arm / 10)];
    bodies.push({ name: `${arm}.0`, type: "static", shape: sphere(0.1), position: at(0) });
    for (const link of [1, 2]) {
      const name = `${arm}.${link}`;
      const joint = JOINTS[(arm + (link - 1) * Math.floor(arm / 7 + 1)) % JOINTS.length];
      const velocity = [0, 0, (arm % 5) / 4];
      bodies.push({ name, shape: box(0.4, 0.2, 0.2), position: at(link), mass: 2, velocity });
      const anchor = joint.type === "distance" ? {} : { anchor: at(link - 0.5) };
      joints.push({ ...joint, ...anchor, bodies: [`${arm}.${link - 1}`, name] });
    }
  }
  return { bodies, joints };
}

const stacks = (count, z) =>
  range(2 * count).map((i) => ({
    shape: box(0.5),
    position: [(i >> 1) % 20, 0.25 + 0.5 * (i % 2), z + Math.floor(i / 40)],
  }));

export const scenes = {
  shapes: () => ({
    bodies: [
      ground,
      { type: "static", shape: bowl, position: [-9, 0, 0] },
      { type: "static", shape: hills, position: [9, 0, 0] },
      { type: "kinematic", shape: box(3, 0.3, 0.2), angularVelocity: [0, 2, 0] },
      ...solids(108, 6, [0, 0.7, 0]),
      ...solids(50, 5, [-9, 1.2, 0]),
      ...solids(50, 5, [9, 1, 0]),
    ],
  }),

  joints: () => arms(140),

  exact() {
    const { bodies, joints } = arms(14);
    const loose = [...stacks(6, -3), ...solids(14, 4, [0, 0.6, -8])];
    return { solver: "exact", bodies: [...bodies, ...loose], joints };
  },

  /** The stacks fall asleep, and then the shot wakes some. */
  sleep: () => ({
    bodies: [
      ground,
      ...stacks(260, 0),
      { shape: sphere(0.3), position: [-60, 0.6, 0], velocity: [45, 0, 0], gravityScale: 0 },
    ],
  }),

  fields: () => ({
    bodies: [
      ground,
      { type: "static", shape: box(3), sensor: true },
      ...range(200).map((i) => ({
        shape: sphere(0.2),
        position: [(i % 15) / 2 - 3.5, 0.5 + (i % 7) / 5, Math.floor(i / 15) / 2 - 3.5],
        restitution: 0.8,
        layer: i % 2 ? "odd" : "default",
      })),
    ],
    fields: [
      { type: "uniform", acceleration: [0.5, 1, 0], layers: ["odd"] },
      { type: "radial", strength: -9, center: [0, 3, 0], falloff: "inverseSquare" },
      { type: "vortex", strength: 4, radius: 6, falloff: "linear" },
      { type: "drag", linear: 2, quadratic: 1, wind: [0, 0, 1] },
      { type: "function", force: (body) => [-20 * body.position[0], 0, 0] },
    ],
  }),
};

/** A world's hashes at the start, after a step, half-way and at the end. */
function hashesOver(world, steps) {
  const hashes = { 0: world.hash() };
  for (let step = 1; step <= steps; step++) {
    world.step();
    if (step === 1 || step % (steps / 2) === 0) hashes[step] = world.hash();
  }
  return hashes;
}

export function play(world, name) {
  world.reset(scenes[name]());
  return hashesOver(world, 100);
}

export function playSoft(world, addSoftBody, detail) {
  fillSoft(world, addSoftBody, detail);
  return hashesOver(world, 10);
}

export const playAll = (world, addSoftBody) => ({
  ...Object.fromEntries(Object.keys(scenes).map((name) => [name, play(world, name)])),
  soft: playSoft(world, addSoftBody),
});
