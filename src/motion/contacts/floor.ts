import { vec3, type Vec3 } from "../../math/index.ts";
import { AIR, CYCLE, TOUCH } from "../thresholds.ts";
import { fitArc } from "./arc.ts";
import { maxOver, median, minOver, spansWhere } from "./spans.ts";
import { reachAt, type Limb, type Trace } from "./trace.ts";

/**
 * The height of the lowest ground: the level at which the body's lowest point dwells. A brief stay
 * a little lower, in mid-take, is a foot through that floor and no floor of its own.
 */
export function findFloor(trace: Trace, gravity: number): number {
  const { center, low, fall, last, fps, size } = trace;
  const reach = reachAt(fps);
  const resting: number[] = [];
  let sinking = 0;
  for (let f = 0; f <= last; f++) {
    const climb = low[Math.min(f + reach, last)] - low[Math.max(f - reach, 0)];
    const isLevel = (Math.abs(climb) * fps) / (2 * reach) < TOUCH.restSpeed * Math.sqrt(size);
    if (!isLevel || fall[f] >= AIR.freeShare * gravity) continue;
    resting.push(low[f]);
    sinking += fall[f];
  }
  const lowest = minOver({ startFrame: 0, endFrame: last }, (f) => low[f]);
  if (resting.length === 0) return lowest;

  const band = TOUCH.unevenness * size;
  const heights = Float64Array.from(resting).sort();
  let level = commonest(heights, band);
  for (;;) {
    const under = heights.filter((height) => height < level.height - band / 2);
    if (under.length === 0) break;
    const next = commonest(under, band);
    const drop = level.height - next.height;
    const isAtAnEnd = Math.min(resting[0], resting[resting.length - 1]) < next.height + band / 4;
    if (drop < 3 * band && !isAtAnEnd && next.count < level.count) break;
    level = next;
  }
  // A take that only brushes the ground, at its very ends, dwells nowhere but at the top of its arc.
  // Nothing pushes it up there, as the ground does in a run-up.
  const isAloft = sinking > 0 && fitArc(center[1], fps).gravity > AIR.weakest;
  const depth = isAloft ? band / 2 : 3 * band;
  const sinksAtAnEnd =
    Math.min(low[Math.min(1, last)], low[Math.max(last - 1, 0)]) < level.height - depth;
  return sinksAtAnEnd ? lowest : level.height;
}

/** The middle of the fullest band of rising `heights`. */
function commonest(heights: Float64Array, band: number): { height: number; count: number } {
  let best = { height: heights[0], count: 0 };
  for (let from = 0, to = 0; to < heights.length; to++) {
    while (heights[to] - heights[from] > band / 2) from++;
    const count = to - from + 1;
    if (count > best.count) best = { height: heights[(from + to) >> 1], count };
  }
  return best;
}

/**
 * The velocity of the ground under a take that plays on the spot: that of the feet that bear on it.
 * It is zero if the body travels, or the feet stand, or they go no one way. `speed` is the user's.
 */
export function findFloorVelocity(trace: Trace, floor: number, speed: number | undefined): Vec3 {
  const { center, last, fps, size } = trace;
  const feet = trace.limbs.filter(({ kind }) => kind === "foot");
  const steps: Vec3[] = [];
  for (let f = 0; f <= last && feet.length > 0; f++) {
    const foot = feet.reduce((a, b) => (b.low[f] < a.low[f] ? b : a));
    if (foot.low[f] > floor + (TOUCH.unevenness * size) / 2) continue;
    steps.push([foot.velocity[0][f], foot.velocity[1][f], foot.velocity[2][f]]);
  }
  if (steps.length === 0 || speed === 0) return [0, 0, 0];
  const typical = middleOf(steps);
  if (speed !== undefined) return vec3.scale(vec3.normalize(typical), speed);

  const pace = vec3.length(typical);
  const along = steps.filter((step) => vec3.dot(step, typical) > (pace * pace) / 4);
  const travel = Math.hypot(center[0][last] - center[0][0], center[2][last] - center[2][0]);
  const isOnTheSpot =
    pace > CYCLE.slowest * Math.sqrt(size) &&
    along.length >= CYCLE.agreement * steps.length &&
    travel < (CYCLE.travel * pace * last) / fps &&
    feet.some((foot) => returns(foot, typical, trace));
  if (!isOnTheSpot) return [0, 0, 0];
  // The most level steps are the middle of each stance.
  along.sort((a, b) => Math.abs(a[1]) - Math.abs(b[1]));
  return middleOf(along.slice(0, Math.ceil(along.length / 2)));
}

function middleOf(steps: readonly Vec3[]): Vec3 {
  return [median(steps.map(([x]) => x)), 0, median(steps.map(([, , z]) => z))];
}

/** Whether a foot is lifted and brought forward again, as one that merely slips is not. */
function returns({ velocity, low }: Limb, ground: Vec3, { last, size }: Trace): boolean {
  const isReturning = (f: number): boolean =>
    velocity[0][f] * ground[0] + velocity[2][f] * ground[2] < 0;
  const lowest = minOver({ startFrame: 0, endFrame: last }, (f) => low[f]);
  return spansWhere(0, last, isReturning).some(
    (swing) => maxOver(swing, (f) => low[f]) > lowest + TOUCH.glide * size,
  );
}
