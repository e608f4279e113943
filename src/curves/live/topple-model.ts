import { DEGREE } from "../../math/trigonometry.ts";
import type { FullCurve } from "../rule-curve.ts";
import { toppleColumns, type ToppleFigures } from "../rules/topple.ts";
import { inputCell, type LiveModel } from "./model.ts";
import { type ToppleCells, toppleSteps } from "./topple-steps.ts";

/** So that 5° is 5 in its cell, after its trip through radians. */
const degrees = (angle: number): number => Number((angle / DEGREE).toPrecision(14));

export function toppleModel(curve: FullCurve): LiveModel {
  const figures = curve.motions.map((motion) => motion.figures as ToppleFigures);
  const { startAngle, startAngularVelocity, endAngle, gravity, direction, step } = figures.at(-1)!;
  const lengths = [...new Set(figures.map(({ length }) => length))];
  const [start, push, end, pull, stepCell] = [1, 2, 3, 4, 5].map((row) => inputCell(row));
  const columns = toppleColumns(direction, curve);

  const parts = curve.motions.map((motion, index) => {
    const length = inputCell(0, lengths.indexOf(figures[index].length));
    const cells: ToppleCells = { length, start, push, end, gravity: pull, step: stepCell };
    const { sheet, duration, angleAt } = toppleSteps(`Steps${index + 1}`, motion, cells);
    const channels = (time: string, angle: string): string[] => {
      const [x, y] = ["SIN", "COS"].map((ratio) => `${length}*${ratio}(RADIANS(${angle}))`);
      const scaled = columns.slice(1).map(({ part, factor }) => {
        return `${factor === 1 ? "" : `${factor}*`}${{ angle, x, y }[part]}`;
      });
      return [angleAt(time), ...scaled];
    };
    const name = `${length}&" m${motion.isCoarse ? " by rectangles" : ""}"`;
    return { sheet, motion: { name, duration, channels } };
  });

  const positive = [
    ...lengths.map((_, index) => inputCell(0, index)),
    pull,
    ...(step ? [stepCell] : []),
  ];
  return {
    inputs: [
      ["Length (m)", ...lengths],
      ["Start angle (°)", degrees(startAngle)],
      ["Start angular velocity (°/s)", degrees(startAngularVelocity)],
      ["End angle (°)", degrees(endAngle)],
      ["Gravity (m/s²)", gravity],
      ...(step ? [["Step of the rectangle rule (s)", step] as const] : []),
    ],
    faults: [
      [`MIN(${positive.join()})<=0`, "Length, gravity and step must be positive."],
      [`AND(${start}=0,${push}=0)`, "Exactly upright and at rest, it never falls."],
      [`OR(ABS(${start})>=${end},${end}>180)`, "It must start above an end angle of 180 or less."],
    ],
    motions: parts.map(({ motion }) => motion),
    workings: parts.map(({ sheet }) => sheet),
  };
}
