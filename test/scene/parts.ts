import { expect } from "vitest";
import { Scene } from "../../src/scene/scene.ts";

export const sphere = (radius = 0.5) => ({ type: "sphere", radius });
export const box = (x = 1, y = x, z = x) => ({ type: "box", size: [x, y, z] });

/** The plain bodies that these entries stand for. */
export const expand = (...bodies) => new Scene({ bodies }).world.bodies;

export const positionsOf = (bodies) => bodies.map(({ position }) => position);

/** Matches numbers, or lists of them at any depth, to so many decimals. */
export const near = (value, digits = 9) =>
  Array.isArray(value) ? value.map((part) => near(part, digits)) : expect.closeTo(value, digits);

export const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));

/** A body's own X, Y and Z: the columns of its rotation matrix. */
export const axesOf = ({ rotation: [x, y, z, w] }) => [
  [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
  [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
  [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
];

export function run(player, seconds) {
  for (let i = Math.round(seconds * player.rate); i > 0; i--) player.step();
  return player.world;
}
