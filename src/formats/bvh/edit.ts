import type { ClipNode } from "../../clip/clip.ts";
import type { EditedTake } from "../../clip/take.ts";
import { clamp, type ReadonlyVec3, vec3 } from "../../math/index.ts";
import { type BvhDocument, type Channel, type Columns, type Joint, layOut } from "./document.ts";
import { allThree, anglesWithin, rounded, type Table, writeAngles, writeVectors } from "./table.ts";
import { addsToOffsets } from "./to-take.ts";

/** In degrees: a third of a millimetre at a metre. A joint gains no channel for less. */
const LEAST_TURN = 0.02;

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
        (angle, turn) => turn >= turning.length && Math.abs(angle) > LEAST_TURN,
      );
    if (changed.rotation.some(needsMore)) {
      const added = axes.slice(turning.length);
      channels = [...channels, ...added.map((axis): Channel => ({ part: "rotation", axis }))];
    }
  }
  return { ...joint, channels };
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
      const row = clamp(Math.round(sourceFrames[frame]), 0, source.frameCount - 1) * sourceWidth;
      values[frame * width + to.columns[index]] =
        column === undefined ? unkeyed[axis] : source.values[row + column];
    }
  });
}
