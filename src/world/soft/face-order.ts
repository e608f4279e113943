// The faces of a model that collide with soft bodies, ordered so that near ones are together.
import type { SoftModel } from "./model.ts";

/** Tilts the planes that split faces, so that none lies along a row of a grid and cuts it raggedly. */
const TILT = 1e-3;

const knownOrders = new WeakMap<SoftModel, Uint32Array>();

/** Saves time, and changes no result: a tear moves no face. */
export function inheritFaceOrder(whole: SoftModel, torn: SoftModel): void {
  const order = knownOrders.get(whole);
  if (order) knownOrders.set(torn, order);
}

/**
 * Three particles for each triangle and segment, which repeats its last. Each aligned run of 2ᵏ
 * faces is a compact patch of the shape at rest.
 */
export function orderedFaces(model: SoftModel): Uint32Array {
  const { positions, triangles, segments } = model;
  const corners = new Uint32Array(triangles.length + (3 * segments.length) / 2);
  corners.set(triangles);
  for (let i = 0, at = triangles.length; i < segments.length; i += 2, at += 3)
    corners.set([segments[i], segments[i + 1], segments[i + 1]], at);
  const order = knownOrders.get(model) ?? orderOf(corners, positions);
  knownOrders.set(model, order);
  const faces = new Uint32Array(corners.length);
  for (let face = 0; face < order.length; face++) {
    for (let k = 0; k < 3; k++) faces[3 * face + k] = corners[3 * order[face] + k];
  }
  return faces;
}

function orderOf(corners: Uint32Array, positions: Float32Array): Uint32Array {
  const centers = new Float64Array(corners.length);
  corners.forEach((particle, i) => {
    for (let k = 0; k < 3; k++) centers[i - (i % 3) + k] += positions[3 * particle + k];
  });
  const order = new Uint32Array(corners.length / 3).map((_, i) => i);
  const keys = new Float64Array(order.length);

  const split = (from: number, to: number): void => {
    if (to - from <= 4) return;
    const axis = longestAxis(centers, order, from, to);
    for (let i = from; i < to; i++) {
      const at = 3 * order[i];
      const across = centers[at + ((axis + 1) % 3)] + 0.618 * centers[at + ((axis + 2) % 3)];
      keys[order[i]] = centers[at + axis] + TILT * across;
    }
    const middle = from + 2 ** (31 - Math.clz32(to - from - 1));
    partition(order, keys, from, to - 1, middle);
    split(from, middle);
    split(middle, to);
  };
  split(0, order.length);
  return order;
}

function longestAxis(centers: Float64Array, order: Uint32Array, from: number, to: number): number {
  let [axis, longest] = [0, 0];
  for (let k = 0; k < 3; k++) {
    let [low, high] = [Infinity, -Infinity];
    for (let i = from; i < to; i++) {
      low = Math.min(low, centers[3 * order[i] + k]);
      high = Math.max(high, centers[3 * order[i] + k]);
    }
    if (high - low > longest) [axis, longest] = [k, high - low];
  }
  return axis;
}

/** Hoare's selection: afterwards no key before `place` is greater than one from there on. */
function partition(
  order: Uint32Array,
  keys: Float64Array,
  first: number,
  last: number,
  place: number,
): void {
  while (first < last) {
    const pivot = keys[order[place]];
    let [low, high] = [first, last];
    while (low <= high) {
      while (keys[order[low]] < pivot) low++;
      while (keys[order[high]] > pivot) high--;
      if (low > high) break;
      const face = order[low];
      order[low++] = order[high];
      order[high--] = face;
    }
    if (high < place) first = low;
    if (place < low) last = high;
  }
}
