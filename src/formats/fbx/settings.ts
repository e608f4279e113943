import type { UpAxis } from "../../clip/take.ts";
import { Properties } from "./read/objects.ts";
import { childOf, type FbxTree, numberAt } from "./records/record.ts";

/** FBX counts time in ticks, which divide the frames of film and television evenly. */
export const TICKS_PER_SECOND = 46_186_158_000;
/** FBX 7.7 may choose these instead. */
const NEWER_TICKS_PER_SECOND = 141_120_000;

export const CUSTOM_TIME_MODE = 14;

/** Frames a second, by `TimeMode`. A 0 is no fixed rate. */
export const FRAME_RATES = [
  ...[0, 120, 100, 60, 50, 48, 30, 30, 30 / 1.001, 30 / 1.001, 25, 24, 1000, 24 / 1.001],
  ...[0, 96, 72, 60 / 1.001, 120 / 1.001],
];

export interface Settings {
  readonly metersPerUnit: number | undefined;
  readonly up: UpAxis | undefined;
  readonly fps: number | undefined;
  readonly ticksPerSecond: number;
}

export function settingsOf({ root }: FbxTree): Settings {
  const settings = new Properties(childOf(root, "GlobalSettings"));
  const centimeters = settings.number("UnitScaleFactor", 1);
  const axis = "xyz"[settings.number("UpAxis", 1)];
  const sign = settings.number("UpAxisSign", 1) < 0 ? "-" : "";
  const mode = settings.number("TimeMode");
  const fps = mode === CUSTOM_TIME_MODE ? settings.number("CustomFrameRate") : FRAME_RATES[mode];
  const clock = childOf(childOf(childOf(root, "FBXHeaderExtension"), "OtherFlags"), "TCDefinition");
  return {
    metersPerUnit: centimeters > 0 ? centimeters / 100 : undefined,
    up: axis ? ((sign + axis) as UpAxis) : undefined,
    fps: fps > 0 ? fps : undefined,
    ticksPerSecond: clock && numberAt(clock) === 0 ? NEWER_TICKS_PER_SECOND : TICKS_PER_SECOND,
  };
}
