import * as z from "zod/mini";
import { vec3, type Quat, type Vec3 } from "../../math/index.ts";
import { InputError } from "../../schema/input-error.ts";
import { position, time, type Numbers } from "../../schema/numbers.ts";
import { parse } from "../../schema/parse.ts";
import { chainKeys, chainMotion, MAX_CHAIN_BONES, type ChainTuning } from "./chain-options.ts";

/** What `springChain()` takes. */
export interface SpringChainOptions extends ChainTuning {
  /** Where the animation puts each joint, from the root on, and then the tip: in world space. */
  points: readonly Numbers[];
}

/** Points that swing behind the ones that they follow. */
export interface SpringChain {
  /** Where the joints and the tip have swung to. */
  readonly points: Vec3[];
  /** For each bone, the turn in world axes that takes it from its animated pose to its swung one. */
  readonly turns: Quat[];
  /** Moves on by `dt` seconds, at the end of which the animation is at `points`. Returns its own. */
  step(dt: number, points: readonly Numbers[]): Vec3[];
  /** Puts it at rest at `points`, as after a cut or a teleport. */
  reset(points: readonly Numbers[]): void;
}

const pointList = z.array(position).check(z.minLength(2), z.maxLength(MAX_CHAIN_BONES + 1));

const format = z.strictObject({ points: pointList, ...chainKeys });

/**
 * A tail, a lock of hair or an antenna that swings behind its animation, a frame at a time.
 *
 * @example
 * const tail = springChain({ points: [[0, 1, 0], [0, 1, -0.3], [0, 1, -0.6]], frequency: 2 });
 * tail.step(1 / 60, [[0.1, 1, 0], [0.1, 1, -0.3], [0.1, 1, -0.6]]); // the tip lags
 */
export function springChain(options: SpringChainOptions): SpringChain {
  const { points, ...settings } = parse(format, options);
  const repeated = points.findIndex(
    (point, i) => i > 0 && vec3.distance(point, points[i - 1]) === 0,
  );
  if (repeated > 0) {
    throw new InputError(
      ["points", repeated],
      "is the same as the point before. A bone needs a length.",
    );
  }
  const motion = chainMotion(settings);
  let state = motion.start(points);

  function read(given: unknown): Vec3[] {
    const list = parse(pointList, given, ["points"]);
    if (list.length === points.length) return list;
    throw new InputError(["points"], `this chain has ${points.length} points, not ${list.length}.`);
  }

  return {
    get points() {
      return motion.points(state);
    },
    get turns() {
      return motion.turns(state);
    },
    step(dt, given) {
      state = motion.step(state, read(given), parse(time, dt, ["dt"]));
      return motion.points(state);
    },
    reset(given) {
      state = motion.start(read(given));
    },
  };
}
