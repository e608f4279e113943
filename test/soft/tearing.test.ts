import fc from "fast-check";
import { CylinderGeometry, Triangle, Vector3 } from "three";
import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { clothIn, G, meanOf, meshOf, piecesOf, unevenMesh } from "./sheets.ts";

/** Its left side is fixed, and a hand draws its right side away. */
function pulled(keys, velocity = [0.5, 0, 0], rate = 60) {
  const shape = { type: "sphere", radius: 0.01 };
  const hand = { name: "hand", type: "kinematic", shape, position: [9, 0, 0], velocity };
  const pins = [{ select: "left" }, { select: "right", body: "hand" }];
  return clothIn({ tear: 0.2, pins, ...keys }, { gravity: [0, 0, 0], bodies: [hand], rate });
}

function areaOf({ positions, description: { indices } }) {
  const corner = (at) => new Vector3().fromArray(positions, 3 * indices[at]);
  let area = 0;
  for (let at = 0; at < indices.length; at += 3) {
    area += new Triangle(corner(at), corner(at + 1), corner(at + 2)).getArea();
  }
  return area;
}

test.each([
  [8, 30],
  [20, 240],
  [63, 60],
])("a sheet of %i cells holds up to its limit, then rips through in a few steps", (cells, rate) => {
  const { world, cloth, run } = pulled({ segments: [cells, cells] }, [0.5, 0, 0], rate);
  const times = [];
  world.on("tear", () => times.push(world.time));
  run(0.7);
  expect(0.5 * times[0]).toBeGreaterThan(0.15);
  expect(0.5 * times[0]).toBeLessThan(0.22);
  // Each of them costs a new model.
  expect(times.length).toBeLessThan(10);
  const pieces = piecesOf(cloth.mesh);
  expect(pieces.length).toBeGreaterThan(1);
  expect(pieces[0] + pieces[1]).toBeGreaterThan(0.8 * 2 * cells ** 2);
  expect(areaOf(cloth.mesh)).toBeCloseTo(1, 1);
});

test("a hanging sheet rips when its weight strains it past its limit, and not before", () => {
  const strain = (10 * G * 1) / 500;
  const hang = (tear) => {
    const heavy = { segments: [8, 8], density: 10, stretch: 500, shear: 5, damping: 60 };
    const { cloth, run } = clothIn({ ...heavy, tear, pins: [{ select: "top" }] });
    run(2);
    return piecesOf(cloth.mesh).length;
  };
  expect(hang(1.2 * strain)).toBe(1);
  expect(hang(0.8 * strain)).toBe(2);
});

test("a heavy ball makes a hole, and leaves most of the sheet in one piece", () => {
  const ball = { shape: { type: "sphere", radius: 0.12 }, mass: 20, position: [0, 0, -0.2] };
  const { world, cloth, run } = clothIn(
    { segments: [16, 16], tear: 0.1, pins: [{ select: "border" }] },
    { gravity: [0, 0, 0], bodies: [{ ...ball, velocity: [0, 0, 12] }] },
  );
  run(0.4);
  expect(world.bodies[0].position[2]).toBeGreaterThan(1.5);
  expect(piecesOf(cloth.mesh)[0]).toBeGreaterThan(16 * 16);
});

test("skewing the threads rips nothing", () => {
  const { cloth, run } = clothIn({
    segments: [8, 8],
    shear: 0.01,
    tear: 0.1,
    pins: [{ select: "topLeft" }],
  });
  run(2);
  expect(cloth.particleCount).toBe(81);
});

test("a tear keeps the mass, the pins, the triangles' order and each corner's uv", () => {
  const pull = fc.tuple(fc.integer({ min: 2, max: 8 }), fc.integer({ min: -4, max: 4 }));
  const shapes = fc.constantFrom(
    { segments: [9, 7] },
    { mesh: meshOf(new CylinderGeometry(0.3, 0.3, 1, 8, 6, true).rotateZ(Math.PI / 2)) },
    { mesh: unevenMesh([1, 1], [8, 8]) },
  );
  fc.assert(
    fc.property(shapes, pull, (shape, [x, y]) => {
      const { cloth, run } = pulled(shape, [x, y, 1]);
      const [mass, before] = [cloth.mass, cloth.mesh.description];
      run(0.5);
      const after = cloth.mesh.description;
      expect(piecesOf(cloth.mesh).length).toBeGreaterThan(1);
      expect(cloth.mass).toBeCloseTo(mass, 6);
      expect(after.indices.map((vertex) => after.origins[vertex])).toEqual(before.indices);
      const uvsOf = ({ indices, uvs }) =>
        Array.from(indices, (at) => uvs?.slice(2 * at, 2 * at + 2));
      expect(uvsOf(after)).toEqual(uvsOf(before));
      expect(meanOf(cloth, "left", 0)).toBeCloseTo(-0.5, 5);
      expect(meanOf(cloth, "right", 0)).toBeCloseTo(0.5 + 0.5 * x, 3);
      expect(cloth.mesh.normals.every(Number.isFinite)).toBe(true);
    }),
    { seed: 9, numRuns: 8 },
  );
});

test("a rewind mends a tear, and from any moment a checkpoint or a snapshot tears alike", () => {
  const keys = { segments: [8, 8], wind: [0, 1, 3], selfCollision: true };
  const { world, cloth, run } = pulled(keys, [1, 2, 0]);
  const moments = [];
  const note = () => moments.push([world.checkpoint(), world.snapshot(), cloth.particleCount]);
  note();
  run(0.6, () => moments.length < 4 && cloth.particleCount > moments.at(-1)[2] && note());
  const end = [world.hash(), cloth.mesh.description.indices];
  expect(moments.length).toBeGreaterThan(1);
  for (const [checkpoint, snapshot, count] of moments) {
    const other = new World();
    other.restore(snapshot);
    world.rewind(checkpoint);
    for (const each of [world, other]) {
      expect(each.softBody("cloth").particleCount).toBe(count);
      while (each.stepCount < 36) each.step();
      expect([each.hash(), each.softBody("cloth").mesh.description.indices]).toEqual(end);
    }
  }
});
