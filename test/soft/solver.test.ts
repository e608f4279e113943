import fc from "fast-check";
import { CylinderGeometry } from "three";
import { expect, test } from "vitest";
import { vec3 } from "../../src/math/index.ts";
import { clothIn, G, mean, meanOf, meshOf, unevenMesh } from "./sheets.ts";

const VACUUM = { airDensity: 0 };
const CORNERS = [{ select: ["topLeft", "topRight"] }];
const hand = (keys = {}) => ({
  name: "hand",
  type: "kinematic",
  shape: { type: "sphere", radius: 0.01 },
  position: [0, 50, 0],
  ...keys,
});
const fastest = (cloth) => cloth.velocities.reduce((most, v) => Math.max(most, Math.abs(v)), 0);

/** Gives a function for the strain, of either sign, of every triangle's edges from now. */
function strainGauge(cloth) {
  const lengths = () => {
    const { positions, description } = cloth.meshAt(1);
    const at = (corner) => positions.subarray(3 * description.indices[corner]);
    const next = (corner) => corner + (corner % 3 === 2 ? -2 : 1);
    return Array.from(description.indices, (_, i) => vec3.distance(at(i), at(next(i))));
  };
  const rest = lengths();
  return () => lengths().map((length, i) => Math.abs(length / rest[i] - 1));
}

test("a 64×64 cotton sheet that swings down from two corners stays under 2% strain", () => {
  const { cloth, run } = clothIn({ segments: [63, 63], plane: "xz", pins: CORNERS });
  const strains = strainGauge(cloth);
  for (let i = 0; i < 4; i++) {
    run(0.5);
    expect(mean(strains())).toBeLessThan(0.02);
  }
  expect(meanOf(cloth, "bottom", 1)).toBeLessThan(-0.9);
});

test.each([0.1, 20])("so does an uneven sheet of %d m", (size) => {
  const { cloth, run } = clothIn({ mesh: unevenMesh([size, size], [16, 16]), pins: CORNERS });
  const strains = strainGauge(cloth);
  run(1);
  expect(mean(strains())).toBeLessThan(0.02);
});

test("a strip of 160 cells grows by σgL²/2S, which links solved one by one could not hold to", () => {
  const fabric = { density: 0.15, stretch: 100, shear: 1, bend: 0, damping: 10 };
  const strip = { size: [0.025, 1], segments: [4, 160], pins: [{ select: "top" }] };
  const { cloth, run } = clothIn({ ...strip, ...fabric, ...VACUUM });
  run(1.5);
  const growth = -0.5 - meanOf(cloth, "bottom", 1);
  expect(Math.abs(growth / ((0.15 * G) / 200) - 1)).toBeLessThan(0.05);
});

test("tethers let a curved sheet unroll to its length along the cloth, and no farther", () => {
  const half = new CylinderGeometry(0.5, 0.5, 0.2, 16, 2, true, 0, Math.PI).rotateX(Math.PI / 2);
  const top = { min: [-1, 0.499, -1], max: [1, 1, 1] };
  const fabric = { stretch: 1e4, bend: 0, damping: 5, tethers: true };
  const { cloth, run } = clothIn({ mesh: meshOf(half), ...fabric, pins: [{ select: top }] });
  run(3);
  const lowest = Math.min(...cloth.positions.filter((_, i) => i % 3 === 1));
  expect(0.5 - lowest).toBeCloseTo(16 * Math.sin(Math.PI / 32), 2);
});

test("a curved strip springs back to its curve", () => {
  const half = new CylinderGeometry(0.5, 0.5, 0.2, 8, 2, true, 0, Math.PI);
  const keys = { mesh: meshOf(half), bend: 1, density: 1, damping: 8, ...VACUUM };
  const { cloth, run } = clothIn(keys, { gravity: [0, 0, 0] });
  const opening = () => vec3.distance(cloth.positionOf(0), cloth.positionOf(8));
  cloth.velocities = cloth.positions.map((value, i) => (i % 3 === 2 ? 10 * value : 0));
  run(0.1);
  expect(opening()).toBeGreaterThan(1.05);
  run(2);
  expect(opening()).toBeCloseTo(1, 2);
});

test.each([
  [0, 60],
  [5000, 30],
  [5000, 240],
])("a sheet %d m from the origin falls ½gt², at %i steps a second", (far, rate) => {
  const keys = { segments: [6, 6], position: [far, far, -far], velocity: [3, 0, 0], ...VACUUM };
  const { cloth, run } = clothIn(keys, { rate });
  run(3);
  const path = vec3.subtract(cloth.centerOfMass, keys.position);
  expect(vec3.distance(path, [9, -4.5 * G, 0])).toBeLessThan(0.005);
});

test("damping leaves a sheet's spin as it is", () => {
  const keys = { segments: [6, 6], damping: 20, material: "leather", ...VACUUM };
  const { cloth, run } = clothIn(keys, { gravity: [0, 0, 0] });
  const spinning = (i) => vec3.cross([0, 0, 1], cloth.positionOf(i));
  cloth.velocities = Array.from({ length: 49 }, (_, i) => spinning(i)).flat();
  run(1);
  const [x, y] = cloth.positionOf(6);
  expect(Math.atan2(y, x)).toBeCloseTo(Math.PI / 4 + 1, 2);
});

test("no stiffness, size or step gives a hanging sheet more energy than its fall", () => {
  const power = (min, max) => fc.integer({ min, max }).map((exponent) => 10 ** exponent);
  const fabric = fc.record({
    stretch: power(-3, 12),
    shear: power(-3, 12),
    bend: power(-9, 12),
    density: power(-3, 4),
    tethers: fc.boolean(),
  });
  const rates = fc.constantFrom(10, 30, 60, 240, 1000);
  fc.assert(
    fc.property(fabric, power(-1, 1), rates, fc.boolean(), (keys, size, rate, isUneven) => {
      const shape = isUneven
        ? { mesh: unevenMesh([size, size], [7, 7]) }
        : { size: [size, size], segments: [7, 7] };
      const tilted = { rotation: [0.6, 0, 0, 0.8], pins: CORNERS, damping: 0, ...VACUUM };
      const { cloth, run } = clothIn({ ...shape, ...keys, ...tilted }, { rate });
      const start = cloth.centerOfMass[1];
      run(1);
      // Particles by the border weigh less than others, and none as much as twice the mean.
      const kinetic = (3 * mean(cloth.velocities.map((v) => v * v))) / 2;
      expect(kinetic).toBeLessThan(2 * G * (start - cloth.centerOfMass[1] + 0.01 * size));
    }),
    {
      seed: 9,
      numRuns: 19,
      // These take the most passes over their hinges.
      examples: [
        [{ stretch: 10, shear: 1, bend: 1e8, density: 1e4, tethers: true }, 0.1, 10, false],
        [{ stretch: 1e3, shear: 1e8, bend: 1e11, density: 1e3, tethers: true }, 0.1, 60, true],
        [{ stretch: 1, shear: 100, bend: 1e5, density: 1, tethers: false }, 1, 1000, false],
      ],
    },
  );
});

test("a stiff, fine sheet comes to rest on a ball, and does not flutter", () => {
  const ball = { type: "static", shape: { type: "sphere", radius: 0.05 }, position: [0, 0.1, 0] };
  const sheet = { size: [0.25, 0.25], segments: [35, 35], plane: "xz", position: [0, 0.175, 0] };
  const { cloth, run } = clothIn({ ...sheet, material: "leather" }, { bodies: [ball] });
  run(10);
  expect(cloth.asleep).toBe(true);
  expect(cloth.centerOfMass[1]).toBeGreaterThan(0.05);
});

/** Its cells are 5 mm, so that its hinges and yarns take an echo. */
const FINE = { size: [0.1, 0.1], segments: [20, 20], ...VACUUM };

test("a fine sheet that is struck keeps its momentum as it ripples", () => {
  const { cloth, run } = clothIn({ ...FINE, damping: 0 }, { gravity: [0, 0, 0] });
  const impulse = [0.02, 0.05, 0.1].map((speed) => speed * cloth.mass);
  cloth.applyImpulse(impulse, [0.03, 0.02, 0]);
  run(0.5);
  expect(vec3.distance(cloth.velocity, [0.02, 0.05, 0.1])).toBeLessThan(0.002);
});

test("a particle of a fine sheet that is pinned in full swing stays just where it is", () => {
  const { cloth, run } = clothIn({ ...FINE, plane: "xz", pins: CORNERS });
  run(0.15);
  const place = [...cloth.positionOf(100)];
  cloth.pin({ select: 100 });
  run(0.1, () => expect(vec3.distance(cloth.positionOf(100), place)).toBeLessThan(1e-7));
});

test("a sheet that cannot stretch, and is pulled to twice its width, does not shake", () => {
  const pins = [{ select: "left" }, { select: "right", body: "hand" }];
  const keys = { segments: [16, 16], stretch: 1e12, shear: 1e12, pins, ...VACUUM };
  const { world, cloth, run } = clothIn(keys, { bodies: [hand({ velocity: [2, 0, 0] })] });
  run(0.5);
  world.body("hand").velocity = [0, 0, 0];
  run(0.5);
  expect(meanOf(cloth, "right", 0)).toBeCloseTo(1.5, 3);
  expect(fastest(cloth)).toBeLessThan(0.05);
});

const curtain = (worldKeys = {}) =>
  clothIn(
    { segments: [6, 6], pins: [{ select: "top", body: "hand" }] },
    { bodies: [hand()], ...worldKeys },
  );

test.each([
  ["its pins move", (world) => (world.body("hand").velocity = [0, 0, 1])],
  ["gravity turns", (world) => (world.gravity = [0, 0, G])],
])("a sleeping sheet keeps every bit until %s", (_, disturb) => {
  const { world, cloth, run } = curtain();
  run(2);
  expect(cloth.asleep).toBe(true);
  const hash = world.hash();
  run(1);
  expect(world.hash()).toBe(hash);
  disturb(world);
  run(0.5);
  expect(cloth.centerOfMass[2]).toBeGreaterThan(0.1);
});

test("a sheet stays awake if the world forbids sleep, or if it drifts without weight", () => {
  const slow = { segments: [2, 2], velocity: [0.005, 0, 0], ...VACUUM };
  for (const { cloth, run } of [curtain({ sleep: false }), clothIn(slow, { gravity: [0, 0, 0] })]) {
    run(2);
    expect(cloth.asleep).toBe(false);
  }
});

test("a sheet goes along, calmly, when what holds it is put down far away", () => {
  const { world, cloth, run } = curtain();
  run(1);
  world.body("hand").position = [300, 50, 0];
  run(0.1);
  expect(cloth.centerOfMass[0]).toBeCloseTo(300, 2);
  expect(fastest(cloth)).toBeLessThan(0.1);
});

test("a rewind over a change of pins brings back the tethers that there were", () => {
  const { world, cloth, run } = clothIn({ segments: [8, 8], plane: "xz", pins: CORNERS });
  const start = world.checkpoint();
  run(0.5);
  const hash = world.hash();
  cloth.unpin("topLeft");
  run(0.1);
  world.rewind(start);
  run(0.5);
  expect(world.hash()).toBe(hash);
});

test.each([
  [20, 20],
  [32, 20],
])("leather of %i by %i cells that is gathered between pins comes to rest", (across, down) => {
  const shape = { type: "sphere", radius: 0.01 };
  const hand = {
    name: "hand",
    type: "kinematic",
    shape,
    position: [9, 0, 0],
    velocity: [-0.6, 0, 0],
  };
  const pins = [{ select: "left" }, { select: "right", body: "hand" }];
  const sheet = { size: [1, down / across], segments: [across, down], material: "leather", pins };
  const { world, cloth, run } = clothIn({ ...sheet, selfCollision: true }, { bodies: [hand] });
  run(1);
  world.body("hand").velocity = [0, 0, 0];
  run(9);
  expect(cloth.asleep).toBe(true);
});
