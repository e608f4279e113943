// Rotation maths written apart from the product's, so that each checks the other.

export function turn(axis, angle) {
  const size = Math.hypot(...axis);
  return [...axis.map((part) => (part / size) * Math.sin(angle / 2)), Math.cos(angle / 2)];
}

export const dot = (a, b) => a.reduce((sum, part, i) => sum + part * b[i], 0);
export const distance = (a, b) => Math.hypot(...a.map((part, i) => part - b[i]));

/** Where a pose puts a point, by the rotation's matrix. */
export function place({ position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }, point) {
  const [x, y, z, w] = rotation.map((part) => part / Math.hypot(...rotation));
  const rows = [
    [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
    [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
    [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
  ];
  const scaled = point.map((part, i) => part * scale[i]);
  return rows.map((row, i) => position[i] + dot(row, scaled));
}

export function corners(size) {
  return [0, 1, 2, 3, 4, 5, 6, 7].map((n) => size.map((e, axis) => ((n >> axis) & 1 ? e : -e) / 2));
}

/** The furthest that a corner of a box lies from its place in another pose. */
export function cornerError(size, a, b) {
  return Math.max(...corners(size).map((corner) => distance(place(a, corner), place(b, corner))));
}

export function keysOf({ times, values }) {
  const size = values.length / times.length;
  return Array.from(times, (_, key) => [...values.subarray(key * size, (key + 1) * size)]);
}

/** A track's value with each number blended on its own, as Blender plays it. */
export function blendAt(track, time, { stepped = false } = {}) {
  const keys = keysOf(track);
  const after = track.times.findIndex((keyTime) => keyTime > time);
  if (after <= 0) return keys.at(after);
  const [from, to] = [track.times[after - 1], track.times[after]];
  const blend = stepped ? 0 : (time - from) / (to - from);
  return keys[after - 1].map((part, i) => part + (keys[after][i] - part) * blend);
}
