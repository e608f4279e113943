import { addSoftBody } from "../../src/soft/index.ts";
import { box, make } from "../world/kit.ts";

/** A world of `bodies` with a level sheet in a vacuum, and each body by name. */
export function sheetAmong(bodies, keys = {}, settings = {}) {
  const made = make(bodies, settings);
  const cloth = addSoftBody(made.world, {
    type: "cloth",
    plane: "xz",
    size: [1, 1],
    segments: [8, 8],
    thickness: 0.01,
    selfCollision: false,
    airDensity: 0,
    ...keys,
  });
  return { ...made, cloth };
}

export const HAMMOCK = {
  position: [0, 1, 0],
  size: [2, 1.2],
  segments: [12, 8],
  pins: [{ select: ["left", "right"] }],
};

/** Just above a hammock. */
export const cargo = (mass) => ({ name: "crate", shape: box(0.4), position: [0, 1.22, 0], mass });

export const pointsOf = ({ positions }) =>
  Array.from({ length: positions.length / 3 }, (_, i) => [...positions.subarray(3 * i, 3 * i + 3)]);

export const heightsOf = (soft) => pointsOf(soft).map(([, y]) => y);

/** Fifteen points of each triangle. */
export function samplesOf(soft) {
  const { positions, description } = soft.mesh;
  const { indices } = description;
  const samples = [];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => 3 * indices[at + k]);
    for (let u = 0; u <= 4; u++)
      for (let v = 0; u + v <= 4; v++) {
        const blend = (axis) =>
          (u * positions[a + axis] + v * positions[b + axis] + (4 - u - v) * positions[c + axis]) /
          4;
        samples.push([0, 1, 2].map(blend));
      }
  }
  return samples;
}

/** Steps until the soft body sleeps, or the time is up. */
export function settle(world, soft, seconds) {
  for (let i = 0; i < seconds * world.rate && !soft.asleep; i++) world.step();
}
