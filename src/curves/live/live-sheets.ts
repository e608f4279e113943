import {
  type Cell,
  columnName,
  headings,
  type RichCell,
  type Sheet,
} from "../../formats/xlsx/sheet.ts";
import { InputError } from "../../schema/index.ts";
import { sheetCharts } from "../files/sheet-charts.ts";
import { frameAfter, SAME_FRAME } from "../motion.ts";
import type { FullCurve } from "../rule-curve.ts";
import { computed, INPUT_SHEET, inputCell, type LiveModel } from "./model.ts";

/** The table of frames has room for a fall this many times as slow: 25 times the length. */
const SPARE = 5;
const MIN_FRAMES = 240;
const MAX_FRAMES = 2000;

/** The charts have their own rows, which divide the fall evenly, so they always end on the floor. */
const CHART_STEPS = 100;
const CHART_SHEET = "Chart data";

/** Inputs, results and charts on one sheet, and then the formulas that they rest on. */
export function liveSheets(curve: FullCurve, model: LiveModel): Sheet[] {
  if (curve.lastFrame > MAX_FRAMES) {
    const reason = `a workbook with formulas holds ${MAX_FRAMES} frames, and this has ${curve.lastFrame}.`;
    throw new InputError(["fps"], `${reason} Lower it, or write a .csv.`);
  }
  const falls = curve.motions.map(({ duration }) => frameAfter(duration, curve.fps));
  const lastFrame = Math.max(
    SPARE * Math.min(Math.max(...falls), MAX_FRAMES),
    MIN_FRAMES,
    curve.lastFrame,
  );
  return [
    inputSheet(curve, model, lastFrame),
    frameSheet(curve, model, lastFrame),
    chartSheet(curve, model),
    ...model.workings,
  ];
}

const fpsCell = ({ inputs }: LiveModel): string => inputCell(inputs.length);

const heading = (formula: string, value: string): RichCell => ({
  formula,
  value,
  style: "heading",
});

function inputSheet(curve: FullCurve, model: LiveModel, lastFrame: number): Sheet {
  const inputs = [...model.inputs, ["Frame rate (per s)", curve.fps] as const];
  const fps = fpsCell(model);
  const framesTo = (time: string): string => `ROUNDUP(${time}*${fps}-${SAME_FRAME.toFixed(9)},0)`;
  const results = curve.motions.map(({ name, duration }, index) => {
    const live = model.motions[index];
    return [
      { formula: live.name, value: name },
      computed(live.duration, duration),
      { formula: framesTo(live.duration), value: frameAfter(duration, curve.fps) },
    ];
  });
  const longest = `MAX(${model.motions.map(({ duration }) => duration).join()})`;
  const faults = [
    ...model.faults,
    [`${fps}<=0`, "The frame rate must be positive."],
    [`ISERROR(${longest})`, "The steps end above the floor: use a longer step."],
    [
      `${framesTo(longest)}>MAX(Frames!A:A)`,
      "Frames ends above the floor: fill its last row down.",
    ],
  ];
  const fine = "The inputs are fine.";
  const check = faults.reduceRight(
    (rest, [when, say]) => `IF(${when},"${say}",${rest})`,
    `"${fine}"`,
  );
  const isCut = curve.motions.some(({ duration }) => frameAfter(duration, curve.fps) > lastFrame);
  const rows: Cell[][] = [
    headings(["Change the yellow cells"]),
    ...inputs.map(([label, ...values]) => [
      label,
      ...values.map((value): Cell => ({ value, style: "input" })),
    ]),
    [],
    headings(["To the floor", "time (s)", "frames"]),
    ...results,
    [],
    [{ formula: check, value: isCut ? faults.at(-1)![1] : fine }],
  ];
  const width = curve.motions[0].channels.length + 1;
  const charts = sheetCharts(curve, (motion, channel) => ({
    sheet: CHART_SHEET,
    headerRow: 0,
    rowCount: CHART_STEPS + 1,
    x: motion * width,
    y: motion * width + 1 + channel,
  }));
  const columns = Math.max(...rows.map(({ length }) => length));
  return { name: INPUT_SHEET, rows, widths: [30, ...Array(columns - 1).fill(10)], charts };
}

/** One motion's cells in a row, from `column` on. */
function channelCells(
  [curve, model]: readonly [FullCurve, LiveModel],
  motion: number,
  place: { row: number; column: number; timeCell: string; time: number },
): Cell[] {
  const first = columnName(place.column) + place.row;
  const { channels } = curve.motions[motion];
  return model.motions[motion]
    .channels(place.timeCell, first)
    .map((formula, channel) => computed(formula, channels[channel].at(place.time)));
}

/** Headings follow the inputs, and so do the legends that they name. */
function channelHeadings({ motions }: FullCurve, model: LiveModel, motion: number): Cell[] {
  const { name, channels } = motions[motion];
  if (motions.length === 1) return headings(channels.map((channel) => channel.name));
  return channels.map((channel) =>
    heading(`"${channel.name} ("&${model.motions[motion].name}&")"`, `${channel.name} (${name})`),
  );
}

function widthsOf(header: readonly Cell[]): number[] {
  return header.map((cell) => Math.max(String((cell as RichCell).value).length + 2, 11));
}

function frameSheet(curve: FullCurve, model: LiveModel, lastFrame: number): Sheet {
  const { motions, fps } = curve;
  const names = motions.flatMap((_, motion) => channelHeadings(curve, model, motion));
  const header = [...headings(["frame", "time"]), ...names];
  const rows = Array.from({ length: lastFrame + 1 }, (_, frame): Cell[] => {
    const [row, time] = [frame + 2, frame / fps];
    const values = motions.flatMap(({ channels }, motion) => {
      const column = 2 + motion * channels.length;
      return channelCells([curve, model], motion, { row, column, timeCell: `$B${row}`, time });
    });
    return [
      frame === 0 ? 0 : { formula: `A${row - 1}+1`, value: frame },
      computed(`A${row}/${fpsCell(model)}`, time),
      ...values,
    ];
  });
  return { name: "Frames", rows: [header, ...rows], widths: widthsOf(header), frozenRows: 1 };
}

function chartSheet(curve: FullCurve, model: LiveModel): Sheet {
  const { motions } = curve;
  const header = motions.flatMap((_, motion) => [
    ...headings(["time"]),
    ...channelHeadings(curve, model, motion),
  ]);
  const rows = Array.from({ length: CHART_STEPS + 1 }, (_, step) =>
    motions.flatMap(({ duration, channels }, motion): Cell[] => {
      const [row, column, share] = [step + 2, motion * (channels.length + 1), step / CHART_STEPS];
      const [timeCell, time] = [columnName(column) + row, duration * share];
      return [
        computed(`${model.motions[motion].duration}*${share}`, time),
        ...channelCells([curve, model], motion, { row, column: column + 1, timeCell, time }),
      ];
    }),
  );
  return { name: CHART_SHEET, rows: [header, ...rows], widths: widthsOf(header), frozenRows: 1 };
}
