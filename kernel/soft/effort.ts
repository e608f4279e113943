// Yarns that cross hand each other a load through one particle, which the load throws aside until
// the next yarn puts it back. A body whose particles are thrown far takes more passes.
import { addressOf, clamp, greater, lesser } from "../math/scalar";
import { addShared } from "../memory/list";
import { decay } from "../solver/load-bodies";
import { state } from "../state/state";
import { gainOf, Passes } from "./passes";
import {
  CALM_SHARE,
  EFFORT_DECAY_RATE,
  HEAP_SPARE_GAIN,
  LEAST_LINK_GIVE,
  MOST_LINK_GIVE,
  MOST_PASSES,
  MOST_THROW,
  SPARE_GAIN,
  WILD_THROW,
} from "./tuning";

/** Whole numbers add up alike in any order. */
const UNITS: f32 = 1024;

export class Effort {
  /** The sum of their squares in the last step's last pass. It comes first, for `count`. */
  throws: i32;
  /** How many plain passes' work the load has been found to need. */
  gain: f32;
  /** The compliance, as a share of a link's weight, that is added to every link's own. */
  give: f32;
  /** Set during a step's last pass. */
  isMeasuring: i32;

  /** Safe on any thread. */
  count(squares: f32): void {
    addShared(addressOf<Effort>(this), i32(squares * UNITS));
  }
}

/** Follows the throws of the last step's passes, up at once and down slowly. */
export function adjustEffort(effort: Effort, linkCount: i32, passes: Passes, isHeap: bool): void {
  const usual = sqrt<f32>(f32(effort.throws) / (UNITS * f32(max(linkCount, 1))));
  const kept = decay(EFFORT_DECAY_RATE * state.stepTime);
  const needed = lesser(
    (passes.gain * usual) / MOST_THROW,
    gainOf(MOST_PASSES, passes.hasEcho != 0),
  );
  const ample = needed * (isHeap ? HEAP_SPARE_GAIN : SPARE_GAIN);
  effort.throws = 0;
  if (usual > MOST_THROW) effort.gain = needed;
  else if (effort.gain > ample) effort.gain = greater(effort.gain * kept, ample);
  // Past all passes, only a softer body stays calm.
  if (usual > WILD_THROW && passes.count >= MOST_PASSES) effort.give *= 10;
  if (usual < CALM_SHARE * WILD_THROW) effort.give *= kept;
  effort.give = clamp(effort.give, LEAST_LINK_GIVE, MOST_LINK_GIVE);
}
