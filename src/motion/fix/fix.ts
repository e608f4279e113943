import * as z from "zod/mini";
import type { EditedTake, Take } from "../../clip/take.ts";
import { parse } from "../../schema/parse.ts";
import { measureBody, remeasure } from "../body/index.ts";
import { checkOptionKeys, reportOf, type CheckOptions } from "../check.ts";
import type { Analysis } from "../contacts/analysis.ts";
import { analyze } from "../contacts/analyze.ts";
import type { Report } from "../report.ts";
import { editTake } from "./edit.ts";
import { fixOptionKeys, type RepairOptions } from "./options.ts";
import { pacesOf } from "./paces.ts";
import { planFix } from "./plan.ts";
import { describeRepairs, type Repair } from "./repairs.ts";
import { repose } from "./repose.ts";
import { retime } from "./retime.ts";
import { warpOf } from "./warp.ts";

/** What `fix()` takes. */
export interface FixOptions extends CheckOptions, RepairOptions {}

/** What `fix()` gives: the mended take, and the reports from before and after. */
export interface Fixed {
  readonly take: EditedTake;
  readonly repairs: readonly Repair[];
  /** The change in length, which is negative if the take is now shorter. */
  readonly addedFrames: number;
  /** What `check` says of the source, and of the result. */
  readonly before: Report;
  readonly after: Report;
}

/**
 * Puts each faulty flight of a take on its parabola, and on request mends spin, falls and feet.
 *
 * @example
 * const file = await readAnimation(bytes, { file: "jump.bvh" });
 * const { take, repairs } = await fix(file.takes[0], { keep: "height" });
 * const fixedBytes = await file.write(take);
 */
export async function fix(source: Take, options: FixOptions = {}): Promise<Fixed> {
  return (await mend(source, options)).fixed;
}

/** A take's fix, and the analysis of the result. */
export async function mend(
  source: Take,
  options: FixOptions,
): Promise<{ fixed: Fixed; analysis: Analysis }> {
  const settings = parse(z.strictObject({ ...checkOptionKeys, ...fixOptionKeys }), options);
  const analysis = analyze(await measureBody(source, options), settings);
  const before = reportOf(analysis, settings);
  const plan = planFix(analysis, before.findings, settings);
  const paces = pacesOf(plan);
  const warp = warpOf(plan, paces);
  const { sourceFrames, addedFrames, moved } = warp;
  if ([plan.leaps, plan.topples, plan.slides, plan.sinkings].every(({ length }) => length === 0)) {
    const take = editTake(source, source, sourceFrames);
    return { fixed: { take, repairs: [], addedFrames, before, after: before }, analysis };
  }

  const retimed = paces.length > 0 ? retime(plan, before.findings, warp) : plan;
  const take = editTake(source, repose(retimed), sourceFrames);
  const body = remeasure(analysis.kinematics, take);
  const movedSettings = {
    ...settings,
    contact: settings.contact?.map(moved),
    noContact: settings.noContact?.map(moved),
    exempt: settings.exempt?.map(moved),
  };
  const result = analyze(body, movedSettings);
  const after = reportOf(result, movedSettings);
  const repairs = describeRepairs(plan, retimed, body);
  return { fixed: { take, repairs, addedFrames, before, after }, analysis: result };
}
