// Cloth as modelling tools make it: with hubs, needles, creases and curves.
import fc from "fast-check";
import {
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  PlaneGeometry,
  RingGeometry,
  SphereGeometry,
  TorusGeometry,
} from "three";
import { expect, test } from "vitest";
import { quat, Random } from "../../src/math/index.ts";
import { countCrossings } from "./crossings.ts";
import { clothIn, mean, meshOf } from "./sheets.ts";

const FLOOR = { type: "static", shape: { type: "plane" } };
const MESHES = {
  cone: new ConeGeometry(0.2, 0.4, 32, 12, true),
  globe: new SphereGeometry(0.2, 24, 16),
  capsule: new CapsuleGeometry(0.1, 0.25, 5, 16),
  skirt: new CylinderGeometry(0.05, 0.3, 0.4, 48, 10, true),
  ring: new RingGeometry(0.02, 0.3, 48, 10).rotateX(-1.4),
  torus: new TorusGeometry(0.15, 0.06, 12, 32),
  strips: new PlaneGeometry(0.5, 0.5, 60, 8),
};
const LOSSLESS = { damping: 0, airDensity: 0 };

const meanSquareSpeed = (cloth) => 3 * mean(cloth.velocities.map((v) => v * v));

test.each(Object.keys(MESHES))("cloth that is shaken in empty space calms down: %s", (name) => {
  const keys = { mesh: meshOf(MESHES[name]), material: "leather", ...LOSSLESS };
  const { cloth, run } = clothIn(keys, { gravity: [0, 0, 0] });
  const random = new Random(9);
  cloth.velocities = cloth.velocities.map(() => random.between(-2, 2));
  const atFirst = meanSquareSpeed(cloth);
  run(1);
  // Motion as fine as the mesh dies within a few steps, unless the solver feeds it.
  expect(meanSquareSpeed(cloth)).toBeLessThan(atFirst / 20);
});

test.each([
  ["cone", "cotton"],
  ["globe", "leather"],
  ["capsule", "leather"],
  ["skirt", "leather"],
])("a %s of %s falls to the floor and sleeps", (name, material) => {
  const keys = { mesh: meshOf(MESHES[name]), material, position: [0, 0.5, 0] };
  const { cloth, run } = clothIn({ ...keys, selfCollision: true }, { bodies: [FLOOR] });
  run(10);
  expect(cloth.asleep).toBe(true);
});

/** About the upright line through its pin. */
function spinOf(cloth) {
  const [pinX, , pinZ] = cloth.positionOf(cloth.select("left")[0]);
  const { positions, velocities } = cloth;
  let [whirl, inertia] = [0, 0];
  for (let at = 0; at < positions.length; at += 3) {
    const [x, z] = [positions[at] - pinX, positions[at + 2] - pinZ];
    whirl += z * velocities[at] - x * velocities[at + 2];
    inertia += x * x + z * z;
  }
  return whirl / inertia;
}

test("cloth that hangs from one point does not twirl, and keeps a spin that it is given", () => {
  const keys = { mesh: meshOf(MESHES.torus), material: "denim", pins: [{ select: "left" }] };
  const still = clothIn({ ...keys, damping: 3 });
  still.run(6);
  expect(still.cloth.asleep).toBe(true);

  const { cloth, run } = clothIn({ ...keys, ...LOSSLESS });
  const { positions } = still.cloth;
  const [pinX, , pinZ] = cloth.positionOf(cloth.select("left")[0]);
  cloth.positions = positions;
  cloth.velocities = positions.map(
    (_, at) => [positions[at + 2] - pinZ, 0, pinX - positions[at - 2]][at % 3],
  );
  run(2);
  expect(spinOf(cloth)).toBeCloseTo(1, 1);
});

test("a sheet of slender triangles that is thrown down never crosses itself", () => {
  const mesh = meshOf(new PlaneGeometry(0.5, 0.5, 30, 3));
  const staysUncrossed = (tenths, material) => {
    const rotation = quat.normalize([0.1, 0, Math.sin(tenths / 20), Math.cos(tenths / 20)]);
    const thrown = { position: [0, 0.4, 0], rotation, velocity: [0, -6, 0], selfCollision: true };
    const { cloth, run } = clothIn({ mesh, material, ...thrown }, { bodies: [FLOOR] });
    for (let i = 0; i < 3; i++) {
      run(1 / 6);
      expect(countCrossings({ positions: cloth.mesh.positions, indices: mesh.indices })).toBe(0);
    }
  };
  const [tilts, materials] = [fc.integer({ min: 1, max: 12 }), fc.constantFrom("silk", "cotton")];
  fc.assert(fc.property(tilts, materials, staysUncrossed), { seed: 9, numRuns: 8 });
});
