import { quatAt } from "../../clip/packed.ts";
import type { ReadonlyVec3 } from "../../math/index.ts";
import type { Columns } from "./document.ts";
import { anglesOf } from "./euler.ts";

/** A row for each frame, and a column for each channel. */
export interface Table {
  readonly values: Float64Array;
  readonly width: number;
  readonly frameCount: number;
}

/** New numbers keep six decimals: a micrometre if the unit is a metre. */
const STEPS_A_UNIT = 1e6;

export function rounded(value: number): number {
  return Math.round(value * STEPS_A_UNIT) / STEPS_A_UNIT;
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

/**
 * Each new frame takes the angles nearest to its neighbour's, so that curves do not jump. The table
 * holds the source's angles at first, and frames that are not new keep them.
 */
export function writeAngles(
  table: Table,
  { axes, columns }: Columns,
  keys: Float64Array,
  isNew: (frame: number) => boolean,
): void {
  const { values, width, frameCount } = table;
  if (axes.length === 0) return;
  const held = (frame: number): number[] =>
    [0, 1, 2].map((turn) => (turn < axes.length ? values[frame * width + columns[turn]] : 0));
  const nearest = (frame: number, near: readonly number[]): number[] =>
    anglesWithin(keys, frame, axes, near);
  const write = (frame: number, angles: readonly number[]): void =>
    columns.forEach((column, turn) => replace(table, frame, column, angles[turn]));

  const fill = (start: number, end: number): void => {
    if (start === 0 && end < frameCount) {
      for (let frame = end - 1; frame >= 0; frame--) write(frame, nearest(frame, held(frame + 1)));
      return;
    }
    const first = held(Math.max(start - 1, 0));
    let arrival = first;
    for (let frame = start; end < frameCount && frame <= end; frame++) {
      arrival = nearest(frame, arrival);
    }
    // If the source's own curves jump in here, as from 180° to -180°, the new ones must do so too,
    // or the jump would move to the frame where they meet the source's again.
    const follows = end < frameCount && held(end).some((to, i) => Math.abs(to - arrival[i]) > 90);
    for (let frame = start, [angles, source] = [first, first]; frame < end; frame++) {
      const [next, last] = [held(frame), source];
      angles = nearest(frame, follows ? angles.map((from, i) => from + next[i] - last[i]) : angles);
      write(frame, angles);
      source = next;
    }
  };
  for (let start = 0; start < frameCount; start++) {
    let end = start;
    while (end < frameCount && isNew(end)) end++;
    if (end > start) fill(start, end);
    start = end;
  }
}

/** A joint's axes of rotation, followed by those that it lacks. */
export function allThree(axes: readonly number[]): number[] {
  return [...axes, ...[2, 0, 1].filter((axis) => !axes.includes(axis))].slice(0, 3);
}

/** Angles near to `near`, but with none about the axes that a joint lacks, if that can be. */
export function anglesWithin(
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

/** A number that is the same but for rounding keeps its digits. */
function replace({ values, width }: Table, frame: number, column: number, value: number): void {
  const at = frame * width + column;
  if (rounded(value - values[at]) !== 0) values[at] = rounded(value);
}
