// How far each particle is from its nearest pins, along the body.
import { MAX_TETHERS } from "../generated/layout.ts";
import { type Incidence, incidenceOf } from "./incidence.ts";
import { distanceBetween } from "./measures.ts";
import type { SoftModel } from "./model.ts";

/** A way that is shorter by less than this share is not worth passing on. */
const NO_BETTER = 1e-4;

/** Each of a particle's slots is for another patch of pins. An empty one has the pin −1. */
export interface Reach {
  /** For each particle. */
  readonly slots: number;
  readonly pins: Int32Array;
  readonly distances: Float64Array;
}

/**
 * The distance to a triangle's third corner from a point that is `toA` and `toB` from the others,
 * with the way there laid flat (Novotni and Klein 2002). Infinite if that way misses the triangle.
 */
function unfold(toA: number, toB: number, ab: number, ac: number, bc: number): number {
  const sourceAlong = (toA * toA - toB * toB + ab * ab) / (2 * ab);
  const cornerAlong = (ac * ac - bc * bc + ab * ab) / (2 * ab);
  const behind = Math.sqrt(toA * toA - sourceAlong * sourceAlong);
  const across = behind + Math.sqrt(ac * ac - cornerAlong * cornerAlong);
  const along = cornerAlong - sourceAlong;
  const crossing = sourceAlong + (along * behind) / across;
  return crossing >= 0 && crossing <= ab ? Math.sqrt(along * along + across * across) : Infinity;
}

/** For each pinned particle, one of those that links join it to by way of other pinned ones. */
function patchesOf({ links, masses }: SoftModel, ends: Incidence, pinned: number[]): Int32Array {
  const patches = new Int32Array(masses.length).fill(-1);
  const left = new Set(pinned);
  for (const first of left) {
    const patch = [first];
    for (const particle of patch) {
      patches[particle] = first;
      left.delete(particle);
      for (let i = ends.starts[particle]; i < ends.starts[particle + 1]; i++) {
        const next = links.particles[ends.places[i] ^ 1];
        if (left.delete(next)) patch.push(next);
      }
    }
  }
  return patches;
}

export function measureReach(model: SoftModel, pinned: number[]): Reach {
  const { positions, links, triangles } = model;
  const count = model.masses.length;
  const ends = incidenceOf(links.particles, count);
  const corners = incidenceOf(triangles, count);
  const patches = patchesOf(model, ends, pinned);
  const slots = Math.min(new Set(pinned.map((pin) => patches[pin])).size, MAX_TETHERS);
  const pins = new Int32Array(slots * count).fill(-1);
  const distances = new Float64Array(slots * count).fill(Infinity);
  const queue = new Set<number>();

  const between = (a: number, b: number): number => distanceBetween(positions, a, b);
  /** The particle's slot for that pin's patch, or else its farthest. */
  const slotFor = (particle: number, pin: number): number => {
    let farthest = slots * particle;
    for (let slot = farthest; slot < slots * (particle + 1); slot++) {
      if (pins[slot] >= 0 && patches[pins[slot]] === patches[pin]) return slot;
      if (distances[slot] > distances[farthest]) farthest = slot;
    }
    return farthest;
  };
  const offer = (particle: number, pin: number, distance: number): void => {
    const slot = slotFor(particle, pin);
    if (!(distance < distances[slot] * (1 - NO_BETTER))) return;
    pins[slot] = pin;
    distances[slot] = distance;
    queue.add(slot);
  };
  const offerAcross = (slot: number, a: number, b: number, c: number): void => {
    const pin = pins[slot];
    const other = slotFor(b, pin);
    if (pins[other] !== pin) return;
    const way = unfold(
      distances[slot],
      distances[other],
      between(a, b),
      between(a, c),
      between(b, c),
    );
    offer(c, pin, Math.max(way, between(pin, c)));
  };

  for (const pin of pinned) offer(pin, pin, 0);
  for (const slot of queue) {
    queue.delete(slot);
    const particle = Math.floor(slot / slots);
    for (let i = corners.starts[particle]; i < corners.starts[particle + 1]; i++) {
      const corner = corners.places[i];
      const first = corner - (corner % 3);
      const [b, c] = [triangles[first + ((corner + 1) % 3)], triangles[first + ((corner + 2) % 3)]];
      offerAcross(slot, particle, b, c);
      offerAcross(slot, particle, c, b);
    }
    for (let i = ends.starts[particle]; i < ends.starts[particle + 1]; i++) {
      const end = ends.places[i];
      offer(links.particles[end ^ 1], pins[slot], distances[slot] + links.lengths[end >> 1]);
    }
  }
  return { slots, pins, distances };
}
