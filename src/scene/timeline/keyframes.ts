import { quat, vec3, type ReadonlyVec3 } from "../../math/index.ts";
import { InputError, LIMITS, type Path } from "../../schema/index.ts";
import { UNTURNED, type Orientation } from "../format/angles.ts";
import type { BodyEntry, Keyframe } from "../format/body.ts";
import { createTrack, EASES, sweep, type Key, type Track } from "./track.ts";

export interface KeyframeContext {
  /** When the body enters the scene, in seconds. */
  readonly arrival: number;
  readonly rate: number;
  /** How far its farthest copy is from its position. */
  readonly reach: number;
}

interface WrittenKey<Value> extends Key<Value> {
  readonly path: Path;
}

function checkOrder(keyframes: readonly Keyframe[], path: Path): void {
  keyframes.forEach(({ time, position, rotation }, i) => {
    if (!position && !rotation) {
      throw new InputError([...path, i], 'give "position", "rotation" or both.');
    }
    if (i > 0 && time <= keyframes[i - 1].time) {
      const reason = `must be later than the keyframe before, at ${keyframes[i - 1].time} s.`;
      throw new InputError([...path, i, "time"], reason);
    }
  });
}

function checkSpeed<Value>(
  keys: readonly WrittenKey<Value>[],
  distance: (from: Value, to: Value) => number,
  { max, unit }: { max: number; unit: string },
): void {
  for (let i = 1; i < keys.length; i++) {
    const [from, to] = [keys[i - 1], keys[i]];
    const speed =
      (EASES[to.ease].steepest * distance(from.value, to.value)) / (to.time - from.time);
    if (speed <= max) continue;
    const [needed, limit] = [speed, max].map((value) => Number(value.toPrecision(4)));
    const reason = `getting here in time takes ${needed} ${unit}, and the limit is ${limit}. Allow more time.`;
    throw new InputError(to.path, reason);
  }
}

/** Checks the keyframes of `body`, whose place is `path`, and joins them into a track. */
export function readKeyframes(
  body: BodyEntry,
  keyframes: readonly Keyframe[],
  { arrival, rate, reach }: KeyframeContext,
  path: Path,
): Track {
  checkOrder(keyframes, [...path, "keyframes"]);

  /** The body's own value is a first key, unless a keyframe is due by the time that it arrives. */
  function keysOf<Name extends "position" | "rotation">(
    name: Name,
    own: NonNullable<Keyframe[Name]>,
  ) {
    const keys = keyframes.flatMap((keyframe, i) => {
      const value = keyframe[name];
      const { time, ease } = keyframe;
      return value ? [{ time, value, ease, path: [...path, "keyframes", i, name] }] : [];
    });
    if (keys.length > 0 && keys[0].time <= arrival) return keys;
    const time = Math.min(arrival, keyframes[0].time);
    return [{ time, value: own, ease: "linear" as const, path }, ...keys];
  }
  const positions: WrittenKey<ReadonlyVec3>[] = keysOf("position", body.position);
  const rotations: WrittenKey<Orientation>[] = keysOf("rotation", body.rotation ?? UNTURNED);

  checkSpeed(positions, vec3.distance, LIMITS.velocity);
  // Over half a turn in one step would be taken the other way round.
  const fastestSpin = Math.min(LIMITS.angularVelocity.max, 3 * rate, LIMITS.velocity.max / reach);
  checkSpeed(rotations, (from, to) => sweep(from, to).angle, { max: fastestSpin, unit: "rad/s" });

  if (body.loop === "cycle") {
    const once = createTrack(positions, rotations, undefined);
    const [first, last] = [once(0), once(Infinity)];
    const jump = vec3.distance(first.position, last.position);
    if (jump > 1e-6 || quat.angleBetween(first.rotation, last.rotation) > 1e-6) {
      const reason =
        'a cycle must end in the pose that it starts in. Add that keyframe, or use "pingPong".';
      throw new InputError([...path, "loop"], reason);
    }
  }
  return createTrack(positions, rotations, body.loop);
}
