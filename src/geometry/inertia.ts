import { quat, vec3, type Quat, type ReadonlyQuat, type Vec3 } from "../math/index.ts";
import type { Hull } from "./hull.ts";
import { areaNormal, pointAt, type Points } from "./points.ts";

/** How a uniform solid's mass is laid out. */
export interface Mass {
  volume: number;
  center: Vec3;
  /** Principal moments of inertia for each kilogram. */
  gyration: Vec3;
  /** Turns the axes of `gyration` into the shape's. */
  principalAxes: Quat;
}

/** An inertia tensor, as a sum of terms `weight (|arm|² 1 - arm armᵀ)`: those of point masses. */
interface PointMass {
  weight: number;
  arm: Vec3;
}

const AXES = [vec3.X, vec3.Y, vec3.Z];

type Tensor = (a: Vec3, b: Vec3) => number;

function tensorOf(masses: Iterable<PointMass>): Tensor {
  const rows = AXES.map((): Vec3 => [0, 0, 0]);
  for (const { weight, arm } of masses) {
    AXES.forEach((axis, i) => {
      rows[i] = vec3.addScaled(rows[i], vec3.cross(arm, vec3.cross(axis, arm)), weight);
    });
  }
  return (a, b) => vec3.dot(a, rows.map((row) => vec3.dot(row, b)) as Vec3);
}

const axesOf = (rotation: ReadonlyQuat): Vec3[] => AXES.map((axis) => quat.rotate(rotation, axis));

/** Jacobi's method: turn about each axis in turn, to clear the product of the other two. */
function diagonalize(tensor: Tensor): Pick<Mass, "gyration" | "principalAxes"> {
  let principalAxes: Quat = [...quat.IDENTITY];
  for (let turn = 0, settled = 0; turn < 60 && settled < 3; turn++) {
    const axes = axesOf(principalAxes);
    const [u, v] = [axes[(turn + 1) % 3], axes[(turn + 2) % 3]];
    const [uu, vv, uv] = [tensor(u, u), tensor(v, v), tensor(u, v)];
    settled = Math.abs(uv) <= 1e-13 * (uu + vv) ? settled + 1 : 0;
    if (settled > 0) continue;
    const cotangent = (uu - vv) / (2 * uv);
    const tangent =
      (cotangent < 0 ? -1 : 1) / (Math.abs(cotangent) + Math.sqrt(1 + cotangent * cotangent));
    const about = vec3.scale(AXES[turn % 3], tangent);
    const step: Quat = [...about, 1 + Math.sqrt(1 + tangent * tangent)];
    principalAxes = quat.normalize(quat.multiply(principalAxes, step));
  }
  const gyration = axesOf(principalAxes).map((axis) => tensor(axis, axis)) as Vec3;
  return { gyration, principalAxes };
}

function centerOf(parts: Iterable<Pick<Mass, "volume" | "center">>): [number, Vec3] {
  let volume = 0;
  let moment: Vec3 = [0, 0, 0];
  for (const part of parts) {
    volume += part.volume;
    moment = vec3.addScaled(moment, part.center, part.volume);
  }
  return [volume, vec3.scale(moment, 1 / volume)];
}

/** Of what closed triangles enclose. Exact: a sum of signed tetrahedra that share one vertex. */
export function massOfMesh(positions: Points, indices: ArrayLike<number>): Mass {
  const apex = pointAt(positions, 0);
  function* tetrahedra() {
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [0, 1, 2].map((k) => pointAt(positions, indices[at + k]));
      yield {
        points: [apex, a, b, c],
        volume: vec3.dot(areaNormal(a, b, c), vec3.subtract(a, apex)) / 6,
        center: vec3.lerp(vec3.lerp(apex, a, 0.5), vec3.lerp(b, c, 0.5), 0.5),
      };
    }
  }
  const [volume, center] = centerOf(tetrahedra());
  // A tetrahedron has the inertia of 1/20 of its mass at each corner and the rest at its centre.
  function* masses(): Generator<PointMass> {
    for (const part of tetrahedra()) {
      const weight = part.volume / (20 * volume);
      yield { weight: 16 * weight, arm: vec3.subtract(part.center, center) };
      for (const point of part.points) yield { weight, arm: vec3.subtract(point, center) };
    }
  }
  return { volume, center, ...diagonalize(tensorOf(masses())) };
}

export function massOfHull({ vertices, faces }: Hull): Mass {
  const fans = faces.flatMap(({ corners }) =>
    corners.slice(2).flatMap((corner, i) => [corners[0], corners[i + 1], corner]),
  );
  return massOfMesh(vertices.flat(), fans);
}

export function scaleMass({ volume, center, gyration, principalAxes }: Mass, factor: number): Mass {
  return {
    volume: volume * factor * factor * factor,
    center: vec3.scale(center, factor),
    gyration: vec3.scale(gyration, factor * factor),
    principalAxes,
  };
}

/** Of parts that have one density and are given in one frame. Where they overlap, both count. */
export function massOfParts(parts: readonly Mass[]): Mass {
  if (parts.every(({ volume }) => volume === 0)) {
    return { volume: 0, center: [0, 0, 0], gyration: [0, 0, 0], principalAxes: [...quat.IDENTITY] };
  }
  const [volume, center] = centerOf(parts);
  const masses = parts.flatMap(({ gyration, principalAxes, ...part }) => {
    const share = part.volume / volume;
    const half = (gyration[0] + gyration[1] + gyration[2]) / 2;
    // Half the sum of the moments, less one of them, is the mean square distance along its axis.
    const own = axesOf(principalAxes).map((arm, i) => ({
      weight: share * (half - gyration[i]),
      arm,
    }));
    return [...own, { weight: share, arm: vec3.subtract(part.center, center) }];
  });
  return { volume, center, ...diagonalize(tensorOf(masses)) };
}
