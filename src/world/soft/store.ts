import { boundsOf, pointAt } from "../../geometry/points.ts";
import { quat, type Quat, type Vec3 } from "../../math/index.ts";
import {
  PointLayout,
  RangeLayout,
  ScratchLayout,
  SoftBodyLayout as Layout,
  SoftPinLayout,
  StateLayout,
  TethersLayout,
} from "../generated/layout.ts";
import { type Kernel, type ListLayout, SCRATCH, STATE, WORD } from "../kernel.ts";
import type { ParticlePin, SoftModel } from "./model.ts";
import { hashWords, paddedCount } from "./model-writer.ts";
import { TetherCache } from "./tether-cache.ts";
import { restPoints, writeModel } from "./write-model.ts";

type StateList = ListLayout & { readonly at: number };

/** A `Range` in a body's record, and the lists that it is a share of. */
export interface Share {
  readonly at: number;
  readonly lists: readonly StateList[];
  readonly itemWords: number;
}

const { softPoints, softVelocities, softPrevious, softAccelerations, softRestPlaces } = StateLayout;
/** They would move a particle that is put somewhere, or pinned, so that clears them. */
const ECHOES = [StateLayout.softHingeEchoes, StateLayout.softYarnEchoes];
export const PARTICLES: Share = {
  at: Layout.particles.at,
  lists: [softPoints, softVelocities, softPrevious, softAccelerations, softRestPlaces, ...ECHOES],
  itemWords: PointLayout.words,
};
export const PINS: Share = {
  at: Layout.pins.at,
  lists: [StateLayout.softPins],
  itemWords: SoftPinLayout.words,
};

export interface Placement {
  readonly position: ArrayLike<number>;
  readonly rotation: Quat;
  readonly velocity: ArrayLike<number>;
  readonly gravityScale: number;
  readonly wind: ArrayLike<number>;
}

/** The soft bodies in a kernel's memory, by index. All input has been checked. */
export class SoftStore {
  readonly #kernel: Kernel;
  readonly #loaded = new Map<SoftModel, { address: number; bytes: number; hash: number }>();
  readonly #tethers: TetherCache;
  #models: readonly (SoftModel | undefined)[] = [];

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
    this.#tethers = new TetherCache(kernel, this);
  }

  /** Must come before each step. */
  prepare(): void {
    this.#tethers.refresh(this.#models);
  }

  /** The first word of a body's record. */
  record(index: number): number {
    return this.#kernel.item(StateLayout.softBodies, index);
  }

  /** A view of a body's points in one of the state's lists of them, without the padding. */
  points(index: number, list: ListLayout = softPoints): Float32Array {
    const start = this.#firstWord(index, PARTICLES, list);
    const words = this.#models[index]!.masses.length * PointLayout.words;
    return this.#kernel.floats.subarray(start, start + words);
  }

  /** Puts a body at a free `index`, in its shape at rest and with all its settings at 0. */
  reserve(index: number, model: SoftModel): void {
    const kernel = this.#kernel;
    const count = kernel.ints[STATE + StateLayout.softBodies.length];
    if (index >= count) {
      kernel.resize(STATE + StateLayout.softBodies.at, index + 1, Layout.words);
      kernel.ints.fill(0, this.record(count), this.record(index + 1));
    }
    this.#setModel(index, model);
    kernel.ints[this.record(index) + Layout.isPresent] = 1;
  }

  /** `index` must be free. */
  add(index: number, model: SoftModel, placement: Placement): void {
    const { position, rotation, velocity, gravityScale } = placement;
    const kernel = this.#kernel;
    this.reserve(index, model);
    const record = this.record(index);
    kernel.write(record + Layout.breeze.wind, placement.wind);
    kernel.floats[record + Layout.gravityScale] = gravityScale;
    this.place(index, position, (i) => quat.rotate(rotation, pointAt(model.positions, i)));
    const velocities = this.points(index, softVelocities);
    for (let at = 0; at < velocities.length; at += PointLayout.words) velocities.set(velocity, at);
  }

  /** Has a body's particles jump, each to an offset from a new origin, and wakes it. */
  place(index: number, origin: ArrayLike<number>, offsetOf: (particle: number) => Vec3): void {
    const [points, previous] = [this.points(index), this.points(index, softPrevious)];
    const offsets = new Float32Array(this.#models[index]!.positions.length);
    for (let i = 0; 3 * i < offsets.length; i++) {
      const offset = offsetOf(i);
      offsets.set(offset, 3 * i);
      for (const list of [points, previous]) list.set(offset, i * PointLayout.words);
    }
    for (const list of ECHOES) this.points(index, list).fill(0);
    const { low, high } = boundsOf(offsets);
    this.#kernel.write(this.record(index) + Layout.origin, origin);
    this.#kernel.write(this.record(index) + Layout.bounds.at, [...low, ...high]);
    this.wake(index);
  }

  remove(index: number): void {
    for (const share of [PARTICLES, PINS]) this.#resizeShare(index, share, 0);
    this.#kernel.ints.fill(0, this.record(index), this.record(index + 1));
    this.#bindOne(index, undefined);
  }

  /** Gives a body a new model, whose particle `i` moves as `sources[i]` did. Set its pins next. */
  replace(index: number, model: SoftModel, sources: ArrayLike<number>): void {
    const before = PARTICLES.lists.map((list) => this.points(index, list).slice());
    this.#setModel(index, model);
    PARTICLES.lists.forEach((list, i) => {
      const points = this.points(index, list);
      for (let particle = 0; particle < sources.length; particle++) {
        const from = sources[particle] * PointLayout.words;
        for (let k = 0; k < 3; k++) points[particle * PointLayout.words + k] = before[i][from + k];
      }
    });
  }

  pinsOf(index: number): ParticlePin[] {
    const kernel = this.#kernel;
    const length = kernel.ints[this.record(index) + PINS.at + RangeLayout.count];
    const first = this.#firstWord(index, PINS, StateLayout.softPins);
    return Array.from({ length }, (_, i) => {
      const at = first + i * SoftPinLayout.words;
      return {
        particle: kernel.ints[at + SoftPinLayout.particle],
        body: kernel.ints[at + SoftPinLayout.body],
        anchor: kernel.readVec3(at + SoftPinLayout.anchor),
      };
    });
  }

  /** Replaces all of a body's pins, and wakes it. */
  setPins(index: number, pins: readonly ParticlePin[]): void {
    const kernel = this.#kernel;
    const record = this.record(index);
    const isLetGo = pins.length === 0 && kernel.ints[record + PINS.at + RangeLayout.count] > 0;
    if (isLetGo) kernel.floats[record + Layout.heldShare] = 0;
    this.#resizeShare(index, PINS, pins.length);
    const first = this.#firstWord(index, PINS, StateLayout.softPins);
    const echoes = ECHOES.map((list) => this.points(index, list));
    pins.forEach(({ particle, body, anchor }, i) => {
      for (const list of echoes)
        list.fill(0, particle * PointLayout.words, (particle + 1) * PointLayout.words);
      const at = first + i * SoftPinLayout.words;
      kernel.ints[at + SoftPinLayout.particle] = particle;
      kernel.ints[at + SoftPinLayout.body] = body;
      kernel.write(at + SoftPinLayout.anchor, anchor);
    });
    kernel.ints[record + Layout.pinHash] = hashWords(pins.map((pin) => pin.particle));
    const points = this.points(index);
    this.#models[index]!.masses.forEach((mass, i) => {
      points[i * PointLayout.words + PointLayout.weight] = 1 / mass;
    });
    this.wake(index);
  }

  wake(index: number): void {
    this.#kernel.ints[this.record(index) + Layout.isAwake] = 1;
    this.#kernel.floats[this.record(index) + Layout.restTime] = 0;
  }

  /** Says which model each index has. It must follow any change of the kernel's whole state. */
  bind(models: readonly (SoftModel | undefined)[]): void {
    const kernel = this.#kernel;
    const list = ScratchLayout.soft.models;
    kernel.resize(SCRATCH + list.at, models.length, 1);
    kernel.resize(SCRATCH + ScratchLayout.soft.tethers.at, models.length, TethersLayout.words);
    const addresses = Array.from(models, (model) => (model ? this.#load(model) : 0));
    kernel.ints.set(addresses, kernel.item(list, 0, SCRATCH));
    models.forEach((model, index) => {
      if (model) kernel.ints[this.record(index) + Layout.modelHash] = this.#loaded.get(model)!.hash;
    });
    this.#models = models;
    const used = new Set(models);
    for (const [model, { address, bytes }] of this.#loaded) {
      if (used.has(model)) continue;
      kernel.exports.release(address, bytes);
      this.#loaded.delete(model);
    }
  }

  #bindOne(index: number, model: SoftModel | undefined): void {
    this.bind(Object.assign([...this.#models], { [index]: model }));
  }

  #load(model: SoftModel): number {
    if (!this.#loaded.has(model)) {
      const writer = writeModel(model);
      const bytes = writer.words * WORD;
      const address = this.#kernel.exports.allocate(bytes);
      writer.copyTo(this.#kernel.ints, address / WORD);
      this.#loaded.set(model, { address, bytes, hash: writer.hash() });
    }
    return this.#loaded.get(model)!.address;
  }

  /** Leaves the body awake, still and in its shape at rest. */
  #setModel(index: number, model: SoftModel): void {
    const kernel = this.#kernel;
    this.#bindOne(index, model);
    this.#resizeShare(index, PARTICLES, paddedCount(model.masses.length));
    const rest = restPoints(model);
    for (const list of [softPoints, softPrevious])
      kernel.floats.set(rest, this.#firstWord(index, PARTICLES, list));
    this.wake(index);
  }

  #firstWord(index: number, share: Share, list: ListLayout): number {
    const first = this.#kernel.ints[this.record(index) + share.at + RangeLayout.first];
    return this.#kernel.item(list, first);
  }

  /** Clears a body's share and gives it a new size. Shares lie in the order of their bodies. */
  #resizeShare(index: number, { at, lists, itemWords }: Share, count: number): void {
    const kernel = this.#kernel;
    const countOf = (body: number): number => this.record(body) + at + RangeLayout.count;
    let first = 0;
    for (let body = 0; body < index; body++) first += kernel.ints[countOf(body)];
    const old = kernel.ints[countOf(index)];
    for (const list of lists) {
      const length = kernel.ints[STATE + list.length];
      kernel.resize(STATE + list.at, length + count - old, itemWords);
      const word = (item: number): number => kernel.item(list, item);
      kernel.ints.copyWithin(word(first + count), word(first + old), word(length));
      kernel.ints.fill(0, word(first), word(first + count));
    }
    kernel.ints[countOf(index)] = count;
    for (let body = index; body < kernel.ints[STATE + StateLayout.softBodies.length]; body++) {
      kernel.ints[this.record(body) + at + RangeLayout.first] = first;
      first += kernel.ints[countOf(body)];
    }
  }
}
