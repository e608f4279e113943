import { World } from "../../src/index.ts";

export { axesOf, box, distance, near, run as play, sphere } from "../scene/parts.ts";

export const G = 9.81;
export const degrees = (angle) => (angle * Math.PI) / 180;
export const aboutZ = (angle) => [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)];
export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const floor = (keys = {}) => ({
  name: "floor",
  type: "static",
  shape: { type: "plane" },
  ...keys,
});

/** A static box, by its lowest and its highest corner. */
export const block = (low, high, keys = {}) => ({
  type: "static",
  shape: { type: "box", size: high.map((value, i) => value - low[i]) },
  position: high.map((value, i) => (value + low[i]) / 2),
  ...keys,
});

/** Ground that rises toward +X from the line x = `foot`, y = 0. */
export const slope = (angle, foot = 0) =>
  floor({ name: "slope", rotation: aboutZ(angle), position: [foot, 0, 0] });

export const worldOf = (...bodies) => new World({ bodies });

/** Gives what `read` finds after each step. */
export function run(world, seconds, read = () => undefined) {
  return Array.from({ length: Math.round(seconds * world.rate) }, () => (world.step(), read()));
}
