// Closed meshes and measurements for the tests of balloons, jelly and strands.
import { BoxGeometry, SphereGeometry, TorusGeometry } from "three";
import { World } from "../../src/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { box, cross, dot, ground, run, sub } from "../world/kit.ts";
import { meshOf } from "./sheets.ts";

export const pointsOf = (list) =>
  Array.from({ length: list.length / 3 }, (_, i) => [...list.subarray(3 * i, 3 * i + 3)]);

/** Positive if it faces outward. */
export function shownVolume({ mesh }) {
  const points = pointsOf(mesh.positions);
  return pointsOf(mesh.description.indices).reduce((sum, triangle) => {
    const [a, b, c] = triangle.map((vertex) => sub(points[vertex], points[0]));
    return sum + dot(a, cross(b, c)) / 6;
  }, 0);
}

export function heightsOf(positions) {
  const heights = positions.filter((_, i) => i % 3 === 1);
  return { low: Math.min(...heights), high: Math.max(...heights) };
}

/** A world with one soft body in it. */
export function softIn(definition, settings) {
  const world = new World(settings);
  return { world, soft: addSoftBody(world, definition) };
}

export const onGround = (definition, ...bodies) =>
  softIn(definition, { bodies: [ground(), ...bodies] });

export function runUntilAsleep({ world, soft }, seconds) {
  while (!soft.asleep && world.time < seconds) world.step();
}

export const insideOut = (mesh) => ({ ...mesh, indices: mesh.indices.toReversed() });

/** All have vertices split along seams. */
export const MESHES = {
  globe: meshOf(new SphereGeometry(0.2, 16, 10)),
  ring: meshOf(new TorusGeometry(0.2, 0.08, 10, 20).rotateX(Math.PI / 2)),
  die: meshOf(new BoxGeometry(0.3, 0.3, 0.3).rotateY(0.6)),
};

/** A plate that starts `from` above the ground. */
export const press = (from) => ({
  name: "press",
  type: "kinematic",
  shape: box(6, 0.2, 6),
  position: [0, from + 0.1, 0],
});

/** Brings the plate down to `gap`, and takes it away. Gives how high the particles then reached. */
export function crush({ world, soft }, gap, seconds = 0.5) {
  const plate = world.body("press");
  plate.velocity = [0, (gap + 0.1 - plate.position[1]) / seconds, 0];
  run(world, seconds);
  plate.velocity = [0, 0, 0];
  run(world, 0.1);
  const { high } = heightsOf(soft.positions);
  plate.velocity = [0, 2, 0];
  return high;
}
