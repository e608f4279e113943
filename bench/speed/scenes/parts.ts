// Scene parts that the speed scenes share. Every loose shape is at most about a metre across.

import { box, range, sphere, type Body, type Scene, type Shape } from "../../scene.ts";
import { mean, sub, type Vec3 } from "../../vectors.ts";
import type { Random } from "./random.ts";

export const floor = (width: number): Body => ({
  name: "floor",
  type: "static",
  shape: box(width, 2, width),
  position: [0, -1, 0],
});

export const moving = (scene: Scene): Body[] =>
  scene.bodies.filter((body) => body.type !== "static");

export function primitive(random: Random, kind: number): Shape {
  if (kind % 3 === 0) return sphere(random.between(0.25, 0.4));
  const edge = () => random.between(0.4, 0.57);
  if (kind % 3 === 1) return box(edge(), edge(), edge());
  return { type: "capsule", radius: random.between(0.18, 0.25), height: random.between(0.3, 0.5) };
}

export function convex(random: Random, kind: number): Shape {
  if (kind % 4 === 0)
    return {
      type: "cylinder",
      radius: random.between(0.25, 0.35),
      height: random.between(0.4, 0.7),
    };
  const radii = range(3).map(() => random.between(0.38, 0.5));
  const points = range(Math.floor(random.between(12, 25))).map(
    () => random.direction().map((x, axis) => x * radii[axis]) as Vec3,
  );
  // The origin must lie inside, or a hull at rest on the floor could read as below it.
  const middle = mean(points);
  return { type: "hull", points: points.flatMap((point) => sub(point, middle)) };
}

/** The i-th point of a grid filled in layers of `side` by `side`. */
export function lattice(i: number, side: number, spacing: number): Vec3 {
  const across = (n: number) => (n - (side - 1) / 2) * spacing;
  return [
    across(i % side),
    Math.floor(i / side ** 2) * spacing,
    across(Math.floor(i / side) % side),
  ];
}
