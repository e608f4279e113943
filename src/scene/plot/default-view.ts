import { isBuiltIn } from "./channels.ts";
import type { Trace } from "./trace.ts";

export const PLANES = ["xy", "xz", "zy"] as const;

/** The first axis points right, and the second up. */
export type Plane = (typeof PLANES)[number];

export interface View {
  readonly channels: readonly string[];
  readonly path?: Plane;
}

const POSITION = ["y", "x", "z"];
const TURN = ["rx", "ry", "rz"];
const SCALE = ["sy", "sx", "sz"];

/** What is traced when nothing is asked for, to choose from afterwards. */
export const SURVEY = { channels: [...POSITION, ...SCALE, ...TURN], extras: 3 };

/** Beside the widest of its kind, a channel that spans less than this share is only drift. */
const NOTABLE = 0.02;

/** Against objects this many times further apart than they move, a panel is only level lines. */
const LEVEL_LINES = 8;

const MAX_CHANNELS = 4;

/** The channels in which something happens, and the path if the motion keeps to a plane. */
export function defaultView(traces: readonly Trace[]): View {
  const position = notable(POSITION, traces);
  const telling = position.filter(
    (channel) => LEVEL_LINES * widestSpan(channel, traces) > spanOfAll(channel, traces),
  );
  const own = traces
    .flatMap(({ columns }) => [...columns.keys()])
    .find((channel) => !isBuiltIn(channel) && widestSpan(channel, traces) > 0);
  const turningInPlace = traces.filter((trace) => notable(POSITION, [trace]).length === 0);
  const channels = [
    ...(telling.length > 0 ? telling : position),
    ...notable(SCALE, traces).slice(0, 1),
    ...(own === undefined ? [] : [own]),
    ...notable(TURN, turningInPlace),
  ];
  const isPlane = (plane: Plane): boolean => position.every((axis) => plane.includes(axis));
  return {
    channels: channels.length > 0 ? channels.slice(0, MAX_CHANNELS) : ["y"],
    path: position.length === 2 ? PLANES.find(isPlane) : undefined,
  };
}

function notable(channels: readonly string[], traces: readonly Trace[]): string[] {
  const spans = channels.map((channel) => widestSpan(channel, traces));
  return channels.filter((_, i) => spans[i] > NOTABLE * Math.max(...spans));
}

function widestSpan(channel: string, traces: readonly Trace[]): number {
  return Math.max(0, ...traces.map((trace) => trace.span(channel)));
}

function spanOfAll(channel: string, traces: readonly Trace[]): number {
  const ends = traces.flatMap((trace) => trace.extent(channel));
  return Math.max(...ends) - Math.min(...ends);
}
