import type { ChannelKeys } from "../curve-keys.ts";
import { type Curve, frameTimes } from "../rule-curve.ts";

/** The version of the file's form. */
const VERSION = 1;

export function curveJson(curve: Curve, fitted?: readonly ChannelKeys[]): string {
  const { type, fps, up, summary } = curve;
  const times = frameTimes(curve);
  const motions = curve.motions.map(({ name, duration, figures, channels }) => ({
    name,
    duration,
    ...figures,
    channels: channels.map(({ name: channel, unit, at }) => {
      const fit = fitted?.find((each) => each.name === name && each.channel === channel);
      return {
        name: channel,
        unit,
        values: times.map(at),
        tolerance: fit?.tolerance,
        keys: fit?.keys,
      };
    }),
  }));
  return `${JSON.stringify({ aplombCurve: VERSION, type, fps, up, summary, times, motions }, null, 1)}\n`;
}
