// Chooses the least work that keeps a body as stiff as it was given.
import { addressOf, greater, lesser, square } from "../math/scalar";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { adjustEffort } from "./effort";
import { gainOf, Passes } from "./passes";
import { Point } from "./point";
import { SoftBody } from "./records";
import { isHeap } from "./touch/heaps";
import {
  FINE_BENDING_GAIN,
  FINE_BENDING_WORK,
  FINE_KINK_SHARE,
  FINE_KINK_WORK,
  KINK_STRAIN,
  LIMP_BENDING,
  MOST_ECHOED_PASSES,
  MOST_FINE_YARN_PASSES,
  MOST_PASSES,
  MOST_UNEVENNESS,
  PIN_THROW,
  STIFFEST_HINGE,
  STIFFEST_LIMP_BENDING,
  UNEVEN_PASSES,
} from "./tuning";

/** Once a step, when it is known what the body is near. */
export function planPasses(body: SoftBody): void {
  adjustEffort(body.effort, body.model.linkCount, body.yarnPasses, isHeap(body));
  planHinges(body);
  planYarns(body);
}

/** Before each substep. */
export function revisePasses(body: SoftBody): void {
  if (!(body.hingePasses.hasEcho | body.yarnPasses.hasEcho) || hasSteadyMasses(body)) return;
  planHinges(body);
  planYarns(body);
}

/** A loan of inertia changes a particle's mass between substeps. An echo would then add momentum. */
export function hasSteadyMasses(body: SoftBody): bool {
  const isNearDynamic = scratch.softRigid.spreads.at(body.index).isNearDynamic != 0;
  return !isNearDynamic && body.firmPinCount == body.pins.count && body.burden.peak == 0;
}

function planHinges(body: SoftBody): void {
  const timeSquared = square(scratch.soft.substep);
  const most = STIFFEST_HINGE * timeSquared;
  const bending = lesser(body.model.hingeStiffness * timeSquared, most);
  const fine = lesser(bending * FINE_BENDING_GAIN, most);
  const gain = greater(
    within(body, bending, MOST_PASSES),
    within(body, fine, FINE_BENDING_WORK / body.model.particleCount),
  );
  const stiffest = lesser(body.model.stiffestHinge * timeSquared, most);
  const atNeedles: f32 = isEven(body) ? 0 : within(body, stiffest, UNEVEN_PASSES);
  choose(body, body.hingePasses, body.hingeEchoes, greater(gain, atNeedles));
  const isLimp = bending < LIMP_BENDING && stiffest < STIFFEST_LIMP_BENDING;
  body.hingePeriod = isLimp && scratch.soft.substeps % 2 == 0 ? 2 : 1;
}

function planYarns(body: SoftBody): void {
  const model = body.model;
  const timeSquared = square(scratch.soft.substep);
  // A body's own weight is foreseen: its throws are too small, or too few, to show in the mean.
  const fall = state.gravity.length() * abs(body.gravityScale) * timeSquared;
  const atKinks = (fall * model.kinkLoad) / KINK_STRAIN;
  const atPins: f32 =
    body.pins.count > 0 ? (fall * model.pinLoad) / f32(body.pins.count) / PIN_THROW : 0;
  const isTethered = scratch.soft.tethers.at(body.index).perParticle > 0;
  const foreseen: f32 = isTethered ? 0 : greater(atKinks, atPins);
  const isHung = body.pins.count > 0 && !isTethered;
  const fine: f32 = isHung ? (model.kinkStiffness * timeSquared) / FINE_KINK_SHARE : 0;
  const gain = greater(
    within(body, greater(foreseen, body.effort.gain), MOST_PASSES),
    within(body, fine, min(FINE_KINK_WORK / model.particleCount, MOST_FINE_YARN_PASSES)),
  );
  // A sheet that is this hard to bend does not buckle out of a push, which its yarns must then bear.
  const unbuckled = within(body, body.hingePasses.gain, 1);
  const least = isEven(body) ? unbuckled : gainOf(UNEVEN_PASSES, false);
  choose(body, body.yarnPasses, body.yarnEchoes, greater(gain, least));
}

/** As much of a gain as this many passes have. */
function within(body: SoftBody, gain: f32, count: i32): f32 {
  return lesser(gain, gainOf(count, mayEchoWith(body, count)));
}

function mayEchoWith(body: SoftBody, count: i32): bool {
  return count <= MOST_ECHOED_PASSES && isRegular(body) && hasSteadyMasses(body);
}

/** Even, and flat at rest. A curved sheet's hinges and yarns undo each other's moves, and echoes of that grow. */
export function isRegular(body: SoftBody): bool {
  return isEven(body) && body.model.curvedHinges.colorCount == 0;
}

function isEven(body: SoftBody): bool {
  return body.model.unevenness < MOST_UNEVENNESS;
}

/** Takes the fewest passes that have this gain. Echoes are 0 while they are not in use. */
function choose(body: SoftBody, passes: Passes, echoes: Span<Point>, gain: f32): void {
  let count = 1;
  while (within(body, gain, count) < gain) count++;
  const hasEcho = gain > 1 && mayEchoWith(body, count);
  if (passes.hasEcho && !hasEcho)
    memory.fill(addressOf(echoes), 0, usize(body.particles.count) * sizeOf<Point>());
  passes.count = count;
  passes.hasEcho = i32(hasEcho);
}
