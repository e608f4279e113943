import { EffectsKernel, WORD } from "../effects/effects-kernel.ts";
import {
  MAX_PARTICLE_IMPACTS,
  PARTICLE_BATCH,
  ParticleBirthLayout as Birth,
  ParticleBlockLayout as Block,
  ParticleImpactLayout as Impact,
  ParticleMoveLayout as Move,
  ParticlePoolLayout as Layout,
  ParticleTrailLayout as Trail,
} from "../effects/generated/layout.ts";
import { mix } from "../geometry/triple-table.ts";
import type { ReadonlyVec3 } from "../math/index.ts";
import { laneOf, writeLane, writeRotationLane } from "../effects/lanes.ts";
import type { Kind, Place, Room } from "./settings.ts";
import { writeSettings, type Surroundings } from "./write-settings.ts";

export interface PoolMark {
  readonly first: number;
  readonly next: number;
  readonly born: number;
  readonly words: readonly Int32Array[];
}

/** The particles of one kind in a kernel of their own: a ring, in order of birth. */
export class Pool {
  readonly kernel = new EffectsKernel();
  readonly kind: Kind;
  readonly capacity: number;
  /** The word of the kernel's record. */
  readonly at: number;
  /** Whether it makes room by letting go of all the dead, and not only of the oldest. */
  readonly sheds: boolean;
  /** The places in use, counted on round the ring: from `first` up to `next`. Some hold the dead. */
  first = 0;
  next = 0;
  /** The id of the next birth. */
  born = 0;
  readonly #slots: number;
  readonly #blocks: number;
  readonly #births: number;
  #trails = 0;
  /** The word after the last that it has taken. */
  #end = 0;

  constructor(kind: Kind, { capacity, sheds }: Room, surroundings: Surroundings) {
    const blockCount = Math.ceil(capacity / 4) + 1;
    this.kind = kind;
    this.capacity = capacity;
    this.sheds = sheds;
    this.#slots = 4 * blockCount;
    this.at = this.kernel.allocate(Layout.words);
    this.#blocks = this.attach("blocks", blockCount * Block.words);
    this.#births = this.attach("births", (PARTICLE_BATCH / 4) * Birth.words);
    this.attach("impacts", MAX_PARTICLE_IMPACTS * Impact.words);
    this.attach("moves", (PARTICLE_BATCH / 4) * Move.words);
    this.kernel.ints[this.at + Layout.blockCount] = blockCount;
    writeSettings(this.kernel, this.at, kind, surroundings);
  }

  get isStepped(): boolean {
    return this.kernel.ints[this.at + Layout.isStepped] !== 0;
  }

  set isStepped(isStepped: boolean) {
    if (isStepped) this.#trails ||= this.attach("trails", (this.#slots / 4) * Trail.words);
    this.kernel.ints[this.at + Layout.isStepped] = Number(isStepped);
  }

  /** Makes the array that a field of the record points to, and gives its first word. */
  attach(field: keyof typeof Layout, words: number): number {
    this.kernel.growTo(this.#end + words);
    const start = this.kernel.allocate(words);
    this.#end = start + words;
    this.kernel.ints[this.at + (Layout[field] as number)] = start * WORD;
    return start;
  }

  arrayAt(field: keyof typeof Layout): number {
    return this.kernel.ints[this.at + (Layout[field] as number)] / WORD;
  }

  slotOf(place: number): number {
    return place % this.#slots;
  }

  blockOf(place: number): number {
    return laneOf(this.#blocks, Block.words, place % this.#slots);
  }

  trailOf(place: number): number {
    return laneOf(this.#trails, Trail.words, place % this.#slots);
  }

  birthTimeOf(place: number): number {
    const block = this.blockOf(place);
    return this.kernel.floats[block + Block.second] + this.kernel.floats[block + Block.fraction];
  }

  /** Sets the time that the next calls to the kernel are about. */
  setTime(time: number): void {
    this.kernel.floats[this.at + Layout.second] = Math.floor(time);
    this.kernel.floats[this.at + Layout.fraction] = time - Math.floor(time);
  }

  /** Splits a run of places so that the kernel's scratch records hold each part. */
  inBatches(from: number, to: number, visit: (first: number, count: number) => void): void {
    for (let first = from; first < to;) {
      const count = Math.min(to - first, PARTICLE_BATCH - (first % 4));
      visit(first, count);
      first += count;
    }
  }

  /** Describes birth `index` of the batch that starts at the place `first`, and gives its word. */
  describeBirth(
    first: number,
    index: number,
    time: number,
    key: number,
    { position, rotation }: Place,
    velocity: ReadonlyVec3,
  ): number {
    const { floats, ints } = this.kernel;
    // The low bits of a place survive the conversion to 32.
    const at = laneOf(this.#births, Birth.words, (first & 3) + index);
    writeLane(floats, at + Birth.origin, position);
    writeLane(floats, at + Birth.velocity, velocity);
    writeRotationLane(floats, at + Birth.rotation, rotation);
    floats[at + Birth.second] = Math.floor(time);
    floats[at + Birth.fraction] = time - Math.floor(time);
    ints[at + Birth.key] = key;
    return at;
  }

  /** Empties it, and goes on from the id `born`. */
  restart(born: number): void {
    this.first = this.next = this.born = born;
  }

  /** Gives the free slots, after shedding those dead at its time if there are fewer than `count`. */
  makeRoom(count: number): number {
    const { first, next, capacity } = this;
    if (this.sheds && next - first + count > capacity) {
      this.next =
        first + this.kernel.exports.shedParticles(this.at * WORD, this.slotOf(first), next - first);
    }
    return capacity - (this.next - first);
  }

  /** Adds `count` particles, which push out the oldest. Those with no room at all are never made. */
  append(count: number, describe: (first: number, count: number, before: number) => void): void {
    this.makeRoom(count);
    const [start, end] = [this.next, this.next + count];
    const oldest = Math.max(this.first, end - this.capacity);
    this.inBatches(Math.max(start, oldest), end, (first, size) => {
      describe(first, size, first - start);
      const id = (this.born + first - start) | 0;
      this.kernel.exports.bearParticles(this.at * WORD, this.slotOf(first), size, id);
    });
    this.first = oldest;
    this.next = end;
    this.born += count;
  }

  /** Lets go of the oldest while they are dead. */
  retire(): void {
    const { floats } = this.kernel;
    while (this.first < this.next && floats[this.trailOf(this.first) + Trail.hits] < 0)
      this.first++;
  }

  /** Words that stand for its particles. In closed form, only those alive at `time` count. */
  hash(time: number): number[] {
    const { floats, ints } = this.kernel;
    let [low, high] = [1, 2];
    const add = (at: number, words: number): void => {
      for (let word = at; word < at + words; word += 4) {
        low = mix(low ^ ints[word]);
        high = mix(high + ints[word]) ^ low;
      }
    };
    const { isStepped } = this;
    for (let place = this.first; place < this.next; place++) {
      const block = this.blockOf(place);
      if (isStepped) add(this.trailOf(place), Trail.words);
      else if (this.birthTimeOf(place) + floats[block + Block.life] <= time) continue;
      add(block, Block.words);
    }
    return [this.born, low, high];
  }

  checkpoint(): PoolMark {
    const words = this.#spans().map(([start, end]) => this.kernel.ints.slice(start, end));
    return { first: this.first, next: this.next, born: this.born, words };
  }

  rewind({ first, next, born, words }: PoolMark): void {
    this.first = first;
    this.next = next;
    this.born = born;
    this.isStepped = true;
    this.#spans().forEach(([start], i) => this.kernel.ints.set(words[i], start));
  }

  /** The words in use, which may wrap round the ring's end. */
  #spans(): [start: number, end: number][] {
    const [start, blockCount] = [this.slotOf(this.first) >> 2, this.#slots / 4];
    const end = Math.ceil((this.slotOf(this.first) + this.next - this.first) / 4);
    const arrays = [
      [this.#blocks, Block.words],
      [this.#trails, Trail.words],
    ];
    return arrays.flatMap(([base, words]): [number, number][] => [
      [base + start * words, base + Math.min(end, blockCount) * words],
      [base, base + Math.max(end - blockCount, 0) * words],
    ]);
  }
}
