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

const MAX_CHANNELS = 5;

/** The channels in which something happens, and the path if the motion keeps to a plane. */
export function defaultView(traces: readonly Trace[]): View {
  const notable = (channels: readonly string[]): string[] => {
    const spans = channels.map((name) => Math.max(0, ...traces.map((trace) => trace.span(name))));
    return channels.filter((_, i) => spans[i] > NOTABLE * Math.max(...spans));
  };
  const position = notable(POSITION);
  const own = [...new Set(traces.flatMap(({ columns }) => [...columns.keys()]))]
    .filter((channel) => !isBuiltIn(channel))
    .flatMap((channel) => notable([channel]));
  const turnsInPlace = (trace: Trace): boolean =>
    POSITION.every((name) => trace.span(name) === 0) && TURN.some((name) => trace.span(name) > 0);
  const turn = traces.some(turnsInPlace) ? notable(TURN) : [];
  const channels = [...position, ...notable(SCALE).slice(0, 1), ...own, ...turn];
  const isPlane = (plane: Plane): boolean => position.every((axis) => plane.includes(axis));
  return {
    channels: channels.length > 0 ? channels.slice(0, MAX_CHANNELS) : ["y"],
    path: position.length === 2 ? PLANES.find(isPlane) : undefined,
  };
}
