// Where a strand's particles start. The distances between them are their lengths at rest.
import { hang } from "../../geometry/hang.ts";
import { pointAt, type Points } from "../../geometry/points.ts";
import { cos, sin, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import { InputError } from "../../schema/index.ts";
import { segmentsOf, type StrandSettings } from "./format.ts";

/** In metres. */
const SHORTEST_SEGMENT = 1e-5;

/** Equal chords of a circle: for slack that has no hanging shape, as under its own start. */
function bow(from: ReadonlyVec3, to: ReadonlyVec3, length: number, count: number): Vec3[] {
  const span = vec3.distance(from, to);
  const pitch = length / count;
  let [low, high] = [0, (2 * Math.PI) / count];
  for (let i = 0; i < 50; i++) {
    const turn = (low + high) / 2;
    if ((pitch * sin((count * turn) / 2)) / sin(turn / 2) > span) low = turn;
    else high = turn;
  }
  const along = vec3.normalize(vec3.subtract(to, from), vec3.X);
  const down = vec3.normalize(vec3.cross(along, vec3.cross(along, vec3.Y)), vec3.X);
  const points: Vec3[] = [[...from]];
  for (let i = 0; i < count; i++) {
    const angle = low * ((count - 1) / 2 - i);
    const direction = vec3.addScaled(vec3.scale(along, cos(angle)), down, sin(angle));
    points.push(vec3.addScaled(points[i], direction, pitch));
  }
  return points;
}

/** Points evenly along a path. One that has just enough already is taken as it is. */
function divide(path: Points, count: number): Vec3[] {
  const corners = Array.from({ length: path.length / 3 }, (_, i) => pointAt(path, i));
  if (corners.length === count + 1) return corners;
  const reached = [0];
  corners
    .slice(1)
    .forEach((corner, i) => reached.push(reached[i] + vec3.distance(corners[i], corner)));
  let leg = 0;
  return Array.from({ length: count + 1 }, (_, i) => {
    const distance = (reached.at(-1)! * i) / count;
    while (leg < corners.length - 2 && reached[leg + 1] <= distance) leg++;
    const share = (distance - reached[leg]) / (reached[leg + 1] - reached[leg]) || 0;
    return vec3.lerp(corners[leg], corners[leg + 1], Math.min(share, 1));
  });
}

function ropeOf(from: Vec3, to: Vec3, count: number, length = vec3.distance(from, to)): Vec3[] {
  return hang(from, to, length, count) ?? bow(from, to, length, count);
}

/** The points of each strand, in the precision that the kernel has. */
export function layOut(strand: StrandSettings): Vec3[][] {
  const { paths, from, to, length } = strand;
  const count = segmentsOf(strand);
  const lines = paths?.map((path) => divide(path, count)) ?? [ropeOf(from!, to!, count, length)];
  return lines.map((line, index) => {
    const points = line.map((point) => point.map(Math.fround) as Vec3);
    const short = points
      .slice(1)
      .findIndex((point, i) => vec3.distance(points[i], point) < SHORTEST_SEGMENT);
    if (short < 0) return points;
    const reason = `segment ${short} has no length: its ends must be ${SHORTEST_SEGMENT} m apart.`;
    throw new InputError(paths ? ["paths", index] : ["segments"], reason);
  });
}
