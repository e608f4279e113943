import * as z from "zod/mini";
import type { Clip, ClipNode } from "../../clip/clip.ts";
import { samplePose } from "../../clip/sample.ts";
import { quat, vec3 } from "../../math/index.ts";
import { InputError, quote } from "../../schema/input-error.ts";
import { name } from "../../schema/name.ts";
import { position, time, type Numbers } from "../../schema/numbers.ts";
import { parse } from "../../schema/parse.ts";
import { frameRate } from "../moments.ts";
import { findBones, lineTo } from "./chain-bones.ts";
import type { Swing } from "./chain-motion.ts";
import { chainKeys, chainMotion, type ChainTuning } from "./chain-options.ts";
import { aimBones, enter, pointsOf, WORLD, type ChainPose } from "./chain-pose.ts";
import { stretchAfter } from "./sampled-path.ts";

/** Bones of a clip that `addSpringChains()` lets swing. */
export interface BoneChain extends ChainTuning {
  /** The first bone that swings. */
  root: string;
  /** The last. Default the one at the end of the unbranched run under `root`. */
  end?: string | undefined;
  /** Where the last bone ends, in its own space. Default none: it only marks the chain's end. */
  tip?: Numbers | undefined;
  /** Whether the clip is a cycle. The chain then starts as it ends. Default false. */
  loop?: boolean | undefined;
}

const chainFormat = z.strictObject({
  root: name,
  end: z.optional(name),
  tip: z.optional(position),
  loop: z.optional(z.boolean()),
  ...chainKeys,
});

type Settings = z.output<typeof chainFormat>;

const clipFormat = z.object({ duration: time, fps: frameRate, nodes: z.array(z.unknown()) });

/** A cycle is rehearsed until it ends within this many radians of its start, or for this long. */
const LOOP_GAP = 1e-5;
const LONGEST_REHEARSAL = 30;

/** A chain's nodes that turn, and its animated pose at any time. */
function rig(clip: Clip, { root, end, tip }: Settings) {
  const line = findBones(clip, root, end);
  const marker = clip.nodes[line.at(-1)!];
  const bones = tip ? line : line.slice(0, -1);
  if (bones.length === 0) {
    throw new InputError(
      ["root"],
      `${quote(root)} has no bone under it to give it a length. Give "tip": where it ends, in its own space.`,
    );
  }
  const above = lineTo(clip, clip.nodes[line[0]].parent);
  const poseAt = (time: number): ChainPose => ({
    parent: above.map((i) => samplePose(clip.nodes[i], time)).reduce(enter, WORLD),
    bones: bones.map((i) => samplePose(clip.nodes[i], time)),
    tip: tip ?? samplePose(marker, time).position,
  });
  if (tip && vec3.length(tip) === 0)
    throw new InputError(["tip"], "cannot be zero. A bone needs a length.");
  const stub = line.slice(1).find((i) => vec3.length(samplePose(clip.nodes[i], 0).position) === 0);
  if (stub !== undefined) {
    throw new InputError(
      ["root"],
      `${quote(clip.nodes[stub].name)} is at the same place as its parent. A bone needs a length.`,
    );
  }
  return { bones, poseAt };
}

/** The state in which a cycle leaves the chain, after it has been played over and over. */
function rehearse(start: Swing, play: (state: Swing) => Swing, seconds: number): Swing {
  let state = start;
  for (let played = 0; played < LONGEST_REHEARSAL; played += seconds) {
    const before = state.directions;
    // A walk that travels is put back a stride, and keeps its speed.
    state = { ...play(state), root: start.root };
    if (state.directions.every((now, i) => vec3.distance(now, before[i]) < LOOP_GAP)) break;
  }
  return state;
}

function addChain(clip: Clip, settings: Settings): Clip {
  const { bones, poseAt } = rig(clip, settings);
  const motion = chainMotion(settings);
  const last = Math.max(0, Math.ceil(clip.duration * clip.fps - 1e-3));
  const times = Float64Array.from({ length: last + 1 }, (_, i) =>
    i < last ? i / clip.fps : clip.duration,
  );
  const frames = Array.from(times, (time) => pointsOf(poseAt(time)));
  const advance = (state: Swing, frame: number) =>
    motion.follow(
      state,
      frames[0].map((_, joint) => stretchAfter(frame, times, (at) => frames[at][joint])),
    );
  const playCycle = (start: Swing) =>
    times.subarray(1).reduce((state, _, frame) => advance(state, frame), start);

  let state: Swing = motion.start(frames[0]);
  if (settings.loop) state = rehearse(state, playCycle, clip.duration);
  const tracks = bones.map(() => new Float64Array(4 * times.length));
  times.forEach((time, frame) => {
    if (frame > 0) state = advance(state, frame - 1);
    aimBones(poseAt(time), state.directions).forEach((rotation, i) =>
      tracks[i].set(quat.normalize(rotation), 4 * frame),
    );
  });
  const nodes = clip.nodes.map((node, index): ClipNode => {
    const values = tracks[bones.indexOf(index)];
    return values ? { ...node, tracks: { ...node.tracks, rotation: { times, values } } } : node;
  });
  return { ...clip, nodes };
}

/**
 * A copy of a clip in which runs of bones swing behind their animation. Only their rotations
 * change, and they get a key on every frame. Each chain sees the swing of those before it.
 *
 * @example
 * addSpringChains(clip, [{ root: "Tail1", frequency: 2, dampingRatio: 0.3, maxAngle: 0.6 }]);
 */
export function addSpringChains(clip: Clip, chains: readonly BoneChain[]): Clip {
  parse(clipFormat, clip, ["clip"]);
  return parse(z.array(chainFormat), chains, ["chains"]).reduce((sofar, settings, i) => {
    try {
      return addChain(sofar, settings);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(["chains", i, ...error.path], error.reason);
    }
  }, clip);
}
