import { atan2, quat, vec3, type Quat, type Vec3 } from "../../math/index.ts";
import { InputError, LIMITS, type Path } from "../../schema/index.ts";
import type { RepeatOf } from "../format/repeat.ts";
import { shift, type Pose } from "../pose.ts";
import { createCurve } from "./curves.ts";
import type { Layout } from "./layout.ts";
import { MeasuredCurve } from "./measured-curve.ts";

type Row = RepeatOf<"row">;

/** The measured length is a hair short, which must not cost a row its last copy. */
const LENGTH_MARGIN = 1 + 2e-5;

function face([x, y, z]: Vec3, facing: Row["facing"]): Quat {
  if (facing === "none") return [0, 0, 0, 1];
  const pitch = facing === "tangent" ? atan2(y, Math.sqrt(x * x + z * z)) : 0;
  return quat.fromEuler(0, atan2(-z, x), pitch);
}

function straightRow(row: Row, path: Path): Layout {
  const { count, step } = row;
  if (!step) throw new InputError(path, 'a row needs a "step" or a "curve".');
  if (!count) throw new InputError([...path, "count"], "is missing. Say how many copies.");
  const stray = (["spacing", "facing"] as const).find((key) => row[key] !== undefined);
  if (stray) throw new InputError([...path, stray], 'applies only to a row with a "curve".');
  return {
    count,
    poses: () => Array.from({ length: count }, (_, i) => shift(vec3.scale(step, i))),
  };
}

export function row(row: Row, path: Path): Layout {
  if (!row.curve) return straightRow(row, path);
  if (row.step) throw new InputError([...path, "step"], 'give "step" or "curve", not both.');
  if (!row.count && !row.spacing) {
    throw new InputError(path, 'a row along a curve needs "count", "spacing" or both.');
  }
  const curve = createCurve(row.curve);
  const measured = new MeasuredCurve(curve);
  if (measured.length < LIMITS.size.min) throw new InputError([...path, "curve"], "has no length.");

  // An open curve has a copy at each end. On a closed one, those two would be in one place.
  const ends = curve.closed ? 0 : 1;
  const spacing = row.spacing ?? measured.length / Math.max(1, row.count! - ends);
  const room = Math.max(1, Math.floor((measured.length * LENGTH_MARGIN) / spacing) + ends);
  const count = row.count ?? room;
  if (count > room) {
    const length = Number(measured.length.toPrecision(4));
    const reason = `the curve is ${length} m long, which holds ${room} copies at this spacing, not ${count}.`;
    throw new InputError([...path, "count"], reason);
  }
  const poseOf = (_: unknown, i: number): Pose => {
    const { position, tangent } = measured.at(i * spacing);
    return { position, rotation: face(tangent, row.facing) };
  };
  return { count, poses: () => Array.from({ length: count }, poseOf) };
}
