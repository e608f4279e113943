import fc from "fast-check";
import { BoxGeometry, CylinderGeometry, PlaneGeometry, SphereGeometry } from "three";
import { describe, expect, test } from "vitest";
import { InputError, World } from "../../src/index.ts";
import { Random } from "../../src/math/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { closedMesh } from "../../src/soft/mesh/closed.ts";
import { clothIn, meshOf, unevenMesh } from "./sheets.ts";

const SQUARE = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
const clothOf = (mesh) => clothIn({ mesh, density: 1 }).cloth;

describe("clean-up", () => {
  test("a seam is one row of particles, which keeps both of its uvs and stays shut", () => {
    const mesh = meshOf(new CylinderGeometry(0.3, 0.3, 1, 12, 4, true));
    const { cloth, run } = clothIn({ mesh, pins: [{ select: "top" }], wind: [5, 0, 1] });
    expect(cloth.particleCount).toBe(12 * 5);
    run(0.3);
    const { positions, normals, description } = cloth.mesh;
    expect(description.uvs).toEqual(mesh.uvs);
    for (const list of [positions, normals]) {
      expect(list.slice(3 * 52, 3 * 53)).toEqual(list.slice(3 * 64, 3 * 65));
    }
  });

  test("loose triangles in any winding, with repeats and rounding, make the same sheet", () => {
    fc.assert(
      fc.property(fc.nat(), fc.constantFrom(0.01, 1, 300), (seed, size) => {
        const random = new Random(seed);
        const { positions, indices } = unevenMesh([size, size], [4, 5], seed);
        const loose = [];
        for (let at = 0; at < indices.length; at += 3) {
          for (let copies = random.integer(1, 2); copies > 0; copies--) {
            const corners = indices.slice(at, at + 3);
            if (random.next() < 0.3) corners.reverse();
            for (const vertex of corners)
              loose.push(...positions.slice(3 * vertex, 3 * vertex + 3));
          }
        }
        const cloth = clothOf({
          positions: loose.map((x) => x + size * random.between(-1e-6, 1e-6)),
        });
        expect(cloth.particleCount).toBe(30);
        expect(cloth.mass / size ** 2).toBeCloseTo(1, 4);
        const { normals, description } = cloth.mesh;
        expect(description.indices.length).toBe(indices.length);
        const facing = Array.from(description.indices, (vertex) =>
          Math.round(normals[3 * vertex + 2]),
        );
        expect(Math.abs(facing.reduce((sum, z) => sum + z))).toBe(indices.length);
      }),
      { seed: 9, numRuns: 15 },
    );
  });

  test("triangles with no area and unused vertices are left out, and vertices keep their numbers", () => {
    const cloth = clothOf({
      positions: [9e4, 0, 0, ...SQUARE, 0.5, 0, 0],
      indices: [1, 2, 3, 1, 3, 4, 2, 2, 3, 3, 3, 3],
    });
    expect(cloth.particleCount).toBe(4);
    expect([...cloth.mesh.description.indices]).toEqual([1, 2, 3, 1, 3, 4]);
    expect(cloth.positionOf(cloth.select(3)[0])).toEqual([1, 1, 0]);
    expect(() => cloth.select(5)).toThrow("vertex 5 is in no triangle");
  });

  test("a flat triangle that closes a T-junction leaves no slit", () => {
    const cloth = clothOf({
      positions: [...SQUARE, 0.5, 0.5, 0],
      indices: [0, 1, 2, 0, 2, 4, 0, 4, 3, 4, 2, 3],
    });
    expect(cloth.mass).toBeCloseTo(1, 6);
    expect(cloth.select("border")).toEqual([0, 1, 2, 3]);
  });

  test("a closed mesh that is inside out is turned outward", () => {
    const { positions, indices } = meshOf(new BoxGeometry(1, 2, 3));
    const turned = closedMesh({ positions, indices: Uint32Array.from(indices).reverse() });
    expect(turned.volume).toBeCloseTo(6, 6);
    const normals = clothOf({ positions, indices: turned.indices }).mesh.normals;
    expect(normals.every((part, i) => part * positions[i] > 0)).toBe(true);
  });

  test("a sphere closes at its seam and its poles", () => {
    const { points, volume } = closedMesh(meshOf(new SphereGeometry(1, 32, 16)));
    expect(points.length / 3).toBe(32 * 15 + 2);
    expect(volume / ((4 / 3) * Math.PI)).toBeCloseTo(0.98, 1);
  });
});

describe("refusals", () => {
  const indices = [0, 1, 2, 0, 2, 3];
  const mesh = { positions: SQUARE, indices };

  test.each([
    [
      { mesh: { positions: [...SQUARE, 0, 0, 1], indices: [...indices, 0, 2, 4] } },
      "mesh: is non-manifold: the edge from vertex 0, at [0, 0, 0], to vertex 2 is in more than two",
    ],
    [{ mesh: { positions: [0, 0, 0, 1, 0, 0, 2, 0, 0] } }, "every triangle is degenerate"],
    [{ mesh: { positions: Array(9).fill(1) } }, "mesh.positions: must span at least"],
    [{ mesh: { ...mesh, indices: [0, 1, 4] } }, "mesh.indices[2]: index 4 is out of range"],
    [{ mesh: { ...mesh, positions: SQUARE.with(4, NaN) } }, "mesh.positions[4]: must be a finite"],
    [{ mesh: { positions: SQUARE } }, "mesh.indices: is missing, and 4 vertices"],
    [{ mesh: { ...mesh, uvs: [0, 0, 1, 0, 1, 1] } }, "mesh.uvs: has 3 pairs, but there are 4"],
    [{ mesh: { ...mesh, indices: new Uint32Array(1_500_003) } }, "the limit is 500000"],
    [{ mesh: { positions: new Float32Array(3 * 1_500_003) } }, "the limit is 1500000"],
    [{ segments: [1000, 1000] }, "segments: makes 2000000 triangles; the limit is 500000"],
    [{ segments: [4, 2.5] }, "segments[1]: must be a whole number"],
    [{ mesh, size: [1, 1] }, 'size: belongs to a rectangle: give "size" or "mesh"'],
    [{ mass: 1, density: 1 }, 'mass: give "mass" or "density"'],
    [{ material: "coton" }, 'Did you mean "cotton"?'],
    [{ stretch: -1 }, "stretch: must be positive"],
    [{ pins: [{ select: "top", body: "pole" }] }, 'pins[0].body: no body is named "pole"'],
    [{ pins: [{ select: "topleft" }] }, 'Did you mean "topLeft"?'],
    [{ pins: [{ select: [] }] }, "pins[0].select: is empty"],
    [{ mesh, pins: [{ select: [0, 4] }] }, "pins[0].select[1]: index 4 is out of range"],
    [{ pins: [{ select: { point: [0, 3, 0] } }] }, "reaches from [-0.5, -0.5, 0] to [0.5, 0.5, 0]"],
    [{ pins: [{ select: { min: [1, 1, 1], max: [2, 2, 2] } }] }, "no vertex is there"],
    [{ pins: [{ select: { min: [1, 1, 1] } }] }, "pins[0].select.max: is missing"],
    [{ pins: [{ select: "end" }] }, '"end" is for strands'],
  ])("%#: says what is wrong and leaves the world as it was", (keys, message) => {
    const world = new World();
    const before = world.hash();
    const add = () => addSoftBody(world, { type: "cloth", ...keys });
    expect(add).toThrow(message);
    expect(add).toThrow(InputError);
    expect([world.softBodies.length, world.hash()]).toEqual([0, before]);
  });

  test("an open mesh holds no volume", () => {
    expect(() => closedMesh(meshOf(new PlaneGeometry()))).toThrow(
      "mesh: is open, so it holds no volume: 4 edges have a triangle on one side only",
    );
  });
});

describe("selectors", () => {
  // 0 1 2 3
  // 4 5 6 7
  // 8 9 10 11
  const grid = { size: [3, 2], segments: [3, 2], position: [5, 6, 7], rotation: [1, 2, 3, 4] };

  test.each([
    ["top", [0, 1, 2, 3]],
    ["right", [3, 7, 11]],
    ["bottomLeft", [8]],
    ["corners", [0, 3, 8, 11]],
    ["border", [0, 1, 2, 3, 4, 7, 8, 9, 10, 11]],
    [
      ["topLeft", 6, { particle: 9 }, 0],
      [0, 6, 9],
    ],
    [new Uint16Array([2, 1]), [1, 2]],
    [{ point: [0.4, 0, 0] }, [6]],
    [{ point: [0, 0, 0], radius: 0.5 }, [5, 6]],
  ])("%j names the same particles however the sheet is placed", (select, particles) => {
    for (const plane of ["xy", "xz"]) {
      expect(clothIn({ ...grid, plane }).cloth.select(select)).toEqual(particles);
    }
  });

  test("a box is in the sheet's own axes, and takes what is on its faces", () => {
    const select = { min: [0.5, 0, 0], max: [9, 9, 0] };
    expect(clothIn(grid).cloth.select(select)).toEqual([2, 3, 6, 7]);
  });

  test("a rectangle has the vertices of three.js's plane, in their order", () => {
    const { positions } = clothIn({ size: [3, 2], segments: [3, 2] }).cloth.mesh;
    meshOf(new PlaneGeometry(3, 2, 3, 2)).positions.forEach((value, i) => {
      expect(positions[i]).toBeCloseTo(value, 6);
    });
  });
});
