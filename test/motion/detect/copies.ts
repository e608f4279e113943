import { quat, Random, vec3 } from "../../../src/math/index.ts";

/** A copy of a take whose frame `i` shows the source's frame `frames[i]`, which may be fractional. */
export function retimed(take, frames, fps = take.clip.fps) {
  const times = Float64Array.from(frames, (_, i) => i / fps);
  const sample = ({ values }, width, blend) => {
    const at = (frame) => values.subarray(width * frame, width * frame + width);
    const result = new Float64Array(width * frames.length);
    frames.forEach((frame, i) => {
      const whole = Math.floor(frame);
      const value = whole === frame ? at(whole) : blend(at(whole), at(whole + 1), frame - whole);
      result.set(value, width * i);
    });
    return { times, values: result };
  };
  const nodes = take.clip.nodes.map((node) => ({
    ...node,
    tracks: Object.fromEntries(
      Object.entries(node.tracks).map(([part, track]) => [
        part,
        part === "rotation" ? sample(track, 4, quat.slerp) : sample(track, 3, vec3.lerp),
      ]),
    ),
  }));
  return { ...take, frameCount: frames.length, clip: { nodes, fps, duration: times.at(-1) } };
}

export function frameList(from, to, step = 1) {
  return Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, i) => from + i * step);
}

export const cut = (take, from, to = take.frameCount - 1) => retimed(take, frameList(from, to));

/** A copy with `change(value, frame)` applied to one track of a node: by default the root's place. */
export function edited(take, change, part = "position", name = take.clip.nodes[0].name) {
  const width = part === "rotation" ? 4 : 3;
  const nodes = take.clip.nodes.map((node) => {
    if (node.name !== name || !node.tracks[part]) return node;
    const { times, values } = node.tracks[part];
    const result = new Float64Array(values.length);
    for (let f = 0; f < take.frameCount; f++) {
      result.set(change([...values.subarray(width * f, width * f + width)], f), width * f);
    }
    return { ...node, tracks: { ...node.tracks, [part]: { times, values: result } } };
  });
  return { ...take, clip: { ...take.clip, nodes } };
}

export const moved = (take, by) => edited(take, (place, frame) => vec3.add(place, by(frame)));

export function turned(take, angle) {
  const turn = quat.fromAxisAngle(vec3.Y, angle);
  const placed = edited(take, (place) => quat.rotate(turn, place));
  return edited(placed, (rotation) => quat.multiply(turn, rotation), "rotation");
}

export function mirrored(take) {
  const flip = (values, signs) => values.map((value, i) => value * signs[i % signs.length]);
  const signs = { position: [-1, 1, 1], rotation: [1, -1, -1, 1], scale: [1, 1, 1] };
  const other = { Left: "Right", Right: "Left", l: "r", r: "l", L: "R", R: "L" };
  const nodes = take.clip.nodes.map((node) => ({
    ...node,
    name: node.name.replace(/^(Left|Right|[lrLR](?=[A-Z]))/, (side) => other[side]),
    rest: { ...node.rest, position: flip(node.rest.position, signs.position) },
    tracks: Object.fromEntries(
      Object.entries(node.tracks).map(([part, { times, values }]) => [
        part,
        { times, values: flip(values, signs[part]) },
      ]),
    ),
  }));
  return { ...take, clip: { ...take.clip, nodes } };
}

/** Jitter of up to `reach` in the root's place, and of up to 0.1° about each axis of every joint. */
export function noisy(take, reach, seed = 1) {
  const random = new Random(seed);
  const jitter = (size) => [0, 1, 2].map(() => size * (2 * random.next() - 1));
  const shake = (rotation) => quat.multiply(rotation, quat.fromRotationVector(jitter(0.002)));
  return take.clip.nodes.reduce(
    (copy, { name }) => edited(copy, shake, "rotation", name),
    moved(take, () => jitter(reach)),
  );
}
