import { type PoseRow, poseRows } from "../pose-rows.ts";
import type { Frame } from "../../simulation/simulation.ts";
import { type Cell, type Sheet, type SheetChart, tableSheet } from "./sheet.ts";
import { streamWorkbook } from "./stream-workbook.ts";

/** More lines than this cannot be told apart. */
const MAX_CHARTED_OBJECTS = 8;

/** More points than this to a line add nothing on a screen, and slow a spreadsheet down. */
const MAX_CHARTED_FRAMES = 10_000;

const CHART_SHEET = "Chart data";

/** The start of a row, which is all that a chart needs. */
type Place = readonly [time: number, name: string, x: number, y: number, z: number];

interface Axis {
  readonly name: string;
  readonly of: (row: Place) => number;
}

const AXES: readonly Axis[] = [
  { name: "y", of: (row) => row[3] },
  { name: "x", of: (row) => row[2] },
  { name: "z", of: (row) => row[4] },
];

/** The rows of a baked CSV as a workbook, with a chart of position for each axis that is used. */
export async function* encodePoseWorkbook(
  frames: AsyncIterable<Frame & { readonly time: number }>,
): AsyncGenerator<Uint8Array> {
  const tables = poseRows(frames);
  // Every bake has a first frame, and that decides the columns.
  const first = await tables.next();
  if (first.done) return;
  const header = tableSheet("Bake", first.value.columns, []);
  const places: Place[] = [];
  function noted(rows: readonly PoseRow[]): readonly PoseRow[] {
    for (const [time, name, x, y, z] of rows) places.push([time, name, x, y, z]);
    return rows;
  }
  const rows = (async function* () {
    yield noted(first.value.rows);
    for await (const table of tables) yield noted(table.rows);
  })();
  yield* streamWorkbook(header, rows, () => {
    if (places.length === 0) return [header];
    const { charts, data } = chartsOf(places);
    return [{ ...header, charts }, data];
  });
}

/** A series needs its cells one under another, so the charts have a sheet with a row a frame. */
function chartsOf(rows: readonly Place[]): { charts: SheetChart[]; data: Sheet } {
  const paths = new Map<string, Place[]>();
  for (const row of rows) (paths.get(row[1]) ?? paths.set(row[1], []).get(row[1])!).push(row);
  const charted = furthestTraveled([...paths.values()]);
  const axes = AXES.filter(
    ({ of }, index) =>
      index === 0 ||
      charted.some((path) => path.some((row) => Math.abs(of(row) - of(path[0])) > 1e-6)),
  );
  const lines = axes.flatMap((axis) => charted.map((path) => ({ axis, path })));

  const times = [...new Set(rows.map(([time]) => time))];
  const stride = Math.ceil(times.length / MAX_CHARTED_FRAMES);
  const kept = times.filter((_, frame) => frame % stride === 0 || frame === times.length - 1);
  const cells = new Map(kept.map((time) => [time, [time] as Cell[]]));
  lines.forEach(({ axis, path }, line) => {
    for (const row of path) if (cells.has(row[0])) cells.get(row[0])![line + 1] = axis.of(row);
  });

  const names = ["time", ...lines.map(({ path }) => path[0][1])];
  const table = tableSheet(CHART_SHEET, names, [...cells.values()]);
  const axisRow = [undefined, ...lines.map(({ axis }) => axis.name)];
  const selection =
    paths.size > charted.length
      ? `: the ${charted.length} of ${paths.size} objects that travel furthest`
      : "";
  const charts = axes.map(({ name }, index) => ({
    title: `Position along ${name}${selection}`,
    xTitle: "time (s)",
    yTitle: `${name} (m)`,
    series: charted.map((_, object) => ({
      sheet: CHART_SHEET,
      headerRow: 1,
      rowCount: kept.length,
      x: 0,
      y: 1 + index * charted.length + object,
    })),
  }));
  return { charts, data: { ...table, rows: [axisRow, ...table.rows], frozenRows: 2 } };
}

/** In the scene's order. */
function furthestTraveled(paths: Place[][]): Place[][] {
  const distances = new Map(paths.map((path) => [path, distanceAlong(path)]));
  const ranked = [...paths].sort((a, b) => distances.get(b)! - distances.get(a)!);
  const chosen = new Set(ranked.slice(0, MAX_CHARTED_OBJECTS));
  return paths.filter((path) => chosen.has(path));
}

function distanceAlong(path: readonly Place[]): number {
  const step = (row: Place, before: Place): number =>
    Math.hypot(...AXES.map(({ of }) => of(row) - of(before)));
  return path.slice(1).reduce((sum, row, before) => sum + step(row, path[before]), 0);
}
