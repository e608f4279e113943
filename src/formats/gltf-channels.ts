import type { Clip, ClipNode, Pose, Span, Track } from "../clip/index.ts";
import { samplePose, sampleVector } from "../clip/sample.ts";
import type { ReadonlyVec3 } from "../math/index.ts";

/** glTF cannot hide a node, and a scale of 0 leaves importers with a matrix that has no inverse. */
export const ABSENT: ReadonlyVec3 = [1e-6, 1e-6, 1e-6];

/**
 * A step of two keys comes this share of a frame early. On a frame Blender takes the first key that is
 * within a ten-thousandth of one, and would show the step a frame late.
 */
const STEP_LEAD = 1 / 500;

export interface Channel {
  readonly node: number;
  readonly path: "translation" | "rotation" | "scale" | "weights";
  readonly interpolation: "LINEAR" | "STEP";
  readonly track: Track;
}

/** The pose that a viewer shows before it plays the animation. */
export function openingPose(node: ClipNode): Pose {
  const pose = samplePose(node, 0);
  const startsAbsent = node.presence && node.presence[0]?.start !== 0;
  return startsAbsent ? { ...pose, scale: ABSENT } : pose;
}

export function channelsOf(clip: Clip): Channel[] {
  const channels = clip.nodes.flatMap((node, index) => nodeChannels(node, index, clip.fps));
  return clip.duration > 0 && clip.nodes.length > 0 ? lasting(channels, clip) : channels;
}

function nodeChannels(
  { tracks, presence, rest, mesh }: ClipNode,
  node: number,
  fps: number,
): Channel[] {
  const channels: Channel[] = [];
  const add = (path: Channel["path"], track?: Track, stepped = false): void => {
    if (track) channels.push({ node, path, track, interpolation: stepped ? "STEP" : "LINEAR" });
  };
  add("translation", tracks.position);
  add("rotation", tracks.rotation);
  add("weights", mesh?.morph?.weights);
  if (!presence) add("scale", tracks.scale);
  else if (tracks.scale) add("scale", interruptedScale(tracks.scale, presence, STEP_LEAD / fps));
  else add("scale", steppedScale(rest.scale, presence), true);
  return channels;
}

/** An animation ends at its last key, so one that comes to rest early needs a key at the end. */
function lasting(channels: Channel[], { duration, nodes }: Clip): Channel[] {
  if (channels.some(({ track }) => track.times[track.times.length - 1] >= duration))
    return channels;
  const [first = stillChannel(nodes[0]), ...others] = channels;
  const { times, values } = first.track;
  const track = {
    times: Float64Array.from([...times, duration]),
    values: Float64Array.from([...values, ...values.subarray(-values.length / times.length)]),
  };
  return [{ ...first, track }, ...others];
}

function stillChannel({ rest }: ClipNode): Channel {
  const track = trackOf(new Map([[0, rest.position]]));
  return { node: 0, path: "translation", interpolation: "LINEAR", track };
}

function steppedScale(scale: ReadonlyVec3, presence: readonly Span[]): Track {
  const keys = new Map([[0, ABSENT]]);
  for (const { start, end } of presence) {
    keys.set(singleAtMost(start), scale);
    if (end < Infinity) keys.set(singleAtMost(end), ABSENT);
  }
  return trackOf(keys);
}

/** A channel has one interpolation, so a step in a changing scale is two keys with no time between. */
function interruptedScale(scale: Track, presence: readonly Span[], lead: number): Track {
  const keys = new Map([[0, ABSENT]]);
  let key = 0;
  for (const { start, end } of presence) {
    const first = singleAtMost(Math.max(0, start - lead));
    if (first > 0) keys.set(singleBefore(first), ABSENT);
    keys.set(first, sampleVector(scale, start));
    for (; key < scale.times.length && scale.times[key] < end; key++) {
      const time = scale.times[key];
      if (time > start) keys.set(Math.fround(time), sampleVector(scale, time));
    }
    if (end === Infinity) break;
    keys.set(singleBefore(singleAtMost(end - lead)), sampleVector(scale, end));
    keys.set(singleAtMost(end - lead), ABSENT);
  }
  return trackOf(keys);
}

function trackOf(keys: ReadonlyMap<number, ReadonlyVec3>): Track {
  return {
    times: Float64Array.from(keys.keys()),
    values: Float64Array.from([...keys.values()].flat()),
  };
}

/** A step whose time was rounded up to single precision would show a frame late. */
function singleAtMost(time: number): number {
  const nearest = Math.fround(time);
  return nearest > time ? singleBefore(nearest) : nearest;
}

function singleBefore(single: number): number {
  const number = Float32Array.of(single);
  new Uint32Array(number.buffer)[0]--;
  return number[0];
}
