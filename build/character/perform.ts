import { type ClipNode, IDENTITY_POSE } from "../../src/clip/clip.ts";
import type { Take } from "../../src/clip/take.ts";
import { quat, type ReadonlyVec3, vec3 } from "../../src/math/index.ts";
import { type Posture, solve } from "./posture.ts";
import { HEIGHT, JOINTS } from "./skeleton.ts";

export const GRAVITY = 9.81;

export interface CharacterOptions {
  /** Default 30. */
  fps?: number;
  /** Metres in one unit of the take. Default 0.01. */
  unit?: number;
  /**
   * In metres. Default 1.75. The lengths of a motion grow in proportion and its times with the
   * square root, so its accelerations stay as they are.
   */
  height?: number;
}

type Seconds = readonly [start: number, end: number];

export interface Motion {
  readonly name: string;
  readonly duration: number;
  readonly flights?: readonly Seconds[];
  /** When the motion does what it is named after, if not all the time. */
  readonly action?: Seconds;
  at(time: number): Posture;
}

/** Both ends are included. */
export interface Frames {
  readonly startFrame: number;
  readonly endFrame: number;
}

/** A take, and the truth about it in metres. */
export interface Performance {
  readonly take: Take;
  /** The centre of mass on each frame. */
  readonly centers: readonly ReadonlyVec3[];
  readonly flights: readonly Frames[];
  /** The hold of a lean or a hang, or the fall of a topple. */
  readonly action: Frames;
}

export function frameSeconds({ fps = 30, height = HEIGHT }: CharacterOptions): number {
  return 1 / (fps * Math.sqrt(height / HEIGHT));
}

export function perform(motion: Motion, options: CharacterOptions): Performance {
  const { fps = 30, unit = 0.01, height = HEIGHT } = options;
  const [size, step] = [height / HEIGHT, frameSeconds(options)];
  const frameCount = Math.floor(motion.duration / step + 1e-6) + 1;
  const times = Float64Array.from({ length: frameCount }, (_, frame) => frame / fps);
  const postures = Array.from(times, (_, frame) => motion.at(frame * step));
  let guess = vec3.ZERO;
  const figures = postures.map((posture) => {
    const figure = solve(posture, guess);
    guess = vec3.subtract(figure.points[0], posture.center);
    return figure;
  });

  const nodes = JOINTS.map(({ name, parent, offset, isTip }, joint): ClipNode => {
    const rest = { ...IDENTITY_POSE, position: vec3.scale(offset, size / unit) };
    if (isTip) return { name, parent, rest, tracks: {} };
    const turns = figures.flatMap(({ turns }) =>
      parent === undefined
        ? turns[joint]
        : quat.multiply(quat.conjugate(turns[parent]), turns[joint]),
    );
    const rotation = { times, values: Float64Array.from(turns) };
    if (parent !== undefined) return { name, parent, rest, tracks: { rotation } };
    const places = figures.flatMap(({ points }) => vec3.scale(points[joint], size / unit));
    const position = { times, values: Float64Array.from(places) };
    return { name, rest, tracks: { position, rotation } };
  });

  const inside = ([start, end]: Seconds): Frames => ({
    startFrame: Math.max(Math.floor(start / step + 1e-6) + 1, 0),
    endFrame: Math.min(Math.ceil(end / step - 1e-6), frameCount) - 1,
  });
  const indices = [...JOINTS.keys()];
  return {
    take: {
      name: motion.name,
      clip: { duration: times[frameCount - 1], fps, nodes },
      frameCount,
      bones: indices.filter((joint) => !JOINTS[joint].isTip),
      tips: indices.filter((joint) => JOINTS[joint].isTip),
      stated: {},
    },
    centers: postures.map(({ center }) => vec3.scale(center, size)),
    flights: (motion.flights ?? []).map(inside),
    action: inside(motion.action ?? [-Infinity, Infinity]),
  };
}

/** Eases from each `[time, value]` to the next, and holds before and after. */
export function eased(time: number, keys: readonly (readonly [number, number])[]): number {
  const next = keys.findIndex(([at]) => at > time);
  if (next <= 0) return keys[next === 0 ? 0 : keys.length - 1][1];
  const [[start, from], [end, to]] = [keys[next - 1], keys[next]];
  return from + ((to - from) * (1 - Math.cos((Math.PI * (time - start)) / (end - start)))) / 2;
}

/** Reads a table of evenly spaced values, from 0 at its first to 1 at its last. */
export function lookUp(table: readonly number[], share: number): number {
  const place = Math.min(Math.max(share, 0), 1) * (table.length - 1);
  const before = Math.min(Math.floor(place), table.length - 2);
  return table[before] + (table[before + 1] - table[before]) * (place - before);
}
