import { expect, test } from "vitest";
import {} from "../../src/index.ts";
import {
  ball,
  box,
  boxHull,
  boxMesh,
  capsule,
  compound,
  cone,
  crate,
  cylinder,
  expectNear,
  floor,
  inverse,
  length,
  make,
  rotate,
  run,
  sphere,
  sub,
  terrain,
  turn,
  unit,
  X,
} from "./kit.ts";

const NONE = { shapes: false, bounds: false, contacts: false, joints: false };

function endsOf(world, only) {
  const { positions, colors } = world.debugLines({ ...NONE, [only]: true });
  expect(positions.length % 6).toBe(0);
  expect(colors).toHaveLength(positions.length);
  return Array.from({ length: positions.length / 3 }, (_, i) => [
    ...positions.slice(3 * i, 3 * i + 3),
  ]);
}
const extent = (points) =>
  [0, 1, 2].map((k) => Math.max(...points.map((point) => Math.abs(point[k]))));

test.each([
  [sphere(1), [1, 1, 1]],
  [box(2, 4, 6), [1, 2, 3]],
  [capsule(1, 2), [1, 2, 1]],
  [cylinder(1, 4), [1, 2, 1]],
  [cone(1, 4), [1, 2, 1]],
  [boxHull(2, 4, 6), [1, 2, 3]],
  [boxMesh(2, 4, 6), [1, 2, 3]],
  [terrain("heightfield", 4, 2, () => 1), [2, 1, 2]],
  [compound({ shape: box(2), position: X }), [2, 1, 1]],
])("the lines of a $type span it, inside its bounds", (shape, half) => {
  const pose = { position: [5, 6, 7], rotation: turn(unit([1, 2, 3]), 1) };
  const { world } = make([{ type: "static", shape, ...pose }]);
  const [ends, corners] = ["shapes", "bounds"].map((only) =>
    endsOf(world, only).map((end) => sub(end, pose.position)),
  );
  expectNear(extent(ends.map((end) => rotate(inverse(pose.rotation), end))), half, 0.05);
  expect(corners).toHaveLength(24);
  expect(Math.min(...sub(extent(corners), extent(ends)))).toBeGreaterThan(-1e-4);
});

test("contacts and joints are drawn where they are", () => {
  const joints = [{ type: "ball", bodies: ["floor", "crate"], anchor: [9, 5, 0] }];
  const { world } = make(
    [floor(), ball({ position: [3, 0.5, 4] }), crate({ position: [9, 4, 0] })],
    { joints },
  );
  run(world, 0.2);
  const nearest = (only, place) =>
    Math.min(...endsOf(world, only).map((end) => length(sub(end, place))));
  expect(nearest("contacts", [3, 0, 4])).toBeLessThan(0.01);
  expect(nearest("joints", [9, 5, 0])).toBeLessThan(0.01);
  expect(world.debugLines(NONE).positions).toHaveLength(0);
});
