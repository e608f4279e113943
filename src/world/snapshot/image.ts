// The exact layer: the kernel's state, with every address left out.
import {
  BodyLayout,
  ListLayout as List,
  STATE_ITEM_SIZES,
  STATE_LISTS,
  StateLayout,
} from "../generated/layout.ts";
import { type Kernel, type ListLayout, WORD } from "../kernel.ts";
import { copyState } from "../state-copy.ts";

/** The items of one list of the state. */
export class Items {
  readonly words: Int32Array;
  readonly count: number;
  readonly #width: number;

  constructor(words: Int32Array, width: number) {
    this.words = words;
    this.count = words.length / width;
    this.#width = width;
  }

  get floats(): Float32Array {
    return new Float32Array(this.words.buffer, this.words.byteOffset, this.words.length);
  }

  at(index: number, field = 0): number {
    return this.words[index * this.#width + field];
  }
}

/** A copy of the state, as `restoreState` takes it. */
export class Image {
  readonly words: Int32Array;
  /** Whether the lengths of its lists add up to its own. Nothing else can be read unless they do. */
  readonly isWhole: boolean;
  readonly #lists = new Map<number, Items>();

  constructor(words: Int32Array) {
    let at: number = StateLayout.words;
    STATE_LISTS.forEach((list, i) => {
      const length = words[list + List.length];
      const width = STATE_ITEM_SIZES[i] / WORD;
      const end = length >= 0 ? at + length * width : NaN;
      this.#lists.set(list + List.data, new Items(words.subarray(at, end), width));
      words[list + List.data] = words[list + List.capacity] = 0;
      words[list + List.itemSize] = STATE_ITEM_SIZES[i];
      at = end;
    });
    this.words = words;
    this.isWhole = at === words.length;
  }

  /** Equal for two worlds with one history, wherever their memory lies. */
  static of(kernel: Kernel): Image {
    const image = new Image(copyState(kernel));
    const { words } = image.items(StateLayout.bodies.all);
    for (let at: number = BodyLayout.shape; at < words.length; at += BodyLayout.words)
      words[at] = 0;
    return image;
  }

  items(list: ListLayout): Items {
    return this.#lists.get(list.data)!;
  }
}
