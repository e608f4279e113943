import { IcosahedronGeometry } from "three";
import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { clothIn, deviation, G, mean, meanOf, meshOf, unevenMesh } from "./sheets.ts";

const LYING = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];
const FLAG = { size: [1.5, 1], segments: [18, 12], pins: [{ select: "left" }] };
const WEIGHTLESS = { gravity: [0, 0, 0] };

test.each([
  [{ segments: [4, 4] }, 0.15, 60],
  [{ segments: [16, 16], size: [0.1, 0.1] }, 0.05, 30],
  [{ segments: [6, 6], size: [20, 20] }, 0.8, 240],
  [{ mesh: unevenMesh([1, 1], [6, 6]) }, 0.42, 60],
])("%#: a flat sheet falls at √(2σg/ρC) · tanh(gt/v)", (shape, density, rate) => {
  const { cloth, run } = clothIn({ ...shape, density, rotation: LYING }, { rate });
  const terminal = Math.sqrt((2 * density * G) / (1.2 * 1.2));
  run(0.2);
  expect(-cloth.velocity[1] / (terminal * Math.tanh((G * 0.2) / terminal))).toBeCloseTo(1, 1);
  run(0.8);
  expect(Math.abs(-cloth.velocity[1] / terminal - 1)).toBeLessThan(0.02);
});

test("a level thread falls at √(2mg/ρCdL)", () => {
  const world = new World();
  const keys = { from: [0, 0, 0], to: [1, 0, 0], radius: 0.001, density: 100, segments: 4 };
  const thread = addSoftBody(world, { type: "strand", ...keys });
  for (let step = 0; step < 60; step++) world.step();
  const mass = 100 * Math.PI * 0.001 ** 2;
  expect(-thread.velocity[1]).toBeCloseTo(Math.sqrt((2 * mass * G) / (1.2 * 1.2 * 0.002)), 2);
});

test("in a vacuum it falls freely", () => {
  const { cloth, run } = clothIn({ segments: [4, 4], plane: "xz", airDensity: 0, wind: [0, 9, 0] });
  run(1);
  expect(cloth.centerOfMass[1]).toBeCloseTo(-G / 2, 3);
});

test.each([
  [1.2, 6],
  [2, 12],
])("a hanging sheet in %f m/s leans until tan θ = ρCU²/2σg", (speed, cells) => {
  const { cloth, run } = clothIn({
    segments: [cells, cells],
    material: "denim",
    pins: [{ select: "top" }],
    wind: [0, 0, speed],
    gusts: 0,
  });
  run(6);
  const lean = Math.atan2(meanOf(cloth, "bottom", 2), 0.5 - meanOf(cloth, "bottom", 1));
  const expected = Math.atan((1.2 * 1.2 * speed ** 2) / (2 * 0.42 * G));
  expect(Math.abs(lean / expected - 1)).toBeLessThan(0.04);
});

test.each([20, 45, 70])("a plate at %i° has drag C sin²α and lift C sin α cos α", (degrees) => {
  const angle = (degrees * Math.PI) / 180;
  const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
  const plate = { segments: [3, 3], plane: "xz", mass: 1000, drag: 1.5, lift: 0.7, gusts: 0 };
  const rotation = [0, 0, -Math.sin(angle / 2), Math.cos(angle / 2)];
  const { cloth, run } = clothIn({ ...plate, rotation, wind: [10, 0, 0] }, WEIGHTLESS);
  run(0.1);
  const [drag, lift] = cloth.velocity.map((speed) => (1000 * speed) / 0.1 / (0.5 * 1.2 * 100));
  expect(drag).toBeCloseTo(1.5 * (sine ** 2 + 0.02 * cosine ** 2), 2);
  expect(lift).toBeCloseTo(0.7 * sine * cosine, 2);
});

test("a closed surface has the drag of a ball", () => {
  const mesh = meshOf(new IcosahedronGeometry(1, 4));
  const { cloth, run } = clothIn({ mesh, mass: 1000, gusts: 0, wind: [10, 0, 0] }, WEIGHTLESS);
  run(0.1);
  expect((1000 * cloth.velocity[0]) / 0.1 / (0.5 * 1.2 * 100 * Math.PI)).toBeCloseTo(0.47, 1);
});

test.each([
  [0, 0.02],
  [0.25, 0.1],
])("a flag flies and keeps fluttering, with gusts of %f", (gusts, leastSwing) => {
  const { cloth, run } = clothIn({ ...FLAG, wind: [8, 0, 0], gusts });
  run(4);
  const [tip] = cloth.select({ point: [0.75, 0, 0] });
  const track = [];
  run(2, () => track.push(cloth.positionOf(tip)));
  const sideways = track.map(([, , z]) => z);
  const turns = sideways.filter((z, i) => (z - sideways[i - 1]) * (sideways[i + 1] - z) < 0);
  expect(mean(track.map(([x]) => x))).toBeGreaterThan(0.3);
  expect(deviation(sideways)).toBeGreaterThan(leastSwing);
  // From 1 to 15 beats a second: neither a drift nor a jitter.
  expect(turns.length / 4).toBeGreaterThan(1);
  expect(turns.length / 4).toBeLessThan(15);
});

test("with no wind a flag droops out of its plane", () => {
  const { cloth, run } = clothIn(FLAG);
  run(3);
  expect(meanOf(cloth, "right", 0)).toBeLessThan(0);
});

test.each([
  [{ wind: [35, 0, 5] }, 30],
  [{ wind: [35, 0, 5], gusts: 1 }, 240],
  [{ wind: [1000, 0, 0], density: 1e-4, airDensity: 1000 }, 60],
  [{ wind: [35, 0, 5], drag: 0, lift: 100 }, 60],
])("%#: silk holds together in a gale", (keys, rate) => {
  const { cloth, run } = clothIn({ ...FLAG, material: "silk", ...keys }, { rate });
  let reach = 0;
  run(1, () => (reach = Math.max(reach, ...cloth.positions.map(Math.abs))));
  // Its far corners can be 2 m from the middle, upwind of the pole.
  expect(reach).toBeLessThan(2.4);
});

/** The wind that a speck of cloth meets on its way, which is mostly the same air as it changes. */
function drift(seed, seconds) {
  const speck = { size: [0.01, 0.01], segments: [1, 1], density: 1e-3, lift: 0, drag: 100 };
  const air = { wind: [4, 0, 3], gusts: 0.2, gustSize: 20, seed };
  const { cloth, run } = clothIn({ ...speck, ...air }, { ...WEIGHTLESS, rate: 30 });
  const velocities = [];
  run(1);
  run(seconds, () => velocities.push(cloth.velocity));
  return [0, 1, 2].map((axis) => velocities.map((velocity) => velocity[axis]));
}

test("gusts stray from the mean wind by their stated share, and a seed repeats them", () => {
  const axes = drift(1, 40);
  [4, 0, 3].forEach((speed, axis) => expect(Math.abs(mean(axes[axis]) - speed)).toBeLessThan(0.4));
  expect(Math.abs(Math.hypot(...axes.map(deviation)) / (0.2 * 5) - 1)).toBeLessThan(0.2);
  expect(drift(1, 1)[0]).toEqual(axes[0].slice(0, 30));
  expect(drift(2, 1)[0][0]).not.toBeCloseTo(axes[0][0], 3);
});

test("a new wind wakes a sleeping sheet, and a rewind or a snapshot repeats its gusts", () => {
  const { world, cloth, run } = clothIn({ segments: [6, 6], pins: [{ select: "top" }] });
  run(3);
  expect(cloth.asleep).toBe(true);
  cloth.wind = [0, 0, 3];
  run(0.5);
  const [checkpoint, snapshot] = [world.checkpoint(), world.snapshot()];
  run(0.5);
  expect(meanOf(cloth, "bottom", 2)).toBeGreaterThan(0.3);
  const hash = world.hash();
  for (const goBack of [() => world.rewind(checkpoint), () => world.restore(snapshot)]) {
    cloth.wind = [1, 0, 0];
    goBack();
    run(0.5);
    expect(world.hash()).toBe(hash);
  }
});
