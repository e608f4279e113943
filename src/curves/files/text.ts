import type { ChannelKeys } from "../curve-keys.ts";
import type { Curve } from "../rule-curve.ts";
import { frameTable, keyTable, type Table } from "./tables.ts";

const GAP = "  ";

/** The summary and a table in columns, for a terminal. */
export function curveText(curve: Curve, keys?: readonly ChannelKeys[]): string {
  const about = `${curve.fps} frames a second, ${curve.up.toUpperCase()} up.`;
  const body = keys ? keyLines(curve, keys) : frameLines(curve);
  return [...curve.summary, about, "", ...body, ""].join("\n");
}

function frameLines(curve: Curve): string[] {
  const { motions } = curve;
  const channels = motions.flatMap((motion) => motion.channels);
  const names = channels.map(({ name, unit }) => (unit ? `${name} (${unit})` : name));
  const { rows } = frameTable(curve);
  const { lines, widths } = inColumns({
    header: ["frame", "time (s)", ...names],
    rows: rows.map(([frame, ...values]) => [String(frame), ...values]),
  });
  if (motions.length === 1) return lines;
  const span = (count: number): number =>
    widths.splice(0, count).reduce((sum, width) => sum + GAP.length + width, -GAP.length);
  const margin = " ".repeat(span(2));
  const titles = motions.map(({ name, channels }) => `${name} `.padEnd(span(channels.length), "-"));
  return [[margin, ...titles].join(GAP), ...lines];
}

function keyLines(curve: Curve, fitted: readonly ChannelKeys[]): string[] {
  const counts = fitted.map(({ name, channel, keys, tolerance }) => {
    return `${name}, ${channel}: ${keys.length} keys, within ${tolerance}.`;
  });
  return [...counts, "Slopes are per second.", "", ...inColumns(keyTable(curve, fitted)).lines];
}

function inColumns({ header, rows }: Table): { lines: string[]; widths: number[] } {
  const shown = (cell: string | number): string =>
    typeof cell === "string" ? cell : cell.toFixed(4).replace(/^-(?=[0.]*$)/, "");
  const cells = [header, ...rows.map((row) => row.map(shown))];
  const widths = header.map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column].length), 0),
  );
  const lines = cells.map((row) =>
    row.map((cell, column) => cell.padStart(widths[column])).join(GAP),
  );
  return { lines, widths };
}
