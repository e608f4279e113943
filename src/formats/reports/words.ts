import type { FlightSpan, FrameSpan } from "../../motion/contacts/analysis.ts";
import type { Finding, FindingKind, FlightFault } from "../../motion/findings/finding.ts";
import type { Report } from "../../motion/report.ts";
import type { CheckedTake } from "./file-report.ts";

const TITLES: Record<FindingKind | FlightFault, string> = {
  flight: "Flight off its arc",
  floaty: "Floaty flight",
  heavy: "Heavy flight",
  jerky: "Jerky flight",
  steering: "Steering in the air",
  spin: "Spin changes in the air",
  balance: "Off balance",
  topple: "Fall at the wrong pace",
  slide: "Sliding",
  penetration: "Through the floor",
};

export function titleOf({ kind, fault, part }: Finding): string {
  return TITLES[fault ?? kind] + (part === undefined ? "" : `: ${part}`);
}

export const counted = (count: number, noun: string): string =>
  `${count || "no"} ${noun}${count === 1 ? "" : "s"}`;

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const framesOf = ({ startFrame, endFrame }: FrameSpan): string =>
  startFrame === endFrame ? `${startFrame}` : `${startFrame}-${endFrame}`;

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export const rounded = (value: number, decimals: number): number => +value.toFixed(decimals) + 0;

/** Never "-0.0". */
const fixed = (value: number, decimals: number): string =>
  rounded(value, decimals).toFixed(decimals);

const centimeters = (meters: number): string =>
  `${rounded(100 * meters, Math.abs(meters) < 0.1 ? 1 : 0)} cm`;

export function sizeOf({ size, unit }: Finding): string {
  return unit === "m" ? centimeters(size) : `${fixed(size, unit === "m/s²" ? 1 : 2)} ${unit}`;
}

export const secondsOf = ({ frameCount, fps }: Pick<Report, "frameCount" | "fps">): number =>
  (frameCount - 1) / fps;

export function durationOf(report: Report): string {
  const { frameCount, fps } = report;
  return `${counted(frameCount, "frame")} at ${rounded(fps, 2)} fps, ${rounded(secondsOf(report), 2)} s`;
}

export function nameOf({ index, report }: CheckedTake): string {
  return report.name === "" ? `Animation ${index}` : report.name;
}

/** Such as "2 floaty, 1 slide". */
export function tally(findings: readonly Finding[]): string {
  const counts = new Map<string, number>();
  for (const { kind, fault = kind } of findings) counts.set(fault, (counts.get(fault) ?? 0) + 1);
  return [...counts].map(([fault, count]) => `${count} ${fault}`).join(", ");
}

export const FLIGHT_HEADINGS = ["Frames", "Time", "Rise", "Gravity", "Off the arc", "Verdict"];

export function flightRows({ flights, findings }: Report): string[][] {
  const faults = new Map<number, string[]>();
  for (const { kind, fault = kind, startFrame, endFrame } of findings) {
    if (kind !== "flight" && kind !== "spin") continue;
    for (let frame = startFrame; frame <= endFrame; frame++) {
      faults.set(frame, [...(faults.get(frame) ?? []), fault]);
    }
  }
  const verdict = ({ startFrame, endFrame, judged }: FlightSpan): string => {
    const found = new Set<string>();
    for (let frame = startFrame; frame <= endFrame; frame++) {
      for (const fault of faults.get(frame) ?? []) found.add(fault);
    }
    return [...found].join(", ") || (judged ? "good" : "not judged");
  };
  return flights.map((flight) => [
    framesOf(flight),
    `${flight.duration.toFixed(2)} s`,
    centimeters(flight.rise),
    `${fixed(flight.gravity, 1)} m/s²`,
    centimeters(flight.error),
    verdict(flight),
  ]);
}
