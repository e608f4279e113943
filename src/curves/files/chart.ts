import type { Chart, ChartSeries } from "../../formats/charts/chart.ts";
import type { ChannelKeys } from "../curve-keys.ts";
import type { Motion } from "../motion.ts";
import { endOf, frameTimes, type FullCurve } from "../rule-curve.ts";

const LINE_STEPS = 1000;

/** More dots than this run together. */
const MAX_DOTS = 400;

const MAX_NOTES = 19;

/** The channels that get a chart. The others repeat these, or are one over their root. */
export function chartedChannels({ motions, up }: FullCurve): number[] {
  const repeats = (name: string): boolean => /^[rs][xyz]$/.test(name) && name !== `s${up}`;
  return motions[0].channels.flatMap(({ name }, index) => (repeats(name) ? [] : [index]));
}

/** A panel for each channel: the motion between frames as a line, and frames or keys as dots. */
export function curveChart(curve: FullCurve, fitted?: readonly ChannelKeys[]): Chart {
  const { fps, motions } = curve;
  const accurate = motions.filter(({ isCoarse }) => !isCoarse);

  function seriesOf(motion: Motion, place: number, index: number): ChartSeries[] {
    const { name: channel, at } = motion.channels[index];
    const color = accurate.indexOf(motions[motion.isCoarse ? place - 1 : place]);
    const through = (times: number[]): ChartSeries => ({
      name: motions.length > 1 ? motion.name : "",
      color,
      x: times.map((time) => time * fps),
      y: times.map(at),
    });
    const end = endOf(motion, curve);
    const steps = Array.from({ length: LINE_STEPS + 1 }, (_, step) => (end * step) / LINE_STEPS);
    const line = [...steps, ...motion.corners(end, 0.001).filter((time) => time < end)];
    const fit = fitted?.find((each) => each.name === motion.name && each.channel === channel);
    const dots = fitted
      ? (fit?.keys.map(({ time }) => time) ?? [])
      : frameTimes(curve).filter((time) => time <= end);
    return [
      { ...through(line.sort((a, b) => a - b)), line: motion.isCoarse ? "dashed" : "solid" },
      ...(dots.length > MAX_DOTS ? [] : [{ ...through(dots), line: "none" as const }]),
    ];
  }

  return {
    title: `${curve.type[0].toUpperCase()}${curve.type.slice(1)}`,
    x: { label: "frame", unit: `${fps} a second`, whole: true },
    panels: chartedChannels(curve).map((index) => {
      const { name, unit } = motions[0].channels[index];
      return {
        y: { label: name, unit: unit || undefined },
        series: motions.flatMap((motion, place) => seriesOf(motion, place, index)),
      };
    }),
    notes: [...curve.summary.slice(0, MAX_NOTES), `A dot is a ${fitted ? "key" : "frame"}.`],
  };
}
