import type { ChannelKeys } from "../curve-keys.ts";
import { type Curve, frameTimes } from "../rule-curve.ts";

export interface Table {
  readonly header: readonly string[];
  readonly rows: readonly (readonly (string | number)[])[];
}

/** A row a frame, with the motions side by side. */
export function frameTable(curve: Curve): Table {
  const { motions } = curve;
  const names = motions.flatMap((motion) =>
    motion.channels.map(({ name }) => (motions.length > 1 ? `${name} (${motion.name})` : name)),
  );
  const channels = motions.flatMap((motion) => motion.channels);
  return {
    header: ["frame", "time", ...names],
    rows: frameTimes(curve).map((time, frame) => [
      frame,
      time,
      ...channels.map(({ at }) => at(time)),
    ]),
  };
}

const KEY_HEADER = [
  ...["name", "channel", "frame", "time", "value", "inSlope", "outSlope"],
  ...["leftFrame", "leftValue", "rightFrame", "rightValue"],
];

/** A row a key. Handles are in frames, as a graph editor shows them. */
export function keyTable({ fps }: Curve, fitted: readonly ChannelKeys[]): Table {
  const rows = fitted.flatMap(({ name, channel, keys }) =>
    keys.map(({ time, value, inSlope, outSlope, leftHandle: left, rightHandle: right }) => [
      ...[name, channel, time * fps, time, value, inSlope, outSlope],
      ...[left[0] * fps, left[1], right[0] * fps, right[1]],
    ]),
  );
  return { header: KEY_HEADER, rows };
}
