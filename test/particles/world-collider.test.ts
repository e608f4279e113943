import fc from "fast-check";
import { expect, test } from "vitest";
import { quat, vec3 } from "../../src/math/index.ts";
import { ParticleSystem, worldCollider } from "../../src/particles/index.ts";
import { World } from "../../src/world/world.ts";
import { worstOf } from "./births-on.ts";

const WEIGHTLESS = [0, 0, 0];
const still = (shape, rest) => ({ type: "static", shape, ...rest });
const slab = { type: "box", size: [4, 0.2, 4] };
const sheet = (rise) => ({
  type: "mesh",
  positions: [-2, 2].flatMap((z) => [-2, rise, z, 0, 0, z, 2, rise, z]),
  indices: [0, 3, 4, 0, 4, 1, 1, 4, 5, 1, 5, 2],
});

/** Plays particles beside a world, and gives where each of the system's kinds ends. */
function play(bodies, particles, steps, options) {
  const world = new World({ gravity: WEIGHTLESS, bodies });
  const collider = worldCollider(world, options);
  const system = new ParticleSystem({ life: 100, bursts: [{ count: 1 }], ...particles, collider });
  for (let i = 0; i < steps; i++) [world, system].forEach((each) => each.step());
  const [own, children] = system.frame().swarms.map(({ count, positions, velocities }) =>
    Array.from({ length: count }, (_, i) => ({
      position: [...positions.subarray(3 * i, 3 * i + 3)],
      velocity: [...velocities.subarray(3 * i, 3 * i + 3)],
    })),
  );
  return { world, own, children, ...own[0] };
}

const cube = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [x, y, -1, x, y, 1]));

/** Each with the height of its top, or of its side where the shot lands. */
const SHAPES = [
  [{ type: "plane" }, 0],
  [{ type: "box", size: [2, 0.002, 2] }, 0.001],
  [{ type: "sphere", radius: 1 }, 1],
  [{ type: "capsule", radius: 0.5, height: 1 }, 1],
  [{ type: "cylinder", radius: 1, height: 1 }, 0.5],
  [{ type: "hull", points: cube }, 1],
  [sheet(0), 0],
  [{ type: "heightfield", columns: 2, heights: [1, 1, 1, 1], size: [2, 2] }, 1],
  [{ type: "compound", children: [{ shape: slab, position: [0, 1, 0] }] }, 1.1],
];

test.each([0, 0.05])("a shot of radius %d at 300 m/s comes back from every shape", (radius) => {
  const shot = { position: [0, 3, 0], velocity: [0, -300, 0], gravity: WEIGHTLESS, radius };
  for (const [shape, top] of SHAPES) {
    const { position, velocity } = play([still(shape)], shot, 1);
    expect(velocity[1], shape.type).toBeCloseTo(150, 1);
    const way = 3 - top - radius;
    expect(position[1], shape.type).toBeCloseTo(top + radius + (5 - way) / 2, 2);
  }
  // A side at 45° turns it square.
  const cone = still({ type: "cone", radius: 1, height: 1 }, { position: [-0.5, 0, 0] });
  const { velocity } = play([cone], { ...shot, restitution: 1, friction: 0 }, 1);
  expect(vec3.distance(velocity, [300, 0, 0])).toBeLessThan(3);
});

test.each([0, 0.02])("none of radius %d leaks from a groove or a floor, even far out", (radius) => {
  for (const [shape, x] of [
    [sheet(0), 0],
    [sheet(2), 900],
    [sheet(12), 0],
    [slab, 900],
  ]) {
    const rain = { emitter: { type: "box", size: [0.2, 0.5, 1] }, bursts: [{ count: 20 }] };
    const drops = { ...rain, position: [x, 1.5, 0], radius, friction: 0.1, restitution: 0.3 };
    const { own } = play([still(shape, { position: [x, 0, 0] })], drops, 150);
    expect(own.filter(({ position }) => position[1] < radius)).toEqual([]);
    expect(worstOf(own, ({ position }) => position[1])).toBeLessThan(0.15);
  }
});

test("a slide stops after v²/2μg", () => {
  const puck = { position: [-1.5, 0.101, 0], velocity: [4, 0, 0], friction: 0.4, restitution: 0 };
  const { position, velocity } = play([still(slab)], puck, 90);
  expect(position[0] + 1.5).toBeCloseTo(16 / (2 * 0.4 * 9.81), 1);
  expect(vec3.length(velocity)).toBeLessThan(1e-3);
});

test("a thin bat at 120 m/s sends a resting particle off at (1 + e) times that, and feels nothing", () => {
  const bat = { name: "bat", shape: { type: "box", size: [0.02, 1, 1] }, velocity: [120, 0, 0] };
  const bodies = [{ ...bat, linearDamping: 0 }];
  const { world, position, velocity } = play(
    bodies,
    { position: [3, 0, 0], gravity: WEIGHTLESS },
    2,
  );
  expect(velocity[0]).toBeCloseTo(180, 1);
  expect(position[0]).toBeCloseTo(3 + (180 * (4 - 2.99)) / 120, 2);
  const alone = new World({ gravity: WEIGHTLESS, bodies });
  [1, 2].forEach(() => alone.step());
  expect(world.hash()).toBe(alone.hash());
});

test("a paddle that turns hits at ω × r", () => {
  const shape = { type: "box", size: [4, 0.01, 1] };
  const paddle = { type: "kinematic", shape, angularVelocity: [0, 0, 20] };
  const place = [Math.cos(0.5), Math.sin(0.5), 0];
  const { velocity } = play(
    [paddle],
    { position: place, gravity: WEIGHTLESS, restitution: 1, friction: 0 },
    2,
  );
  expect(vec3.distance(velocity, vec3.cross([0, 0, 40], place))).toBeLessThan(0.4);
});

test("friction carries a particle on a lift, a turntable and a belt", () => {
  const grain = { position: [1, 0.11, 0], friction: 1, restitution: 0 };
  const carrier = (motion) => [{ type: "kinematic", shape: slab, ...motion }];
  const lifted = play(carrier({ velocity: [1, 2, 0] }), grain, 60);
  expect(vec3.distance(lifted.velocity, [1, 2, 0])).toBeLessThan(1e-3);
  expect(lifted.position[1]).toBeCloseTo(2.1, 2);
  const turned = play(carrier({ angularVelocity: [0, 1, 0] }), grain, 60);
  expect(vec3.distance(turned.velocity, vec3.cross(vec3.Y, turned.position))).toBeLessThan(0.03);
  const belted = play([still(slab, { surfaceVelocity: [0, 0, 1] })], grain, 60);
  expect(vec3.distance(belted.velocity, [0, 0, 1])).toBeLessThan(1e-3);
});

test("a moving, turning tray keeps what falls into it", () => {
  const wall = (x, z) => ({
    shape: { type: "box", size: [x ? 0.02 : 2, 2, z ? 0.02 : 2] },
    position: [x, 0, z],
  });
  const lid = (y) => ({ shape: { type: "box", size: [2, 0.02, 2] }, position: [0, y, 0] });
  const children = [wall(1, 0), wall(-1, 0), wall(0, 1), wall(0, -1), lid(1), lid(-1)];
  const motion = (most) =>
    fc.array(fc.integer({ min: -most, max: most }), { minLength: 3, maxLength: 3 });
  const keeps = (velocity, angularVelocity) => {
    const box = {
      name: "box",
      type: "kinematic",
      shape: { type: "compound", children },
      velocity,
      angularVelocity,
    };
    const dust = { emitter: { type: "sphere" }, speed: [0, 30], bursts: [{ count: 12 }] };
    const { world, own } = play([box], dust, 60);
    const { position: center, rotation } = world.body("box");
    const local = ({ position }) =>
      quat.rotate(quat.conjugate(rotation), vec3.subtract(position, center));
    expect(worstOf(own.flatMap(local), (part) => part)).toBeLessThan(1.01);
  };
  fc.assert(fc.property(motion(5), motion(3), keeps), { seed: 8, numRuns: 6 });
});

test("an impact gives birth to children, along the surface's normal", () => {
  const wall = still(slab, { rotation: quat.between(vec3.Y, vec3.X) });
  const onImpact = [{ count: 3, speed: 2, gravity: WEIGHTLESS }];
  const shot = { position: [1.1, 0, 0], velocity: [-10, 0, 0], gravity: WEIGHTLESS };
  const { own, children } = play([wall], { ...shot, killOnImpact: true, onImpact }, 36);
  expect([own.length, children.length]).toEqual([0, 3]);
  expect(worstOf(children, ({ position }) => vec3.distance(position, [1.1, 0, 0]))).toBeLessThan(
    2e-3,
  );
});

test("they pass sensors, other layers and excluded bodies, and leave a body that they are born in", () => {
  const bodies = [
    still({ type: "sphere", radius: 0.5 }, { position: [0, 5, 0] }),
    still(slab, { position: [0, 4, 0], sensor: true }),
    still(slab, { position: [0, 3, 0], layer: "glass" }),
    still(slab, { position: [0, 2, 0], name: "net" }),
    still(slab),
  ];
  const options = { layers: ["default"], exclude: ["net"] };
  const { world, position } = play(bodies, { position: [0, 5.2, 0], restitution: 0 }, 90, options);
  expect(position[1]).toBeCloseTo(0.1, 2);
  expect(world.raycastAll({ origin: [0, 9, 0], direction: [0, -1, 0] })).toHaveLength(4);
  expect(() => worldCollider({})).toThrow(/world: must be a World/);
});

test("among many bodies, each particle meets the one beneath it", () => {
  const height = (x) => Math.floor(x) / 10;
  const steps = Array.from({ length: 70 }, (_, x) =>
    still({ type: "box", size: [1, 0.2, 1] }, { position: [x + 0.5, height(x) - 0.1, 0] }),
  );
  const rain = { emitter: { type: "box", size: [70, 0, 1] }, position: [35, 8, 0] };
  const { own } = play(steps, { ...rain, bursts: [{ count: 200 }], restitution: 0 }, 80);
  expect(worstOf(own, ({ position: [x, y] }) => y - height(x))).toBeLessThan(2e-3);
});
