import type { Premises } from "../../motion/report.ts";
import { rounded } from "./words.ts";

/** What was assumed, the flag that overrides it, and its value with the reason. */
export type AssumedRow = readonly [topic: string, flag: string, text: string];

const TOPICS: Partial<Record<string, string>> = {
  unit: "Unit",
  up: "Up axis",
  fps: "Frame rate",
  boneMap: "Skeleton",
  sex: "Masses",
  floor: "Floor",
  loop: "Loop",
  floorSpeed: "Travel",
};

/** `floorSpeed` as `--floor-speed`. */
const flagOf = (option: string): string =>
  `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

export function assumedRows({
  assumed,
  metersPerUnit,
  up,
  fps,
  gravity,
  loop,
}: Premises & { loop?: boolean }): AssumedRow[] {
  const values: Partial<Record<string, string>> = {
    unit: `${Number(metersPerUnit.toPrecision(5))} m: `,
    up: `${up.toUpperCase()}: `,
    fps: `${rounded(fps, 2)} fps: `,
  };
  const rows = assumed.map(({ option, text }): AssumedRow => [
    TOPICS[option] ?? option,
    option === "loop" && loop ? "--no-loop" : flagOf(option),
    (values[option] ?? "") + text,
  ]);
  return [...rows, ["Gravity", "--gravity", `${rounded(gravity, 2)} m/s²`]];
}
