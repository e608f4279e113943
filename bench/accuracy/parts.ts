// Scene parts that the accuracy cases share.

import { box, sphere, type Body, type Scene, type Shape } from "../scene.ts";
import type { Vec3 } from "../vectors.ts";

export const G = 9.81;
export const DEGREE = Math.PI / 180;
export const X: Vec3 = [1, 0, 0];
export const Z: Vec3 = [0, 0, 1];
export const WEIGHTLESS: Partial<Scene> = { gravity: [0, 0, 0], sleep: false };

/** A static slab whose top is at y = 0. */
export const floor = (keys?: Partial<Body>): Body => ({
  name: "floor",
  type: "static",
  shape: box(100, 1, 100),
  position: [0, -0.5, 0],
  ...keys,
});

/** A static speck to hang joints from. */
export const post = (): Body => ({
  name: "post",
  type: "static",
  shape: sphere(0.01),
  position: [0, 0, 5],
});

/** A 1 m cube that stands on the floor. */
export const crate = (): Body => ({ name: "crate", shape: box(1), position: [0, 0.5, 0] });

/** Gravity as a body on a slope of this angle feels it. */
export const slope = (angle: number): Partial<Scene> => ({
  gravity: [G * Math.sin(angle), -G * Math.cos(angle), 0],
  sleep: false,
});

/** A small bob on a hinge at the origin, `angle` away from hanging straight down. */
export function pendulum(length: number, angle: number): Scene {
  const position: Vec3 = [length * Math.sin(angle), -length * Math.cos(angle), 0];
  return {
    sleep: false,
    bodies: [post(), { name: "bob", shape: sphere(0.05), position }],
    joints: [{ type: "hinge", bodies: ["post", "bob"], anchor: [0, 0, 0], axis: Z }],
  };
}

/** A flat square of triangles at y = 0, facing up. */
export function grid(size: number, cells: number): Shape {
  const positions = [];
  const indices = [];
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      positions.push((column / cells - 0.5) * size, 0, (row / cells - 0.5) * size);
      const corner = row * (cells + 1) + column;
      const below = corner + cells + 1;
      if (row < cells && column < cells)
        indices.push(corner, below, corner + 1, corner + 1, below, below + 1);
    }
  }
  return { type: "mesh", positions, indices };
}
