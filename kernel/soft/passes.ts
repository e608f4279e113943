// A stiff, fine body takes several passes in a substep. Each carries on with a share of the last
// one's move (Nesterov's method), so n passes do the work of (n + 1)(n + 2) / 6 plain ones.
import { greater, square } from "../math/scalar";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { adjustEffort } from "./effort";
import { Point } from "./point";
import { SoftBody } from "./records";
import {
  FINE_BENDING_GAIN,
  FINE_BENDING_WORK,
  FINE_KINK_SHARE,
  FINE_KINK_WORK,
  KINK_STRAIN,
  LIMP_BENDING,
  MOST_FINE_PASSES,
  MOST_FINE_YARN_PASSES,
  MOST_PASSES,
  PIN_THROW,
} from "./tuning";

function gainOf(passes: i32): f32 {
  return f32((passes + 1) * (passes + 2)) / 6;
}

/** The fewest passes that have this gain, if `most` do. */
function passesFor(gain: f32, most: i32): i32 {
  let passes = 1;
  while (passes < most && gainOf(passes) < gain) passes++;
  return passes;
}

/** Sets how many passes a body's hinges and yarns take in each substep of this step. */
export function planPasses(body: SoftBody): void {
  const model = body.model;
  const timeSquared = square(scratch.soft.substep);
  const bending = model.hingeStiffness * timeSquared;
  const affordable = min(FINE_BENDING_WORK / model.particleCount, MOST_FINE_PASSES);
  body.hingePasses = max(
    passesFor(bending, MOST_PASSES),
    passesFor(bending * FINE_BENDING_GAIN, affordable),
  );

  const isLimp = bending < LIMP_BENDING && scratch.soft.substeps % 2 == 0;
  body.hingePeriod = isLimp ? 2 : 1;

  const effort = body.effort;
  adjustEffort(effort, model.linkCount, gainOf(body.yarnPasses), gainOf(MOST_PASSES));
  // A body's own weight is foreseen: its throws are too small, or too few, to show in the mean.
  const fall = state.gravity.length() * abs(body.gravityScale) * timeSquared;
  const atKinks = (fall * model.kinkLoad) / KINK_STRAIN;
  const atPins: f32 =
    body.pins.count > 0 ? (fall * model.pinLoad) / f32(body.pins.count) / PIN_THROW : 0;
  const isTethered = scratch.soft.tethers.at(body.index).perParticle > 0;
  const foreseen: f32 = isTethered ? 0 : greater(atKinks, atPins);
  const isHung = body.pins.count > 0 && !isTethered;
  const fine: f32 = isHung ? (model.kinkStiffness * timeSquared) / FINE_KINK_SHARE : 0;
  body.yarnPasses = max(
    passesFor(greater(foreseen, effort.gain), MOST_PASSES),
    passesFor(fine, min(FINE_KINK_WORK / model.particleCount, MOST_FINE_YARN_PASSES)),
  );
}

/** What a compliance is multiplied by in each pass: XPBD's 1 / h², for a smaller h. */
export function complianceScale(passes: i32): f32 {
  return gainOf(passes) / square(scratch.soft.substep);
}

/** Comes before each pass but the first, which is 0. Any larger share would swing too far to be stable. */
export function carryOn(body: SoftBody, pass: i32): void {
  const points = body.points;
  const lasts = body.particles.of<Point>(scratch.soft.lastPasses);
  const share = f32(pass - 1) / f32(pass + 1);
  for (let i = 0; i < body.model.particleCount; i++) {
    const point = points.at(i).wide;
    const reached = point.clone();
    if (pass > 1) point.copy(reached.add(reached.sub(lasts.at(i).wide).times(share)));
    lasts.at(i).wide.copy(reached);
  }
}
