import { samplePose, sampleWorldPoint } from "../../../src/clip/sample.ts";
import { vec3 } from "../../../src/math/index.ts";

/** Where a joint is, in the file's units, by the clip's own forward kinematics. */
export function jointAt({ clip }, name, frame) {
  const node = clip.nodes.find((each) => each.name === name);
  return sampleWorldPoint(clip, node, frame / clip.fps);
}

export function range(from, to) {
  return Array.from({ length: to - from + 1 }, (_, i) => from + i);
}

/** The most that any of the joints is moved on any of the frames, in the file's units. */
export function moved(before, after, names, frames) {
  const gap = (name, f) => vec3.distance(jointAt(before, name, f), jointAt(after, name, f));
  return Math.max(...names.flatMap((name) => frames.map((frame) => gap(name, frame))));
}

/** The largest second difference of a path, per second squared. */
export function peakAcceleration(path, fps) {
  const bend = (i) => vec3.distance(vec3.add(path[i - 1], path[i + 1]), vec3.scale(path[i], 2));
  return Math.max(...range(1, path.length - 2).map(bend)) * fps * fps;
}

/** The take from frame `from` to `to`, played at `speed` and keyed at `fps`. */
export function replay(
  take,
  { speed = 1, fps = take.clip.fps, from = 0, to = take.frameCount - 1 },
) {
  const step = (speed * take.clip.fps) / fps;
  const frames = range(0, Math.floor((to - from) / step + 1e-9)).map((i) => from + i * step);
  return pick(take, frames, fps);
}

/** A take of the given frames of another. */
export function pick(take, frames, fps = take.clip.fps) {
  const times = Float64Array.from(frames, (_, i) => i / fps);
  const nodes = take.clip.nodes.map((node) => {
    const poses = frames.map((frame) => samplePose(node, frame / take.clip.fps));
    const track = (part) => ({ times, values: Float64Array.from(poses.flatMap((p) => p[part])) });
    const tracks = Object.keys(node.tracks).map((part) => [part, track(part)]);
    return { ...node, tracks: Object.fromEntries(tracks) };
  });
  return { ...take, frameCount: frames.length, clip: { nodes, fps, duration: times.at(-1) } };
}

/** The take under a new topmost node. */
export function nested(take, rest, tracks = {}) {
  const top = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], ...rest };
  const nodes = [
    { name: "Root", rest: top, tracks },
    ...take.clip.nodes.map((node) => ({ ...node, parent: (node.parent ?? -1) + 1 })),
  ];
  const [bones, tips] = [take.bones, take.tips].map((list) => list.map((node) => node + 1));
  return { ...take, bones, tips, clip: { ...take.clip, nodes } };
}

/** The take with `offsetAt(frame)` added to the position of its first node. */
export function shifted(take, offsetAt) {
  const [hips, ...others] = take.clip.nodes;
  const { times, values } = hips.tracks.position;
  const position = { times, values: values.map((v, i) => v + offsetAt(Math.floor(i / 3))[i % 3]) };
  const nodes = [{ ...hips, tracks: { ...hips.tracks, position } }, ...others];
  return { ...take, clip: { ...take.clip, nodes } };
}
