import { type ChartSeries, isDrawn, MAX_DOTS, MAX_POINTS } from "./form.ts";
import { pixels } from "./markup.ts";

export type Point = readonly [x: number, y: number];

/** Where the point of an index is drawn, in pixels. */
export type Placer = (index: number) => Point;

/** The first grid tried, in pixels. It is coarsened until few enough points are left. */
const FINEST_CELL = 0.5;

/** The unbroken lines that draw a series, thinned if it is long. */
export function linesOf(series: ChartSeries, place: Placer): Point[][] {
  const thin = runsForward(series) ? peaksByColumn : stepsByCell;
  let indices = series.x.length > MAX_POINTS ? undefined : everyIndex(series);
  for (let cell = FINEST_CELL; !indices; cell *= 2) indices = thin(series, place, cell);
  const lines: Point[][] = [[]];
  for (const index of indices) {
    if (index === GAP) lines.push([]);
    else lines[lines.length - 1].push(place(index));
  }
  return lines.filter((line) => line.length > 0).map(withoutLevelRuns);
}

/** A body at rest needs two points, however long it lies. */
function withoutLevelRuns(line: Point[]): Point[] {
  return line.filter(([x, y], i) => {
    const [before, after] = [line[i - 1], line[i + 1]];
    if (!before || !after || !(before[0] < x && x < after[0])) return true;
    return pixels(before[1]) !== pixels(y) || pixels(after[1]) !== pixels(y);
  });
}

/** The dots of a series, without those that another all but hides. */
export function dotsOf(series: ChartSeries, place: Placer): Point[] {
  const stride = typeof series.dots === "number" ? series.dots : 1;
  for (let cell = FINEST_CELL; ; cell *= 2) {
    const dots = new Map<number, Point>();
    for (let i = 0; i < series.x.length && dots.size <= MAX_DOTS; i += stride) {
      if (!isDrawn(series, i)) continue;
      const point = place(i);
      dots.set(cellOf(point, cell), point);
    }
    if (dots.size <= MAX_DOTS) return [...dots.values()];
  }
}

/** Stands among indices where the line breaks. */
const GAP = -1;

function everyIndex(series: ChartSeries): number[] {
  return Array.from(series.x, (_, index) => (isDrawn(series, index) ? index : GAP));
}

function runsForward(series: ChartSeries): boolean {
  let last = -Infinity;
  for (let i = 0; i < series.x.length; i++) {
    if (!isDrawn(series, i)) continue;
    if (series.x[i] < last) return false;
    last = series.x[i];
  }
  return true;
}

/** The first, lowest, highest and last point of each column, which cover what all would. */
function peaksByColumn(series: ChartSeries, place: Placer, cell: number): number[] | undefined {
  const kept: number[] = [];
  let [column, first, low, high, last] = [NaN, GAP, GAP, GAP, GAP];
  const keep = (): number => kept.push(...new Set([first, low, high, last].sort((a, b) => a - b)));
  for (let i = 0; i < series.x.length; i++) {
    if (!isDrawn(series, i)) continue;
    const here = Math.floor(place(i)[0] / cell);
    if (here !== column) {
      if (keep() > MAX_POINTS) return undefined;
      if (last < i - 1) kept.push(GAP);
      [column, first, low, high] = [here, i, i, i];
    }
    if (series.y[i] < series.y[low]) low = i;
    if (series.y[i] > series.y[high]) high = i;
    last = i;
  }
  keep();
  return kept;
}

/** For a path, which may go over itself: each step from one cell of a grid to another, once. */
function stepsByCell(series: ChartSeries, place: Placer, cell: number): number[] | undefined {
  const kept: number[] = [];
  const taken = new Set<string>();
  let [from, fromCell] = [GAP, NaN];
  for (let i = 0; i < series.x.length; i++) {
    if (!isDrawn(series, i)) {
      [from, fromCell] = [GAP, NaN];
      continue;
    }
    const here = cellOf(place(i), cell);
    if (here === fromCell) continue;
    const step = `${fromCell} ${here}`;
    if (!taken.has(step)) {
      taken.add(step);
      if (from === GAP) kept.push(GAP);
      else if (kept.at(-1) !== from) kept.push(GAP, from);
      if (kept.push(i) > 2 * MAX_POINTS) return undefined;
    }
    [from, fromCell] = [i, here];
  }
  return kept;
}

function cellOf([x, y]: Point, cell: number): number {
  return Math.floor(x / cell) * 65_536 + Math.floor(y / cell);
}
