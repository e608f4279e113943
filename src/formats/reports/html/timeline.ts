import type { FrameSpan } from "../../../motion/contacts/analysis.ts";
import { element, FAINT_INK, INK, label, shorten } from "../../charts/markup.ts";
import { ticksOf } from "../../charts/scale.ts";
import type { CheckedTake } from "../file-report.ts";
import { withinTake } from "../paths.ts";
import { Markup } from "./page.ts";
import { COLORS } from "./style.ts";

const MAX_PARTS = 10;

// In pixels.
const WIDTH = 960;
export const TRACK = { left: 96, width: 850 };
const LANE = 18;
const BAR = 12;

/** Lanes of findings, flights and contacts, with the line that the player moves over them. */
export function timeline({ analysis, report }: CheckedTake): Markup {
  const contacts = analysis.parts
    .map(({ name }) => [name, report.contacts.filter(({ part }) => part === name)] as const)
    .filter(([, spans]) => spans.length > 0)
    .slice(0, MAX_PARTS);
  const lanes = [
    ["findings", report.findings, COLORS.finding] as const,
    ["flights", report.flights, COLORS.path] as const,
    ...contacts.map(([name, spans]) => [name, spans, COLORS.left] as const),
  ];
  const toX = (frame: number): number => (TRACK.width * frame) / report.frameCount;

  /** By columns of pixels, so that a long take costs no more than a short one. */
  const bars = (spans: readonly FrameSpan[], y: number): string => {
    const filled = new Uint8Array(TRACK.width);
    for (const { startFrame, endFrame } of spans.flatMap((span) => withinTake(analysis, span))) {
      filled.fill(1, Math.floor(toX(startFrame)), Math.ceil(toX(endFrame + 1)));
    }
    const runs = [...filled.join("").matchAll(/1+/g)];
    return runs.map((run) => `M${TRACK.left + run.index},${y}h${run[0].length}`).join("");
  };
  const drawn = lanes.map(([name, spans, stroke], lane) => {
    const y = (lane + 0.5) * LANE;
    return [
      label(shorten(name, TRACK.left - 8), { y: y + 4 }),
      element("path", { d: `M${TRACK.left},${y}h${TRACK.width}`, stroke: "#eef1f5" }),
      element("path", { d: bars(spans, y), stroke }),
    ].join("");
  });
  const bottom = lanes.length * LANE;
  const ticks = ticksOf([0, Math.max(1, report.frameCount - 1)], 10, true).map(({ value, text }) =>
    label(text, { x: TRACK.left + toX(value + 0.5), y: bottom + 14, "text-anchor": "middle" }),
  );
  const now = element("rect", { class: "now", x: TRACK.left, width: 2, height: bottom, fill: INK });
  const frame = {
    class: "timeline",
    viewBox: `0 0 ${WIDTH} ${bottom + 18}`,
    role: "img",
    "aria-label": "Findings, flights and contacts by frame",
    fill: FAINT_INK,
    "font-size": 12,
    "stroke-width": BAR,
  };
  return new Markup(element("svg", frame, [...drawn, ...ticks, now].join("")));
}
