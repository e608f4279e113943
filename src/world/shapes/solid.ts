import { quat, type Quat, vec3, type Vec3 } from "../../math/index.ts";
import type { Shape } from "../../schema/index.ts";

/** What follows from a shape's geometry alone. */
export interface Solid {
  volume: number;
  center: Vec3;
  /** Principal moments of inertia for each kilogram. */
  gyration: Vec3;
  principalAxes: Quat;
  /** Of a ball that fits inside. */
  innerRadius: number;
  /** From the centre of mass to the farthest point. */
  outerRadius: number;
  /** The most that the surface moves, for each radian turned about the centre of mass. */
  turnRadius: number;
}

type Centered = Omit<Solid, "center" | "principalAxes">;

const PLANE: Centered = {
  volume: 0,
  gyration: [0, 0, 0],
  innerRadius: 1e5,
  outerRadius: 0,
  turnRadius: 0,
};

function box([x, y, z]: Vec3): Centered {
  const outerRadius = vec3.length([x, y, z]) / 2;
  return {
    volume: x * y * z,
    gyration: [(y * y + z * z) / 12, (x * x + z * z) / 12, (x * x + y * y) / 12],
    innerRadius: Math.min(x, y, z) / 2,
    outerRadius,
    turnRadius: outerRadius,
  };
}

/** A cylinder and the two halves of a ball. With no height, it is the ball. */
function capsule(r: number, h: number): Centered {
  const tube = Math.PI * r * r * h;
  const ball = (4 / 3) * Math.PI * r * r * r;
  const volume = tube + ball;
  const along = (tube * r * r) / 2 + ball * 0.4 * r * r;
  const across =
    (tube * (3 * r * r + h * h)) / 12 + ball * (0.4 * r * r + (h * h) / 4 + (3 * h * r) / 8);
  return {
    volume,
    gyration: [across / volume, along / volume, across / volume],
    innerRadius: r,
    outerRadius: r + h / 2,
    turnRadius: h / 2,
  };
}

function measureCentered(shape: Shape): Centered {
  switch (shape.type) {
    case "sphere":
      return capsule(shape.radius, 0);
    case "capsule":
      return capsule(shape.radius, shape.height);
    case "box":
      return box(shape.size);
    case "plane":
      return PLANE;
  }
}

export function measureSolid(shape: Shape): Solid {
  return { center: [0, 0, 0], principalAxes: [...quat.IDENTITY], ...measureCentered(shape) };
}
