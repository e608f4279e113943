// Swarms as messages. A description travels when it is new, and only the items that are alive.
import { ITEM_WIDTHS, type Swarm, type SwarmDescription } from "../simulation/swarm.ts";
import { pack, unpack } from "./packing.ts";

type List = keyof typeof ITEM_WIDTHS;

/** What a message says of a swarm. Its lists lie one after another in the message's buffer. */
export interface SwarmHeader {
  /** Left out if it is that of the swarm in the same place of the message before. */
  readonly description: SwarmDescription | undefined;
  readonly count: number;
  readonly lists: readonly List[];
}

const LISTS = Object.keys(ITEM_WIDTHS) as List[];
const listsOf = (swarm: Swarm): List[] => LISTS.filter((list) => swarm[list]);
const bytesPerItem = (list: List): number => ITEM_WIDTHS[list] * (list === "colors" ? 1 : 4);

/** Sizes go up in steps, so that a buffer can be used again while counts change. */
const roomFor = (count: number): number => 2 ** Math.ceil(Math.log2(count));

function viewOf(list: List, buffer: ArrayBufferLike, at: number, count: number) {
  const Type = list === "ids" ? Uint32Array : list === "colors" ? Uint8Array : Float32Array;
  return new Type(buffer as ArrayBuffer, at, count * ITEM_WIDTHS[list]);
}

const bytesOf = (lists: readonly List[], count: number): number =>
  lists.reduce((sum, list) => sum + count * bytesPerItem(list), 0);

function layOut(lists: readonly List[], count: number, buffer: ArrayBuffer, start: number) {
  const views = lists.map((list, i) => [
    list,
    viewOf(list, buffer, start + bytesOf(lists.slice(0, i), count), count),
  ]);
  return Object.fromEntries(views) as Omit<Swarm, "description" | "count">;
}

export function itemBytesOf(swarms: readonly Swarm[] = []): number {
  return swarms.reduce((sum, swarm) => sum + bytesOf(listsOf(swarm), roomFor(swarm.count)), 0);
}

export class SwarmWriter {
  #sent: readonly SwarmDescription[] = [];

  write(swarms: readonly Swarm[] = [], buffer: ArrayBuffer, at: number): SwarmHeader[] {
    const before = this.#sent;
    this.#sent = swarms.map(({ description }) => description);
    return swarms.map((swarm, i) => {
      const { description, count } = swarm;
      const lists = listsOf(swarm);
      const copy = layOut(lists, count, buffer, at);
      for (const list of lists) copy[list]!.set(swarm[list]!.subarray(0, copy[list]!.length));
      at += bytesOf(lists, count);
      return {
        description: description === before[i] ? undefined : pack(description),
        count,
        lists,
      };
    });
  }
}

export class SwarmReader {
  readonly #descriptions: SwarmDescription[] = [];

  /** The swarms' lists are views of the buffer. */
  read(headers: readonly SwarmHeader[], buffer: ArrayBuffer, at: number): Swarm[] {
    return headers.map(({ description, count, lists }, i) => {
      if (description) this.#descriptions[i] = unpack(description);
      const views = layOut(lists, count, buffer, at);
      at += bytesOf(lists, count);
      return { description: this.#descriptions[i], count, ...views };
    });
  }
}

/** The page's own copy of the swarms, at a moment between two samples. */
export class SwarmBlender {
  #swarms: (Swarm & { count: number })[] | undefined;

  /** @param seconds From `from` to the moment, which is `share` of the way to `to`. */
  blend(
    from: readonly Swarm[],
    to: readonly Swarm[] | undefined,
    share: number,
    seconds: number,
  ): readonly Swarm[] | undefined {
    if (!this.#fits(from)) this.#makeRoom(from);
    for (let i = 0; i < from.length; i++) {
      const swarm = this.#swarms![i];
      swarm.count = from[i].count;
      for (let k = 0; k < LISTS.length; k++) swarm[LISTS[k]]?.set(from[i][LISTS[k]]!);
      if (to?.[i]?.description === swarm.description && share > 0) {
        moveOn(swarm, to[i], share, seconds);
      }
    }
    return this.#swarms;
  }

  #fits(swarms: readonly Swarm[]): boolean {
    if (swarms.length !== (this.#swarms?.length ?? 0)) return false;
    for (let i = 0; i < swarms.length; i++) {
      const { description, ids } = this.#swarms![i];
      if (description !== swarms[i].description || ids.length < swarms[i].count) return false;
    }
    return true;
  }

  #makeRoom(swarms: readonly Swarm[]): void {
    this.#swarms = swarms.map((swarm) => {
      const { description, count } = swarm;
      const [lists, room] = [listsOf(swarm), roomFor(count)];
      return {
        description,
        count,
        ...layOut(lists, room, new ArrayBuffer(bytesOf(lists, room)), 0),
      };
    });
  }
}

/** An item that has kept its place goes toward where it will be, and any other on at its velocity. */
function moveOn(swarm: Swarm, next: Swarm, share: number, seconds: number): void {
  const { count, ids, positions, velocities } = swarm;
  for (let i = 0; i < count; i++) {
    const isKept = i < next.count && ids[i] === next.ids[i];
    for (let k = 3 * i; k < 3 * i + 3; k++) {
      positions[k] += isKept ? (next.positions[k] - positions[k]) * share : velocities[k] * seconds;
    }
  }
}
