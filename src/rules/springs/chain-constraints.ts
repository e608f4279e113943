import { quat, vec3, type Quat, type Vec3 } from "../../math/index.ts";
import { matrixOf, mix, solverOf, type Matrix } from "./matrix.ts";

/** A demand that the sum of `along · (the move of bone)` over its terms be `change`. */
interface Row {
  readonly terms: readonly { readonly bone: number; readonly along: Vec3 }[];
  readonly change: number;
}

/** Each round may bring more joints to their limit. What is left after these is cut off. */
const LIMIT_ROUNDS = 4;

/** The least move, as `mobility` weighs it, that meets every row. It keeps the momentum. */
function satisfy(directions: readonly Vec3[], rows: readonly Row[], mobility: Matrix): Vec3[] {
  const coupling = matrixOf(rows.length, (i, j) => {
    let sum = 0;
    for (const a of rows[i].terms) {
      for (const b of rows[j].terms) sum += mobility[a.bone][b.bone] * vec3.dot(a.along, b.along);
    }
    return sum;
  });
  const pushes = directions.map((): Vec3 => [0, 0, 0]);
  solverOf(coupling)(rows.map((row) => row.change)).forEach((strength, i) => {
    for (const { bone, along } of rows[i].terms) {
      pushes[bone] = vec3.addScaled(pushes[bone], along, strength);
    }
  });
  return mix(mobility, pushes).map((move, i) => vec3.add(directions[i], move));
}

function normalized(directions: readonly Vec3[], fallbacks: readonly Vec3[]): Vec3[] {
  return directions.map((direction, i) => vec3.normalize(direction, fallbacks[i]));
}

/** Brings `moved` back to unit length by tension along the bones as they were `before`. */
export function keepLengths(
  before: readonly Vec3[],
  moved: readonly Vec3[],
  mobility: Matrix,
): Vec3[] {
  const rows = before.map((along, bone): Row => {
    const ahead = vec3.dot(moved[bone], along);
    const asideSquared = vec3.dot(moved[bone], moved[bone]) - ahead * ahead;
    const wanted = (ahead < 0 ? -1 : 1) * Math.sqrt(Math.max(0, 1 - asideSquared));
    return { terms: [{ bone, along }], change: wanted - ahead };
  });
  return normalized(satisfy(moved, rows, mobility), before);
}

/** The turn of each bone away from its animated pose, with its parent's turn, in world axes. */
export function turnsOf(
  directions: readonly Vec3[],
  animated: readonly Vec3[],
  maxAngle = Math.PI,
): Quat[] {
  let turn: Quat = [0, 0, 0, 1];
  return directions.map((direction, i) => {
    let bend = quat.between(quat.rotate(turn, animated[i]), direction);
    if (maxAngle < Math.PI) {
      bend = quat.fromRotationVector(vec3.clampLength(quat.toRotationVector(bend), maxAngle));
    }
    turn = quat.multiply(bend, turn);
    return turn;
  });
}

/** Each joint's own bend, as axis times angle. */
function bendsOf(directions: readonly Vec3[], animated: readonly Vec3[]): Vec3[] {
  return turnsOf(directions, animated).map((turn, i, turns) =>
    quat.toRotationVector(i > 0 ? quat.multiply(turn, quat.conjugate(turns[i - 1])) : turn),
  );
}

/** Brings every joint's bend within `maxAngle`. */
export function keepAngles(
  free: Vec3[],
  animated: readonly Vec3[],
  maxAngle: number,
  mobility: Matrix,
): Vec3[] {
  let directions = free;
  const stopped = new Set<number>();
  for (let round = 0; round < LIMIT_ROUNDS; round++) {
    const bends = bendsOf(directions, animated);
    const excess = bends.map((bend) => vec3.length(bend) - maxAngle);
    if (excess.every((angle) => angle < 1e-9)) return directions;
    const rows = directions.map((along, bone): Row => ({ terms: [{ bone, along }], change: 0 }));
    excess.forEach((angle, bone) => {
      if (angle > 0) stopped.add(bone);
      if (!stopped.has(bone) || angle === -maxAngle) return;
      const axis = vec3.normalize(bends[bone]);
      const terms = [{ bone, along: vec3.cross(axis, directions[bone]) }];
      if (bone > 0) terms.push({ bone: bone - 1, along: vec3.cross(directions[bone - 1], axis) });
      rows.push({ terms, change: -angle });
    });
    directions = normalized(satisfy(directions, rows, mobility), directions);
  }
  return turnsOf(directions, animated, maxAngle).map((turn, i) => quat.rotate(turn, animated[i]));
}
