import type { FullCurve } from "../rule-curve.ts";
import { inputCell, type LiveModel } from "./model.ts";

export function fallModel({ motions: [{ name, figures }] }: FullCurve): LiveModel {
  const [height, gravity] = [inputCell(0), inputCell(1)];
  return {
    inputs: [
      ["Height (m)", Number(figures.height)],
      ["Gravity (m/s²)", Number(figures.gravity)],
    ],
    faults: [[`MIN(${height},${gravity})<=0`, "Height and gravity must be positive."]],
    motions: [
      {
        name: `"${name}"`,
        duration: `SQRT(2*${height}/${gravity})`,
        channels: (time) => [`MAX(${height}-${gravity}*${time}^2/2,0)`],
      },
    ],
    workings: [],
  };
}
