import type { ClipNode } from "../../clip/clip.ts";
import { quatAt } from "../../clip/packed.ts";
import type { EditedTake } from "../../clip/take.ts";
import { type ReadonlyVec3, vec3 } from "../../math/index.ts";
import { type BvhDocument, type Channel, type Columns, type Joint, layOut } from "./document.ts";
import { anglesOf } from "./euler.ts";
import { addsToOffsets } from "./to-take.ts";

/** New numbers keep six decimals: a micrometre if the unit is a metre. */
const STEPS_A_UNIT = 1e6;

export function rounded(value: number): number {
  return Math.round(value * STEPS_A_UNIT) / STEPS_A_UNIT;
}

/** The file with a take's changes. What did not change keeps its numbers. */
export function editDocument(source: BvhDocument, edited: EditedTake): BvhDocument {
  const { frameCount, sourceFrames, changes, clip } = edited;
  const joints = source.joints.map((joint, index) =>
    withChannelsFor(joint, clip.nodes[index], changes.get(index)),
  );
  const [before, after] = [layOut(source.joints), layOut(joints)];
  const values = new Float64Array(frameCount * after.width);
  const table = { values, width: after.width, frameCount };
  const adds = addsToOffsets(source);

  joints.forEach(({ offset }, joint) => {
    const { tracks } = clip.nodes[joint];
    for (const part of ["position", "rotation", "scale"] as const) {
      const [from, to] = [before.layout[joint][part], after.layout[joint][part]];
      // A channel that is new starts from what the joint did without it.
      const origin = part === "position" && adds ? offset : vec3.ZERO;
      const unkeyed = part === "position" ? vec3.subtract(offset, origin) : vec3.ZERO;
      copyColumns(source, from, table, to, sourceFrames, unkeyed);
      const changed = part === "scale" ? undefined : changes.get(joint)?.[part];
      const isNew = (frame: number): boolean =>
        changed?.[frame] === 1 || !Number.isInteger(sourceFrames[frame]);
      const keys = tracks[part]?.values;
      if (keys === undefined) continue;
      if (part !== "rotation") writeVectors(table, to, keys, origin, isNew);
      else writeAngles(table, to, keys, isNew);
    }
  });
  const frameTime = clip.fps === edited.source.clip.fps ? source.frameTime : 1 / clip.fps;
  return { joints, frameCount, frameTime, values };
}

export interface Table {
  readonly values: Float64Array;
  readonly width: number;
  readonly frameCount: number;
}

/** The joint, with the channels that it lacks for its new motion. */
function withChannelsFor(
  joint: Joint,
  { tracks }: ClipNode,
  changed: { position?: Uint8Array; rotation?: Uint8Array } = {},
): Joint {
  const axesOf = (wanted: Channel["part"]): number[] =>
    joint.channels.filter(({ part }) => part === wanted).map(({ axis }) => axis);
  let { channels } = joint;

  const moving = axesOf("position");
  const isOffChannel = (value: number, at: number): boolean =>
    !moving.includes(at % 3) && rounded(value - joint.offset[at % 3]) !== 0;
  if (changed.position && moving.length < 3 && tracks.position?.values.some(isOffChannel)) {
    const added = [0, 1, 2].filter((axis) => !moving.includes(axis));
    channels = [...added.map((axis): Channel => ({ part: "position", axis })), ...channels];
  }

  const turning = axesOf("rotation");
  if (changed.rotation && turning.length < 3 && tracks.rotation) {
    const axes = allThree(turning);
    const keys = tracks.rotation.values;
    const needsMore = (flag: number, frame: number): boolean =>
      flag === 1 &&
      anglesWithin(keys, frame, turning, [0, 0, 0]).some(
        (angle, turn) => turn >= turning.length && Math.abs(angle) > 1e-4,
      );
    if (changed.rotation.some(needsMore)) {
      const added = axes.slice(turning.length);
      channels = [...channels, ...added.map((axis): Channel => ({ part: "rotation", axis }))];
    }
  }
  return { ...joint, channels };
}

/** A joint's axes of rotation, followed by those that it lacks. */
function allThree(axes: readonly number[]): number[] {
  return [...axes, ...[2, 0, 1].filter((axis) => !axes.includes(axis))].slice(0, 3);
}

/** Angles near to `near`, but with none about the axes that a joint lacks, if that can be. */
function anglesWithin(
  keys: Float64Array,
  frame: number,
  axes: readonly number[],
  near: readonly number[],
): number[] {
  const rotation = quatAt(keys, 4 * frame);
  if (axes.length === 3) return anglesOf(rotation, axes, near);
  const [first, middle, last] = anglesOf(rotation, allThree(axes), near);
  if (Math.abs(last) <= 90) return [first, middle, last];
  const flipped = (angle: number, to: number): number => angle + (angle < to ? 180 : -180);
  const hint = [flipped(first, near[0]), axes.length > 1 ? 180 - middle : 0, 0];
  const angles = anglesOf(rotation, allThree(axes), hint);
  return angles.map((angle, turn) => angle + 360 * Math.round((near[turn] - angle) / 360));
}

function copyColumns(
  source: BvhDocument,
  from: Columns,
  { values, width, frameCount }: Table,
  to: Columns,
  sourceFrames: Float64Array,
  unkeyed: ReadonlyVec3,
): void {
  const sourceWidth = source.values.length / source.frameCount;
  to.axes.forEach((axis, index) => {
    const column = from.columns[from.axes[index] === axis ? index : from.axes.indexOf(axis)];
    for (let frame = 0; frame < frameCount; frame++) {
      const row = Math.round(sourceFrames[frame]) * sourceWidth;
      values[frame * width + to.columns[index]] =
        column === undefined ? unkeyed[axis] : source.values[row + column];
    }
  });
}

export function writeVectors(
  table: Table,
  { axes, columns }: Columns,
  keys: Float64Array,
  origin: ReadonlyVec3,
  isNew: (frame: number) => boolean,
): void {
  for (let frame = 0; frame < table.frameCount; frame++) {
    if (!isNew(frame)) continue;
    axes.forEach((axis, index) => {
      replace(table, frame, columns[index], keys[3 * frame + axis] - origin[axis]);
    });
  }
}

/** Each new frame takes the angles nearest to those of the frame before, so curves do not jump. */
export function writeAngles(
  table: Table,
  { axes, columns }: Columns,
  keys: Float64Array,
  isNew: (frame: number) => boolean,
): void {
  const { values, width, frameCount } = table;
  if (axes.length === 0) return;
  const write = (frame: number, neighbor: number): void => {
    const near = [0, 1, 2].map((turn) =>
      turn < axes.length ? values[neighbor * width + columns[turn]] : 0,
    );
    const angles = anglesWithin(keys, frame, axes, near);
    columns.forEach((column, turn) => replace(table, frame, column, angles[turn]));
  };
  let firstKept = 0;
  while (firstKept < frameCount && isNew(firstKept)) firstKept++;
  // New frames at the start have a neighbour only after them.
  if (firstKept === frameCount) write((firstKept = 0), 0);
  for (let frame = firstKept - 1; frame >= 0; frame--) write(frame, frame + 1);
  for (let frame = firstKept + 1; frame < frameCount; frame++) {
    if (isNew(frame)) write(frame, frame - 1);
  }
}

/** A number that is the same but for rounding keeps its digits. */
function replace({ values, width }: Table, frame: number, column: number, value: number): void {
  const at = frame * width + column;
  if (rounded(value - values[at]) !== 0) values[at] = rounded(value);
}
