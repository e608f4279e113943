import { hullOf } from "../../geometry/hull.ts";
import { type Mass, massOfHull, massOfParts } from "../../geometry/inertia.ts";
import { farthest } from "../../geometry/points.ts";
import { quat, type ReadonlyVec3, vec3, type Vec3 } from "../../math/index.ts";
import type { Shape } from "../../schema/index.ts";

export { hullOf };

/** What follows from a shape's geometry alone. */
export interface Solid extends Mass {
  /** Of a ball that fits inside. */
  innerRadius: number;
  /** From the centre of mass to the farthest point. */
  outerRadius: number;
  /** The most that the surface moves, for each radian turned about the centre of mass. */
  turnRadius: number;
}

type Centered = Omit<Solid, "center" | "principalAxes">;

function centered(solid: Centered): Solid {
  return { center: [0, 0, 0], principalAxes: [...quat.IDENTITY], ...solid };
}

/** It has no inside, so it sets no bound on the size of what it touches. */
function surface(outerRadius: number): Centered {
  return { volume: 0, gyration: [0, 0, 0], innerRadius: 1e5, outerRadius, turnRadius: outerRadius };
}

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

function cylinder(r: number, h: number): Centered {
  const across = (3 * r * r + h * h) / 12;
  const outerRadius = vec3.length([r, h / 2, 0]);
  return {
    volume: Math.PI * r * r * h,
    gyration: [across, (r * r) / 2, across],
    innerRadius: Math.min(r, h / 2),
    outerRadius,
    turnRadius: outerRadius,
  };
}

/** Its centre of mass is a quarter of the way up. */
function cone(r: number, h: number): Solid {
  const across = (3 * r * r) / 20 + (3 * h * h) / 80;
  const outerRadius = Math.max(0.75 * h, vec3.length([r, h / 4, 0]));
  return {
    volume: (Math.PI * r * r * h) / 3,
    center: [0, -h / 4, 0],
    gyration: [across, 0.3 * r * r, across],
    principalAxes: [...quat.IDENTITY],
    innerRadius: Math.min(h / 4, (0.75 * h * r) / vec3.length([r, h, 0])),
    outerRadius,
    turnRadius: outerRadius,
  };
}

function hull(shape: Shape & { type: "hull" }): Solid {
  const { vertices, faces } = hullOf(shape);
  const mass = massOfHull({ vertices, faces });
  const depths = faces.map(({ normal, offset }) => offset - vec3.dot(normal, mass.center));
  const outerRadius = Math.max(...vertices.map((vertex) => vec3.distance(vertex, mass.center)));
  return { ...mass, innerRadius: Math.min(...depths), outerRadius, turnRadius: outerRadius };
}

function heightfield({ heights, size }: Shape & { type: "heightfield" }): Centered {
  const highest = heights.reduce((most, height) => Math.max(most, Math.abs(height)), 0);
  return surface(vec3.length([size[0] / 2, highest, size[1] / 2]));
}

function compound({ children, drawing }: Shape & { type: "compound" }): Solid {
  const parts = children.map(({ shape, position, rotation }) => {
    const solid = measureSolid(shape);
    return {
      ...solid,
      center: vec3.add(position, quat.rotate(rotation, solid.center)),
      principalAxes: quat.multiply(rotation, solid.principalAxes),
    };
  });
  const mass = drawing?.mass ?? massOfParts(parts);
  const about = parts.map((part) => withCenter(part, mass.center));
  return {
    ...mass,
    innerRadius: Math.min(...about.map((part) => part.innerRadius)),
    outerRadius: Math.max(...about.map((part) => part.outerRadius)),
    turnRadius: Math.max(...about.map((part) => part.turnRadius)),
  };
}

export function measureSolid(shape: Shape): Solid {
  switch (shape.type) {
    case "sphere":
      return centered(capsule(shape.radius, 0));
    case "capsule":
      return centered(capsule(shape.radius, shape.height));
    case "box":
      return centered(box(shape.size));
    case "cylinder":
      return centered(cylinder(shape.radius, shape.height));
    case "cone":
      return cone(shape.radius, shape.height);
    case "hull":
      return hull(shape);
    case "compound":
      return compound(shape);
    case "plane":
      return centered(surface(0));
    case "mesh":
      return centered(surface(farthest(shape.positions, vec3.length).distance));
    case "heightfield":
      return centered(heightfield(shape));
  }
}

/** The solid with its centre of mass moved, and the same inertia about it. */
export function withCenter(solid: Solid, center: ReadonlyVec3): Solid {
  const shift = vec3.distance(center, solid.center);
  return {
    ...solid,
    center: [...center],
    outerRadius: solid.outerRadius + shift,
    turnRadius: solid.turnRadius + shift,
  };
}
