import type { Pose } from "../../clip/clip.ts";
import type { ChartAxis } from "../../formats/charts/form.ts";
import { type ReadonlyVec3, vec3 } from "../../math/index.ts";

/** What is known of an object in one frame. */
export interface Sample extends Pick<Pose, "position" | "scale"> {
  /** Radians about each of the world's axes, summed since the object was first seen. */
  readonly turn: ReadonlyVec3;
}

export interface Rates {
  readonly velocity: ReadonlyVec3;
  readonly angularVelocity: ReadonlyVec3;
}

interface Channel<Source> {
  readonly axis: ChartAxis;
  read(source: Source): number;
}

const DEGREES = 180 / Math.PI;

const METRES = { unit: "m", minSpan: 0.001 };
const SPEED = { unit: "m/s", minSpan: 0.05 };
const ANGLE = { unit: "°", minSpan: 0.1 };
const SPIN = { unit: "°/s", minSpan: 1 };

function perAxis<Source>(
  prefix: string,
  { label, ...rest }: ChartAxis,
  read: (source: Source, index: number) => number,
): [string, Channel<Source>][] {
  return ["x", "y", "z"].map((letter, index) => [
    prefix + letter,
    { axis: { label: `${label} ${letter}`, ...rest }, read: (source) => read(source, index) },
  ]);
}

export const POSE_CHANNELS = new Map([
  ...perAxis<Sample>("", { label: "Position", ...METRES }, ({ position }, i) => position[i]),
  ...perAxis<Sample>("s", { label: "Scale", minSpan: 0.001 }, ({ scale }, i) => scale[i]),
  ...perAxis<Sample>("r", { label: "Turn about", ...ANGLE }, ({ turn }, i) => turn[i] * DEGREES),
]);

export const RATE_CHANNELS = new Map<string, Channel<Rates>>([
  ...perAxis<Rates>("v", { label: "Velocity", ...SPEED }, ({ velocity }, i) => velocity[i]),
  ["speed", { axis: { label: "Speed", ...SPEED }, read: ({ velocity }) => vec3.length(velocity) }],
  [
    "spin",
    {
      axis: { label: "Spin", ...SPIN },
      read: ({ angularVelocity }) => vec3.length(angularVelocity) * DEGREES,
    },
  ],
]);

export const CHANNEL_SETS = new Map([
  ["position", ["x", "y", "z"]],
  ["velocity", ["vx", "vy", "vz"]],
  ["scale", ["sx", "sy", "sz"]],
  ["rotation", ["rx", "ry", "rz"]],
]);

/** Objects' own channels whose unit is known. Any other is drawn as it comes. */
const OWN_CHANNELS = new Map<string, Channel<number>>([
  ["angle", { axis: { label: "Angle", ...ANGLE }, read: (radians) => radians * DEGREES }],
  [
    "angularVelocity",
    { axis: { label: "Angular velocity", ...SPIN }, read: (radians) => radians * DEGREES },
  ],
  ["volume", { axis: { label: "Volume", unit: "m³" }, read: (volume) => volume }],
  ["comX", { axis: { label: "Centre of mass x", ...METRES }, read: (metres) => metres }],
  ["comY", { axis: { label: "Centre of mass y", ...METRES }, read: (metres) => metres }],
]);

export function isBuiltIn(channel: string): boolean {
  return POSE_CHANNELS.has(channel) || RATE_CHANNELS.has(channel);
}

export function axisOf(channel: string): ChartAxis {
  const known =
    POSE_CHANNELS.get(channel) ?? RATE_CHANNELS.get(channel) ?? OWN_CHANNELS.get(channel);
  return known?.axis ?? { label: channel };
}

/** The value of an object's own channel, in the unit of its axis. */
export function ownValue(channel: string, value: number): number {
  return OWN_CHANNELS.get(channel)?.read(value) ?? value;
}
