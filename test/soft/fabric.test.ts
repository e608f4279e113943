import fc from "fast-check";
import { expect, test } from "vitest";
import { FABRICS } from "../../src/soft/cloth/fabrics.ts";
import { clothIn, G, meanOf, unevenMesh } from "./sheets.ts";

const SETTLING = { damping: 10, tethers: false, airDensity: 0 };

test("a sheet weighs its area times its density, at any resolution", () => {
  const cells = fc.integer({ min: 1, max: 12 });
  fc.assert(
    fc.property(
      cells,
      cells,
      fc.constantFrom(...Object.keys(FABRICS)),
      (across, down, material) => {
        const { cloth } = clothIn({ size: [2, 0.7], segments: [across, down], material });
        expect(cloth.mass).toBeCloseTo(1.4 * FABRICS[material].density, 5);
        expect(Math.hypot(...cloth.centerOfMass)).toBeLessThan(1e-5);
      },
    ),
    { seed: 9, numRuns: 15 },
  );
  expect(clothIn({ mass: 3, segments: [2, 2] }).cloth.mass).toBeCloseTo(3, 5);
});

test.each([
  [{ size: [0.5, 2], segments: [2, 8] }, 60, 0.05],
  [{ size: [0.5, 2], segments: [8, 32] }, 30, 0.05],
  [{ size: [0.5, 2], segments: [12, 12] }, 240, 0.05],
  [{ size: [0.5, 2], segments: [4, 16], shear: 170 }, 60, 0.05],
  [{ mesh: unevenMesh([0.5, 2], [4, 16]) }, 60, 0.05],
  [{ mesh: unevenMesh([0.5, 2], [12, 48]), density: 0.15, stretch: 5000 }, 60, 0.35],
])("%#: a hanging strip grows by σgL²/2S", (shape, rate, tolerance) => {
  const fabric = { density: 1, stretch: 500, shear: 5 };
  const pins = [{ select: "top" }];
  const { cloth, run } = clothIn({ ...fabric, ...shape, ...SETTLING, pins }, { rate });
  run(2);
  const growth = -1 - meanOf(cloth, "bottom", 1);
  const { density, stretch } = { ...fabric, ...shape };
  expect(Math.abs(growth / ((density * G * 2 ** 2) / (2 * stretch)) - 1)).toBeLessThan(tolerance);
});

test.each([
  [6, 30],
  [16, 120],
])("a panel of %i cells between two posts sags in shear by σgL²/8G", (cells, rate) => {
  const fabric = { density: 1, stretch: 1e5, shear: 200, segments: [cells, cells] };
  const pins = [{ select: ["left", "right"] }];
  const { cloth, run } = clothIn({ ...fabric, ...SETTLING, pins }, { rate });
  run(2);
  const sag = -meanOf(cloth, { point: [0, 0, 0] }, 1);
  expect(Math.abs(sag / (G / (8 * 200)) - 1)).toBeLessThan(0.1);
});

// Peirce's test: a strip that overhangs by twice its bending length has its tip 42.9° down.
test.each([
  ["leather", 8, 60],
  ["leather", 12, 240],
  ["denim", 8, 30],
  ["cotton", 8, 60],
  ["silk", 6, 60],
])("%s in %i cells droops as its bending length says", (material, cells, rate) => {
  const { bend, density } = FABRICS[material];
  const overhang = 2 * Math.cbrt(bend / (density * G));
  // Two rows are clamped. The hinge at the second stands for the half cell on each side of it.
  const cell = overhang / (cells + 0.5);
  const length = cell * (cells + 1);
  const clamp = { min: [-1, -1, -1], max: [cell - length / 2, 1, 1] };
  const strip = { size: [length, 3 * cell], segments: [cells + 1, 3], plane: "xz", material };
  const { cloth, run } = clothIn({ ...strip, ...SETTLING, pins: [{ select: clamp }] }, { rate });
  run(2);
  const reach = meanOf(cloth, "right", 0) + length / 2 - cell / 2;
  const degrees = (Math.atan2(-meanOf(cloth, "right", 1), reach) * 180) / Math.PI;
  expect(Math.abs(degrees - 42.9)).toBeLessThan(4);
});
