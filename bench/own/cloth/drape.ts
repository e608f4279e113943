// The scene that both engines run: a cotton sheet dropped on a fixed ball.
import { range } from "../../scene.ts";
import { distance, type Vec3 } from "../../vectors.ts";

export const RATE = 60;
export const SIZE = 1;
export const HEIGHT = 0.3;
export const BALL_RADIUS = 0.25;
export const FRICTION = 0.5;

export interface Drape {
  step(): void;
  /** Row by row. */
  vertices(): Vec3[];
  close(): void;
}

/** The mean strain, of either sign, of the edges along the rows and columns. */
export function stretchOf(vertices: Vec3[], side: number): number {
  const strain = (a: number, b: number): number =>
    Math.abs((distance(vertices[a], vertices[b]) * (side - 1)) / SIZE - 1);
  const strains = range(side).flatMap((line) =>
    range(side - 1).flatMap((i) => [
      strain(line * side + i, line * side + i + 1),
      strain(i * side + line, (i + 1) * side + line),
    ]),
  );
  return strains.reduce((sum, value) => sum + value, 0) / strains.length;
}

/** Whether it lies on top of the ball, and nowhere more than 5 mm inside. */
export function isDraped(vertices: Vec3[]): boolean {
  const top = vertices.reduce((most, vertex) => Math.max(most, vertex[1]), -Infinity);
  const isOutside = (vertex: Vec3): boolean => distance(vertex, [0, 0, 0]) > BALL_RADIUS - 0.005;
  return Math.abs(top - BALL_RADIUS) < 0.03 && vertices.every(isOutside);
}
