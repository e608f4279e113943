import { vec3 } from "../math/index.ts";
import { numberIn } from "./numbers.ts";
import { parse } from "./parse.ts";
import { shape as shapeSchema, type Shape } from "./shape.ts";

export const scaleFactor = numberIn({ min: 1e-9, max: 1e9 });

function scaled(shape: Shape, factor: number): Shape {
  const drawing = "drawing" in shape && shape.drawing?.scaled(factor);
  return { ...resized(shape, factor), ...(drawing && { drawing }) };
}

function resized(shape: Shape, factor: number): Shape {
  const times = (value: number): number => value * factor;
  const pair = ([x, z]: [number, number]): [number, number] => [times(x), times(z)];
  switch (shape.type) {
    case "sphere":
      return { ...shape, radius: times(shape.radius) };
    case "box":
      return { ...shape, size: vec3.scale(shape.size, factor) };
    case "capsule":
    case "cylinder":
    case "cone":
      return { ...shape, radius: times(shape.radius), height: times(shape.height) };
    case "plane":
      return shape.size ? { ...shape, size: pair(shape.size) } : shape;
    case "hull":
      return { ...shape, points: shape.points.map(times) };
    case "mesh":
      return { ...shape, positions: shape.positions.map(times) };
    case "heightfield": {
      const surround = shape.surround && { surround: shape.surround.map(times) };
      return { ...shape, ...surround, heights: shape.heights.map(times), size: pair(shape.size) };
    }
    case "compound":
      return {
        ...shape,
        children: shape.children.map((child) => ({
          shape: scaled(child.shape, factor),
          position: vec3.scale(child.position, factor),
          rotation: child.rotation,
        })),
      };
  }
}

/** The shape, `factor` times as large about its origin. Throws if that takes it past a limit. */
export function scaleShape(shape: Shape, factor: number): Shape {
  return parse(shapeSchema, scaled(shape, parse(scaleFactor, factor, ["factor"])), ["shape"]);
}
