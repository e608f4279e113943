import * as z from "zod/mini";
import type { Take } from "../clip/take.ts";
import { vec3 } from "../math/index.ts";
import { parse } from "../schema/parse.ts";
import { bodyOptionKeys, measureBody, type BodyOptions } from "./body/index.ts";
import type { Analysis } from "./contacts/analysis.ts";
import { analyze } from "./contacts/analyze.ts";
import {
  analysisOptionKeys,
  type AnalysisOptions,
  type AnalysisSettings,
} from "./contacts/options.ts";
import { findFaults } from "./findings/findings.ts";
import { type Assumption, bodyAssumptions, type Report } from "./report.ts";

/** What `check()` and `measure()` take. */
export interface CheckOptions extends BodyOptions, AnalysisOptions {}

export const checkOptionKeys = { ...bodyOptionKeys, ...analysisOptionKeys };

/**
 * What is physically wrong in a character's take.
 *
 * @example
 * const { takes } = await readAnimation(bytes, { file: "jump.bvh" });
 * const { findings } = await check(takes[0], { strict: true });
 * findings[0].message; // "frames 31-58 float (5.7 m/s²): rise 41 cm more, or land 6 frames sooner"
 */
export async function check(take: Take, options: CheckOptions = {}): Promise<Report> {
  return (await inspect(take, options)).report;
}

/** A take's report, and the analysis behind it. */
export async function inspect(
  take: Take,
  options: CheckOptions = {},
): Promise<{ analysis: Analysis; report: Report }> {
  const settings = parse(z.strictObject(checkOptionKeys), options);
  const analysis = analyze(await measureBody(take, options), settings);
  return { analysis, report: reportOf(analysis, settings) };
}

export function reportOf(analysis: Analysis, settings: AnalysisSettings): Report {
  const { kinematics, floor, gravity, loop, floorVelocity, contacts, flights } = analysis;
  const { take, frameCount, fps, assumed, warnings } = kinematics;
  return {
    version: 1,
    name: take.name,
    frameCount,
    fps,
    metersPerUnit: assumed.metersPerUnit.value,
    up: assumed.up.value,
    floor,
    gravity,
    loop: loop !== undefined,
    floorVelocity,
    assumed: assumptions(analysis, settings),
    warnings,
    contacts,
    flights,
    findings: findFaults(analysis),
  };
}

function assumptions(analysis: Analysis, settings: AnalysisSettings): Assumption[] {
  const { kinematics, floor, loop, floorVelocity } = analysis;
  const found = (option: keyof AnalysisSettings, text: string, reason: string): Assumption => {
    const given = settings[option] !== undefined;
    return { option, text: given ? text : `${text}, ${reason}`, given };
  };
  const level = Number((floor / kinematics.space.scale).toPrecision(3));
  const speed = vec3.length(floorVelocity);
  return [
    ...bodyAssumptions(kinematics),
    found("floor", `at ${Number(level.toFixed(4))} in the file's units`, "where the body rests"),
    loop
      ? found("loop", `a loop of ${loop.period} frames`, "as its ends match")
      : found("loop", "no loop", "as its ends differ"),
    speed > 0
      ? found("floorSpeed", `on the spot at ${speed.toFixed(2)} m/s`, "the speed of its feet")
      : found("floorSpeed", "a still floor", "as it does not stride on the spot"),
  ];
}
